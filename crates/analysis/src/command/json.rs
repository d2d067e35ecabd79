//! Results as JSON, an object a line. Scripts depend on these names: add to them, and never change them.

use ettu_core::{Color, Outcome};
use ettu_search::{Chances, Proof};
use serde_json::{Map, Value, json};

use super::method::Findings;
use super::players::{self, Summary};
use super::review::Review;
use super::source::Source;
use super::suite::Problem;
use crate::{Assessment, Eval};

const VERSION: u32 = 1;

pub(crate) fn error(error: &ettu_records::Error) -> String {
    object_line("error", error.line(), json!({ "error": error.to_string() }))
}

pub(crate) fn position(problem: &Problem, findings: &Findings) -> String {
    let (position, best) = (problem.entry.position(), findings.best());
    let fields = json!({
        "id": problem.id(),
        "rules": position.rules().to_string(),
        "fen": position.fen(),
        "leap_rights": by_color(|color| position.may_leap(color).into()),
        "outcome": best.outcome.filter(|_| best.moves.is_empty()).map(outcome),
        "nodes": findings.nodes,
        "lines": lines(&findings.lines),
        "goal": problem.goal.as_ref().map(ToString::to_string),
        "solved": problem.goal.as_ref().map(|goal| goal.is_met_by(best)),
        "mate": mate(findings),
    });
    object_line("position", Some(problem.entry.line()), fields)
}

pub(crate) fn game(source: &Source, reviews: &[Review]) -> String {
    let record = &source.record;
    let player = |color| {
        let mut summary = Summary::default();
        summary.add_game(color, reviews);
        json!({
            "name": players::name(&record.tags, color),
            "moves": summary.moves,
            "inaccuracies": summary.faults[0],
            "mistakes": summary.faults[1],
            "blunders": summary.faults[2],
            "average_loss": summary.average_loss(),
        })
    };
    let fields = json!({
        "tags": record.tags.iter().map(|(name, value)| (name.to_owned(), value.into())).collect::<Map<_, _>>(),
        "rules": record.start().rules().to_string(),
        "fen": record.start().fen(),
        "result": record.result.to_string(),
        "complete": reviews.len() == record.line.moves.len(),
        "moves": reviews.iter().map(review).collect::<Value>(),
        "players": by_color(player),
        "warnings": source.warnings.iter().map(ToString::to_string).collect::<Value>(),
        "pgn": record.to_string(),
    });
    object_line("game", Some(source.line), fields)
}

fn object_line(kind: &str, line: Option<u64>, mut object: Value) -> String {
    (object["version"], object["type"], object["line"]) = (VERSION.into(), kind.into(), line.into());
    format!("{object}\n")
}

fn review(review: &Review) -> Value {
    let position = review.position();
    json!({
        "san": review.played.map_or("--".to_owned(), |mv| position.san(mv)),
        "uci": review.played.map_or("0000".to_owned(), |mv| position.uci(mv)),
        "score": score(review.after.eval),
        "chances": chances(review.after.chances),
        "fault": review.fault.map(|fault| fault.to_string()),
        "lines": lines(review.before),
    })
}

fn lines(lines: &[Assessment]) -> Value {
    let line = |line: &Assessment| {
        json!({
            "depth": line.depth,
            "score": score(line.eval),
            "chances": chances(line.chances),
            "san": line.steps().map(|(position, mv)| position.san(mv)).collect::<Value>(),
            "uci": line.steps().map(|(position, mv)| position.uci(mv)).collect::<Value>(),
            "outcome": line.outcome.map(outcome),
            "solved": line.is_solved,
        })
    };
    lines.iter().filter(|line| !line.moves.is_empty()).map(line).collect()
}

fn mate(findings: &Findings) -> Option<Value> {
    let ((within, proof), position) = (findings.proof?, &findings.best().position);
    let exists = match proof {
        Proof::Win => Some(true),
        Proof::NoWin => Some(false),
        _ => None,
    };
    let keys: Value = findings.keys().map(|mv| json!({ "san": position.san(mv), "uci": position.uci(mv) })).collect();
    Some(json!({ "within": within, "exists": exists, "keys": keys }))
}

fn score(eval: Eval) -> Value {
    match eval {
        Eval::Centipawns(centipawns) => json!({ "cp": centipawns }),
        Eval::Win { winner, moves } => json!({ "mate": winner.pick(1, -1) * i64::from(moves) }),
    }
}

fn chances(Chances { win, draw, loss }: Chances) -> Value {
    json!({ "win": win, "draw": draw, "loss": loss })
}

fn outcome(outcome: Outcome) -> Value {
    json!({ "result": outcome.result(), "ending": outcome.ending.to_string() })
}

fn by_color(value: impl Fn(Color) -> Value) -> Value {
    json!({ "white": value(Color::White), "black": value(Color::Black) })
}

//! The engine's lines.

use std::time::Duration;

use ettu_book::BookMove;
use ettu_core::{Outcome, PieceSet, Position};
use ettu_search::{Bound, Line, Report, Score};

use super::command::{VARIANTS, is_offered};
use crate::options::{Domain, EngineOption};

/// A mate in N moves scores this plus N.
const MATE: i32 = 100_000;
/// XBoard copies messages into buffers of 512 bytes.
const MAX_ECHO_BYTES: usize = 300;

/// The answer to `protover`.
///
/// `ping` is answered, but not asked for. With it XBoard insists on a parent variant in `setup`, and with a parent it
/// overwrites loaded positions.
pub fn features() -> String {
    let (version, variants) = (env!("CARGO_PKG_VERSION"), VARIANTS.map(|(name, _)| name).join(","));
    let options: String = EngineOption::all().filter(|&option| is_offered(option)).map(option_feature).collect();
    format!(
        "feature myname=\"Ettu {version}\" variants=\"{variants}\"\n\
         feature setboard=1 usermove=1 highlight=1 ping=0 sigint=0 sigterm=0 colors=0\n\
         feature analyze=1 playother=1 memory=1 smp=1 draw=0 nps=0 egt=\"ettu,syzygy\"\n\
         {options}feature done=1"
    )
}

fn option_feature(option: EngineOption) -> String {
    let kind = match option.domain() {
        Domain::Check { default } => format!("check {}", u8::from(default)),
        Domain::Spin { default, range } => format!("spin {default} {} {}", range.start(), range.end()),
        Domain::Combo(choices) => format!("combo *{}", choices.join(" /// ")),
        Domain::Button => "button".to_owned(),
        Domain::File => "file ".to_owned(),
        Domain::Folders => "path ".to_owned(),
    };
    format!("feature option=\"{} -{kind}\"\n", option.name())
}

/// Defines a game that XBoard does not know. There are no `piece` lines, which would give false check marks.
pub fn setup(start: &Position) -> String {
    // A letter's place chooses its picture: the sixth and seventh are XBoard's ferz and elephant.
    let letters = match start.rules().pieces() {
        PieceSet::Chess => "PNBRQK",
        PieceSet::Shatranj => "PN.R.QB...K",
    };
    format!("setup ({letters}{}) {}", letters.to_lowercase(), start.fen())
}

pub fn claim(outcome: Outcome) -> String {
    format!("{} {{{}}}", outcome.result(), outcome.ending)
}

/// The best line comes last, because XBoard keeps the last score that it has seen.
pub fn thinking(position: &Position, report: &Report) -> String {
    let lines = report.ranked_lines().into_iter().rev().map(|line| {
        format!(
            "{} {} {} {} {}",
            line.depth,
            number(line.score),
            centiseconds(report.elapsed),
            report.nodes,
            variation(position, line)
        )
    });
    lines.collect::<Vec<_>>().join("\n")
}

fn number(score: Score) -> i32 {
    match score {
        Score::Centipawns(centipawns) => centipawns,
        Score::Mate(moves @ 1..) => MATE + moves,
        Score::Mate(moves) => -MATE + moves,
    }
}

/// The answer to `bk`: indented lines, and then an empty one.
pub fn book(position: &Position, moves: &[BookMove]) -> String {
    let line = |&BookMove { mv, score, weight, .. }: &BookMove| {
        let worth = score.map_or(format!("weight {weight}"), |score| format!("score {}", number(score)));
        format!(" {} {worth}\n", position.san(mv))
    };
    if moves.is_empty() { " The book has no move here.\n".to_owned() } else { moves.iter().map(line).collect() }
}

fn variation(start: &Position, line: &Line) -> String {
    if let (Some(outcome), []) = (start.outcome(), &line.moves[..]) {
        return format!("({})", outcome.ending);
    }
    let moves = line.moves.iter().scan(*start, |position, &mv| {
        let text = position.xboard(mv);
        *position = position.play(mv);
        Some(text)
    });
    let mark = match line.bound {
        Bound::Exact => "",
        Bound::Lower => "!",
        Bound::Upper => "?",
    };
    moves.collect::<Vec<_>>().join(" ") + mark
}

/// The answer to `.`, as of the last iteration.
pub fn status(position: &Position, report: &Report, elapsed: Duration) -> String {
    let (depth, moves) = (report.lines[0].depth, position.legal_moves().len());
    format!("stat01: {} {} {depth} 0 {moves}", centiseconds(elapsed), report.nodes)
}

/// It gives no reason: XBoard searches the line for words such as "time", and would take it for another error.
pub fn illegal_move(text: &str) -> String {
    format!("Illegal move: {}", clipped(text))
}

pub fn error(reason: &str, line: &str) -> String {
    format!("Error ({reason}): {}", clipped(line))
}

/// XBoard shows this in a dialog, whereas it keeps an [`error`] to itself.
pub fn alert(message: &str) -> String {
    format!("tellusererror {}", clipped(message))
}

fn clipped(text: &str) -> String {
    text[..text.floor_char_boundary(MAX_ECHO_BYTES)].replace(char::is_control, " ")
}

fn centiseconds(time: Duration) -> u128 {
    time.as_millis() / 10
}

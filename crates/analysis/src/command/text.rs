//! A position's results, for a person.

use ettu_core::{Color, KingLeap, Position};
use ettu_search::{Chances, Proof};

use super::method::Findings;
use super::suite::{Goal, Problem};
use crate::Assessment;

pub(crate) fn score_line(problem: &Problem, goal: &Goal, findings: &Findings) -> String {
    let found = findings.best();
    let mark = if goal.is_met_by(found) { "ok" } else { "FAILED" };
    let mv = found.moves.first().map_or("none".to_owned(), |&mv| found.position.san(mv));
    let solved = if found.is_solved { "  solved ending" } else { "" };
    let (verdict, proof) =
        (verdict(found) + solved, proof(findings).map(|proof| format!("  {proof}")).unwrap_or_default());
    format!("{mark:<6}  {:<12}  {goal:<16}  found {mv:<7} {:>6}{verdict}{proof}\n", problem.name(), found.eval)
}

pub(crate) fn diagram(findings: &Findings) -> String {
    let best = findings.best();
    let position = &best.position;
    let mut text =
        format!("{position}\n\nRules: {}\nFEN: {}\n{}", position.rules(), position.fen(), leap_rights(position));
    if best.moves.is_empty() {
        return format!("{text}The game is over. {}.\n", best.verdict().unwrap_or_default());
    }
    let mover = position.turn().pick("White", "Black");
    if best.is_solved {
        text += "This ending is solved: the results are exact.\n";
    }
    text += &format!("{mover} to move. Scores and chances are White's.\n\n");
    text += "depth   score    win   draw   loss  line\n";
    text.extend(findings.lines.iter().map(table_row));
    text.extend(proof(findings).map(|proof| format!("\n{proof}\n")));
    text
}

fn leap_rights(position: &Position) -> String {
    if position.rules().king_leap() == KingLeap::None {
        return String::new();
    }
    let [white, black] = Color::ALL.map(|color| if position.may_leap(color) { "may leap" } else { "may not leap" });
    format!("Leap rights: White {white}, Black {black}\n")
}

fn table_row(line: &Assessment) -> String {
    let Chances { win, draw, loss } = line.chances;
    let chances = [win, draw, loss].map(|thousandths| format!("{:6.1}%", f64::from(thousandths) / 10.0)).concat();
    format!("{:5} {:>7}{chances}  {}{}\n", line.depth, line.eval, line.numbered_san(), verdict(line))
}

fn verdict(line: &Assessment) -> String {
    line.verdict().map(|verdict| format!("  ({verdict})")).unwrap_or_default()
}

fn proof(findings: &Findings) -> Option<String> {
    let keys: Vec<String> = findings.keys().map(|mv| findings.best().position.san(mv)).collect();
    Some(match findings.proof? {
        (_, Proof::Win) if keys.len() == 1 => format!("One key move: {}", keys[0]),
        (_, Proof::Win) => format!("{} key moves: {}", keys.len(), keys.join(", ")),
        (moves, Proof::NoWin) => format!("There is no mate in {moves}."),
        _ => "The search was cut short before the end of its proof.".to_owned(),
    })
}

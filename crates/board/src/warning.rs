//! What a FEN or a game says that cannot be. It is read all the same, and the user should know how.

use ettu_core::{Color, DoubleStep, KingLeap, Position, Square, Switch};
use serde::Serialize;

#[derive(Serialize)]
pub(crate) struct Warning {
    kind: &'static str,
    text: String,
}

impl From<ettu_records::Error> for Warning {
    fn from(fault: ettu_records::Error) -> Self {
        Self { kind: "pgn", text: fault.to_string() }
    }
}

/// `position` is what the core has made of `fen`.
pub(crate) fn warnings(fen: &str, position: &Position) -> Vec<Warning> {
    let words: Vec<_> = fen.split_whitespace().skip_while(|word| !word.contains('/')).collect();
    let (fields, _) = Position::split_fen(position.rules(), &words);
    let field = |index: usize| fields.get(index).copied().unwrap_or_default();
    let [white, black] = Color::ALL.map(|color| right(field(2), position, color));
    [pawn(position), white, black, en_passant(field(3), position)].into_iter().flatten().collect()
}

fn pawn(position: &Position) -> Option<Warning> {
    let (square, kind) = position.overdue_pawn()?;
    let text = format!("No game can leave a pawn on {square}: it must have become a {kind} there.");
    Some(Warning { kind: "pawn", text })
}

fn right(field: &str, position: &Position, color: Color) -> Option<Warning> {
    let is_own = |letter: &char| color.pick(letter.is_ascii_uppercase(), letter.is_ascii_lowercase());
    let mut claimed: Vec<char> = field.chars().filter(is_own).collect();
    claimed.sort_unstable();
    claimed.dedup();
    let rules = position.rules();
    if rules.has_castling() {
        let kept = (position.setup().castling & position.by_color(color)).len();
        let text = format!("A castling right of {color}'s is dropped: the king or that rook is not at home.");
        return (kept < claimed.len()).then_some(Warning { kind: "castling", text });
    }
    if claimed.is_empty() || position.may_leap(color) {
        return None;
    }
    if !Switch::KingLeap.applies_to(rules.variant()) {
        let text = format!("{color}'s castling right is dropped: this game has no castling.");
        return Some(Warning { kind: "castling", text });
    }
    let reason = match rules.king_leap() {
        KingLeap::None => "these rules have no leap",
        _ => "that king is in check, which ends the right",
    };
    Some(Warning { kind: "leap", text: format!("{color}'s leap right is dropped: {reason}.") })
}

fn en_passant(field: &str, position: &Position) -> Option<Warning> {
    let square = field.parse::<Square>().ok().filter(|_| position.en_passant().is_none())?;
    let reason = match position.rules().double_step() {
        DoubleStep::EnPassant => "no pawn can capture there",
        _ => "these rules have no such capture",
    };
    Some(Warning { kind: "enPassant", text: format!("The en passant square {square} is dropped: {reason}.") })
}

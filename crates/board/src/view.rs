//! All that the page needs to know of positions, so that it never works a rule out itself.

use std::collections::BTreeMap;

use ettu_core::{BareKing, Color, Game, Kind, Move, Outcome, Position};
use serde::Serialize;

use crate::warning::Warning;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct MoveView {
    uci: String,
    san: String,
    from: String,
    to: String,
    /// The other square on which a king may be put to castle.
    also_to: Option<String>,
    leap: bool,
    /// A pawn that reaches its last rank and remains one.
    stays: bool,
    promotion: Option<char>,
}

impl MoveView {
    pub(crate) fn new(position: &Position, mv: Move) -> Self {
        let uci = position.uci(mv);
        let arrives = position.moved(mv).kind == Kind::Pawn && mv.to().relative_to(position.turn()).rank() == 7;
        Self {
            san: position.san(mv),
            from: uci[..2].to_owned(),
            to: uci[2..4].to_owned(),
            also_to: other_castling_square(position, mv, &uci[2..4]),
            leap: position.is_leap(mv),
            stays: arrives && mv.promotion().is_none(),
            promotion: mv.promotion().map(Kind::letter),
            uci,
        }
    }
}

/// The rook's square or the king's new one, whichever is not `to`, unless it would mean another move or none.
fn other_castling_square(position: &Position, mv: Move, to: &str) -> Option<String> {
    let squares = mv.is_castling().then(|| [mv.to(), mv.landing()])?;
    let other = squares.into_iter().find(|square| square.to_string() != to)?;
    let is_taken = other == mv.from() || position.is_legal(Move::plain(mv.from(), other));
    let is_shared =
        |rival: &Move| *rival != mv && rival.is_castling() && [rival.to(), rival.landing()].contains(&other);
    (!is_taken && !position.legal_moves().iter().any(is_shared)).then(|| other.to_string())
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct PositionView {
    fen: String,
    turn: &'static str,
    pieces: BTreeMap<String, char>,
    legal: Vec<MoveView>,
    last: Option<MoveView>,
    check: Option<String>,
    /// The side to move is bare, and loses unless it takes the other's last man.
    last_chance: bool,
    white: SideView,
    black: SideView,
    ending: Option<EndingView>,
    warnings: Vec<Warning>,
}

impl PositionView {
    pub(crate) fn new(game: &Game, ending: Option<Outcome>, warnings: Vec<Warning>) -> Self {
        let now = game.position();
        let before = &game.positions()[game.moves().len().saturating_sub(1)];
        let pieces = now.occupied().into_iter().filter_map(|at| Some((at.to_string(), now.piece_at(at)?.letter())));
        Self {
            fen: now.fen(),
            turn: name(now.turn()),
            pieces: pieces.collect(),
            legal: now.legal_moves().iter().map(|&mv| MoveView::new(now, mv)).collect(),
            last: game.moves().last().map(|&mv| MoveView::new(before, mv)),
            check: now.in_check().then(|| now.king(now.turn()).to_string()),
            last_chance: ending.is_none() && now.rules().bare_king() == BareKing::Loss && now.is_bare(now.turn()),
            white: SideView::new(before, now, Color::White),
            black: SideView::new(before, now, Color::Black),
            ending: ending.map(EndingView::new),
            warnings,
        }
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct SideView {
    may_leap: bool,
    lost_leap: bool,
    /// Whether it wins if the other side's flag falls.
    can_win: bool,
    /// For each file, the letter of what a pawn would be on arriving there, or `x` where it may not. Empty where the
    /// file makes no difference.
    last_rank: Vec<char>,
}

impl SideView {
    fn new(before: &Position, now: &Position, color: Color) -> Self {
        let unpromoted = now.rules().unpromotable_stays().then_some(Kind::Pawn);
        let fate = |file| now.promotion_on(color, file).or(unpromoted).map_or('x', Kind::letter);
        Self {
            may_leap: now.may_leap(color),
            lost_leap: before.may_leap(color) && !now.may_leap(color),
            can_win: now.can_win(color),
            last_rank: if now.rules().promotes_by_file() { (0..8).map(fate).collect() } else { Vec::new() },
        }
    }
}

#[derive(Serialize)]
struct EndingView {
    reason: String,
    winner: Option<&'static str>,
    result: &'static str,
}

impl EndingView {
    fn new(outcome: Outcome) -> Self {
        Self { reason: outcome.ending.to_string(), winner: outcome.winner.map(name), result: outcome.result() }
    }
}

fn name(color: Color) -> &'static str {
    color.pick("white", "black")
}

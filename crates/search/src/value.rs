//! The scale of scores inside the search: centipawns in the middle, forced results at the ends.

use ettu_core::{Outcome, Position};
use ettu_tables::Verdict;

pub const MAX_PLY: usize = 128;

pub const DRAW: i32 = 0;
/// A win on the board, by checkmate, stalemate or a bare king. A win in `n` plies scores `n` less.
pub const WIN: i32 = 32_000;
pub const INFINITY: i32 = WIN + 1;
/// Room for the longest wins of the tables.
const SLOWEST_MATE: i32 = WIN - 4000;
/// A win whose length the tables do not know. It too scores less by the plies to the position that they have solved.
const TABLE_WIN: i32 = SLOWEST_MATE - 1000;
const SLOWEST_WIN: i32 = TABLE_WIN - 1000;

pub const fn win_at(ply: usize) -> i32 {
    WIN - ply as i32
}

pub const fn is_win(score: i32) -> bool {
    score >= SLOWEST_WIN
}

pub const fn is_loss(score: i32) -> bool {
    score <= -SLOWEST_WIN
}

pub const fn is_forced(score: i32) -> bool {
    is_win(score.abs())
}

/// Whether it is a forced result whose length is known.
pub const fn is_mate(score: i32) -> bool {
    score.abs() >= SLOWEST_MATE
}

/// The plies until a forced result is on the board or in the tables.
pub const fn plies_to_result(score: i32) -> i32 {
    (if is_mate(score) { WIN } else { TABLE_WIN }) - score.abs()
}

pub fn of_verdict(verdict: Verdict, ply: usize) -> i32 {
    let win = |plies: Option<u32>| plies.map_or(TABLE_WIN, |plies| WIN - plies as i32) - ply as i32;
    match verdict {
        Verdict::Win(plies) => win(plies),
        Verdict::Loss(plies) => -win(plies),
        _ => DRAW,
    }
}

/// The score of a game that is over.
pub fn of_outcome(outcome: Outcome, position: &Position, ply: usize) -> i32 {
    outcome.winner.map_or(DRAW, |winner| if winner == position.turn() { win_at(ply) } else { -win_at(ply) })
}

/// The score of having no legal move.
pub fn without_a_move(position: &Position, ply: usize) -> i32 {
    if position.loses_without_a_move() { -win_at(ply) } else { DRAW }
}

/// The scores between `alpha` and `beta` are of interest. Beyond them a bound will do.
#[derive(Clone, Copy)]
pub struct Window {
    pub alpha: i32,
    pub beta: i32,
}

impl Window {
    /// The null window that asks only whether the score reaches `beta`.
    pub fn reaching(beta: i32) -> Self {
        Self { alpha: beta - 1, beta }
    }

    /// The same window for the other side.
    pub fn flipped(self) -> Self {
        Self { alpha: -self.beta, beta: -self.alpha }
    }
}

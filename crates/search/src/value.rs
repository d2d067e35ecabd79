//! The scale of scores inside the search: centipawns in the middle, forced results at the ends.

use ettu_core::Position;

pub const MAX_PLY: usize = 128;

pub const DRAW: i32 = 0;
/// A win on the board, by checkmate or by stalemate. A win in `n` plies scores `n` less.
pub const WIN: i32 = 32_000;
pub const INFINITY: i32 = WIN + 1;
/// Room for wins that the hash table has strung together beyond `MAX_PLY`.
const SLOWEST_WIN: i32 = WIN - 1000;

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

//! A game as the pipeline passes it on.

use ettu_core::{Color, Move, Position, Rules};

/// The score that stands for a forced win.
pub const WIN: i16 = 30_000;

/// Neither a sample nor the teacher has room for more.
pub const MAX_MEN: usize = 32;

/// A game with the score of every move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ScoredGame {
    pub number: u64,
    pub start: Position,
    /// Each move, with its score in centipawns for the side that made it.
    pub moves: Vec<(Move, i16)>,
    /// White's points times two, unless the game was no contest.
    pub result: Option<u8>,
}

impl ScoredGame {
    /// A PGN's moves need not have any.
    pub fn has_scores(&self) -> bool {
        self.moves.iter().any(|&(_, score)| score != WIN)
    }

    /// Each position with the move that was played in it, and that move's score.
    pub fn plies(&self) -> impl Iterator<Item = (Position, Move, i16)> {
        self.moves.iter().scan(self.start, |position, &(mv, score)| {
            Some((std::mem::replace(position, position.play(mv)), mv, score))
        })
    }
}

/// The half points that `color` won, in a game with this [`ScoredGame::result`].
pub fn half_points(result: u8, color: Color) -> u8 {
    color.pick(result, 2 - result)
}

/// The [`ScoredGame::result`] of a game with this winner.
pub fn result_for(winner: Option<Color>) -> u8 {
    winner.map_or(1, |winner| winner.pick(2, 0))
}

/// Whether a static evaluation could be expected to know this score. Checks and captures are the search's business.
#[inline(always)]
pub fn is_quiet(position: &Position, best: Move, score: i16) -> bool {
    !position.in_check() && !position.is_noisy(best) && score.unsigned_abs() < WIN.unsigned_abs()
}

/// Refuses two games that no one network could learn.
pub fn share_pieces(one: Rules, other: Rules) -> Result<(), String> {
    let fault = || format!("{} and {} have different pieces, so each needs a network", one.variant(), other.variant());
    if one.pieces() == other.pieces() { Ok(()) } else { Err(fault()) }
}

//! How bad a move was.

use std::fmt;

use ettu_core::{Color, Move};

use crate::{Assessment, Eval};

/// The lead that multiplies a person's odds of winning by e. The search's own chances are those of engines, and
/// would call a piece dropped at +6 harmless and a small slip at +1 fatal.
const CENTIPAWNS_PER_E_FOLD: f64 = 272.0;
/// A forced win in this many moves is one that a player should see.
const SHORT_WIN: u32 = 3;

/// A move that is clearly worse than the best. It prints as `inaccuracy`, `mistake` or `blunder`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Fault {
    /// `?!`: it costs 5% of a game's point, or misses or allows a short forced win.
    Inaccuracy,
    /// `?`: it costs 10%.
    Mistake,
    /// `??`: it costs 15%.
    Blunder,
}

impl Fault {
    /// Judges a move by the best lines before and after it. The search's own choice is never a fault.
    pub fn of(played: Move, before: &Assessment, after: &Assessment) -> Option<Self> {
        if before.moves.first().is_none_or(|&best| best == played) {
            return None;
        }
        Self::between(before.position.turn(), before.eval, after.eval)
    }

    fn between(mover: Color, before: Eval, after: Eval) -> Option<Self> {
        let wins_within =
            |eval, side, limit| matches!(eval, Eval::Win { winner, moves } if winner == side && moves <= limit);
        let misses_a_win = wins_within(before, mover, SHORT_WIN) && !wins_within(after, mover, u32::MAX);
        let allows_a_win = wins_within(after, !mover, SHORT_WIN) && !wins_within(before, !mover, u32::MAX);
        match expected_points(before, mover) - expected_points(after, mover) {
            0.15.. => Some(Self::Blunder),
            0.10.. => Some(Self::Mistake),
            0.05.. => Some(Self::Inaccuracy),
            _ => (misses_a_win || allows_a_win).then_some(Self::Inaccuracy),
        }
    }

    /// Its numeric annotation glyph in PGN.
    pub fn nag(self) -> u8 {
        [6, 2, 4][self as usize]
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["inaccuracy", "mistake", "blunder"][*self as usize])
    }
}

/// What `side` can expect from the game, from 0 to 1.
pub(crate) fn expected_points(eval: Eval, side: Color) -> f64 {
    let for_white = match eval {
        Eval::Centipawns(centipawns) => 1.0 / (1.0 + (-f64::from(centipawns) / CENTIPAWNS_PER_E_FOLD).exp()),
        Eval::Win { winner, .. } => winner.pick(1.0, 0.0),
    };
    side.pick(for_white, 1.0 - for_white)
}

#[cfg(test)]
mod tests {
    use super::Fault::*;
    use super::*;

    #[test]
    fn the_same_loss_counts_for_less_in_a_decided_game() {
        for (before, after, fault) in [
            (0, 300, None),
            (0, -50, None),
            (0, -60, Some(Inaccuracy)),
            (0, -115, Some(Mistake)),
            (0, -170, Some(Blunder)),
            (900, 730, None),
            (900, 0, Some(Blunder)),
        ] {
            for (mover, sign) in [(Color::White, 1), (Color::Black, -1)] {
                assert_eq!(
                    Fault::between(mover, Eval::Centipawns(sign * before), Eval::Centipawns(sign * after)),
                    fault
                );
            }
        }
    }

    #[test]
    fn short_forced_wins_count_even_in_a_decided_game() {
        let win = |winner, moves| Eval::Win { winner, moves };
        for (before, after, fault) in [
            (win(Color::White, 1), Eval::Centipawns(2000), Some(Inaccuracy)),
            (win(Color::White, 9), Eval::Centipawns(2000), None),
            (win(Color::White, 1), win(Color::White, 6), None),
            (win(Color::White, 1), win(Color::Black, 6), Some(Blunder)),
            (Eval::Centipawns(-2000), win(Color::Black, 1), Some(Inaccuracy)),
            (win(Color::Black, 6), win(Color::Black, 1), None),
        ] {
            assert_eq!(Fault::between(Color::White, before, after), fault);
        }
    }
}

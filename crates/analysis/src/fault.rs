//! How bad a move was.

use std::fmt;

use ettu_core::Move;
use ettu_search::Score;

use crate::Assessment;

/// The lead that multiplies a person's odds of winning by e. The search's own chances are those of engines, and
/// would call a piece dropped at +6 harmless and a small slip at +1 fatal.
const CENTIPAWNS_PER_E_FOLD: f64 = 272.0;
/// A forced win in this many moves is one that a player should see.
pub(crate) const SHORT_WIN: i32 = 3;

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
    pub(crate) const ALL: [Self; 3] = [Self::Inaccuracy, Self::Mistake, Self::Blunder];

    /// Judges a move by the best lines before and after it. The search's own choice is never a fault.
    pub fn of(played: Move, before: &Assessment, after: &Assessment) -> Option<Self> {
        if before.moves.first().is_none_or(|&best| best == played) {
            return None;
        }
        Self::between(before.score, after.score.of_last_move())
    }

    /// Both scores are for the mover, and count the move itself.
    fn between(best: Score, played: Score) -> Option<Self> {
        let misses_a_win = best >= Score::Mate(SHORT_WIN) && !matches!(played, Score::Mate(1..));
        let allows_a_win = played <= Score::Mate(-SHORT_WIN) && !matches!(best, Score::Mate(..=0));
        match expected_points(best) - expected_points(played) {
            0.15.. => Some(Self::Blunder),
            0.10.. => Some(Self::Mistake),
            0.05.. => Some(Self::Inaccuracy),
            _ => (misses_a_win || allows_a_win).then_some(Self::Inaccuracy),
        }
    }

    /// Its name at the start of a sentence.
    pub(crate) fn title(self) -> &'static str {
        ["Inaccuracy", "Mistake", "Blunder"][self as usize]
    }

    /// Its numeric annotation glyph in PGN.
    pub fn nag(self) -> u8 {
        [6, 2, 4][self as usize]
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.title().to_lowercase())
    }
}

/// What a side can expect from the game at this score, from 0 to 1.
pub(crate) fn expected_points(score: Score) -> f64 {
    match score {
        Score::Centipawns(centipawns) => 1.0 / (1.0 + (-f64::from(centipawns) / CENTIPAWNS_PER_E_FOLD).exp()),
        Score::Mate(moves) => f64::from(moves > 0),
    }
}

#[cfg(test)]
mod tests {
    use ettu_search::Score::*;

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
            assert_eq!(Fault::between(Centipawns(before), Centipawns(after)), fault);
        }
    }

    #[test]
    fn short_forced_wins_count_even_in_a_decided_game() {
        for (best, played, fault) in [
            (Mate(1), Centipawns(2000), Some(Inaccuracy)),
            (Mate(3), Centipawns(2000), Some(Inaccuracy)),
            (Mate(4), Centipawns(2000), None),
            (Mate(1), Mate(6), None),
            (Mate(1), Mate(-6), Some(Blunder)),
            (Centipawns(-2000), Mate(-3), Some(Inaccuracy)),
            (Centipawns(-2000), Mate(-4), None),
            (Mate(-6), Mate(-1), None),
        ] {
            assert_eq!(Fault::between(best, played), fault);
        }
    }
}

//! Moves with scores, given out best first. Few of them are ever asked for, so they are not sorted.

use arrayvec::ArrayVec;
use ettu_core::{MAX_MOVES, Move};

/// The entries in one vector register.
const LANES: usize = 8;

pub struct Ranking {
    /// Each is a score above a move, so that they compare as integers and no two are equal. Zero is no move.
    entries: ArrayVec<u32, { MAX_MOVES + LANES }>,
    /// The entries from here up have been given out.
    taken: u32,
    left: usize,
}

impl Ranking {
    #[inline(always)]
    pub fn new() -> Self {
        Self { entries: ArrayVec::new(), taken: u32::MAX, left: 0 }
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.entries.clear();
        self.taken = u32::MAX;
    }

    #[inline(always)]
    pub fn push(&mut self, mv: Move, score: i32) {
        self.entries.push(((score + 0x8000).clamp(0, 0xFFFE) as u32) << 16 | u32::from(mv.to_bits()));
    }

    /// Pads the entries to whole vectors. It comes between the last `push` and the first `take_best`.
    #[inline(always)]
    pub fn close(&mut self) {
        self.left = self.entries.len();
        self.entries.try_extend_from_slice(&[0; LANES]).expect("there is room beyond the most moves");
    }

    pub fn retain(&mut self, keep: impl Fn(Move) -> bool) {
        for entry in self.entries.iter_mut().filter(|entry| **entry < self.taken) {
            if Move::from_bits(*entry as u16).is_some_and(|mv| !keep(mv)) {
                *entry = 0;
                self.left -= 1;
            }
        }
    }

    #[inline(always)]
    pub fn take_best(&mut self) -> Option<Move> {
        self.left = self.left.checked_sub(1)?;
        // Subtraction wraps the entries below `taken` round to the top, so the next best is a plain maximum.
        let mut best = [0; LANES];
        for chunk in self.entries.as_chunks::<LANES>().0 {
            for (best, entry) in best.iter_mut().zip(chunk) {
                *best = entry.wrapping_sub(self.taken).max(*best);
            }
        }
        self.taken = best.into_iter().fold(0, u32::max).wrapping_add(self.taken);
        Move::from_bits(self.taken as u16)
    }
}

#[cfg(test)]
mod tests {
    use ettu_core::{Position, Variant};

    use super::*;

    #[test]
    fn every_move_comes_once_in_order_of_score() {
        let moves = Position::start(Variant::Chess.into()).legal_moves();
        let score = |mv: &Move| (mv.to().index() as i32 * 7 % 5 - 2) * 25_000;
        for count in 0..=moves.len() {
            let mut ranking = Ranking::new();
            moves[..count].iter().for_each(|mv| ranking.push(*mv, score(mv)));
            ranking.close();
            let taken: Vec<Move> = std::iter::from_fn(|| ranking.take_best()).collect();
            assert!(taken.len() == count && moves[..count].iter().all(|mv| taken.contains(mv)));
            assert!(taken.iter().rev().map(score).is_sorted());
        }
    }

    #[test]
    fn dropping_moves_leaves_the_others_that_have_not_come_yet() {
        let (moves, mut ranking) = (Position::start(Variant::Chess.into()).legal_moves(), Ranking::new());
        moves.iter().zip(0..).for_each(|(mv, place)| ranking.push(*mv, -place));
        ranking.close();
        assert_eq!(ranking.take_best(), Some(moves[0]));
        ranking.retain(|mv| mv != moves[0] && mv != moves[5]);
        ranking.retain(|mv| mv != moves[5]);
        let taken: Vec<Move> = std::iter::from_fn(|| ranking.take_best()).collect();
        assert_eq!(taken, [&moves[1..5], &moves[6..]].concat());
        assert_eq!(ranking.take_best(), None);
    }
}

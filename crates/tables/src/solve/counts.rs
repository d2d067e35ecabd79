//! Sixty-four small counters that count down together.

use ettu_core::{Bitboard, Square};

/// Bit `n` of each square's count is in the `n`th bitboard. Three queens and a leaping king have 97 moves.
#[derive(Clone, Copy, Default)]
pub struct Counts([u64; 7]);

impl Counts {
    /// Sets a count that is still 0.
    #[inline(always)]
    pub fn set(&mut self, square: Square, count: usize) {
        for (bit, plane) in self.0.iter_mut().enumerate() {
            *plane |= (count as u64 >> bit & 1) << square.index();
        }
    }

    /// Takes one from the count of each of `squares`, and returns those that have reached 0.
    #[inline(always)]
    pub fn count_down(&mut self, squares: Bitboard) -> Bitboard {
        let (mut borrow, mut left) = (squares.0, 0);
        for plane in &mut self.0 {
            *plane ^= borrow;
            borrow &= *plane;
            left |= *plane;
        }
        Bitboard(squares.0 & !left)
    }
}

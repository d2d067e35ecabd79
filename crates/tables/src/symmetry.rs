//! The eight ways to turn and mirror a board without pawns.

use ettu_core::{Bitboard, Square};

/// The squares of the triangle a1-d1-d4, into which some symmetry takes any square.
pub const TRIANGLE: [u8; 10] = [0, 1, 2, 3, 9, 10, 11, 18, 19, 27];

/// Mirrors the files, the ranks or both, and then perhaps exchanges files and ranks.
#[derive(Clone, Copy, Default)]
pub struct Symmetry {
    flip: u8,
    transposes: bool,
}

impl Symmetry {
    /// The one that takes `square` into the triangle, and its place in [`TRIANGLE`].
    #[inline(always)]
    pub fn folding(square: Square) -> (Self, usize) {
        let flip = if square.file() > 3 { 7 } else { 0 } | if square.rank() > 3 { 56 } else { 0 };
        let folded = Square::from_index(square.index() ^ usize::from(flip));
        let (low, high) = (folded.rank().min(folded.file()), folded.rank().max(folded.file()));
        (Self { flip, transposes: folded.rank() > folded.file() }, usize::from(low * (7 - low) / 2 + high))
    }

    #[inline(always)]
    pub fn apply(self, square: Square) -> Square {
        self.transposed(Square::from_index(square.index() ^ usize::from(self.flip)))
    }

    #[inline(always)]
    pub fn undo(self, square: Square) -> Square {
        Square::from_index(self.transposed(square).index() ^ usize::from(self.flip))
    }

    #[inline(always)]
    pub fn undo_all(self, squares: Bitboard) -> Bitboard {
        if self.is_identity() { squares } else { squares.into_iter().map(|square| self.undo(square)).collect() }
    }

    #[inline(always)]
    pub fn is_identity(self) -> bool {
        self.flip == 0 && !self.transposes
    }

    #[inline(always)]
    fn transposed(self, square: Square) -> Square {
        if self.transposes { Square::new(square.rank(), square.file()) } else { square }
    }
}

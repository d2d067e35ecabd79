//! What differs from one network to another, apart from the weights: its pieces, width and king buckets.

use std::fmt;

use ettu_core::{PieceSet, Square};

/// Sums come in blocks of so many, which fill half of the AVX2 registers.
pub const BLOCK: usize = 128;
/// The units of a block. Each is the product of a sum in its first half and one in its second.
pub const UNITS: usize = BLOCK / 2;
/// A width is a multiple of this.
pub const WIDTH_STEP: usize = 2 * UNITS;
/// The greatest width that a file may have.
pub const MAX_WIDTH: usize = 2048;
/// The most sets of weights that a file may have.
pub const MAX_BUCKETS: usize = 16;

/// What a network is for, and its size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    pub pieces: PieceSet,
    /// The units of one view.
    pub width: usize,
    pub buckets: Buckets,
}

impl Shape {
    /// A shape, if the width is one that a network may have.
    pub fn new(pieces: PieceSet, width: usize, buckets: Buckets) -> Option<Self> {
        let is_allowed = (1..=MAX_WIDTH).contains(&width) && width.is_multiple_of(WIDTH_STEP);
        is_allowed.then_some(Self { pieces, width, buckets })
    }

    /// The blocks of sums in one view.
    #[inline(always)]
    pub fn blocks(&self) -> usize {
        self.width / UNITS
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let buckets = self.buckets.count();
        write!(f, "width {} with {buckets} king bucket{}", self.width, if buckets == 1 { "" } else { "s" })
    }
}

/// Which set of weights a side looks through, by where its king stands: a1 to d1, a2 to d2, and so on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Buckets([u8; 32]);

impl Buckets {
    /// The same weights wherever the king stands.
    pub const ONE: Self = Self([0; 32]);

    /// Buckets from a table, if it numbers them from 0 without a gap.
    pub fn new(table: [u8; 32]) -> Option<Self> {
        let count = Self(table).count();
        (count <= MAX_BUCKETS && (0..count as u8).all(|bucket| table.contains(&bucket))).then_some(Self(table))
    }

    /// The layout of 1, 2, 4 or 8 buckets. Each splits those of the one before, finest where a king mostly stands.
    pub fn standard(count: usize) -> Option<Self> {
        let ranks: &[[u8; 4]] = match count {
            1 => &[[0; 4]],
            2 => &[[0; 4], [1; 4]],
            4 => &[[0, 0, 1, 1], [2; 4], [3; 4]],
            8 => &[[0, 1, 2, 3], [4, 4, 5, 5], [6; 4], [6; 4], [7; 4]],
            _ => return None,
        };
        Some(Self(std::array::from_fn(|seat| ranks[(seat / 4).min(ranks.len() - 1)][seat % 4])))
    }

    pub fn table(&self) -> [u8; 32] {
        self.0
    }

    pub fn count(&self) -> usize {
        self.0.into_iter().max().map_or(0, usize::from) + 1
    }

    /// The bucket of a king on the left half of the board.
    #[inline(always)]
    pub fn of(&self, king: Square) -> u8 {
        self.0[usize::from(king.rank() * 4 + king.file() % 4)]
    }
}

//! Sets of squares.

use std::fmt;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not};

use crate::{Color, Square};

/// A set of squares: bit 0 is a1, bit 63 is h8. It iterates in that order.
///
/// ```
/// use ettu_core::{Bitboard, Color};
///
/// let second_rank = Bitboard::rank(Color::White, 1);
/// assert_eq!((second_rank & Bitboard::DARK).len(), 4);
/// let ahead = second_rank.forward(Color::White) & Bitboard::file(4);
/// assert_eq!(ahead.first(), Some("e3".parse()?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Bitboard(pub u64);

impl Bitboard {
    /// No square.
    pub const EMPTY: Self = Self(0);
    /// Every square.
    pub const ALL: Self = Self(!0);
    /// The squares of a1's colour.
    pub const DARK: Self = Self(0xAA55_AA55_AA55_AA55);

    /// A whole file: 0 is the a-file.
    #[inline(always)]
    pub const fn file(file: u8) -> Self {
        Self(0x0101_0101_0101_0101 << (file & 7))
    }

    /// A whole rank, counted from `color`'s end: 0 is its first rank, 7 its last.
    #[inline(always)]
    pub fn rank(color: Color, rank: u8) -> Self {
        Self(0xFF << (8 * ((rank ^ color.pick(0, 7)) & 7)))
    }

    /// Whether it holds no square.
    #[inline(always)]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether it holds a square.
    #[inline(always)]
    pub const fn any(self) -> bool {
        self.0 != 0
    }

    /// Whether it holds two squares or more.
    #[inline(always)]
    pub const fn several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    /// How many squares it holds.
    #[inline(always)]
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether it holds `square`.
    #[inline(always)]
    pub const fn contains(self, square: Square) -> bool {
        self.0 >> square.index() & 1 != 0
    }

    /// Its lowest square.
    #[inline(always)]
    pub fn first(self) -> Option<Square> {
        self.any().then(|| self.lowest())
    }

    /// Every square one rank nearer to `color`'s last rank.
    #[inline(always)]
    pub fn forward(self, color: Color) -> Self {
        Self(color.pick(self.0 << 8, self.0 >> 8))
    }

    /// Every square one file nearer to the h-file.
    #[inline(always)]
    pub const fn east(self) -> Self {
        Self(self.0 << 1 & !Self::file(0).0)
    }

    /// Every square one file nearer to the a-file.
    #[inline(always)]
    pub const fn west(self) -> Self {
        Self(self.0 >> 1 & !Self::file(7).0)
    }

    /// The set itself if `condition` holds, and the empty set otherwise.
    #[inline(always)]
    pub const fn when(self, condition: bool) -> Self {
        if condition { self } else { Self::EMPTY }
    }

    /// The lowest square of a set that is known to hold one.
    #[inline(always)]
    pub(crate) const fn lowest(self) -> Square {
        Square::from_index(self.0.trailing_zeros() as usize)
    }
}

/// The squares of a [`Bitboard`], lowest first.
#[derive(Clone, Debug)]
pub struct Squares(Bitboard);

impl Iterator for Squares {
    type Item = Square;

    #[inline(always)]
    fn next(&mut self) -> Option<Square> {
        let square = self.0.first()?;
        self.0.0 &= self.0.0 - 1;
        Some(square)
    }
}

impl IntoIterator for Bitboard {
    type Item = Square;
    type IntoIter = Squares;

    #[inline(always)]
    fn into_iter(self) -> Squares {
        Squares(self)
    }
}

impl FromIterator<Square> for Bitboard {
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Self {
        squares.into_iter().fold(Self::EMPTY, |set, square| set | square.bitboard())
    }
}

impl Not for Bitboard {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

macro_rules! set_operator {
    ($operator:ident::$method:ident, $assignment:ident::$assign:ident) => {
        impl $operator for Bitboard {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }

        impl $assignment for Bitboard {
            #[inline(always)]
            fn $assign(&mut self, other: Self) {
                self.0.$assign(other.0);
            }
        }
    };
}

set_operator!(BitAnd::bitand, BitAndAssign::bitand_assign);
set_operator!(BitOr::bitor, BitOrAssign::bitor_assign);
set_operator!(BitXor::bitxor, BitXorAssign::bitxor_assign);

impl fmt::Debug for Bitboard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(*self).finish()
    }
}

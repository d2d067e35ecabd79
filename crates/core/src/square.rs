//! The 64 squares.

use std::fmt;
use std::str::FromStr;

use crate::{Bitboard, Color};

/// A square. It reads and prints as `e4`.
///
/// ```
/// use ettu_core::{Color, Square};
///
/// let e2: Square = "e2".parse()?;
/// assert_eq!((e2.file(), e2.rank()), (4, 1));
/// assert_eq!(e2.relative_to(Color::Black).to_string(), "e7");
/// assert_eq!(e2.distance(Square::new(7, 7)), 6);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(u8);

impl Square {
    /// The square on a file (0 is the a-file) and a rank (0 is the first). Both are taken modulo 8.
    #[inline(always)]
    pub const fn new(file: u8, rank: u8) -> Self {
        Self((rank & 7) << 3 | file & 7)
    }

    /// The square of an index, taken modulo 64: a1 is 0, b1 is 1, h8 is 63.
    #[inline(always)]
    pub const fn from_index(index: usize) -> Self {
        Self(index as u8 & 63)
    }

    /// From 0 for a1 to 63 for h8.
    #[inline(always)]
    pub const fn index(self) -> usize {
        (self.0 & 63) as usize // The mask spares every table look-up its bounds check.
    }

    /// From 0 for the a-file to 7.
    #[inline(always)]
    pub const fn file(self) -> u8 {
        self.0 & 7
    }

    /// From 0 for the first rank to 7.
    #[inline(always)]
    pub const fn rank(self) -> u8 {
        self.0 >> 3 & 7
    }

    /// The square as `color` sees it from its own end of the board: Black's a8 is a1.
    #[inline(always)]
    pub fn relative_to(self, color: Color) -> Self {
        Self(self.0 ^ color.pick(0, 56))
    }

    /// The number of king steps to `other`.
    #[inline(always)]
    pub fn distance(self, other: Self) -> u8 {
        self.file().abs_diff(other.file()).max(self.rank().abs_diff(other.rank()))
    }

    /// The set of this square alone.
    #[inline(always)]
    pub const fn bitboard(self) -> Bitboard {
        Bitboard(1 << self.index())
    }

    #[inline(always)]
    pub(crate) const fn offset(self, by: i8) -> Self {
        Self(self.0.wrapping_add_signed(by) & 63)
    }

    pub(crate) const fn file_letter(self) -> char {
        (b'a' + self.file()) as char
    }

    pub(crate) const fn rank_digit(self) -> char {
        (b'1' + self.rank()) as char
    }
}

/// Text that names no square.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("'{0}' is not a square")]
pub struct SquareError(String);

impl FromStr for Square {
    type Err = SquareError;

    fn from_str(text: &str) -> Result<Self, SquareError> {
        match *text.as_bytes() {
            [file @ (b'a'..=b'h' | b'A'..=b'H'), rank @ b'1'..=b'8'] => {
                Ok(Self::new(file.to_ascii_lowercase() - b'a', rank - b'1'))
            }
            _ => Err(SquareError(text.to_owned())),
        }
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.file_letter(), self.rank_digit())
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

//! Colours, kinds of piece, and pieces.

use std::fmt;
use std::ops::Not;

/// One of the two sides. `!color` is the other.
///
/// ```
/// use ettu_core::Color;
///
/// assert_eq!(!Color::White, Color::Black);
/// assert_eq!(Color::Black.pick("up", "down"), "down");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Color {
    /// The side that starts on ranks 1 and 2, and moves first.
    White,
    /// The side that starts on ranks 7 and 8.
    Black,
}

impl Color {
    /// White, then Black.
    pub const ALL: [Self; 2] = [Self::White, Self::Black];

    /// 0 for White, 1 for Black.
    #[inline(always)]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// `white` for White, `black` for Black.
    #[inline(always)]
    pub fn pick<T>(self, white: T, black: T) -> T {
        match self {
            Self::White => white,
            Self::Black => black,
        }
    }
}

impl Not for Color {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self.pick(Self::Black, Self::White)
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.pick("White", "Black"))
    }
}

/// A kind of piece, by its name in chess. [`PieceSet`](crate::PieceSet) says how it moves, and has its other name.
///
/// ```
/// use ettu_core::Kind;
///
/// assert_eq!(Kind::from_letter('N'), Some(Kind::Knight));
/// assert_eq!(Kind::ALL.map(Kind::letter), ['p', 'n', 'b', 'r', 'q', 'k']);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs, reason = "the names are the documentation")]
pub enum Kind {
    Pawn,
    Knight,
    Bishop,
    Rook,
    Queen,
    King,
}

impl Kind {
    /// From pawn to king.
    pub const ALL: [Self; 6] = [Self::Pawn, Self::Knight, Self::Bishop, Self::Rook, Self::Queen, Self::King];

    /// The place in [`Kind::ALL`].
    #[inline(always)]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// The lower-case letter of FEN and UCI.
    pub const fn letter(self) -> char {
        ['p', 'n', 'b', 'r', 'q', 'k'][self.index()]
    }

    /// The kind that a letter of either case stands for.
    pub fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| kind.letter() == letter.to_ascii_lowercase())
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(crate::PieceSet::Chess.name_of(*self))
    }
}

/// A piece of one side.
///
/// ```
/// use ettu_core::{Color, Kind, Piece};
///
/// assert_eq!(Piece::from_letter('q'), Some(Piece { color: Color::Black, kind: Kind::Queen }));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Piece {
    /// Whose it is.
    pub color: Color,
    /// What it is.
    pub kind: Kind,
}

impl Piece {
    /// 0 to 5 for White's pieces, 6 to 11 for Black's.
    #[inline(always)]
    pub const fn index(self) -> usize {
        self.color.index() * 6 + self.kind.index()
    }

    /// The letter of FEN: upper case for White.
    pub fn letter(self) -> char {
        self.color.pick(self.kind.letter().to_ascii_uppercase(), self.kind.letter())
    }

    /// The piece that a FEN letter stands for.
    pub fn from_letter(letter: char) -> Option<Self> {
        let color = if letter.is_ascii_uppercase() { Color::White } else { Color::Black };
        Some(Self { color, kind: Kind::from_letter(letter)? })
    }
}

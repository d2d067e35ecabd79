//! The two sets of pieces. They have the same six kinds, and differ in the queen and the bishop.

use std::fmt;

use crate::{Bitboard, Kind, Piece, Square, attacks};

/// How the queen and the bishop move, and what they are called.
///
/// ```
/// use ettu_core::{Kind, PieceSet, Rules, Variant};
///
/// let pieces = Rules::from(Variant::Chaturanga).pieces();
/// assert_eq!((pieces, pieces.name_of(Kind::Bishop)), (PieceSet::Shatranj, "alfil"));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PieceSet {
    /// Both slide.
    Chess,
    /// The queen is a ferz, which steps one square diagonally. The bishop is an alfil, which jumps exactly two.
    Shatranj,
}

impl PieceSet {
    /// Both sets.
    pub const ALL: [Self; 2] = [Self::Chess, Self::Shatranj];

    /// The place in [`PieceSet::ALL`].
    #[inline(always)]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// `chess` or `shatranj`.
    pub const fn name(self) -> &'static str {
        ["chess", "shatranj"][self.index()]
    }

    /// What a kind of piece is called, in lower case.
    pub const fn name_of(self, kind: Kind) -> &'static str {
        match self {
            Self::Chess => ["pawn", "knight", "bishop", "rook", "queen", "king"][kind.index()],
            Self::Shatranj => ["pawn", "knight", "alfil", "rook", "ferz", "king"][kind.index()],
        }
    }

    /// What a piece attacks, leaving a king's leap aside.
    ///
    /// ```
    /// use ettu_core::{Bitboard, Color, Kind, Piece, PieceSet};
    ///
    /// let alfil = Piece { color: Color::White, kind: Kind::Bishop };
    /// let reach = PieceSet::Shatranj.attacks(alfil, "c1".parse()?, Bitboard::ALL);
    /// assert_eq!(reach.into_iter().map(|to| to.to_string()).collect::<Vec<_>>(), ["a3", "e3"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline(always)]
    pub fn attacks(self, piece: Piece, from: Square, occupied: Bitboard) -> Bitboard {
        match piece.kind {
            Kind::Bishop if self == Self::Shatranj => attacks::alfil(from),
            Kind::Queen if self == Self::Shatranj => attacks::ferz(from),
            _ => attacks::of(piece, from, occupied),
        }
    }

    /// The squares that must be empty for a piece to make a move that it has on an empty board.
    #[inline(always)]
    pub fn way(self, kind: Kind, from: Square, to: Square) -> Bitboard {
        attacks::between(from, to).when(self == Self::Chess || kind != Kind::Bishop)
    }
}

impl fmt::Display for PieceSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

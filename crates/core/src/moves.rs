//! Moves and lists of them.

use std::fmt;
use std::num::NonZeroU16;

use arrayvec::ArrayVec;

use crate::{Kind, Square};

/// More moves than any position has, however it was composed.
///
/// Sixteen pieces have at most 27 moves each. With more, at most 47 squares are left to move to, each reached along
/// at most 8 lines (376); add the board's 168 knight jumps, 66 underpromotions and two castlings.
pub const MAX_MOVES: usize = 640;

/// The moves of one position, on the stack.
pub type MoveList = ArrayVec<Move, MAX_MOVES>;

/// A move. It has meaning only in the [`Position`](crate::Position) that gave it, which also writes it as text.
///
/// Castling is the king's move onto its own rook. A pawn that reaches its last rank and stays a pawn makes a plain
/// move, and so does a leaping king.
///
/// ```
/// use ettu_core::{Kind, Position, Variant};
///
/// // In Chadarangam a pawn becomes the piece of its file.
/// let position = Position::from_fen(Variant::Chadarangam.into(), "7k/1P6/8/8/8/8/8/K7 w - -")?;
/// let mv = position.parse_uci("b7b8")?;
/// assert_eq!((mv.from(), mv.to(), mv.promotion()), ("b7".parse()?, "b8".parse()?, Some(Kind::Knight)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move(NonZeroU16);

// Bits 0-5 hold the origin, 6-11 the destination, 12-14 one of these tags. Bit 15 is always set.
const PLAIN: u16 = 0;
const EN_PASSANT: u16 = 5;
const CASTLING: u16 = 6;
const MARKER: NonZeroU16 = NonZeroU16::new(1 << 15).unwrap();

impl Move {
    #[inline(always)]
    fn tagged(from: Square, to: Square, tag: u16) -> Self {
        Self(MARKER | (tag << 12 | (to.index() as u16) << 6 | from.index() as u16))
    }

    #[doc(hidden)]
    #[inline(always)]
    pub fn plain(from: Square, to: Square) -> Self {
        Self::tagged(from, to, PLAIN)
    }

    /// Tags 1 to 4 are the indices of the knight, bishop, rook and queen.
    #[inline(always)]
    pub(crate) fn promoting(from: Square, to: Square, kind: Kind) -> Self {
        Self::tagged(from, to, kind.index() as u16)
    }

    #[inline(always)]
    pub(crate) fn en_passant(from: Square, to: Square) -> Self {
        Self::tagged(from, to, EN_PASSANT)
    }

    #[inline(always)]
    pub(crate) fn castling(king: Square, rook: Square) -> Self {
        Self::tagged(king, rook, CASTLING)
    }

    #[inline(always)]
    fn tag(self) -> u16 {
        self.0.get() >> 12 & 7
    }

    /// Whether it is none of promotion, en passant and castling.
    #[doc(hidden)]
    #[inline(always)]
    pub fn is_plain(self) -> bool {
        self.tag() == PLAIN
    }

    /// Where the piece stands.
    #[inline(always)]
    pub fn from(self) -> Square {
        Square::from_index(self.0.get().into())
    }

    /// Where it goes; in castling, where the rook stands.
    #[inline(always)]
    pub fn to(self) -> Square {
        Square::from_index((self.0.get() >> 6).into())
    }

    /// What the pawn becomes, if this is a promotion.
    #[inline(always)]
    pub fn promotion(self) -> Option<Kind> {
        match self.tag() {
            1 => Some(Kind::Knight),
            2 => Some(Kind::Bishop),
            3 => Some(Kind::Rook),
            4 => Some(Kind::Queen),
            _ => None,
        }
    }

    /// Whether this is a capture en passant.
    #[inline(always)]
    pub fn is_en_passant(self) -> bool {
        self.tag() == EN_PASSANT
    }

    /// Whether this is castling.
    #[inline(always)]
    pub fn is_castling(self) -> bool {
        self.tag() == CASTLING
    }

    /// The move as a number that is never zero, for tables and files.
    #[inline(always)]
    pub fn to_bits(self) -> u16 {
        self.0.get()
    }

    /// The inverse of [`Move::to_bits`]. Check the move with [`is_legal`](crate::Position::is_legal) before playing it.
    ///
    /// ```
    /// use ettu_core::{Move, Position, Variant};
    ///
    /// let [chess, shatren] = [Variant::Chess, Variant::Shatren].map(|game| Position::start(game.into()));
    /// let stored = chess.parse_san("e4")?.to_bits();
    /// let mv = Move::from_bits(stored).expect("it was a move");
    /// assert!(chess.is_legal(mv) && !shatren.is_legal(mv));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline(always)]
    pub fn from_bits(bits: u16) -> Option<Self> {
        NonZeroU16::new(bits).map(Self)
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.from(), self.to())?;
        self.promotion().map_or(Ok(()), |kind| write!(f, "{}", kind.letter()))
    }
}

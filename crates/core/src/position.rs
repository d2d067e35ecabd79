//! A position, and the questions that it answers without a move being made.

use std::fmt;

use crate::attacks::Approaches;
use crate::{Bitboard, Color, Kind, Move, Piece, PieceSet, Rules, Square, attacks};

/// A legal position under some [`Rules`]. It never changes: [`Position::play`] returns the next one.
///
/// `Display` draws the board, and [`Position::fen`] gives the FEN.
///
/// ```
/// use ettu_core::{Color, Kind, Position, Variant};
///
/// let start = Position::start(Variant::Shatren.into());
/// let next = start.play(start.parse_san("Kf3")?);
/// assert_eq!((start.turn(), next.turn()), (Color::White, Color::Black));
/// assert_eq!(next.kind_at("f3".parse()?), Some(Kind::King));
/// assert_eq!(next.fen(), "rnbqkbnr/pppppppp/8/8/8/5K2/PPPPPPPP/RNBQ1BNR b Kk - 1 1");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(C, align(32))] // Every move copies it, in six aligned vectors.
pub struct Position {
    pub(crate) by_kind: [Bitboard; 6],
    pub(crate) by_color: [Bitboard; 2],
    pub(crate) kinds: [Option<Kind>; 64],
    /// The pieces that give check to the side to move.
    pub(crate) checkers: Bitboard,
    /// The pieces of the side to move that alone shield its king from a slider.
    pub(crate) pinned: Bitboard,
    /// The rooks that may still castle.
    pub(crate) castling: Bitboard,
    pub(crate) key: u64,
    pub(crate) halfmove_clock: u32,
    pub(crate) move_number: u32,
    pub(crate) rules: Rules,
    pub(crate) turn: Color,
    pub(crate) leap_rights: [bool; 2],
    pub(crate) en_passant: Option<Square>,
}

impl Position {
    /// The rules that it is played under.
    #[inline(always)]
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The side to move.
    #[inline(always)]
    pub fn turn(&self) -> Color {
        self.turn
    }

    /// A hash of all that makes a repetition: pieces, side to move, leap and castling rights, and en passant.
    ///
    /// ```
    /// use ettu_core::{Game, Variant};
    ///
    /// let key = |text| Game::from_fen(Variant::Chess.into(), text).map(|game| game.position().key());
    /// assert_eq!(key("startpos moves e3 e6 d3")?, key("startpos moves d3 e6 e3")?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline(always)]
    pub fn key(&self) -> u64 {
        self.key
    }

    /// The plies since the last capture or pawn move.
    #[inline(always)]
    pub fn halfmove_clock(&self) -> u32 {
        self.halfmove_clock
    }

    /// The plies that may still be played before the [move limit](Rules::move_limit) draws the game.
    #[inline(always)]
    pub fn plies_left(&self) -> u32 {
        self.rules.move_limit().saturating_sub(self.halfmove_clock)
    }

    /// The number of the move to be made, from 1.
    #[inline(always)]
    pub fn move_number(&self) -> u32 {
        self.move_number
    }

    /// Whether `color`'s king still has its leap right.
    ///
    /// ```
    /// use ettu_core::{Color, Position, Variant};
    ///
    /// // In Shatren a check takes the leap away for good.
    /// let before = Position::from_fen(Variant::Shatren.into(), "7k/8/8/8/8/8/8/KR6 w Kk -")?;
    /// let after = before.play(before.parse_san("Rh1+")?);
    /// assert!(before.may_leap(Color::Black) && !after.may_leap(Color::Black));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline(always)]
    pub fn may_leap(&self, color: Color) -> bool {
        self.leap_rights[color.index()]
    }

    /// Whether either side still has a right to castle.
    #[inline(always)]
    pub fn has_castling_rights(&self) -> bool {
        self.castling.any()
    }

    /// Where a pawn can legally capture en passant.
    #[inline(always)]
    pub fn en_passant(&self) -> Option<Square> {
        self.en_passant
    }

    /// The squares that hold a piece.
    #[inline(always)]
    pub fn occupied(&self) -> Bitboard {
        self.by_color[0] | self.by_color[1]
    }

    /// One side's pieces.
    #[inline(always)]
    pub fn by_color(&self, color: Color) -> Bitboard {
        self.by_color[color.index()]
    }

    /// Both sides' pieces of one kind.
    #[inline(always)]
    pub fn by_kind(&self, kind: Kind) -> Bitboard {
        self.by_kind[kind.index()]
    }

    /// One side's pieces of one kind.
    #[inline(always)]
    pub fn pieces(&self, color: Color, kind: Kind) -> Bitboard {
        self.by_color(color) & self.by_kind(kind)
    }

    /// Where `color`'s king stands.
    #[inline(always)]
    pub fn king(&self, color: Color) -> Square {
        self.pieces(color, Kind::King).lowest()
    }

    /// The kind of the piece on a square.
    #[inline(always)]
    pub fn kind_at(&self, square: Square) -> Option<Kind> {
        self.kinds[square.index()]
    }

    /// The piece on a square.
    #[inline(always)]
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        let color = if self.by_color(Color::Black).contains(square) { Color::Black } else { Color::White };
        Some(Piece { color, kind: self.kind_at(square)? })
    }

    /// Whether the side to move is in check.
    #[inline(always)]
    pub fn in_check(&self) -> bool {
        self.checkers.any()
    }

    /// The pieces that give check.
    ///
    /// ```
    /// use ettu_core::{Color, Position, Variant};
    ///
    /// // A Shatren king that still leaps can check one that does not.
    /// let position = Position::from_fen(Variant::Shatren.into(), "7k/5K2/8/8/8/8/8/8 b K -")?;
    /// assert_eq!(position.checkers(), position.king(Color::White).bitboard());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline(always)]
    pub fn checkers(&self) -> Bitboard {
        self.checkers
    }

    /// The piece that a legal move moves.
    #[inline(always)]
    pub fn moved(&self, mv: Move) -> Piece {
        Piece { color: self.turn, kind: self.kind_at(mv.from()).unwrap_or(Kind::Pawn) }
    }

    /// What a legal move captures.
    #[inline(always)]
    pub fn captured(&self, mv: Move) -> Option<Kind> {
        if mv.is_plain() || mv.promotion().is_some() {
            self.kind_at(mv.to())
        } else {
            mv.is_en_passant().then_some(Kind::Pawn)
        }
    }

    /// Whether a legal move is a king's leap.
    #[inline(always)]
    pub fn is_leap(&self, mv: Move) -> bool {
        self.kind_at(mv.from()) == Some(Kind::King) && attacks::knight(mv.from()).contains(mv.to())
    }

    /// Whether a legal move captures or promotes.
    #[inline(always)]
    pub fn is_noisy(&self, mv: Move) -> bool {
        if mv.is_plain() { self.kind_at(mv.to()).is_some() } else { !mv.is_castling() }
    }

    /// The best that a pawn of `color` would become if it reached its last rank on `file` now.
    ///
    /// ```
    /// use ettu_core::{Color, Kind, Position, Variant};
    ///
    /// // A Shatren pawn becomes only a piece that its side has lost.
    /// let position = Position::from_fen(Variant::Shatren.into(), "7k/8/8/8/8/8/8/KQ6 w - -")?;
    /// assert_eq!(position.promotion_on(Color::White, 0), Some(Kind::Rook));
    /// assert_eq!(position.promotion_on(Color::White, 3), None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline(always)]
    pub fn promotion_on(&self, color: Color, file: u8) -> Option<Kind> {
        self.rules.promotion_on(file, |kind| self.pieces(color, kind).len())
    }

    /// The pieces of both sides that attack `square`, if the board held only `occupied`. Leaping kings count where
    /// the rules let them capture.
    #[inline(always)]
    pub fn attackers(&self, square: Square, occupied: Bitboard) -> Bitboard {
        let pawns_and_jumpers = |color: Color| {
            attacks::pawn(!color, square) & self.pieces(color, Kind::Pawn)
                | attacks::knight(square) & self.jumpers(color)
        };
        pawns_and_jumpers(Color::White)
            | pawns_and_jumpers(Color::Black)
            | attacks::king(square) & self.by_kind(Kind::King)
            | match self.rules.pieces() {
                PieceSet::Chess => attacks::bishop(square, occupied) & self.diagonal_sliders(),
                PieceSet::Shatranj => self.ferzes_and_alfils_at(square),
            }
            | attacks::rook(square, occupied) & self.straight_sliders()
    }

    /// Both sides' queens and bishops that attack `square`, taken as Shatranj's pieces.
    #[inline(always)]
    pub(crate) fn ferzes_and_alfils_at(&self, square: Square) -> Bitboard {
        attacks::ferz(square) & self.by_kind(Kind::Queen) | attacks::alfil(square) & self.by_kind(Kind::Bishop)
    }

    /// Both sides' bishops and queens, where they slide.
    #[inline(always)]
    pub fn diagonal_sliders(&self) -> Bitboard {
        (self.by_kind(Kind::Bishop) | self.by_kind(Kind::Queen)).when(self.rules.pieces() == PieceSet::Chess)
    }

    /// Both sides' rooks, and their queens where those slide.
    #[inline(always)]
    pub fn straight_sliders(&self) -> Bitboard {
        self.by_kind(Kind::Rook) | self.by_kind(Kind::Queen).when(self.rules.pieces() == PieceSet::Chess)
    }

    /// Whether `color`'s king attacks its knight squares.
    #[inline(always)]
    pub fn leap_attacks(&self, color: Color) -> bool {
        self.rules.king_leap().attacks() & self.may_leap(color)
    }

    /// The pieces of `color` that attack as knights do.
    #[inline(always)]
    pub(crate) fn jumpers(&self, color: Color) -> Bitboard {
        (self.by_kind(Kind::Knight) | self.by_kind(Kind::King).when(self.leap_attacks(color))) & self.by_color(color)
    }

    /// The squares that `color` attacks. The other king shields nothing, as it could not hide behind itself.
    #[inline(always)]
    pub fn attacked_by(&self, color: Color) -> Bitboard {
        self.attacked_from(color, &Approaches::ANYWHERE)
    }

    /// The same, but passing over the pieces that do not stand on the approaches.
    #[inline(always)]
    pub(crate) fn attacked_from(&self, color: Color, approaches: &Approaches) -> Bitboard {
        let (own, occupied) = (self.by_color(color), self.occupied() ^ self.pieces(!color, Kind::King));
        let mut attacked = attacks::pawns(color, self.pieces(color, Kind::Pawn)) | attacks::king(self.king(color));
        for from in self.jumpers(color) & approaches.jumping {
            attacked |= attacks::knight(from);
        }
        match self.rules.pieces() {
            PieceSet::Chess => {
                for from in self.diagonal_sliders() & own & approaches.diagonal {
                    attacked |= attacks::bishop(from, occupied);
                }
            }
            PieceSet::Shatranj => {
                for from in self.by_kind(Kind::Bishop) & own & approaches.diagonal {
                    attacked |= attacks::alfil(from);
                }
                for from in self.by_kind(Kind::Queen) & own & approaches.diagonal {
                    attacked |= attacks::ferz(from);
                }
            }
        }
        for from in self.straight_sliders() & own & approaches.straight {
            attacked |= attacks::rook(from, occupied);
        }
        attacked
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for rank in (0..8).rev() {
            write!(f, "{} ", rank + 1)?;
            for file in 0..8 {
                write!(f, " {}", self.piece_at(Square::new(file, rank)).map_or('.', Piece::letter))?;
            }
            writeln!(f)?;
        }
        write!(f, "   a b c d e f g h")
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{};{}", self.rules, self.fen())
    }
}

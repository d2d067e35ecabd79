//! The questions that a rule set answers, and each variant's answers.

use crate::Kind::{self, Bishop, King, Knight, Queen, Rook};
use crate::{PieceSet, Variant};

const KINGS_ON_E: [Kind; 8] = [Rook, Knight, Bishop, Queen, King, Bishop, Knight, Rook];
const KINGS_ON_D: [Kind; 8] = [Rook, Knight, Bishop, King, Queen, Bishop, Knight, Rook];

/// Whether, and for how long, a king may move like a knight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum KingLeap {
    /// Never.
    None,
    /// Any number of times until it is checked. The leap captures, guards and gives check.
    UntilChecked,
    /// Once, to an empty square, also out of check.
    Once,
    /// Once, to an empty square, and only before it has been checked.
    OnceUnchecked,
}

impl KingLeap {
    /// Whether a king with the right attacks its knight squares, and may capture there.
    #[inline(always)]
    pub const fn attacks(self) -> bool {
        matches!(self, Self::UntilChecked)
    }

    /// Whether a check ends the right.
    #[inline(always)]
    pub const fn lost_by_check(self) -> bool {
        matches!(self, Self::UntilChecked | Self::OnceUnchecked)
    }

    /// Whether a leap ends the right.
    #[inline(always)]
    pub const fn lost_by_leaping(self) -> bool {
        matches!(self, Self::Once | Self::OnceUnchecked)
    }
}

/// Whether a pawn may advance two squares from its second rank.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DoubleStep {
    /// It may not.
    Off,
    /// It may, and cannot be taken en passant.
    On,
    /// It may, as in chess.
    EnPassant,
}

/// What a pawn becomes on its last rank.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Promotion {
    /// A queen, rook, bishop or knight, as its player likes.
    Any,
    /// The piece that starts on the file where it arrives.
    File,
    /// That piece, but only while its side has fewer of them than it started with.
    FileIfCaptured,
    /// Always a ferz. It comes with [Shatranj's pieces](PieceSet::Shatranj), and is no house rule.
    Ferz,
}

/// What becomes of a king whose side has no other man. Checkmate and stalemate come first, and two bare kings are a
/// draw under every value but `None`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BareKing {
    /// It plays on.
    None,
    /// It loses, unless it is to move and takes the other side's last man.
    Loss,
    /// It loses, with no reply.
    LossAtOnce,
    /// The game is a draw.
    Draw,
}

impl BareKing {
    /// Whether baring the other king is a way to win.
    #[inline(always)]
    pub const fn loses(self) -> bool {
        matches!(self, Self::Loss | Self::LossAtOnce)
    }
}

/// A variant with its house rules. It reads and prints as `chadarangam,KingLeap=none`.
///
/// ```
/// use ettu_core::{KingLeap, Rules, Variant};
///
/// let rules: Rules = "chadarangam,KingLeap=none".parse()?;
/// assert_eq!((rules.variant(), rules.king_leap()), (Variant::Chadarangam, KingLeap::None));
/// assert!(rules.stalemate_wins() && !rules.has_castling());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Rules {
    variant: Variant,
    pieces: PieceSet,
    move_limit: u8,
    pub(crate) king_leap: KingLeap,
    pub(crate) double_step: DoubleStep,
    pub(crate) promotion: Promotion,
    pub(crate) king_file_queens: bool,
    pub(crate) unpromotable_blocked: bool,
    pub(crate) stalemate_wins: bool,
    pub(crate) bare_king: BareKing,
}

const CHESS: Rules = Rules {
    variant: Variant::Chess,
    pieces: PieceSet::Chess,
    move_limit: 100,
    king_leap: KingLeap::None,
    double_step: DoubleStep::EnPassant,
    promotion: Promotion::Any,
    king_file_queens: false,
    unpromotable_blocked: true,
    stalemate_wins: false,
    bare_king: BareKing::None,
};

const SHATREN: Rules = Rules {
    king_leap: KingLeap::UntilChecked,
    double_step: DoubleStep::Off,
    promotion: Promotion::FileIfCaptured,
    unpromotable_blocked: false,
    ..CHESS
};

const CHADARANGAM: Rules = Rules {
    king_leap: KingLeap::Once,
    double_step: DoubleStep::On,
    promotion: Promotion::File,
    king_file_queens: true,
    stalemate_wins: true,
    ..SHATREN
};

const CHATURANGA: Rules = Rules {
    pieces: PieceSet::Shatranj,
    move_limit: 140,
    double_step: DoubleStep::Off,
    promotion: Promotion::Ferz,
    stalemate_wins: true,
    ..CHESS
};

const SHATRANJ: Rules = Rules { bare_king: BareKing::Loss, ..CHATURANGA };

impl From<Variant> for Rules {
    #[inline(always)]
    fn from(variant: Variant) -> Self {
        let preset = match variant {
            Variant::Chess | Variant::Chess960 => CHESS,
            Variant::Shatren => SHATREN,
            Variant::Chadarangam => CHADARANGAM,
            Variant::Shatranj => SHATRANJ,
            Variant::Chaturanga => CHATURANGA,
        };
        Self { variant, ..preset }
    }
}

impl Default for Rules {
    fn default() -> Self {
        Variant::default().into()
    }
}

impl Rules {
    /// The variant whose preset these rules start from.
    pub const fn variant(self) -> Variant {
        self.variant
    }

    /// Whether this is chess, from any first rank, so that what others know of chess holds: books, tables and engines.
    #[inline(always)]
    pub const fn is_chess(self) -> bool {
        matches!(self.variant, Variant::Chess | Variant::Chess960)
    }

    /// How the queen and the bishop move, and what the pieces are called.
    #[inline(always)]
    pub const fn pieces(self) -> PieceSet {
        self.pieces
    }

    /// The pieces of the first rank at the start, from the a-file.
    pub(crate) const fn first_rank(self) -> [Kind; 8] {
        if matches!(self.variant, Variant::Shatranj) { KINGS_ON_D } else { KINGS_ON_E }
    }

    /// Whether there is castling.
    #[inline(always)]
    pub const fn has_castling(self) -> bool {
        self.is_chess()
    }

    /// The plies without a capture or a pawn move after which a game is drawn.
    #[inline(always)]
    pub const fn move_limit(self) -> u32 {
        self.move_limit as u32
    }

    /// How the king leaps.
    #[inline(always)]
    pub const fn king_leap(self) -> KingLeap {
        self.king_leap
    }

    /// How a pawn leaves its second rank.
    #[inline(always)]
    pub const fn double_step(self) -> DoubleStep {
        self.double_step
    }

    /// What a pawn becomes.
    #[inline(always)]
    pub const fn promotion(self) -> Promotion {
        self.promotion
    }

    /// Whether what a pawn becomes depends on the file where it arrives.
    #[inline(always)]
    pub const fn promotes_by_file(self) -> bool {
        matches!(self.promotion, Promotion::File | Promotion::FileIfCaptured)
    }

    /// The best that a pawn becomes on `file`, if its side has `count` of each kind.
    #[doc(hidden)]
    #[inline(always)]
    pub fn promotion_on(self, file: u8, count: impl FnOnce(Kind) -> usize) -> Option<Kind> {
        let (kind, at_start) = match KINGS_ON_E[usize::from(file & 7)] {
            _ if !self.promotes_by_file() => return Some(Queen),
            King if !self.king_file_queens => return None,
            King | Queen => (Queen, 1),
            kind => (kind, 2),
        };
        (self.promotion == Promotion::File || count(kind) < at_start).then_some(kind)
    }

    /// Whether promotion by file gives a queen on the e-file, rather than nothing.
    #[inline(always)]
    pub const fn king_file_queens(self) -> bool {
        self.king_file_queens
    }

    /// Whether a pawn with nothing to become may enter its last rank, and stand there as a pawn.
    #[inline(always)]
    pub const fn unpromotable_stays(self) -> bool {
        !self.unpromotable_blocked
    }

    /// Whether the side that gives stalemate wins.
    #[inline(always)]
    pub const fn stalemate_wins(self) -> bool {
        self.stalemate_wins
    }

    /// What becomes of a bare king.
    #[inline(always)]
    pub const fn bare_king(self) -> BareKing {
        self.bare_king
    }
}

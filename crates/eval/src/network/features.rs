//! What the network sees: each piece on its square, told apart by what the rules let it do, and the rules themselves.

use ettu_core::{BareKing, Color, DoubleStep, Kind, KingLeap, PieceSet, Position, Promotion, Rules, Square};

use super::shape::Buckets;
use crate::prospect::hopeless_files;

/// The kind of piece on each plane. The first six are those of chess. Then come pawns that become their file's piece
/// now, later or never; kings whose leap attacks or only escapes; and those three pawns again, where a capture would
/// take them to a file that makes a queen.
pub const PLANES: [Kind; 14] = {
    use Kind::{Bishop, King, Knight, Pawn, Queen, Rook};
    [Pawn, Knight, Bishop, Rook, Queen, King, Pawn, Pawn, Pawn, King, King, Pawn, Pawn, Pawn]
};
/// The planes that are not for a pawn beside a queen's file.
pub const PLAIN_PLANES: usize = 11;
/// How many planes further on such a pawn is.
pub const BESIDE_QUEEN: usize = 5;
/// The inputs start with the bias and those for rules.
pub const RULE_INPUTS: usize = 9;
/// Then each king bucket has the planes of the viewer's pieces and those of the other side, with 64 squares each.
pub const PIECE_INPUTS: usize = 2 * PLANES.len() * 64;
/// The most men in each band of piece count, but for the last.
const BAND_LIMITS: [usize; 7] = [6, 9, 13, 17, 22, 25, 28];
/// Each band has a head of its own.
pub const BANDS: usize = BAND_LIMITS.len() + 1;
/// A head for each band, and another where the rules make other endings won.
pub const HEADS: usize = 2 * BANDS;

/// How many inputs a network with so many king buckets has.
pub const fn inputs(buckets: usize) -> usize {
    RULE_INPUTS + buckets * PIECE_INPUTS
}

/// The input for a piece of the viewer's (side 0) or of the other side's, on a square as the viewer sees it.
#[inline(always)]
pub const fn piece_input(bucket: usize, side: usize, plane: usize, square: usize) -> usize {
    inputs(bucket) + (side * PLANES.len() + plane) * 64 + square
}

/// The bucket, side, plane and square of an input that is not for a rule.
pub const fn piece_of(input: usize) -> Option<[usize; 4]> {
    let Some(piece) = input.checked_sub(RULE_INPUTS) else { return None };
    Some([piece / PIECE_INPUTS, piece / 64 / PLANES.len() % 2, piece / 64 % PLANES.len(), piece % 64])
}

/// The head that gives this position's score.
#[inline(always)]
pub fn head(position: &Position) -> usize {
    const BY_MEN: [u8; 65] = {
        let (mut bands, mut men) = ([0; 65], 1);
        while men < bands.len() {
            let band = bands[men - 1];
            bands[men] = band + ((band as usize) < BAND_LIMITS.len() && men > BAND_LIMITS[band as usize]) as u8;
            men += 1;
        }
        bands
    };
    let has_other_endings = match position.rules().pieces() {
        PieceSet::Chess => position.rules().stalemate_wins(),
        PieceSet::Shatranj => !position.rules().bare_king().loses(),
    };
    usize::from(BY_MEN[position.occupied().len()]) + BANDS * usize::from(has_other_endings)
}

/// The inputs that are on in every position under some rules, a bit for each. Chess and Shatranj have the bias alone.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct RuleInputs(u8);

impl RuleInputs {
    #[inline(always)]
    pub fn new(rules: Rules) -> Self {
        let on: &[bool] = match rules.pieces() {
            PieceSet::Chess => &[
                rules.stalemate_wins(),
                rules.double_step() == DoubleStep::Off,
                rules.unpromotable_stays(),
                rules.double_step() == DoubleStep::On,
                rules.promotion() == Promotion::FileIfCaptured,
                rules.king_leap() == KingLeap::OnceUnchecked,
                hopeless_files(rules).any(),
            ],
            PieceSet::Shatranj => &[
                !rules.stalemate_wins(),
                !rules.bare_king().loses(),
                rules.bare_king() == BareKing::LossAtOnce,
                rules.bare_king() == BareKing::Draw,
            ],
        };
        Self(on.iter().rev().fold(0, |bits, &on| bits << 1 | u8::from(on)) << 1 | 1)
    }

    /// The last rule makes the board's halves differ, so it has one input for each way of looking at them.
    #[inline(always)]
    pub fn seen_in(self, view: View) -> impl Iterator<Item = usize> + Clone {
        let lopsided = u64::from(self.0 & 0x80) << u8::from(view.is_mirrored());
        ettu_core::Bitboard(u64::from(self.0 & 0x7F) | lopsided).into_iter().map(Square::index)
    }
}

/// How one side looks at the board: from its own end, mirrored so that its king is on the left half, and through the
/// weights of that king's bucket.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(align(4))] // Compared as one word.
pub struct View {
    color: Color,
    flip: u8,
    bucket: u8,
}

impl View {
    #[inline(always)]
    pub fn new(color: Color, king: Square, buckets: &Buckets) -> Self {
        let flip = color.pick(0, 56) | if king.file() >= 4 { 7 } else { 0 };
        Self { color, flip, bucket: buckets.of(Square::from_index(king.index() ^ usize::from(flip))) }
    }

    #[inline(always)]
    pub fn input(self, man: Man) -> usize {
        self.input_on(usize::from(man.color != self.color) * PLANES.len() + usize::from(man.plane), man.square)
    }

    /// The same by a plane, where the other side's follow the viewer's.
    #[inline(always)]
    pub fn input_on(self, plane: usize, square: Square) -> usize {
        piece_input(self.bucket.into(), 0, plane, square.index() ^ usize::from(self.flip))
    }

    pub fn bucket(self) -> u8 {
        self.bucket
    }

    #[inline(always)]
    fn is_mirrored(self) -> bool {
        self.flip & 1 == 1
    }

    /// Numbers the views, of which each bucket has four.
    #[inline(always)]
    pub(super) fn index(self) -> usize {
        (usize::from(self.bucket) * 2 + usize::from(self.is_mirrored())) * 2 + self.color.index()
    }
}

/// A piece as the network knows it.
#[derive(Clone, Copy)]
pub struct Man {
    pub color: Color,
    pub plane: u8,
    pub square: Square,
}

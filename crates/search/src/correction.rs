//! Learning, during the search, how far the evaluation errs in positions that share a feature.

use ettu_core::{Color, Kind, Position};
use ettu_eval::MAX_EVALUATION;

use crate::history::{PieceTo, nudge, zeroed};
use crate::params::{CORRECTION_DIVISOR, CORRECTION_LIMIT, FADE_PLIES};

const SLOT_BITS: u32 = 14;
const FEATURES: usize = 4;

/// For each side to move, a table by the pawns, by each side's pieces, and by the last two moves.
pub struct Corrections(Box<[[i16; 1 << SLOT_BITS]]>);

impl Corrections {
    pub fn new() -> Self {
        Self(zeroed(2 * FEATURES))
    }

    pub fn clear(&mut self) {
        self.0.as_flattened_mut().fill(0);
    }

    #[inline(always)]
    fn slots(position: &Position, [last, before, _]: [PieceTo; 3]) -> [(usize, usize); FEATURES] {
        let pawns = position.by_kind(Kind::Pawn);
        let pieces = |color| {
            let own = position.by_color(color) & !pawns;
            (own.0 ^ u64::from(position.may_leap(color)) << 32, (own & position.straight_sliders()).0)
        };
        let features = [
            (pawns.0, position.pieces(Color::White, Kind::Pawn).0),
            pieces(Color::White),
            pieces(Color::Black),
            (last.index() as u64, before.index() as u64),
        ];
        std::array::from_fn(|feature| {
            let (a, b) = features[feature];
            let product = u128::from(a ^ 0x9E37_79B9_7F4A_7C15) * u128::from(b ^ 0xBF58_476D_1CE4_E5B9);
            let hash = (product as u64 ^ (product >> 64) as u64).wrapping_mul(0x94D0_49BB_1331_11EB);
            (position.turn().index() * FEATURES + feature, (hash >> (64 - SLOT_BITS)) as usize)
        })
    }

    /// The evaluator's score, corrected, and faded as the fifty-move rule nears; and the size of the correction.
    #[inline(always)]
    pub fn apply(&self, position: &Position, earlier: [PieceTo; 3], raw_eval: i32) -> (i32, i32) {
        let error: i32 = Self::slots(position, earlier).iter().map(|&(row, slot)| i32::from(self.0[row][slot])).sum();
        let faded = raw_eval * (FADE_PLIES - position.halfmove_clock().min(100) as i32) / FADE_PLIES;
        let correction = error / CORRECTION_DIVISOR;
        ((faded + correction).clamp(-MAX_EVALUATION, MAX_EVALUATION), correction.abs())
    }

    /// A search of `depth` has scored the position `error` above its corrected evaluation.
    #[inline(always)]
    pub fn learn(&mut self, position: &Position, earlier: [PieceTo; 3], depth: i32, error: i32) {
        let bonus = (error * depth / 4).clamp(-CORRECTION_LIMIT / 4, CORRECTION_LIMIT / 4);
        for (row, slot) in Self::slots(position, earlier) {
            nudge(&mut self.0[row][slot], bonus, CORRECTION_LIMIT);
        }
    }
}

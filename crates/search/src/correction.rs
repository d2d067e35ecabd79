//! Learning, during the search, how far the evaluation errs in positions that share a feature.

use ettu_core::{Color, Kind, Position};
use ettu_eval::MAX_EVALUATION;

use crate::history::{Recent, nudge, zeroed};
use crate::memory;
use crate::params::*;

const SLOT_BITS: u32 = 14;
const SLOTS: usize = 1 << SLOT_BITS;
const FEATURES: usize = 4;

/// A position's place in each table: by the pawns, by each side's pieces, and by the last two moves.
#[derive(Clone, Copy)]
pub struct Slots([u16; FEATURES]);

impl Slots {
    #[inline(always)]
    pub fn new(position: &Position, Recent([last, before, ..]): Recent) -> Self {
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
        Self(features.map(|(a, b)| {
            let product = u128::from(a ^ 0x9E37_79B9_7F4A_7C15) * u128::from(b ^ 0xBF58_476D_1CE4_E5B9);
            let hash = (product as u64 ^ (product >> 64) as u64).wrapping_mul(0x94D0_49BB_1331_11EB);
            // The two sides to move share a cache line, since a move changes few of the features.
            (hash >> (64 - SLOT_BITS)) as u16 & !1 | position.turn().index() as u16
        }))
    }
}

pub struct Corrections(Box<[[i16; SLOTS]; FEATURES]>);

impl Corrections {
    pub fn new() -> Self {
        Self(zeroed())
    }

    pub fn clear(&mut self) {
        self.0.as_flattened_mut().fill(0);
    }

    #[inline(always)]
    pub fn prefetch(&self, slots: Slots) {
        self.entries(slots).for_each(memory::prefetch);
    }

    #[inline(always)]
    fn entries(&self, slots: Slots) -> impl Iterator<Item = &i16> {
        self.0.iter().zip(slots.0).map(|(table, slot)| &table[usize::from(slot) % SLOTS])
    }

    /// The evaluator's score, corrected, and faded as the move limit nears; and the size of the correction.
    #[inline(always)]
    pub fn apply(&self, position: &Position, slots: Slots, raw_eval: i32) -> (i32, i32) {
        let errors = self.entries(slots).map(|&error| i32::from(error));
        // In a decided game the score measures progress, and a correction would only blur that.
        let missing = 16 - (position.occupied() & !position.by_kind(Kind::Pawn)).len().min(16) as i32;
        let (correction, raw_eval) = match raw_eval.abs() {
            DECIDED.. => (0, raw_eval),
            _ => (
                errors.sum::<i32>() / correction_divisor(),
                raw_eval + raw_eval * missing * scale_per_missing_piece() / 1000,
            ),
        };
        let clock = position.halfmove_clock().min(position.rules().move_limit());
        let faded = raw_eval * (fade_plies() - clock as i32) / fade_plies();
        ((faded + correction).clamp(-MAX_EVALUATION, MAX_EVALUATION), correction.abs())
    }

    /// A search of `depth` has scored the position `error` above its corrected evaluation.
    #[inline(always)]
    pub fn learn(&mut self, slots: Slots, depth: i32, error: i32) {
        let bonus = (error * depth / correction_bonus_divisor()).clamp(-correction_max_bonus(), correction_max_bonus());
        for (table, slot) in self.0.iter_mut().zip(slots.0) {
            nudge(&mut table[usize::from(slot) % SLOTS], bonus, CORRECTION_LIMIT);
        }
    }
}

//! A head in floats, and the chain rule through it.

use bytemuck::{cast_slice, cast_slice_mut};
use ettu_eval::network::head::{self, DIRECT_ONE, FIRST_ONE, Head, LOGIT_ONE, Pass, SECOND, Tail, Unit};
use ettu_eval::network::{BLOCK, Block, FIRST, HIDDEN_ONE, UNITS};

use super::strip::{Floats, merge, round};

/// The strips that hold the tail, and after it the bias.
const TAIL_STRIPS: usize = size_of::<Tail>() / size_of::<Floats>() + 1;
const MAX_BYTE: f32 = i8::MAX as f32;
/// What a unit's value adds to the loss. The engine skips those that are zero, so few should be anything else.
pub const COST_OF_ACTIVITY: f32 = 1.5e-6;
/// What stands for 1.0 in the slope by a unit, and what one is worth in the slope by a sum.
const BY_UNIT_ONE: f32 = 65_536.0;
pub const BY_SUM_UNIT: f32 = 1024.0 / (BY_UNIT_ONE * HIDDEN_ONE as f32);

/// A head's weights, or the slopes by them: the tail and the bias, each unit's to the score, and those to the first layer.
#[derive(Clone)]
pub struct Layers(pub Vec<Floats>);

pub struct Pieces<'a> {
    pub tail: &'a mut Tail,
    pub bias: &'a mut f32,
    pub direct: &'a mut [f32],
    pub first: &'a mut [[f32; FIRST]],
}

impl Layers {
    pub fn strips(width: usize) -> usize {
        TAIL_STRIPS + 2 * width * (1 + FIRST) / BLOCK
    }

    pub fn zero(width: usize) -> Self {
        Self(vec![Floats::ZERO; Self::strips(width)])
    }

    /// The same weights in a width that is no smaller.
    pub fn of(head: &Head, width: usize) -> Self {
        let mut layers = Self::zero(width);
        let Pieces { tail, bias, direct, first } = layers.pieces();
        (*tail, *bias) = (head.tail, head.bias as f32 / LOGIT_ONE as f32);
        for ((direct, first), unit) in direct.iter_mut().zip(first).zip(head.units()) {
            (*direct, *first) = (f32::from(unit.direct) / DIRECT_ONE, unit.first.map(|it| f32::from(it) / FIRST_ONE));
        }
        layers
    }

    #[inline(always)]
    pub fn pieces(&mut self) -> Pieces<'_> {
        let (small, units) = self.0.split_at_mut(TAIL_STRIPS);
        let (tail, rest) = cast_slice_mut::<_, f32>(small).split_at_mut(size_of::<Tail>() / size_of::<f32>());
        let (direct, first) = units.split_at_mut(units.len() / (1 + FIRST));
        let (tail, bias) = (&mut cast_slice_mut(tail)[0], &mut rest[0]);
        Pieces { tail, bias, direct: cast_slice_mut(direct), first: cast_slice_mut(first) }
    }

    #[inline(always)]
    fn weights(&self) -> (&Tail, &[f32], &[[f32; FIRST]]) {
        let (direct, first) = self.0[TAIL_STRIPS..].split_at((self.0.len() - TAIL_STRIPS) / (1 + FIRST));
        (bytemuck::from_bytes(&cast_slice(&self.0)[..size_of::<Tail>()]), cast_slice(direct), cast_slice(first))
    }

    /// Keeps the units' weights within what a byte holds.
    #[inline(always)]
    pub fn clamp(&mut self) {
        let Pieces { direct, first, .. } = self.pieces();
        for (weights, limit) in [(direct, MAX_BYTE / DIRECT_ONE), (first.as_flattened_mut(), MAX_BYTE / FIRST_ONE)] {
            weights.iter_mut().for_each(|weight| *weight = weight.clamp(-limit, limit));
        }
    }

    #[inline(always)]
    pub fn round_into(&mut self, head: &mut Head) {
        let Pieces { tail, bias, direct, first } = self.pieces();
        (head.tail, head.bias) = (*tail, (*bias * LOGIT_ONE as f32).round() as i32);
        for (number, (direct, first)) in direct.iter().zip(first).enumerate() {
            let mut unit = Unit { direct: round(direct * DIRECT_ONE, MAX_BYTE) as i8, ..Unit::default() };
            merge(&mut unit.first, first, |_, weight| round(weight * FIRST_ONE, MAX_BYTE) as i8);
            head.set(number, unit);
        }
    }

    /// Adds one position's slopes to `slopes`, given that by its logit, and replaces its clipped sums by the slopes by
    /// them. The blocks come in the order of the units.
    #[inline(always)]
    pub fn back<'a>(&self, pass: &Pass, slope: f32, sums: impl Iterator<Item = &'a mut Block>, slopes: &mut Self) {
        let ((tail, direct, first), slopes) = (self.weights(), slopes.pieces());
        let by_first = back_through_tail(tail, pass, slope, slopes.tail);
        *slopes.bias += slope;
        let weights = direct.as_chunks::<UNITS>().0.iter().zip(first.as_chunks::<UNITS>().0);
        let slopes = slopes.direct.as_chunks_mut::<UNITS>().0.iter_mut().zip(slopes.first.as_chunks_mut::<UNITS>().0);
        for ((sums, (direct, first)), (direct_slopes, first_slopes)) in sums.zip(weights).zip(slopes) {
            let [left, right] = bytemuck::must_cast::<_, [[i16; UNITS]; 2]>(*sums);
            let (mut products, mut by_units) = ([0_u16; UNITS], [0.0; UNITS]);
            for unit in 0..UNITS {
                products[unit] = left[unit].wrapping_mul(right[unit]).cast_unsigned();
            }
            // A unit that is zero passes nothing back, and most are.
            let mut live = nonzero(&products);
            while live != 0 {
                let unit = live.trailing_zeros() as usize;
                let (value, mut terms) = (f32::from(products[unit]) * f32::from(HIDDEN_ONE).powi(-2), first[unit]);
                merge(&mut terms, &by_first, |weight, slope| weight * slope);
                by_units[unit] = head::sum(terms) + direct[unit] * slope + COST_OF_ACTIVITY;
                merge(&mut first_slopes[unit], &by_first, |sum, slope| sum + value * slope);
                direct_slopes[unit] += value * slope;
                live &= live - 1;
            }
            for unit in 0..UNITS {
                let by_unit = round(by_units[unit] * BY_UNIT_ONE, i16::MAX.into()) as i16;
                let by_sum = |own: i16, other: i16| scaled(if own < HIDDEN_ONE { other << 7 } else { 0 }, by_unit);
                (sums.0[unit], sums.0[UNITS + unit]) =
                    (by_sum(left[unit], right[unit]), by_sum(right[unit], left[unit]));
            }
        }
    }
}

/// The slopes by the first layer's outputs.
#[inline(always)]
fn back_through_tail(tail: &Tail, pass: &Pass, slope: f32, slopes: &mut Tail) -> [f32; FIRST] {
    let unless_clipped = |value: f32, slope: f32| if (value > 0.0) & (value < 1.0) { slope } else { 0.0 };
    let (mut by_second, mut by_inputs, mut by_first) = ([0.0; SECOND], [0.0; 2 * FIRST], [0.0; FIRST]);
    for (output, value) in pass.second.into_iter().enumerate() {
        by_second[output] = unless_clipped(value, slope * tail.last[output]);
        slopes.last[output] += slope * head::clip(value);
        slopes.second_biases[output] += by_second[output];
    }
    for (input, value) in Tail::activate(&pass.first).into_iter().enumerate() {
        let mut terms = tail.second[input];
        merge(&mut terms, &by_second, |weight, slope| weight * slope);
        by_inputs[input] = head::sum(terms);
        merge(&mut slopes.second[input], &by_second, |sum, slope| sum + value * slope);
    }
    for (output, value) in pass.first.into_iter().enumerate() {
        by_first[output] = unless_clipped(value, by_inputs[output])
            + unless_clipped(value * value, 2.0 * value * by_inputs[FIRST + output]);
        slopes.first_biases[output] += by_first[output];
    }
    by_first
}

/// A bit for each number that is not zero.
#[inline(always)]
fn nonzero(numbers: &[u16; UNITS]) -> u64 {
    let mut flags = [0_u8; UNITS];
    merge(&mut flags, numbers, |_, number| (number != 0).into());
    // The product gathers the low bits of eight bytes in its top one.
    let gather = |eight: &[u8; 8]| u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    flags.as_chunks().0.iter().rev().fold(0, |bits, eight| bits << 8 | gather(eight))
}

/// The product over 2^17, to the nearest whole number.
#[inline(always)]
fn scaled(value: i16, slope: i16) -> i16 {
    (((i32::from(value) * i32::from(slope)) >> 16) as i16).wrapping_add(1) >> 1
}

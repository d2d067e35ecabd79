//! Pieces of rows, which the compiler turns into vector arithmetic.
//!
//! A table is kept as columns of strips, and worked on one column at a time: a column fits in the cache.

use bytemuck::{Pod, Zeroable};
use ettu_eval::network::BLOCK;

/// Parameters, or the slopes by them. Aligned so that no load straddles two cache lines.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Floats(pub [f32; BLOCK]);

/// Slopes as whole numbers, whose sum does not depend on its order.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Totals(pub [i32; BLOCK]);

/// Replaces each number by what `operation` makes of it and of the other's.
#[inline(always)]
pub fn merge<T: Copy, U: Copy, const N: usize>(numbers: &mut [T; N], other: &[U; N], operation: impl Fn(T, U) -> T) {
    for lane in 0..N {
        numbers[lane] = operation(numbers[lane], other[lane]);
    }
}

impl Floats {
    pub const ZERO: Self = Self([0.0; BLOCK]);

    #[inline(always)]
    pub fn add(&mut self, other: &Self) {
        merge(&mut self.0, &other.0, |value, other| value + other);
    }
}

impl Totals {
    pub const ZERO: Self = Self([0; BLOCK]);

    /// Moves these into `sum`.
    #[inline(always)]
    pub fn drain_into(&mut self, sum: &mut Self) {
        merge(&mut sum.0, &self.0, i32::wrapping_add);
        *self = Self::ZERO;
    }

    #[inline(always)]
    pub fn times(&self, unit: f32) -> Floats {
        let mut floats = Floats::ZERO;
        merge(&mut floats.0, &self.0, |_, total| total as f32 * unit);
        floats
    }
}

/// The nearest whole number within a limit below 2^22.
///
/// Adding 1.5 × 2^23 leaves it in a float's low bits. Unlike a cast, that makes vector code.
#[inline(always)]
pub fn round(value: f32, limit: f32) -> i32 {
    const SHIFT: f32 = 12_582_912.0;
    (value.clamp(-limit, limit) + SHIFT).to_bits().wrapping_sub(SHIFT.to_bits()).cast_signed()
}

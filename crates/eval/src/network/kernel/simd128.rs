//! The kernel in WebAssembly's vectors, for a build with `-C target-feature=+simd128`.

use std::arch::wasm32::{
    i16x8_add, i16x8_max, i16x8_min, i16x8_mul, i16x8_shl, i16x8_shr, i16x8_splat, i16x8_sub, i32x4_add, i32x4_bitmask,
    i32x4_dot_i16x8, i32x4_gt, i32x4_splat, u16x8_shr, v128, v128_or,
};

use super::arithmetic::Kernel;
use crate::network::shape::BLOCK;
use crate::network::weights::HIDDEN_ONE;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Simd128;

impl Kernel for Simd128 {
    type Vector = v128;
    /// Half a block, since a whole one would spill from the 16 registers of an x86-64 host.
    type Registers = [v128; BLOCK / 16];

    #[inline(always)]
    fn run<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }

    #[inline(always)]
    fn add(self, left: v128, right: v128) -> v128 {
        i16x8_add(left, right)
    }

    #[inline(always)]
    fn subtract(self, left: v128, right: v128) -> v128 {
        i16x8_sub(left, right)
    }

    #[inline(always)]
    fn clip(self, sums: v128) -> v128 {
        i16x8_min(i16x8_max(sums, i16x8_splat(0)), i16x8_splat(HIDDEN_ONE))
    }

    #[inline(always)]
    fn multiply(self, left: v128, right: v128) -> v128 {
        i16x8_mul(left, right)
    }

    #[inline(always)]
    fn dot(self, totals: v128, left: v128, right: v128) -> v128 {
        i32x4_add(totals, i32x4_dot_i16x8(left, right))
    }

    #[inline(always)]
    fn pack(self, low: v128, high: v128) -> v128 {
        v128_or(u16x8_shr(low, 9), i16x8_shl(u16x8_shr(high, 9), 8))
    }

    #[inline(always)]
    fn nonzero(self, bytes: v128) -> u64 {
        i32x4_bitmask(i32x4_gt(bytes, i32x4_splat(0))).into()
    }

    #[inline(always)]
    fn dot_bytes(self, totals: v128, four: i32, weights: v128) -> v128 {
        // There is no such instruction for bytes, so the even and the odd ones are widened where they lie.
        let even = self.dot(totals, i32x4_splat(four & 0x00FF_00FF), i16x8_shr(i16x8_shl(weights, 8), 8));
        self.dot(even, i32x4_splat(four >> 8 & 0x00FF_00FF), i16x8_shr(weights, 8))
    }
}

//! The kernel in WebAssembly's vectors, for a build with `-C target-feature=+simd128`.

use std::arch::wasm32::{
    i16x8_add, i16x8_max, i16x8_min, i16x8_mul, i16x8_splat, i16x8_sub, i32x4_add, i32x4_dot_i16x8, v128,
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
    fn activate(self, totals: v128, sums: v128, weights: v128) -> v128 {
        let clipped = i16x8_min(i16x8_max(sums, i16x8_splat(0)), i16x8_splat(HIDDEN_ONE));
        i32x4_add(totals, i32x4_dot_i16x8(i16x8_mul(clipped, weights), clipped))
    }
}

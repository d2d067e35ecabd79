//! The kernel in NEON.

#![allow(unsafe_code)]

use std::arch::aarch64::{
    int16x8_t, vaddq_s16, vaddvq_u32, vandq_u32, vdupq_n_s16, vget_low_s8, vget_low_s16, vmaxq_s16, vminq_s16,
    vmlal_high_s16, vmlal_s16, vmull_high_s8, vmull_s8, vmulq_s16, vpadalq_s16, vpaddq_s16, vshrq_n_u16, vsliq_n_u16,
    vsubq_s16, vtstq_u32,
};

use bytemuck::must_cast;

use super::arithmetic::Kernel;
use crate::network::shape::BLOCK;
use crate::network::weights::HIDDEN_ONE;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Neon;

impl Kernel for Neon {
    type Vector = int16x8_t;
    type Registers = [int16x8_t; BLOCK / 8];

    #[inline(always)]
    fn run<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }

    #[inline(always)]
    fn add(self, left: int16x8_t, right: int16x8_t) -> int16x8_t {
        // SAFETY: this file is compiled only for targets that have NEON.
        unsafe { vaddq_s16(left, right) }
    }

    #[inline(always)]
    fn subtract(self, left: int16x8_t, right: int16x8_t) -> int16x8_t {
        // SAFETY: as above.
        unsafe { vsubq_s16(left, right) }
    }

    #[inline(always)]
    fn clip(self, sums: int16x8_t) -> int16x8_t {
        // SAFETY: as above.
        unsafe { vminq_s16(vmaxq_s16(sums, vdupq_n_s16(0)), vdupq_n_s16(HIDDEN_ONE)) }
    }

    #[inline(always)]
    fn multiply(self, left: int16x8_t, right: int16x8_t) -> int16x8_t {
        // SAFETY: as above.
        unsafe { vmulq_s16(left, right) }
    }

    #[inline(always)]
    fn dot(self, totals: int16x8_t, left: int16x8_t, right: int16x8_t) -> int16x8_t {
        // SAFETY: as above.
        unsafe {
            must_cast(vmlal_high_s16(
                vmlal_s16(must_cast(totals), vget_low_s16(left), vget_low_s16(right)),
                left,
                right,
            ))
        }
    }

    #[inline(always)]
    fn pack(self, low: int16x8_t, high: int16x8_t) -> int16x8_t {
        // SAFETY: as above.
        unsafe { must_cast(vsliq_n_u16::<8>(vshrq_n_u16::<9>(must_cast(low)), vshrq_n_u16::<9>(must_cast(high)))) }
    }

    #[inline(always)]
    fn nonzero(self, bytes: int16x8_t) -> u64 {
        // SAFETY: as above.
        unsafe {
            vaddvq_u32(vandq_u32(vtstq_u32(must_cast(bytes), must_cast(bytes)), must_cast([1_u32, 2, 4, 8]))).into()
        }
    }

    #[inline(always)]
    fn dot_bytes(self, totals: int16x8_t, four: i32, weights: int16x8_t) -> int16x8_t {
        // SAFETY: as above.
        unsafe {
            let (four, weights) = (must_cast([four; 4]), must_cast(weights));
            let pairs = vpaddq_s16(vmull_s8(vget_low_s8(four), vget_low_s8(weights)), vmull_high_s8(four, weights));
            must_cast(vpadalq_s16(must_cast(totals), pairs))
        }
    }
}

//! The kernel in NEON.

#![allow(unsafe_code)]

use std::arch::aarch64::{
    int16x8_t, vaddq_s16, vdupq_n_s16, vget_low_s16, vmaxq_s16, vminq_s16, vmlal_high_s16, vmlal_s16, vmulq_s16,
    vsubq_s16,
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
    fn activate(self, totals: int16x8_t, sums: int16x8_t, weights: int16x8_t) -> int16x8_t {
        // SAFETY: as above.
        unsafe {
            let clipped = vminq_s16(vmaxq_s16(sums, vdupq_n_s16(0)), vdupq_n_s16(HIDDEN_ONE));
            let weighted = vmulq_s16(clipped, weights);
            let with_low_half = vmlal_s16(must_cast(totals), vget_low_s16(weighted), vget_low_s16(clipped));
            must_cast(vmlal_high_s16(with_low_half, weighted, clipped))
        }
    }
}

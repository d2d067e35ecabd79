//! The kernel in AVX2.

#![allow(unsafe_code)]

use std::arch::x86_64::{
    __m256i, _mm256_add_epi16, _mm256_add_epi32, _mm256_madd_epi16, _mm256_max_epi16, _mm256_min_epi16,
    _mm256_mullo_epi16, _mm256_set1_epi16, _mm256_sub_epi16,
};

use super::arithmetic::Kernel;
use crate::network::shape::BLOCK;
use crate::network::weights::HIDDEN_ONE;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Avx2(());

impl Avx2 {
    pub fn detect() -> Option<Self> {
        ettu_core::cpu::is_tuned().then_some(Self(()))
    }
}

impl Kernel for Avx2 {
    type Vector = __m256i;
    type Registers = [__m256i; BLOCK / 16];

    #[inline(always)]
    fn run<T>(self, work: impl FnOnce() -> T) -> T {
        ettu_core::cpu::tuned(work)
    }

    #[inline(always)]
    fn add(self, left: __m256i, right: __m256i) -> __m256i {
        // SAFETY: an `Avx2` exists only on a CPU that has AVX2.
        unsafe { _mm256_add_epi16(left, right) }
    }

    #[inline(always)]
    fn subtract(self, left: __m256i, right: __m256i) -> __m256i {
        // SAFETY: as above.
        unsafe { _mm256_sub_epi16(left, right) }
    }

    #[inline(always)]
    fn activate(self, totals: __m256i, sums: __m256i, weights: __m256i) -> __m256i {
        // SAFETY: as above.
        unsafe {
            let clipped = _mm256_min_epi16(_mm256_max_epi16(sums, _mm256_set1_epi16(0)), _mm256_set1_epi16(HIDDEN_ONE));
            _mm256_add_epi32(totals, _mm256_madd_epi16(_mm256_mullo_epi16(clipped, weights), clipped))
        }
    }
}

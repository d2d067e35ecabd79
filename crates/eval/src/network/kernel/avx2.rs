//! The kernel in AVX2.

#![allow(unsafe_code)]

use std::arch::x86_64::{
    __m256i, _mm256_add_epi16, _mm256_add_epi32, _mm256_castsi256_ps, _mm256_cmpgt_epi32, _mm256_madd_epi16,
    _mm256_maddubs_epi16, _mm256_max_epi16, _mm256_min_epi16, _mm256_movemask_ps, _mm256_mullo_epi16, _mm256_or_si256,
    _mm256_set1_epi16, _mm256_set1_epi32, _mm256_slli_epi16, _mm256_srli_epi16, _mm256_sub_epi16,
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
    fn clip(self, sums: __m256i) -> __m256i {
        // SAFETY: as above.
        unsafe { _mm256_min_epi16(_mm256_max_epi16(sums, _mm256_set1_epi16(0)), _mm256_set1_epi16(HIDDEN_ONE)) }
    }

    #[inline(always)]
    fn multiply(self, left: __m256i, right: __m256i) -> __m256i {
        // SAFETY: as above.
        unsafe { _mm256_mullo_epi16(left, right) }
    }

    #[inline(always)]
    fn dot(self, totals: __m256i, left: __m256i, right: __m256i) -> __m256i {
        // SAFETY: as above.
        unsafe { _mm256_add_epi32(totals, _mm256_madd_epi16(left, right)) }
    }

    #[inline(always)]
    fn pack(self, low: __m256i, high: __m256i) -> __m256i {
        // SAFETY: as above.
        unsafe { _mm256_or_si256(_mm256_srli_epi16::<9>(low), _mm256_slli_epi16::<8>(_mm256_srli_epi16::<9>(high))) }
    }

    #[inline(always)]
    fn nonzero(self, bytes: __m256i) -> u64 {
        // SAFETY: as above.
        unsafe { _mm256_movemask_ps(_mm256_castsi256_ps(_mm256_cmpgt_epi32(bytes, _mm256_set1_epi16(0)))) as u64 }
    }

    #[inline(always)]
    fn dot_bytes(self, totals: __m256i, four: i32, weights: __m256i) -> __m256i {
        // SAFETY: as above.
        unsafe { self.dot(totals, _mm256_maddubs_epi16(_mm256_set1_epi32(four), weights), _mm256_set1_epi16(1)) }
    }
}

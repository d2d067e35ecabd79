//! The kernel in AVX-512. With VNNI, one instruction multiplies bytes and adds them in fours.

#![allow(unsafe_code)]

use std::arch::x86_64::{
    __m512i, _mm512_add_epi16, _mm512_add_epi32, _mm512_dpbusd_epi32, _mm512_madd_epi16, _mm512_maddubs_epi16,
    _mm512_max_epi16, _mm512_min_epi16, _mm512_mullo_epi16, _mm512_or_si512, _mm512_set1_epi16, _mm512_set1_epi32,
    _mm512_slli_epi16, _mm512_srli_epi16, _mm512_sub_epi16, _mm512_test_epi32_mask,
};

use super::arithmetic::Kernel;
use crate::network::shape::BLOCK;
use crate::network::weights::HIDDEN_ONE;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Avx512<const VNNI: bool>(());

impl<const VNNI: bool> Avx512<VNNI> {
    pub fn detect() -> Option<Self> {
        let is_wide = ettu_core::cpu::is_tuned() && is_x86_feature_detected!("avx512bw");
        (is_wide && (!VNNI || is_x86_feature_detected!("avx512vnni"))).then_some(Self(()))
    }
}

#[target_feature(enable = "avx512bw,bmi1,bmi2,lzcnt,popcnt")]
fn without_vnni<T>(work: impl FnOnce() -> T) -> T {
    work()
}

#[target_feature(enable = "avx512bw,avx512vnni,bmi1,bmi2,lzcnt,popcnt")]
fn with_vnni<T>(work: impl FnOnce() -> T) -> T {
    work()
}

impl<const VNNI: bool> Kernel for Avx512<VNNI> {
    type Vector = __m512i;
    type Registers = [__m512i; BLOCK / 32];

    #[inline(always)]
    fn run<T>(self, work: impl FnOnce() -> T) -> T {
        // SAFETY: an `Avx512` exists only where `detect` has found every feature that its function enables.
        unsafe { if VNNI { with_vnni(work) } else { without_vnni(work) } }
    }

    #[inline(always)]
    fn add(self, left: __m512i, right: __m512i) -> __m512i {
        // SAFETY: as above.
        unsafe { _mm512_add_epi16(left, right) }
    }

    #[inline(always)]
    fn subtract(self, left: __m512i, right: __m512i) -> __m512i {
        // SAFETY: as above.
        unsafe { _mm512_sub_epi16(left, right) }
    }

    #[inline(always)]
    fn clip(self, sums: __m512i) -> __m512i {
        // SAFETY: as above.
        unsafe { _mm512_min_epi16(_mm512_max_epi16(sums, _mm512_set1_epi16(0)), _mm512_set1_epi16(HIDDEN_ONE)) }
    }

    #[inline(always)]
    fn multiply(self, left: __m512i, right: __m512i) -> __m512i {
        // SAFETY: as above.
        unsafe { _mm512_mullo_epi16(left, right) }
    }

    #[inline(always)]
    fn dot(self, totals: __m512i, left: __m512i, right: __m512i) -> __m512i {
        // SAFETY: as above.
        unsafe { _mm512_add_epi32(totals, _mm512_madd_epi16(left, right)) }
    }

    #[inline(always)]
    fn pack(self, low: __m512i, high: __m512i) -> __m512i {
        // SAFETY: as above.
        unsafe { _mm512_or_si512(_mm512_srli_epi16::<9>(low), _mm512_slli_epi16::<8>(_mm512_srli_epi16::<9>(high))) }
    }

    #[inline(always)]
    fn nonzero(self, bytes: __m512i) -> u64 {
        // SAFETY: as above.
        unsafe { _mm512_test_epi32_mask(bytes, bytes).into() }
    }

    #[inline(always)]
    fn dot_bytes(self, totals: __m512i, four: i32, weights: __m512i) -> __m512i {
        // SAFETY: as above.
        unsafe {
            let four = _mm512_set1_epi32(four);
            if VNNI {
                // Adding apart is quicker, since the next multiplication need not wait for this one.
                _mm512_add_epi32(totals, _mm512_dpbusd_epi32(_mm512_set1_epi16(0), four, weights))
            } else {
                self.dot(totals, _mm512_maddubs_epi16(four, weights), _mm512_set1_epi16(1))
            }
        }
    }
}

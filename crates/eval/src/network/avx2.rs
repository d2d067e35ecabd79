//! The network's arithmetic in AVX2.

#![allow(unsafe_code)]

use std::arch::x86_64::{
    __m256i, _mm256_add_epi16, _mm256_add_epi32, _mm256_madd_epi16, _mm256_max_epi16, _mm256_min_epi16,
    _mm256_mullo_epi16, _mm256_sub_epi16,
};

use bytemuck::{must_cast, must_cast_mut, must_cast_ref};

use super::layer::{Kernel, Rows};
use super::{BLOCK, Block, HIDDEN_ONE};

type Registers = [__m256i; BLOCK / 16];

/// Proof that this CPU has AVX2.
#[derive(Clone, Copy)]
pub struct Avx2(());

impl Avx2 {
    #[inline(always)]
    pub fn detect() -> Option<Self> {
        ettu_core::cpu::is_tuned().then_some(Self(()))
    }
}

impl Kernel for Avx2 {
    #[inline(always)]
    fn run<T>(self, work: impl FnOnce() -> T) -> T {
        ettu_core::cpu::tuned(work)
    }

    /// A block stays in registers while every row passes over it, so each sum is stored once.
    #[inline(always)]
    fn update<'a>(self, sums: &mut [Block], base: &[Block], added: impl Rows<'a>, removed: impl Rows<'a>) {
        for (block, sums) in sums.iter_mut().enumerate() {
            let mut held = *registers(&base[block]);
            for row in added.clone() {
                for (sum, &weight) in held.iter_mut().zip(registers(&row[block])) {
                    // SAFETY: an `Avx2` exists only on a CPU that has AVX2.
                    *sum = unsafe { _mm256_add_epi16(*sum, weight) };
                }
            }
            for row in removed.clone() {
                for (sum, &weight) in held.iter_mut().zip(registers(&row[block])) {
                    // SAFETY: as above.
                    *sum = unsafe { _mm256_sub_epi16(*sum, weight) };
                }
            }
            *must_cast_mut::<Block, Registers>(sums) = held;
        }
    }

    /// Multiplying by the weight first keeps the product within 16 bits, so one `madd` finishes the square.
    #[inline(always)]
    fn output(self, sums: &[Block], weights: &[Block]) -> i32 {
        let [zero, one] = [0, HIDDEN_ONE].map(|value| must_cast::<[i16; 16], __m256i>([value; 16]));
        let mut total = zero;
        for (sums, weights) in sums.iter().zip(weights) {
            for (&sum, &weight) in registers(sums).iter().zip(registers(weights)) {
                // SAFETY: an `Avx2` exists only on a CPU that has AVX2.
                total = unsafe {
                    let activation = _mm256_min_epi16(_mm256_max_epi16(sum, zero), one);
                    _mm256_add_epi32(total, _mm256_madd_epi16(_mm256_mullo_epi16(activation, weight), activation))
                };
            }
        }
        must_cast::<__m256i, [i32; 8]>(total).into_iter().fold(0, i32::wrapping_add)
    }
}

#[inline(always)]
fn registers(block: &Block) -> &Registers {
    must_cast_ref(block)
}

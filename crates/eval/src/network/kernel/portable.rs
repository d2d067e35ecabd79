//! The kernel in plain Rust.

use std::array::from_fn;

use bytemuck::must_cast;

use super::arithmetic::Kernel;
use crate::network::shape::BLOCK;
use crate::network::weights::HIDDEN_ONE;

const LANES: usize = 8;

type Words = [i32; LANES / 2];

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(16))]
pub struct Lanes([i16; LANES]);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Portable;

impl Kernel for Portable {
    type Vector = Lanes;
    type Registers = [Lanes; BLOCK / LANES];

    #[inline(never)] // Keeps this copy out of callers that mostly take another.
    fn run<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }

    #[inline(always)]
    fn add(self, left: Lanes, right: Lanes) -> Lanes {
        Lanes(from_fn(|lane| left.0[lane].wrapping_add(right.0[lane])))
    }

    #[inline(always)]
    fn subtract(self, left: Lanes, right: Lanes) -> Lanes {
        Lanes(from_fn(|lane| left.0[lane].wrapping_sub(right.0[lane])))
    }

    #[inline(always)]
    fn clip(self, sums: Lanes) -> Lanes {
        Lanes(sums.0.map(|sum| sum.clamp(0, HIDDEN_ONE)))
    }

    #[inline(always)]
    fn multiply(self, left: Lanes, right: Lanes) -> Lanes {
        Lanes(from_fn(|lane| left.0[lane].wrapping_mul(right.0[lane])))
    }

    #[inline(always)]
    fn dot(self, totals: Lanes, left: Lanes, right: Lanes) -> Lanes {
        let product = |lane: usize| i32::from(left.0[lane]) * i32::from(right.0[lane]);
        let totals: Words = must_cast(totals);
        must_cast::<Words, _>(from_fn(|pair| totals[pair].wrapping_add(product(2 * pair) + product(2 * pair + 1))))
    }

    #[inline(always)]
    fn pack(self, low: Lanes, high: Lanes) -> Lanes {
        let top = |product: i16| (product.cast_unsigned() >> 9).cast_signed();
        Lanes(from_fn(|lane| top(low.0[lane]) | top(high.0[lane]) << 8))
    }

    #[inline(always)]
    fn nonzero(self, bytes: Lanes) -> u64 {
        must_cast::<_, Words>(bytes).into_iter().rev().fold(0, |bits, four| bits << 1 | u64::from(four != 0))
    }

    #[inline(always)]
    fn dot_bytes(self, totals: Lanes, four: i32, weights: Lanes) -> Lanes {
        // Few CPUs multiply bytes, so the even and the odd ones are widened where they lie.
        let spread = |two: i32| must_cast([two & 0x00FF_00FF; LANES / 2]);
        let even = self.dot(totals, spread(four), Lanes(weights.0.map(|two| two << 8 >> 8)));
        self.dot(even, spread(four >> 8), Lanes(weights.0.map(|two| two >> 8)))
    }
}

//! The kernel in plain Rust.

use std::array::from_fn;

use bytemuck::must_cast;

use super::arithmetic::Kernel;
use crate::network::shape::BLOCK;
use crate::network::weights::HIDDEN_ONE;

const LANES: usize = 8;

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
    fn activate(self, totals: Lanes, sums: Lanes, weights: Lanes) -> Lanes {
        let product = |lane: usize| {
            let activation = sums.0[lane].clamp(0, HIDDEN_ONE);
            i32::from(activation.wrapping_mul(weights.0[lane])) * i32::from(activation)
        };
        let totals: [i32; LANES / 2] = must_cast(totals);
        must_cast::<[i32; LANES / 2], _>(from_fn(|pair| {
            totals[pair].wrapping_add(product(2 * pair) + product(2 * pair + 1))
        }))
    }
}

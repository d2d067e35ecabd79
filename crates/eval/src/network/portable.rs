//! The network's arithmetic in plain Rust. Sums wrap, as they do in vector registers.

use super::layer::{Kernel, Rows};
use super::{Block, HIDDEN_ONE};

#[derive(Clone, Copy)]
pub struct Portable;

impl Kernel for Portable {
    #[inline(never)] // Keeps this copy out of callers that mostly take the other.
    fn run<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }

    fn update<'a>(self, sums: &mut [Block], base: &[Block], added: impl Rows<'a>, removed: impl Rows<'a>) {
        sums.copy_from_slice(base);
        for row in added {
            combine(sums, row, i16::wrapping_add);
        }
        for row in removed {
            combine(sums, row, i16::wrapping_sub);
        }
    }

    fn output(self, sums: &[Block], weights: &[Block]) -> i32 {
        let mut total = 0_i32;
        for (sums, weights) in sums.iter().zip(weights) {
            for (&sum, &weight) in sums.0.iter().zip(&weights.0) {
                let activation = i32::from(sum.clamp(0, HIDDEN_ONE));
                total = total.wrapping_add(activation * activation * i32::from(weight));
            }
        }
        total
    }
}

fn combine(sums: &mut [Block], row: &[Block], operation: impl Fn(i16, i16) -> i16) {
    for (sums, weights) in sums.iter_mut().zip(row) {
        for (sum, &weight) in sums.0.iter_mut().zip(&weights.0) {
            *sum = operation(*sum, weight);
        }
    }
}

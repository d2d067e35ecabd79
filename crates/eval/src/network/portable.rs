//! The network's arithmetic in plain Rust. Sums wrap, as they do in vector registers.

use super::accumulators::{Inputs, Kernel};
use super::{Block, HIDDEN_ONE};

#[derive(Clone, Copy)]
pub struct Portable;

impl Kernel for Portable {
    fn update(self, sums: &mut [Block], base: &[Block], weights: &[Block], added: impl Inputs, removed: impl Inputs) {
        sums.copy_from_slice(base);
        for input in added {
            combine(sums, &weights[input * base.len()..], i16::wrapping_add);
        }
        for input in removed {
            combine(sums, &weights[input * base.len()..], i16::wrapping_sub);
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

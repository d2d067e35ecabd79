//! The network's arithmetic, written once over the few operations that each instruction set supplies.

use bytemuck::{Pod, Zeroable, must_cast_slice, must_cast_slice_mut};

use crate::network::weights::Block;

/// The weights of some inputs. A kernel goes through them once for each stretch of the sums.
pub trait Rows<'a>: Iterator<Item = &'a [Block]> + Clone {}

impl<'a, I: Iterator<Item = &'a [Block]> + Clone> Rows<'a> for I {}

/// An instruction set, and proof that this CPU has it. All sums wrap, so every kernel gives the same results.
pub trait Kernel: Copy {
    /// One register of 16-bit numbers, or of half as many of 32 bits.
    type Vector: Pod;
    /// The registers that hold a stretch of sums: a [`Block`], or an equal part of one.
    type Registers: Pod + AsRef<[Self::Vector]> + AsMut<[Self::Vector]>;

    /// Runs `work`, compiled for this kernel's instructions.
    fn run<T>(self, work: impl FnOnce() -> T) -> T;

    fn add(self, left: Self::Vector, right: Self::Vector) -> Self::Vector;

    fn subtract(self, left: Self::Vector, right: Self::Vector) -> Self::Vector;

    /// Clips each sum, squares it, multiplies it by its weight, and adds that to one of the 32-bit `totals`.
    ///
    /// An activation times a weight fits 16 bits, so only the second multiplication has to widen.
    fn activate(self, totals: Self::Vector, sums: Self::Vector, weights: Self::Vector) -> Self::Vector;

    /// Sets `sums` to `base`, plus the `added` rows, minus the `removed` ones.
    ///
    /// A stretch stays in registers while every row passes over it, so each sum is stored once.
    #[inline(always)]
    fn update<'a>(self, sums: &mut [Block], base: &[Block], added: impl Rows<'a>, removed: impl Rows<'a>) {
        for (at, sums) in must_cast_slice_mut::<Block, Self::Registers>(sums).iter_mut().enumerate() {
            let mut held = stretches::<Self>(base)[at];
            for row in added.clone() {
                for (sum, &weight) in held.as_mut().iter_mut().zip(stretches::<Self>(row)[at].as_ref()) {
                    *sum = self.add(*sum, weight);
                }
            }
            for row in removed.clone() {
                for (sum, &weight) in held.as_mut().iter_mut().zip(stretches::<Self>(row)[at].as_ref()) {
                    *sum = self.subtract(*sum, weight);
                }
            }
            *sums = held;
        }
    }

    /// The sum over all neurons of the clipped activation squared, times its weight.
    #[inline(always)]
    fn output(self, sums: &[Block], weights: &[Block]) -> i32 {
        // Two totals take turns, since a fused multiplication would otherwise wait for the one before.
        let mut totals = [Self::Vector::zeroed(); 2];
        for (sums, weights) in stretches::<Self>(sums).iter().zip(stretches::<Self>(weights)) {
            for (&sums, &weights) in sums.as_ref().iter().zip(weights.as_ref()) {
                totals = [totals[1], self.activate(totals[0], sums, weights)];
            }
        }
        must_cast_slice(&totals).iter().copied().fold(0, i32::wrapping_add)
    }
}

#[inline(always)]
fn stretches<K: Kernel>(blocks: &[Block]) -> &[K::Registers] {
    must_cast_slice(blocks)
}

//! The network's arithmetic, written once over the few operations that each instruction set supplies.

use bytemuck::{Pod, Zeroable, must_cast_ref, must_cast_slice, must_cast_slice_mut};

use crate::network::weights::{Block, ByteWeights, Line};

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

    /// Keeps each sum from 0 to 1.
    fn clip(self, sums: Self::Vector) -> Self::Vector;

    /// The low 16 bits of each product.
    fn multiply(self, left: Self::Vector, right: Self::Vector) -> Self::Vector;

    /// Adds each whole product to one of the 32-bit `totals`.
    fn dot(self, totals: Self::Vector, left: Self::Vector, right: Self::Vector) -> Self::Vector;

    /// The top seven bits of each number, as bytes that come from `low` and `high` by turns.
    fn pack(self, low: Self::Vector, high: Self::Vector) -> Self::Vector;

    /// A bit for each four of such bytes that are not all zero.
    fn nonzero(self, bytes: Self::Vector) -> u64;

    /// Multiplies four such bytes by each four of the weights, and adds that to the total in the same place.
    fn dot_bytes(self, totals: Self::Vector, four: i32, weights: Self::Vector) -> Self::Vector;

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

    /// Multiplies the clipped halves of a block, and gives the products as bytes.
    ///
    /// They are also weighed whole, into `totals`. A sum times a weight fits 16 bits, so only one multiplication widens.
    #[inline(always)]
    fn activate(self, totals: &mut Self::Vector, sums: &Block, weights: &[Line; 2]) -> Line {
        let (sums, weights, mut bytes) = (self.vectors(sums), self.vectors(weights), Line::zeroed());
        let quarter = sums.len() / 4;
        for (at, bytes) in self.vectors_mut(&mut bytes).iter_mut().enumerate() {
            let mut products = [Self::Vector::zeroed(); 2];
            for (product, at) in products.iter_mut().zip([at, at + quarter]) {
                let (left, right) = (self.clip(sums[at]), self.clip(sums[at + 2 * quarter]));
                *totals = self.dot(*totals, self.multiply(left, weights[at]), right);
                *product = self.multiply(left, right);
            }
            *bytes = self.pack(products[0], products[1]);
        }
        bytes
    }

    /// Adds 256 bytes below 128, times their weights, to 16 totals of 32 bits. Most bytes are zero, and are skipped.
    #[inline(always)]
    fn weigh(self, totals: &mut Line, bytes: &[Line; 4], weights: &ByteWeights) {
        let mut live = 0;
        for (at, &vector) in self.vectors(bytes).iter().enumerate() {
            live |= self.nonzero(vector) << (at * size_of::<Self::Vector>() / 4);
        }
        while live != 0 {
            let at = live.trailing_zeros() as usize;
            let four = must_cast_ref::<_, [i32; 64]>(bytes)[at];
            for (total, &weights) in self.vectors_mut(totals).iter_mut().zip(self.vectors(&weights.0[at])) {
                *total = self.dot_bytes(*total, four, weights);
            }
            live &= live - 1;
        }
    }

    #[inline(always)]
    fn vectors<T: Pod>(self, numbers: &T) -> &[Self::Vector] {
        must_cast_slice(std::slice::from_ref(numbers))
    }

    #[inline(always)]
    fn vectors_mut<T: Pod>(self, numbers: &mut T) -> &mut [Self::Vector] {
        must_cast_slice_mut(std::slice::from_mut(numbers))
    }
}

#[inline(always)]
fn stretches<K: Kernel>(blocks: &[Block]) -> &[K::Registers] {
    must_cast_slice(blocks)
}

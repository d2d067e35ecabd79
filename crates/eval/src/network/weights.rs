//! A network's numbers.

use std::fmt;

use bytemuck::{must_cast_slice, must_cast_slice_mut};

use super::features::{self, HEADS};
use super::shape::{BLOCK, Shape};

/// The centipawns in one unit of the output, which is the log-odds of the expected result.
pub const CENTIPAWNS_PER_LOGIT: i32 = 200;
/// What stands for 1.0 in the hidden layer.
pub const HIDDEN_ONE: i16 = 255;
/// What stands for 1.0 in a head.
pub const HEAD_ONE: i16 = 64;
/// Small enough that its product with an activation fits 16 bits.
pub const MAX_HEAD_WEIGHT: i16 = 127;

#[derive(Clone, Copy, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
pub struct Block(pub [i16; BLOCK]);

/// A trained network, quantised to 16 bits.
#[derive(Clone, PartialEq, Eq)]
pub struct Network {
    pub(super) shape: Shape,
    /// A row for each input.
    pub(super) inputs: Vec<Block>,
    /// Two rows for each head: for the view of the side to move, and for the other.
    pub(super) heads: Vec<Block>,
    pub(super) head_biases: [i32; HEADS],
}

impl Network {
    /// A network whose rows `fill` writes, by number: the inputs', then the heads', which it must keep within
    /// [`MAX_HEAD_WEIGHT`].
    #[doc(hidden)]
    pub fn from_rows(shape: Shape, head_biases: [i32; HEADS], mut fill: impl FnMut(usize, &mut [i16])) -> Self {
        let blocks = shape.width / BLOCK;
        let zeros = |rows: usize| vec![Block([0; BLOCK]); rows * blocks];
        let (mut inputs, mut heads) = (zeros(features::inputs(shape.buckets.count())), zeros(2 * HEADS));
        for (number, row) in inputs.chunks_mut(blocks).chain(heads.chunks_mut(blocks)).enumerate() {
            fill(number, must_cast_slice_mut(row));
        }
        Self { shape, inputs, heads, head_biases }
    }

    /// The rows of the inputs, then those of the heads.
    #[doc(hidden)]
    pub fn rows(&self) -> impl Iterator<Item = &[i16]> {
        let blocks = self.shape.width / BLOCK;
        self.inputs.chunks(blocks).chain(self.heads.chunks(blocks)).map(must_cast_slice)
    }

    #[doc(hidden)]
    pub fn head_biases(&self) -> [i32; HEADS] {
        self.head_biases
    }

    #[doc(hidden)]
    pub fn shape(&self) -> Shape {
        self.shape
    }
}

impl fmt::Debug for Network {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Network of {}", self.shape)
    }
}

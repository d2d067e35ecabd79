//! The numbers that the kernels work on, laid out for their registers.

use bytemuck::{Pod, Zeroable, must_cast_mut, must_cast_ref};

use super::shape::BLOCK;

/// The centipawns in one unit of the output, which is the log-odds of the expected result.
pub const CENTIPAWNS_PER_LOGIT: i32 = 200;
/// What stands for 1.0 in a sum.
pub const HIDDEN_ONE: i16 = 255;
/// The outputs of the layer whose weights are bytes.
pub const FIRST: usize = 16;

/// Some sums, or what one input adds to them.
#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Block(pub [i16; BLOCK]);

/// As much as the widest register holds.
#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Line(pub [i16; 32]);

/// The weights from 256 bytes to [`FIRST`] outputs. A line holds, for each output, those from four neighbours.
#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct ByteWeights(pub(super) [Line; 64]);

impl ByteWeights {
    pub fn get(&self, byte: usize) -> [i8; FIRST] {
        must_cast_ref::<_, [[i8; 4]; FIRST]>(&self.0[byte / 4]).map(|four| four[byte % 4])
    }

    #[inline]
    pub fn set(&mut self, byte: usize, weights: [i8; FIRST]) {
        for (four, weight) in must_cast_mut::<_, [[i8; 4]; FIRST]>(&mut self.0[byte / 4]).iter_mut().zip(weights) {
            four[byte % 4] = weight;
        }
    }
}

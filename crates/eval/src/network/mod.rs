//! The efficiently updatable network. `docs/training.md` describes its shape and its file.
//!
//! Apart from [`Network`] itself, what is here serves Ettu's trainer and benchmarks, and changes with the network.

mod accumulators;
#[cfg(target_arch = "x86_64")]
mod avx2;
#[doc(hidden)]
pub mod features;
mod file;
mod portable;

use std::fmt;

#[doc(hidden)]
pub use accumulators::Accumulators;
pub use file::NetworkError;

/// The hidden layer's width is a multiple of this. One block fills half of the AVX2 registers.
#[doc(hidden)]
pub const BLOCK: usize = 128;
/// The widest hidden layer that a file may have.
#[doc(hidden)]
pub const MAX_WIDTH: usize = 2048;
/// The centipawns in one unit of the output, which is the log-odds of the expected result.
#[doc(hidden)]
pub const CENTIPAWNS_PER_LOGIT: i32 = 200;
/// What stands for 1.0 in the hidden layer.
const HIDDEN_ONE: i16 = 255;
/// What stands for 1.0 in a head.
const HEAD_ONE: i16 = 64;
/// Small enough that its product with an activation fits 16 bits.
const MAX_HEAD_WEIGHT: i16 = 127;
/// The largest weight that quantisation keeps.
#[doc(hidden)]
pub const MAX_WEIGHT: f32 = MAX_HEAD_WEIGHT as f32 / HEAD_ONE as f32;

#[derive(Clone, Copy, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
struct Block([i16; BLOCK]);

/// A trained network, quantised to 16 bits.
#[derive(Clone, PartialEq, Eq)]
pub struct Network {
    /// The blocks in one row.
    blocks: usize,
    /// A row for each input.
    inputs: Vec<Block>,
    /// Two rows for each head: for the view of the side to move, and for the other.
    heads: Vec<Block>,
    head_biases: [i32; features::HEADS],
}

impl Network {
    /// Rounds a trained network. `inputs` and `heads` hold their rows one after another.
    #[doc(hidden)]
    pub fn quantise(inputs: &[f32], heads: &[f32], head_biases: [f32; features::HEADS]) -> Self {
        let round = |weights: &[f32], one: i16, limit: i16| -> Vec<Block> {
            let round = |weight: f32| ((weight * f32::from(one)).round() as i16).clamp(-limit, limit);
            weights.as_chunks().0.iter().map(|block| Block(block.map(round))).collect()
        };
        let blocks = inputs.len() / features::INPUTS / BLOCK;
        assert_eq!(
            (inputs.len(), heads.len()),
            (features::INPUTS * blocks * BLOCK, 2 * features::HEADS * blocks * BLOCK)
        );
        Self {
            blocks,
            inputs: round(inputs, HIDDEN_ONE, i16::MAX),
            heads: round(heads, HEAD_ONE, MAX_HEAD_WEIGHT),
            head_biases: head_biases.map(|bias| (bias * f32::from(HIDDEN_ONE * HEAD_ONE)).round() as i32),
        }
    }
}

impl fmt::Debug for Network {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Network of width {}", self.blocks * BLOCK)
    }
}

//! The efficiently updatable network. `docs/training.md` describes its shape and its file.
//!
//! Apart from [`Network`] itself, what is here serves Ettu's trainer and benchmarks, and changes with the network.

mod accumulators;
#[cfg(target_arch = "x86_64")]
mod avx2;
#[doc(hidden)]
pub mod features;
mod file;
mod layer;
mod portable;

use std::fmt;

use features::{HEADS, INPUTS};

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
    head_biases: [i32; HEADS],
}

/// The rows of a network in floating point: the inputs', the heads', and one that starts with the heads' biases.
#[doc(hidden)]
pub const ROWS: usize = INPUTS + 2 * HEADS + 1;

impl Network {
    /// Rounds the [`ROWS`] of a trained network, which lie one after another.
    #[doc(hidden)]
    pub fn quantise(rows: &[f32]) -> Self {
        let round = |weights: &[f32], one: i16, limit: i16| -> Vec<Block> {
            let round = |weight: f32| ((weight * f32::from(one)).round() as i16).clamp(-limit, limit);
            weights.as_chunks().0.iter().map(|block| Block(block.map(round))).collect()
        };
        let width = rows.len() / ROWS;
        let (inputs, rest) = rows.split_at(INPUTS * width);
        let (heads, biases) = rest.split_at(2 * HEADS * width);
        Self {
            blocks: width / BLOCK,
            inputs: round(inputs, HIDDEN_ONE, i16::MAX),
            heads: round(heads, HEAD_ONE, MAX_HEAD_WEIGHT),
            head_biases: std::array::from_fn(|head| (biases[head] * f32::from(HIDDEN_ONE * HEAD_ONE)).round() as i32),
        }
    }

    /// The inverse of [`Network::quantise`], so that training can go on from a network's file alone.
    #[doc(hidden)]
    pub fn dequantise(&self) -> Vec<f32> {
        let scaled = |blocks: &[Block], one: i16| -> Vec<f32> {
            blocks.iter().flat_map(|block| block.0).map(|weight| f32::from(weight) / f32::from(one)).collect()
        };
        let mut rows = [scaled(&self.inputs, HIDDEN_ONE), scaled(&self.heads, HEAD_ONE)].concat();
        rows.extend(self.head_biases.map(|bias| bias as f32 / f32::from(HIDDEN_ONE * HEAD_ONE)));
        rows.resize(ROWS * self.blocks * BLOCK, 0.0);
        rows
    }
}

impl fmt::Debug for Network {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Network of width {}", self.blocks * BLOCK)
    }
}

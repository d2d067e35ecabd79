//! A network as it lies in memory.

use std::fmt;

use ettu_core::{PieceSet, Rules};

use super::features::HEADS;
use super::file::NetworkError;
use super::head::Head;
use super::shape::Shape;
use super::weights::Block;

/// A trained network.
#[derive(Clone)]
pub struct Network {
    pub(super) shape: Shape,
    /// A row of blocks for each input.
    pub(super) inputs: Vec<Block>,
    pub(super) heads: [Head; HEADS],
    /// The checksum of the file that it came from.
    pub(super) source: Option<u32>,
}

impl Network {
    /// The pieces that it knows.
    pub fn pieces(&self) -> PieceSet {
        self.shape.pieces
    }

    /// Refuses rules that have other pieces.
    pub fn check_for(&self, rules: Rules) -> Result<(), NetworkError> {
        if rules.pieces() == self.pieces() { Ok(()) } else { Err(NetworkError::Pieces(self.pieces(), rules.variant())) }
    }
}

#[doc(hidden)]
impl Network {
    pub fn new(shape: Shape, inputs: Vec<Block>, heads: [Head; HEADS]) -> Self {
        assert_eq!(inputs.len(), super::features::inputs(shape.buckets.count()) * shape.blocks());
        Self { shape, inputs, heads, source: None }
    }

    pub fn shape(&self) -> Shape {
        self.shape
    }

    pub fn row(&self, input: usize) -> &[Block] {
        &self.inputs[input * self.shape.blocks()..][..self.shape.blocks()]
    }

    pub fn heads(&self) -> &[Head; HEADS] {
        &self.heads
    }
}

impl PartialEq for Network {
    fn eq(&self, other: &Self) -> bool {
        (self.shape, &self.heads, &self.inputs) == (other.shape, &other.heads, &other.inputs)
    }
}

/// A file with a weight that is not a number is refused.
impl Eq for Network {}

impl fmt::Debug for Network {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Network of {}", self.shape)
    }
}

//! The efficiently updatable network. `docs/training.md` describes its shape and its file.
//!
//! Apart from [`Network`] itself, what is here serves Ettu's trainer and benchmarks, and changes with the network.

#[doc(hidden)]
mod accumulators;
mod built_in;
#[doc(hidden)]
pub mod features;
mod file;
#[doc(hidden)]
pub mod head;
#[doc(hidden)]
mod kernel;
mod layer;
#[doc(hidden)]
mod scene;
#[doc(hidden)]
mod shape;
mod trained;
#[doc(hidden)]
mod weights;

pub use file::NetworkError;
pub use trained::Network;
#[doc(hidden)]
pub use {
    accumulators::Accumulators,
    kernel::{Instructions, Job, Kernel},
    scene::Scene,
    shape::{BLOCK, Buckets, MAX_WIDTH, Shape, UNITS, WIDTH_STEP},
    weights::{Block, ByteWeights, CENTIPAWNS_PER_LOGIT, FIRST, HIDDEN_ONE, Line},
};

//! The efficiently updatable network. `docs/training.md` describes its shape and its file.
//!
//! Apart from [`Network`] itself, what is here serves Ettu's trainer and benchmarks, and changes with the network.

#[doc(hidden)]
mod accumulators;
#[doc(hidden)]
pub mod features;
mod file;
#[doc(hidden)]
mod kernel;
mod layer;
#[doc(hidden)]
mod scene;
#[doc(hidden)]
mod shape;
mod weights;

pub use file::NetworkError;
pub use weights::Network;
#[doc(hidden)]
pub use {
    accumulators::Accumulators,
    kernel::Instructions,
    scene::Scene,
    shape::{BLOCK, Buckets, MAX_WIDTH, Shape},
    weights::{CENTIPAWNS_PER_LOGIT, HEAD_ONE, HIDDEN_ONE, MAX_HEAD_WEIGHT},
};

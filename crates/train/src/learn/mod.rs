//! Gradient descent on the network's weights.

pub mod checkpoint;
mod gradient;
mod model;
mod runs;
mod sample;
mod sharing;
pub mod start;
mod strip;
#[cfg(test)]
mod tests;

pub use gradient::{GROUP, Learner};
pub use model::{Model, Pace};
pub use sample::{Hindsight, Sample, is_usable};

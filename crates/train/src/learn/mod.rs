//! Gradient descent on the network's weights.

mod adam;
pub mod checkpoint;
mod gradient;
mod layers;
mod model;
mod older;
mod runs;
mod sample;
mod sharing;
pub mod start;
mod strip;
#[cfg(test)]
mod tests;
mod tidy;

pub use adam::Pace;
pub use gradient::{GROUP, Learner};
pub use model::Model;
pub use sample::{Hindsight, Sample, is_usable};
pub use tidy::tidied;

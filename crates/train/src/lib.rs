//! Self-play data and network training for Ettu.

mod data;
mod datagen;
mod error;
mod opening;
mod teacher;

pub use datagen::{Datagen, Player};
pub use error::Error;

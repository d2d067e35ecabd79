//! The whole of `ettu analyse`: its files, threads and reports.

mod error;
mod games;
mod input;
mod json;
mod method;
mod output;
mod players;
mod pool;
mod positions;
mod review;
mod run;
mod suite;
mod text;

pub use error::Error;
pub use run::{Options, Status, analyse};

//! The whole of `ettu analyse` and `ettu puzzles`: their files, threads and reports.

mod error;
mod games;
mod input;
mod json;
mod method;
mod options;
mod output;
mod players;
mod pool;
mod positions;
mod puzzles;
mod review;
mod run;
mod source;
mod start;
mod suite;
mod text;

pub use error::Error;
pub use options::Options;
pub use run::Status;
pub use start::{analyse, find_puzzles};

//! One module per subcommand: its arguments, and the call into the crate that does the work.

pub mod analyse;
pub mod bench;
pub mod book;
pub mod datagen;
pub mod fit;
pub mod perft;
pub mod puzzles;
pub mod serve;
pub mod stats;
pub mod tables;
pub mod tournament;
pub mod train;
pub mod tune;

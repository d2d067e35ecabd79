//! `ettu tune`: an engine plays pairs of games against itself, with its numbers varied, and they follow the results.

#![doc(hidden)]

mod flags;
mod ledger;
mod run;
mod spsa;

pub use flags::Tuning;

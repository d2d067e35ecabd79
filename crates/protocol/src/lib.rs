//! Ettu's engine controller, and the protocols that GUIs speak to it.
//!
//! The controller owns the options and the search. A front end only translates between it and lines of text.

mod console;
mod controller;
mod options;
mod runner;
mod tools;
mod uci;

use std::io::{self, IsTerminal};

pub use tools::{MAX_PERFT_DEPTH, bench_text, perft_text};

/// Speaks to a GUI, or to a person, on standard input and output until `quit` or the end of input.
///
/// If standard output is closed, there is no one left to tell, and the process exits quietly.
pub fn run() {
    let for_a_person = io::stdin().is_terminal() && io::stdout().is_terminal();
    uci::serve(console::lines(io::stdin().lock()), for_a_person);
}

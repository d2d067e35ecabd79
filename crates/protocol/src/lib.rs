//! Ettu's engine controller, and the protocols that GUIs speak to it.
//!
//! The controller owns the options and the search. A front end only translates between it and lines of text.

mod console;
mod controller;
mod options;
mod rating;
mod runner;
mod settings;
mod tools;
mod uci;
mod xboard;

use std::io::{self, BufReader, IsTerminal};

pub use tools::{MAX_PERFT_DEPTH, bench_text, perft_text};

/// Speaks to a GUI, or to a person, on standard input and output until `quit` or the end of input.
///
/// The protocol is XBoard's if the first command is `xboard`, and otherwise UCI.
///
/// If standard output is closed, there is no one left to tell, and the process exits quietly.
pub fn run() {
    speak(console::lines(BufReader::new(io::stdin())), "");
}

/// The same, but a person may type `serve` to call `open_board`: one who came by a double click has no shell.
#[doc(hidden)]
pub fn run_with_board(open_board: fn()) {
    let lines = console::lines(BufReader::new(io::stdin())).filter(move |line| {
        let is_asked = matches!(line.as_deref(), Ok("serve" | "ettu serve")) && is_for_a_person();
        if is_asked {
            open_board();
        }
        !is_asked
    });
    speak(lines, "\n\nTo play now, type serve and press Enter.");
}

fn is_for_a_person() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal()
}

fn speak(lines: impl Iterator<Item = Result<String, console::LineTooLong>> + Send + 'static, invitation: &str) {
    let mut lines = lines.filter(|line| line.as_deref() != Ok(""));
    // UCI starts before the first command is known, because it greets a person.
    let mut is_xboard = false;
    let unless_xboard = lines.by_ref().enumerate().map_while(|(number, line)| {
        is_xboard = number == 0 && line.as_ref().is_ok_and(|line| line.eq_ignore_ascii_case("xboard"));
        (!is_xboard).then_some(line)
    });
    uci::serve(unless_xboard, is_for_a_person(), invitation);
    if is_xboard {
        xboard::serve(lines);
    }
}

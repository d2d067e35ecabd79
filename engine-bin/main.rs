//! The `ettu` binary: arguments and wiring.

mod cli;
mod commands;
mod help;

use std::process::ExitCode;
use std::{io, panic, thread};

use anyhow::Context;
use clap::{CommandFactory, FromArgMatches, Parser};
use cli::Cli;
use commands::book;

/// What Linux and macOS give the main thread. Windows gives it an eighth of that.
const STACK_BYTES: usize = 8 << 20;

fn run() -> anyhow::Result<ExitCode> {
    if let Some(command) = book::genfens_command() {
        return book::genfens(&command);
    }
    // The shells of Windows leave a pattern such as `*.pgn` to the program.
    let matches = help::grouped(Cli::command()).get_matches_from(wild::args_os());
    let Some(command) = Cli::from_arg_matches(&matches)?.command else {
        ettu_protocol::run_with_board(open_board);
        return Ok(ExitCode::SUCCESS);
    };
    command.run()
}

/// After a double click the console closes with the program, so an error must not end it.
fn open_board() {
    if let Some(Err(error)) = Cli::parse_from(["ettu", "serve"]).command.map(cli::Command::run) {
        report(&error);
    }
}

fn report(error: &anyhow::Error) -> ExitCode {
    // A reader such as `head` has seen all that it wanted.
    if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    eprintln!("error: {error:#}");
    ExitCode::FAILURE
}

fn main() -> ExitCode {
    let thread = thread::Builder::new().stack_size(STACK_BYTES).spawn(run).context("no thread can be started");
    let result = thread.and_then(|thread| thread.join().unwrap_or_else(|cause| panic::resume_unwind(cause)));
    result.unwrap_or_else(|error| report(&error))
}

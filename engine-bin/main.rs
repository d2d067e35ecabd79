//! The `ettu` binary: arguments and wiring.

mod commands;

use std::process::ExitCode;

use clap::{Parser, Subcommand};
use commands::{analyse, book, serve, stats, tournament};

/// An engine for Shatren, Chadarangam and chess.
#[derive(Parser)]
#[command(version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Play and analyse on a board in the browser
    Serve(serve::Args),
    /// Analyse a position, a PGN file or an EPD suite
    #[command(alias = "analyze")]
    Analyse(analyse::Args),
    /// Run an engine tournament, with cutechess-cli's flags
    Match(tournament::Args),
    /// Print the tournament tables for PGN files
    Stats(stats::Args),
    /// Write an opening book
    Book(book::Args),
}

fn main() -> ExitCode {
    let result = match Cli::parse().command {
        Command::Serve(args) => serve::run(args),
        Command::Analyse(args) => analyse::run(args),
        Command::Match(args) => tournament::run(args),
        Command::Stats(args) => stats::run(args),
        Command::Book(args) => book::run(args),
    };
    result.unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::FAILURE
    })
}

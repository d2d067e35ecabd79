//! The command line. A new command also needs its place in `help.rs`.

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::commands::{
    analyse, bench, book, datagen, fit, perft, puzzles, serve, stats, tables, tournament, train, tune,
};

/// An engine for Shatren, Chadarangam, Shatranj, Chaturanga and chess.
///
/// With no command it speaks UCI or the XBoard protocol on standard input and output, which is how a GUI starts it.
#[derive(Parser)]
#[command(name = "ettu", version)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
}

#[derive(Subcommand)]
pub enum Command {
    /// Play and analyse on a board in the browser
    Serve(serve::Args),
    /// Analyse a position, a PGN file or an EPD suite
    #[command(alias = "analyze")]
    Analyse(analyse::Args),
    /// Find the puzzles in a PGN file
    Puzzles(puzzles::Args),
    /// Run an engine tournament, with cutechess-cli's flags
    Match(tournament::Args),
    /// Print the tournament tables for PGN files
    Stats(stats::Args),
    /// Grow an opening book, or write random openings
    Book(book::Args),
    /// Solve endings, and print what was found
    Tables(tables::Args),
    /// Search fixed positions, and print the node count and the speed
    Bench(bench::Args),
    /// Count the legal move sequences of some length
    Perft(perft::Args),
    /// Play games for a network to learn from
    Datagen(datagen::Args),
    /// Train a network on those games
    Train(train::Args),
    /// Fit piece values and winning chances to those games
    Fit(fit::Args),
    /// Tune the search's numbers by games
    Tune(tune::Args),
}

impl Command {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Self::Serve(args) => serve::run(args),
            Self::Analyse(args) => analyse::run(args),
            Self::Puzzles(args) => puzzles::run(args),
            Self::Match(args) => tournament::run(args),
            Self::Stats(args) => stats::run(args),
            Self::Book(args) => book::run(args),
            Self::Tables(args) => tables::run(args),
            Self::Bench(args) => bench::run(args),
            Self::Perft(args) => perft::run(args),
            Self::Datagen(args) => datagen::run(args),
            Self::Train(args) => train::run(args),
            Self::Fit(args) => fit::run(args),
            Self::Tune(args) => tune::run(args),
        }
    }
}

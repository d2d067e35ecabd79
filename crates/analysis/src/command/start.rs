//! Opens the input and the output, and hands the input to what suits it.

use std::ffi::OsStr;
use std::sync::{Arc, mpsc};
use std::thread;

use ettu_records::AnyReader;
use ettu_search::{ResourceError, Signals, Tables};

use super::error::Error;
use super::input::Input;
use super::options::Options;
use super::output::Output;
use super::run::{Run, Status};
use super::{games, pool, positions, puzzles};
use crate::Theme;

/// Analyses `input`, which is a FEN, the moves of a game, a PGN or EPD file, or `-` for standard input, until `signals` stops it.
///
/// Progress, summaries and faults of the input go to standard error.
pub fn analyse(input: &OsStr, options: &Options, signals: Arc<Signals>) -> Result<Status, Error> {
    let input = Input::from_argument(input, options.rules.unwrap_or_default());
    let is_fen = matches!(input, Input::Fen(_));
    match open(&input, options, &signals)? {
        None => Ok(Status::Stopped),
        Some(AnyReader::Pgn(_)) if options.mate.is_some() => Err(Error::MateInGames(input.name())),
        Some(reader) => run(input, options, signals, |run| match reader {
            AnyReader::Pgn(reader) => games::analyse(run, reader),
            AnyReader::Epd(reader) if is_fen => positions::analyse_one(run, reader),
            AnyReader::Epd(reader) => positions::analyse_many(run, reader),
        }),
    }
}

/// Writes the puzzles in the games of `input`. Where `themes` are named, it keeps only those, and so many of each.
pub fn find_puzzles(
    input: &OsStr,
    options: &Options,
    themes: &[(Theme, usize)],
    signals: Arc<Signals>,
) -> Result<Status, Error> {
    let input = Input::from_argument(input, options.rules.unwrap_or_default());
    match open(&input, options, &signals)? {
        None => Ok(Status::Stopped),
        Some(AnyReader::Epd(mut reader)) => {
            Err(if reader.next().is_some() { Error::PuzzlesInPositions } else { Error::Empty }(input.name()))
        }
        Some(AnyReader::Pgn(reader)) => run(input, options, signals, |run| puzzles::find(run, reader, themes)),
    }
}

fn run(
    input: Input,
    options: &Options,
    signals: Arc<Signals>,
    work: impl FnOnce(&mut Run) -> Result<(), Error>,
) -> Result<Status, Error> {
    let tables = options.tables.as_deref().map(Tables::open).transpose()?;
    let table_files = options.tables.iter().flat_map(|folder| Tables::files_in(folder));
    let output = Output::open(options.output.as_deref(), input.path().map(Into::into).into_iter().chain(table_files))?;
    let mut run = Run::new(options, input, output, tables.unwrap_or_default(), signals);
    let result = work(&mut run);
    run.finish(result)
}

/// A pipe may stay silent for ever, and a stop must work meanwhile.
fn open(input: &Input, options: &Options, signals: &Signals) -> Result<Option<AnyReader<'static>>, Error> {
    let (sender, opened) = mpsc::channel();
    let (input, rules) = (input.clone(), options.rules.unwrap_or_default());
    thread::Builder::new()
        .spawn(move || drop(sender.send(input.open(rules))))
        .map_err(|_| ResourceError::Threads(1))?;
    pool::receive(&opened, signals).transpose()
}

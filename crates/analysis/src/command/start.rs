//! Opens the input and the output, and hands the input to what suits it.

use std::ffi::OsStr;
use std::sync::{Arc, mpsc};
use std::thread;

use ettu_core::Rules;
use ettu_records::AnyReader;
use ettu_search::{ResourceError, Signals, Tables};

use super::error::Error;
use super::input::Input;
use super::options::Options;
use super::output::Output;
use super::run::{Run, Status};
use super::{games, pool, positions};

/// Analyses `input`, which is a FEN, the moves of a game, a PGN or EPD file, or `-` for standard input, until `signals` stops it.
///
/// Progress, summaries and faults of the input go to standard error.
pub fn analyse(input: &OsStr, options: &Options, signals: Arc<Signals>) -> Result<Status, Error> {
    let rules = options.rules.unwrap_or_default();
    let tables = options.tables.as_deref().map(Tables::open).transpose()?;
    let input = Input::from_argument(input, rules);
    let Some(reader) = open(&input, rules, &signals)? else { return Ok(Status::Stopped) };
    if options.mate.is_some() && matches!(reader, AnyReader::Pgn(_)) {
        return Err(Error::MateInGames(input.name()));
    }
    let table_files = options.tables.iter().flat_map(|folder| Tables::files_in(folder));
    let output = Output::open(options.output.as_deref(), input.path().map(Into::into).into_iter().chain(table_files))?;
    let is_fen = matches!(input, Input::Fen(_));
    let mut run = Run::new(options, input, output, tables.unwrap_or_default(), signals);
    let result = match reader {
        AnyReader::Pgn(reader) => games::analyse(&mut run, reader),
        AnyReader::Epd(reader) if is_fen => positions::analyse_one(&mut run, reader),
        AnyReader::Epd(reader) => positions::analyse_many(&mut run, reader),
    };
    run.finish(result)
}

/// A pipe may stay silent for ever, and a stop must work meanwhile.
fn open(input: &Input, rules: Rules, signals: &Signals) -> Result<Option<AnyReader<'static>>, Error> {
    let (sender, opened) = mpsc::channel();
    let input = input.clone();
    thread::Builder::new()
        .spawn(move || drop(sender.send(input.open(rules))))
        .map_err(|_| ResourceError::Threads(1))?;
    pool::receive(&opened, signals).transpose()
}

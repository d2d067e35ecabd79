//! One run of `ettu analyse` or `ettu puzzles`.

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::{io, thread};

use ettu_core::{MAX_MOVES, Rules};
use ettu_search::{Limits, MAX_THREADS, ResourceError, Signals, Tables};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::error::Error;
use super::input::Input;
use super::json;
use super::method::Method;
use super::options::Options;
use super::output::Output;
use super::source::Source;

const DEFAULT_NODES_FOR_A_POSITION: u64 = 1_000_000;
const DEFAULT_NODES_FOR_A_PROOF: u64 = 200_000_000;
const DEFAULT_NODES_IN_A_GAME: u64 = 250_000;

/// How a run went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// Everything was analysed, or as much as the reader of the output wanted.
    Done,
    /// Some games or positions could not be read. The others were analysed.
    BadInput,
    /// It was stopped, and what was finished has been written.
    Stopped,
}

pub(crate) struct Run<'a> {
    pub options: &'a Options,
    pub output: Output,
    pub signals: Arc<Signals>,
    /// The games or positions that were reached, and how many of those could not be read.
    pub read: u64,
    refused: u64,
    input: Input,
    tables: Tables,
    /// The rules that the folder of tables has been found to hold nothing for.
    unserved: Vec<Rules>,
}

impl<'a> Run<'a> {
    pub fn new(options: &'a Options, input: Input, output: Output, tables: Tables, signals: Arc<Signals>) -> Self {
        Self { options, input, output, signals, tables, unserved: Vec::new(), read: 0, refused: 0 }
    }

    pub fn method_for_positions(&self) -> Method {
        self.method(DEFAULT_NODES_FOR_A_POSITION)
    }

    pub fn method_for_games(&self) -> Method {
        self.method(DEFAULT_NODES_IN_A_GAME)
    }

    fn method(&self, default_nodes: u64) -> Method {
        let &Options { depth, nodes, movetime, mate, multi_pv, .. } = self.options;
        let mut limits = Limits::default();
        (limits.depth, limits.nodes, limits.movetime, limits.mate) = (depth, nodes, movetime, mate);
        limits.multi_pv = if mate.is_some() { MAX_MOVES } else { multi_pv.map_or(1, NonZeroUsize::get) };
        let is_default = !limits.has_an_end();
        limits.nodes = nodes.or(is_default.then_some(default_nodes));
        Method {
            limits,
            nodes_for_a_proof: is_default.then_some(DEFAULT_NODES_FOR_A_PROOF),
            tables: self.tables.clone(),
            signals: self.signals.clone(),
        }
    }

    pub fn threads_for_a_file(&self) -> Result<usize, ResourceError> {
        let threads =
            self.options.threads.or_else(|| thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get);
        if threads > MAX_THREADS { Err(ResourceError::Threads(threads)) } else { Ok(threads) }
    }

    /// Shows a bar. Its length comes from a second reading of the file, in the background, so that work starts at once.
    pub fn show_progress(&mut self) {
        let style = |template| ProgressStyle::with_template(template).unwrap_or(ProgressStyle::default_bar());
        let bar = ProgressBar::no_length().with_finish(ProgressFinish::AndClear);
        bar.set_style(style("{human_pos} positions in {elapsed}"));
        self.output.progress = bar.clone();
        if bar.is_hidden() || !self.input.is_plain_file() {
            return;
        }
        let (input, rules) = (self.input.clone(), self.options.rules);
        let measure = move || {
            bar.set_length(input.count_positions(rules)?);
            bar.set_style(style("{wide_bar} {human_pos}/{human_len} positions, {eta} left"));
            Some(())
        };
        // Without this thread the bar only lacks its length.
        let _ = thread::Builder::new().spawn(measure);
    }

    /// Says what is amiss with a game, or with the tables for it.
    pub fn introduce(&mut self, source: &Source) {
        let (line, rules) = (source.line, source.record.start().rules());
        source.warnings.iter().for_each(|warning| self.output.message(format_args!("warning: {warning}")));
        if let Some(tagged) = source.overruled {
            self.output
                .message(format_args!("note: the game at line {line} is tagged {tagged}, and is analysed as {rules}"));
        }
        self.check_tables(rules);
    }

    /// Warns of tables that have proved damaged, and once of a folder that has none for these rules.
    pub fn check_tables(&mut self, rules: Rules) {
        for fault in self.tables.take_faults() {
            self.output.message(format_args!("warning: {fault}"));
        }
        if let Some(folder) = &self.options.tables
            && !self.unserved.contains(&rules)
            && self.tables.file_count(rules) == 0
        {
            self.unserved.push(rules);
            self.output.message(format_args!("warning: {} holds no tables for {rules}", folder.display()));
        }
    }

    /// Reports a game or position that cannot be read.
    pub fn refuse(&mut self, error: &ettu_records::Error) -> Result<(), Error> {
        self.refused += 1;
        self.output.message(format_args!("error: {error}"));
        if self.options.json { self.output.write(&json::error(error)) } else { Ok(()) }
    }

    pub fn finish(self, result: Result<(), Error>) -> Result<Status, Error> {
        self.output.progress.finish_and_clear();
        let was_stopped = self.signals.is_stopped();
        if result.is_err() {
            self.signals.stop();
        }
        match result {
            Err(Error::Output(_, error)) if error.kind() == io::ErrorKind::BrokenPipe => Ok(Status::Done),
            Err(error) => Err(error),
            Ok(()) if was_stopped => {
                self.output.message("Stopped. What was finished has been written.");
                Ok(Status::Stopped)
            }
            Ok(()) if self.read == 0 => Err(Error::Empty(self.input.name())),
            Ok(()) if self.refused == 0 => Ok(Status::Done),
            Ok(()) => {
                if self.read > 1 {
                    self.output.message(format_args!("{} of {} could not be read.", self.refused, self.read));
                }
                Ok(Status::BadInput)
            }
        }
    }
}

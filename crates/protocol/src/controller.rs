//! The engine as a front end sees it. No call waits for a search.

use ettu_book::BookMove;
use ettu_core::Game;
use ettu_search::{Limits, PARAMETERS, Searcher, Signals};

use crate::options::{EngineOption, OptionError};
pub use crate::runner::{Answer, Event};
use crate::runner::{Job, Runner, Search};
use crate::settings::Settings;

/// When a search may give its result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Mode {
    /// Not before a stop.
    pub infinite: bool,
    /// Not before a stop or a ponder hit, and its time runs only from the hit.
    pub ponder: bool,
}

/// Dropping it lets finite work finish, and stops the searches that would never end.
pub struct Controller {
    settings: Settings,
    runner: Runner,
}

impl Controller {
    pub fn new() -> Self {
        Self { settings: Settings::default(), runner: Runner::start() }
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Sets an option for the searches that start from now on. Memory and threads are found later, in turn, and a
    /// failure there goes to `on_failure`, as does each table that is refused and each flaw in a book.
    pub fn set_option(
        &mut self,
        option: EngineOption,
        value: &str,
        on_failure: impl Fn(OptionError) + Send + 'static,
    ) -> Result<(), OptionError> {
        let (faults, tables) = (self.settings.set(option, value)?, self.settings.tables.clone());
        let (number, rules, evaluation) = (option.number(value), self.settings.rules(), self.settings.evaluation());
        let number = number.unwrap_or_default();
        // A built-in book is read now, and not on the clock.
        self.settings.own_book(rules);
        self.run(move |searcher, _| {
            faults.into_iter().for_each(&on_failure);
            match option {
                EngineOption::Hash => {
                    searcher.set_hash(number as usize).unwrap_or_else(|error| on_failure(error.into()))
                }
                EngineOption::Threads => {
                    searcher.set_threads(number as usize).unwrap_or_else(|error| on_failure(error.into()))
                }
                EngineOption::ClearHash => searcher.clear(),
                EngineOption::TablePath
                | EngineOption::SyzygyPath
                | EngineOption::SyzygyProbeLimit
                | EngineOption::Syzygy50MoveRule => searcher.set_tables(tables),
                EngineOption::Parameter(place) => PARAMETERS[place].set(number),
                _ if *searcher.evaluation() != evaluation => searcher.set_evaluation(evaluation),
                _ => searcher.prepare_for(rules),
            }
        });
        Ok(())
    }

    pub fn new_game(&self) {
        self.run(|searcher, _| searcher.clear());
    }

    /// Starts a search once the earlier work is done. The options fill in the limits that they govern.
    pub fn search(&self, game: Game, mut limits: Limits, mode: Mode, mut listener: impl FnMut(Event) + Send + 'static) {
        self.settings.network_refusal().into_iter().for_each(|fault| listener(Event::Fault(fault)));
        let book_move = self.book_move(&game, &limits, mode, &mut listener);
        limits.multi_pv = self.settings.multi_pv;
        limits.move_overhead = self.settings.move_overhead;
        limits.skill = self.settings.skill();
        limits.syzygy_depth = self.settings.syzygy_depth;
        let search = Search { game, limits, book_move, is_infinite: mode.infinite, listener: Box::new(listener) };
        self.runner
            .submit(Job::Search(Box::new(search)), if mode.ponder { Signals::pondering() } else { Signals::new() });
    }

    /// The book answers only where a move is wanted, and any move will do.
    fn book_move(
        &self,
        game: &Game,
        limits: &Limits,
        mode: Mode,
        listener: &mut impl FnMut(Event),
    ) -> Option<BookMove> {
        if mode.infinite || !limits.has_an_end() || limits.mate.is_some() || !limits.search_moves.is_empty() {
            return None;
        }
        let (rules, is_first_move) = (game.position().rules(), game.moves().len() < 2);
        if let Some(fault) = self.settings.book_refusal(rules).filter(|_| is_first_move) {
            listener(Event::Fault(fault));
        }
        let book = self.settings.own_book(rules)?;
        let mv = book.choose(game, fastrand::u64(..))?;
        book.moves(game).into_iter().find(|known| known.mv == mv)
    }

    /// Runs other work on the engine's thread, in turn.
    pub fn run(&self, task: impl FnOnce(&mut Searcher, &Signals) + Send + 'static) {
        self.runner.submit(Job::Task(Box::new(task)), Signals::new());
    }

    /// Calls `reply` once the earlier work is done, or at once while a search is running.
    pub fn reply(&self, reply: impl FnOnce() + Send + 'static) {
        self.runner.submit(Job::Reply(Box::new(reply)), Signals::new());
    }

    /// Stops all that is running or waiting. Each search still gives its result.
    pub fn stop(&self) {
        self.runner.signal(|job| job.signals.stop());
    }

    pub fn ponder_hit(&self) {
        self.runner.signal(|job| job.signals.ponder_hit());
    }

    /// Stops the searches. A perft or a bench finishes, since scripts pipe `quit` straight after one.
    pub fn quit(self) {
        self.runner.signal(|job| {
            if job.is_search {
                job.signals.stop();
            }
        });
    }
}

impl Drop for Controller {
    fn drop(&mut self) {
        self.runner.signal(|job| {
            if job.is_endless || job.signals.is_pondering() {
                job.signals.stop();
            }
        });
    }
}

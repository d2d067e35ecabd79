//! Runs a tournament: tables play on threads of their own, and this thread records what they finish.

use std::io::Write;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{SyncSender, sync_channel};
use std::sync::{Mutex, PoisonError};
use std::thread;

use ettu_core::Game;

use crate::engine::Entrant;
use crate::error::warn;
use crate::journal::Journal;
use crate::openings::Openings;
use crate::referee::{Played, Table};
use crate::resume::Numbers;
use crate::schedule::Fixture;
use crate::scoreboard::Scoreboard;
use crate::scoresheet::write_up;
use crate::stamp::fingerprint;
use crate::stop::Stop;
use crate::{Completion, Error, Tournament};

impl Tournament {
    /// Plays the games, and writes each result and then the tables to `out`. Warnings and the progress bar go to
    /// standard error. Setting `interrupt` abandons the games in progress. No engine outlives the call.
    pub fn run(&self, interrupt: &AtomicBool, out: &mut dyn Write) -> Result<Completion, Error> {
        let stop = Stop::new(interrupt);
        let openings = Openings::new(self)?;
        let entrants = Entrant::admit_all(self, &stop)?;
        if stop.is_requested() {
            return Ok(Completion::Interrupted);
        }
        entrants.iter().flat_map(|entrant| &entrant.warnings).for_each(warn);
        let run = Run {
            tournament: self,
            id: fingerprint(self, &entrants, openings.describe()),
            journal: self.options.pgn.as_ref().map(|pgn| Journal::open(&pgn.path)).transpose()?,
            entrants: &entrants,
            stop: &stop,
        };
        let mut board = Scoreboard::new(self, &entrants, out);
        let done = match run.journal.as_ref().filter(|_| self.options.resume) {
            Some(journal) => self.count_earlier_games(journal, run.id, &mut board.standings)?,
            None => Numbers::default(),
        };
        let completion = if openings.has_faults() { Completion::SkippedBadInput } else { Completion::Whole };
        board.start(self.schedule.share(self.shard()))?;
        let played = if board.is_decided() { Ok(()) } else { run.play(openings, &done, &mut board) };
        let shown = board.finish();
        let is_interrupted = interrupt.load(Ordering::Relaxed);
        if run.journal.is_some() && (is_interrupted || played.is_err()) {
            warn("the tournament is unfinished; the same command with -resume plays the rest");
        }
        played.and(shown).map(|()| if is_interrupted { Completion::Interrupted } else { completion })
    }
}

type Finished = Result<Played, Error>;

struct Run<'a> {
    tournament: &'a Tournament,
    id: u64,
    journal: Option<Journal<'a>>,
    entrants: &'a [Entrant<'a>],
    stop: &'a Stop<'a>,
}

impl Run<'_> {
    fn play(&self, mut openings: Openings, done: &Numbers, board: &mut Scoreboard) -> Result<(), Error> {
        let Tournament { options, schedule, .. } = self.tournament;
        let missing = schedule.fixtures().filter(|it| self.tournament.shard().holds(it) && !done.contains(it.number));
        let queue = Mutex::new(missing.map_while(|it| Some((it, openings.get(it.opening, self.stop)?))));
        let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
        thread::scope(|scope| {
            let (sender, finished) = sync_channel(options.concurrency);
            for table in 0..options.concurrency {
                let sender = sender.clone();
                scope.spawn(move || self.run_table(table, next, &sender));
            }
            drop(sender);
            let recorded = self.record_all(finished.iter(), board);
            // After an error or a decided SPRT, tables are still playing.
            self.stop.request();
            recorded
        })
    }

    fn run_table(&self, number: usize, next: impl Fn() -> Option<(Fixture, Game)>, finished: &SyncSender<Finished>) {
        let options = &self.tournament.options;
        let mut table = Table::new(number, options, self.entrants, self.stop);
        while let Some((fixture, opening)) = next() {
            if table.play(fixture, opening).transpose().is_none_or(|played| finished.send(played).is_err()) {
                return;
            }
            self.stop.sleep(options.wait);
        }
        table.close();
    }

    fn record_all(&self, games: impl Iterator<Item = Finished>, board: &mut Scoreboard) -> Result<(), Error> {
        for played in games {
            let played = played?;
            let record = write_up(&played, &self.tournament.options, self.entrants, self.id);
            self.journal.iter().try_for_each(|journal| journal.append(&record.to_string()))?;
            board.standings.add_game(&record.tags, &played.game, record.result);
            board.show(&played, record.result)?;
            if board.is_decided() {
                break;
            }
        }
        Ok(())
    }
}

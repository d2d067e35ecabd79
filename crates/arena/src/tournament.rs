//! Runs a tournament: tables play on threads of their own, and this thread deals their games and records them.

use std::fs::File;
use std::io::Write;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::{self, ScopedJoinHandle};

use ettu_clients::Stop;
use ettu_command::{Completion, Error, warn};

use crate::Tournament;
use crate::dealer::Dealer;
use crate::fingerprint::{Identity, fingerprint};
use crate::hall::Hall;
use crate::journal::Journal;
use crate::listing::Opening;
use crate::openings::Openings;
use crate::referee::{Played, Table};
use crate::schedule::Fixture;
use crate::scoreboard::Scoreboard;
use crate::terms::Terms;

impl Tournament {
    /// Plays the games, and writes each result and then the tables to `out`. Warnings and the progress bar go to
    /// standard error. Setting `interrupt` abandons the games in progress. No engine outlives the call.
    pub fn run(&self, interrupt: &AtomicBool, out: &mut dyn Write) -> Result<Completion, Error> {
        let (options, stop) = (&self.options, Stop::new(interrupt));
        self.check_files()?;
        let openings = Openings::new(self)?;
        let Some(hall) = Hall::open(self, &stop)? else { return Ok(Completion::Interrupted) };
        hall.entrants.iter().flat_map(|entrant| &entrant.warnings).for_each(warn);
        let fingerprint = fingerprint(self, &hall.entrants, openings.describe().chain(hall.books.describe()));
        let mut run = Run {
            hall: &hall,
            id: Identity { fingerprint, terms: Terms::of(self) },
            journal: Journal::claim(self, fingerprint, options.resume)?,
            end_positions: options.epd.as_ref().map(|epd| epd.open(options.resume)).transpose()?,
            openings,
            dealer: Dealer::new(self),
            board: Scoreboard::new(self, &hall.entrants, out),
        };
        self.check_files()?;
        if options.resume {
            run.resume(self)?;
        }
        let completion = if run.openings.has_faults() { Completion::SkippedBadInput } else { Completion::Whole };
        run.board.start()?;
        let played = if run.board.is_decided() { Ok(()) } else { run.play() };
        let shown = run.board.finish(run.dealer.bracket());
        let is_interrupted = interrupt.load(Ordering::Relaxed);
        if run.journal.is_some() && (is_interrupted || played.is_err()) {
            warn("the tournament is unfinished; the same command with -resume plays the rest");
        }
        played.and(shown).map(|()| if is_interrupted { Completion::Interrupted } else { completion })
    }
}

/// A game to play, with its opening.
type Job = (Fixture, Opening);
/// A table's number and its game, which is `None` if it was abandoned.
type Finished = (usize, Result<Option<Played>, Error>);

struct Run<'a, 'out> {
    hall: &'a Hall<'a>,
    id: Identity,
    journal: Option<Journal<'a>>,
    end_positions: Option<File>,
    openings: Openings<'a>,
    dealer: Dealer<'a>,
    board: Scoreboard<'a, 'out>,
}

impl Run<'_, '_> {
    fn resume(&mut self, tournament: &Tournament) -> Result<(), Error> {
        let Some(journal) = &self.journal else { return Ok(()) };
        tournament.read_earlier_games(journal, self.id, |stamp, entry, game| {
            if let Some((fixture, game)) = self.dealer.unplayed(stamp).and_then(|it| Some((it, game()?))) {
                self.dealer.record(&fixture, entry.result());
                self.openings.note_begun(fixture.opening, game.start());
                if tournament.shard().holds(&fixture) {
                    self.board.count(&fixture, entry.tags().clone(), &game, entry.result());
                }
            }
        })?;
        self.openings.check_begun(self.hall.stop)
    }

    fn play(&mut self) -> Result<(), Error> {
        let hall = self.hall;
        thread::scope(|scope| {
            let (sender, finished) = channel();
            let open_table = |number| {
                let ((desk, jobs), sender) = (channel(), sender.clone());
                (desk, scope.spawn(move || run_table(number, hall, &jobs, &sender)))
            };
            let tables: Vec<_> = (0..hall.tournament.options.concurrency).map(open_table).collect();
            let dealt = self.deal(&tables, &finished);
            // After an error or a decided SPRT, tables are still playing.
            hall.stop.request();
            dealt
        })
    }

    fn deal(
        &mut self,
        tables: &[(Sender<Job>, ScopedJoinHandle<()>)],
        finished: &Receiver<Finished>,
    ) -> Result<(), Error> {
        let mut free: Vec<_> = (0..tables.len()).rev().collect();
        // A table's thread ends early only by a panic, which the scope then passes on.
        while !tables.iter().any(|(_, thread)| thread.is_finished()) {
            while let Some((table, job)) = free.last().and_then(|&table| Some((table, self.next_job()?))) {
                self.board.announce(&job.0)?;
                free.pop();
                let _ = tables[table].0.send(job);
            }
            if free.len() == tables.len() {
                break;
            }
            let Ok((table, played)) = finished.recv_timeout(Stop::POLL) else { continue };
            free.push(table);
            played?.iter().try_for_each(|played| self.record(played))?;
            if self.board.is_decided() {
                break;
            }
        }
        Ok(())
    }

    fn next_job(&mut self) -> Option<Job> {
        let fixture = if self.hall.stop.is_requested() { None } else { self.dealer.next() }?;
        Some((fixture, self.openings.get(fixture.opening, self.hall.stop)?))
    }

    fn record(&mut self, played: &Played) -> Result<(), Error> {
        let Hall { tournament: Tournament { options, .. }, entrants, trace, .. } = self.hall;
        let record = played.write_up(self.hall.tournament, entrants, self.id);
        self.journal.iter().try_for_each(|journal| journal.append(&record.to_string()))?;
        if let Some((file, epd)) = self.end_positions.as_mut().zip(options.epd.as_ref()) {
            file.write_all(format!("{}\n", played.game.position().fen()).as_bytes()).map_err(Error::at(&epd.path))?;
        }
        if let Some(account) = played.conclusion.account() {
            let [white, black] = played.fixture.engines.map(|engine| &entrants[engine].name);
            trace.log(&format!("{white} vs {black}: {account}"));
        }
        self.dealer.record(&played.fixture, record.result);
        self.board.count(&played.fixture, record.tags, &played.game, record.result);
        self.board.show(played, record.result)
    }
}

fn run_table(number: usize, hall: &Hall, jobs: &Receiver<Job>, finished: &Sender<Finished>) {
    let mut table = Table::new(number, hall);
    for (earlier, (fixture, opening)) in jobs.iter().enumerate() {
        if earlier > 0 {
            hall.stop.sleep(hall.tournament.options.wait);
        }
        let played = table.play(fixture, opening);
        if !matches!(played, Ok(Some(_))) {
            // An engine may be in the middle of a search, so none is asked to quit.
            table = Table::new(number, hall);
        }
        let _ = finished.send((number, played));
    }
    table.close();
}

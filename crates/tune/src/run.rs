//! Deals the pairs of a run, and learns from their results.

use std::io::Write;
use std::iter::StepBy;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;

use ettu_arena::Tournament;
use ettu_arena::parts::{Conclusion, Hall, Identity, Journal, Opening, Openings, Played, Table, Terms, fingerprint};
use ettu_clients::{Entrant, Offer, Stop};
use ettu_command::{Completion, Error, usage, warn};
use fastrand::Rng;
use indicatif::{ProgressBar, ProgressStyle};

use crate::flags::Tuning;
use crate::ledger::{Ledger, Plan};
use crate::spsa::{Number, Spsa, Trial};

impl Tuning {
    /// Plays the pairs that are left, and writes the values that all results so far lead to. Setting `interrupt`
    /// abandons the pairs in progress.
    pub fn run(&self, interrupt: &AtomicBool, out: &mut dyn Write) -> Result<Completion, Error> {
        let (games, stop) = (&self.games, Stop::new(interrupt));
        games.check_files()?;
        Ledger::check_outputs(&self.folder, games)?;
        let openings = Openings::new(games)?;
        let Some(hall) = &Hall::open(games, &stop)? else { return Ok(Completion::Interrupted) };
        hall.entrants[0].warnings.iter().for_each(warn);
        let fingerprint = fingerprint(games, &hall.entrants, openings.describe());
        let (id, numbers) = (Identity { fingerprint, terms: Terms::of(games) }, self.numbers(&hall.entrants[0])?);
        let shard = games.shard();
        let style = ProgressStyle::with_template("{bar:16} {pos}/{len} pairs, {eta} left").expect("a valid template");
        let mut desk = Desk {
            games,
            id,
            ledger: Ledger::open(&self.folder, Plan::new(id, self.pace, numbers.clone()), shard)?,
            spsa: Spsa::new(numbers, self.pace),
            pairs: (shard.index - 1..self.pace.pairs).step_by(shard.count as usize),
            openings,
            pgn: None,
            bar: ProgressBar::new(self.pace.pairs).with_style(style),
        };
        // A link may have led nowhere until now.
        Ledger::check_outputs(&self.folder, games)?;
        desk.catch_up()?;
        desk.pgn = Journal::claim(games, id.fingerprint, desk.ledger.count() > 0)?;

        let desk = Mutex::new(desk);
        let played = thread::scope(|scope| {
            let desk = &desk;
            let open = |number| scope.spawn(move || run_table(number, hall, desk).inspect_err(|_| hall.stop.request()));
            let tables: Vec<_> = (0..games.concurrency()).map(open).collect();
            tables.into_iter().try_for_each(|table| table.join().expect("a table does not panic"))
        });
        let desk = locked(&desk);
        desk.bar.finish_and_clear();
        played.and_then(|()| desk.report(out).map_err(Error::Output))?;
        Ok(match interrupt.load(Relaxed) {
            true => Completion::Interrupted,
            false if desk.openings.has_faults() => Completion::SkippedBadInput,
            false => Completion::Whole,
        })
    }

    fn numbers(&self, engine: &Entrant) -> Result<Vec<Number>, Error> {
        let number = |offer: &Offer| {
            let ((min, max), set) = (offer.range?, engine.setup.iter().find(|(set, _)| set == offer));
            let start = set.map_or(offer.default, |(_, value)| value.parse().ok())?;
            (min..=max).contains(&start).then(|| Number { name: offer.name.clone(), start, min, max })
        };
        let refusal = |reason: String| Error::Engine { name: engine.name.clone(), reason };
        if self.names.is_empty() {
            let own = engine.offers.iter().filter(|offer| !offer.name.contains(char::is_uppercase));
            let numbers: Vec<_> = own.filter_map(number).collect();
            let advice = "lists no numbers to tune: build Ettu with `--features tune`, or name options with -params";
            return if numbers.is_empty() { Err(refusal(advice.to_owned())) } else { Ok(numbers) };
        }
        let mut numbers: Vec<Number> = Vec::new();
        for name in &self.names {
            let found = engine.offers.iter().find(|offer| offer.name.eq_ignore_ascii_case(name)).and_then(number);
            let found =
                found.ok_or_else(|| refusal(format!("has no spin option '{name}' with a value in its range")))?;
            if numbers.contains(&found) {
                return usage(format!("-params names '{name}' twice"));
            }
            numbers.push(found);
        }
        Ok(numbers)
    }
}

/// Where the tables fetch their pairs and hand in their results.
struct Desk<'a> {
    games: &'a Tournament,
    id: Identity,
    ledger: Ledger,
    spsa: Spsa,
    /// This shard's.
    pairs: StepBy<Range<u64>>,
    openings: Openings<'a>,
    pgn: Option<Journal<'a>>,
    bar: ProgressBar,
}

struct Job {
    trial: Trial,
    opening: Opening,
    settings: [Vec<(Offer, String)>; 2],
}

impl Desk<'_> {
    fn catch_up(&mut self) -> Result<(), Error> {
        self.ledger.news()?.iter().for_each(|trial| self.spsa.learn(trial));
        self.bar.set_position(self.ledger.count());
        Ok(())
    }

    fn next_job(&mut self, stop: &Stop) -> Option<Job> {
        let pair = self.pairs.find(|&pair| !self.ledger.has(pair)).filter(|_| !stop.is_requested())?;
        let (raised, values) = self.spsa.vary(pair, &mut Rng::with_seed(self.id.fingerprint.wrapping_add(pair)));
        let settings = values.map(|values| {
            let offers = self.spsa.values().map(|(number, _)| Offer::named(&number.name));
            offers.zip(values.iter().map(i64::to_string)).collect()
        });
        let opening = self.openings.get(self.games.schedule.fixture(2 * pair).opening, stop)?;
        Some(Job { trial: Trial { pair, raised, lead: 0 }, opening, settings })
    }

    fn hand_in(&mut self, mut trial: Trial, pair: &[Played], entrants: &[Entrant]) -> Result<(), Error> {
        for Played { fixture, conclusion, .. } in pair {
            let winner = conclusion.winner().map(|side| fixture.engines[side.index()]);
            trial.lead += winner.map_or(0, |engine| if engine == 0 { 1 } else { -1 });
            if matches!(conclusion, Conclusion::Forfeit { .. }) {
                self.bar.suspend(|| warn(format_args!("pair {}: {conclusion}", trial.pair + 1)));
            }
        }
        self.ledger.append(&trial)?;
        let records = pair.iter().map(|played| played.write_up(self.games, entrants, self.id).to_string());
        if let Some(pgn) = &self.pgn {
            pgn.append(&records.collect::<String>())?;
        }
        self.catch_up()
    }

    fn report(&self, out: &mut dyn Write) -> std::io::Result<()> {
        writeln!(out, "After {} of {} pairs:", self.ledger.count(), self.games.schedule.rounds)?;
        self.spsa.values().try_for_each(|(Number { name, start, .. }, value)| {
            writeln!(out, "{name} = {}  ({value:.2}, from {start})", value.round() as i64)
        })
    }
}

fn locked<'a, 'b>(desk: &'a Mutex<Desk<'b>>) -> MutexGuard<'a, Desk<'b>> {
    desk.lock().unwrap_or_else(PoisonError::into_inner)
}

fn run_table(number: usize, hall: &Hall, desk: &Mutex<Desk>) -> Result<(), Error> {
    let (mut table, schedule) = (Table::new(number, hall), &hall.tournament.schedule);
    let next_job = || locked(desk).next_job(hall.stop);
    while let Some(Job { trial, opening, settings }) = next_job() {
        table.vary(settings);
        let mut pair = Vec::new();
        for game in 0..2 {
            let Some(played) = table.play(schedule.fixture(2 * trial.pair + game), opening.clone())? else {
                return Ok(());
            };
            pair.push(played);
        }
        locked(desk).hand_in(trial, &pair, &hall.entrants)?;
    }
    table.close();
    Ok(())
}

//! What the user sees of a tournament while it runs.

use std::fmt;
use std::io::Write;
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressStyle};

use crate::config::Options;
use crate::engine::Entrant;
use crate::referee::Played;
use crate::stats::{Report, Sample, Standings, count};
use crate::{Error, Tournament};

pub(crate) struct Scoreboard<'a> {
    pub standings: Standings,
    options: &'a Options,
    has_pairs: bool,
    out: &'a mut dyn Write,
    /// Drawn only on a terminal.
    bar: ProgressBar,
    started: Instant,
    /// Games in this run, not counting those of an earlier one.
    played: u64,
    planned: u64,
}

impl<'a> Scoreboard<'a> {
    pub fn new(
        Tournament { options, schedule, .. }: &'a Tournament,
        entrants: &[Entrant],
        out: &'a mut dyn Write,
    ) -> Self {
        let mut standings = Standings::default();
        entrants.iter().for_each(|entrant| _ = standings.enter(&entrant.name));
        Self {
            standings,
            options,
            has_pairs: schedule.swap,
            out,
            bar: ProgressBar::hidden(),
            started: Instant::now(),
            played: 0,
            planned: 0,
        }
    }

    /// Announces a run that is to bring the games counted so far up to `total`.
    pub fn start(&mut self, total: u64) -> Result<(), Error> {
        let (done, rules) = (self.standings.game_count(), self.options.rules);
        (self.planned, self.started) = (total - done, Instant::now());
        let share = self.options.shard.map(|it| format!(", shard {}/{}", it.index, it.count)).unwrap_or_default();
        let resumed = if self.options.resume { format!(", after {done} already played") } else { String::new() };
        self.say(format_args!("Playing {} of {rules}{share}{resumed}\n", count(self.planned, "game")))?;
        let style = ProgressStyle::with_template("{bar:16} {pos}/{len} games {wide_msg}").expect("a valid template");
        self.bar = ProgressBar::new(total).with_style(style).with_position(done);
        self.bar.tick();
        Ok(())
    }

    /// Shows a game that the standings already include.
    pub fn show(&mut self, played: &Played, result: impl fmt::Display) -> Result<(), Error> {
        self.played += 1;
        let (number, why) = (played.fixture.number + 1, &played.conclusion);
        let [white, black] = played.fixture.engines.map(|engine| &self.standings.players[engine].name);
        let mut text = format!("Finished game {number} ({white} vs {black}): {result} {{{why}}}\n");
        let status = self.status();
        if self.bar.is_hidden() {
            text += &format!("  {}/{} games {status}\n", self.standings.game_count(), self.bar.length().unwrap_or(0));
        }
        self.bar.set_message(status);
        self.bar.inc(1);
        if self.played < self.planned && self.played.is_multiple_of(self.options.report_interval) {
            text += &format!("\n{}\n", self.report());
        }
        self.say(format_args!("{text}"))
    }

    /// Whether the SPRT has ended the match. Where there will be pairs, it waits for them.
    pub fn is_decided(&self) -> bool {
        let is_ripe = !self.has_pairs || matches!(self.standings.players[0].total.sample(), Sample::Pairs(_));
        is_ripe && self.report().sprt.is_some_and(|state| state.accepted().is_some())
    }

    pub fn finish(mut self) -> Result<(), Error> {
        self.bar.finish_and_clear();
        let report = self.report().to_string();
        if self.standings.game_count() > 0 { self.say(format_args!("\n{report}")) } else { Ok(()) }
    }

    fn report(&self) -> Report<'_> {
        Report::new(self.options.rules, &self.standings, 0, self.options.sprt)
    }

    /// The time left, and the first engine's score.
    fn status(&self) -> String {
        let left = self.started.elapsed().as_secs_f64() / self.played as f64 * (self.planned - self.played) as f64;
        let left = HumanDuration(Duration::try_from_secs_f64(left).unwrap_or_default());
        let first = &self.standings.players[0];
        let [losses, draws, wins] = first.total.games;
        let sprt = self.report().sprt.map(|state| format!("; {state}")).unwrap_or_default();
        format!("({left} left); {}: +{wins} ={draws} -{losses}{sprt}", first.name)
    }

    fn say(&mut self, text: fmt::Arguments) -> Result<(), Error> {
        self.bar.suspend(|| self.out.write_fmt(text).and_then(|()| self.out.flush())).map_err(Error::Output)
    }
}

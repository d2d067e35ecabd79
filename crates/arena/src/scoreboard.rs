//! What the user sees of a tournament while it runs.

use std::collections::HashMap;
use std::fmt;
use std::io::Write;
use std::time::{Duration, Instant};

use ettu_clients::Entrant;
use ettu_command::Error;
use ettu_core::Game;
use ettu_records::pgn::{GameResult, Tags};
use ettu_stats::{Duel, Report, Sample, Stamp, Standings, count};
use indicatif::{HumanDuration, ProgressBar, ProgressStyle};

use crate::Tournament;
use crate::config::Style;
use crate::knockout::Bracket;
use crate::referee::Played;
use crate::schedule::{Fixture, Format};

pub(crate) struct Scoreboard<'a, 'out> {
    tournament: &'a Tournament,
    names: Vec<&'a str>,
    standings: Standings,
    /// The numbers under which the games in progress were announced.
    announced: HashMap<u64, u64>,
    out: &'out mut dyn Write,
    /// Drawn only on a terminal.
    bar: ProgressBar,
    started: Instant,
    /// Games in this run, not counting those of an earlier one.
    played: u64,
}

impl<'a, 'out> Scoreboard<'a, 'out> {
    pub fn new(tournament: &'a Tournament, entrants: &'a [Entrant], out: &'out mut dyn Write) -> Self {
        let names: Vec<_> = entrants.iter().map(|entrant| entrant.name.as_str()).collect();
        let mut standings = Standings::default();
        names.iter().for_each(|name| _ = standings.enter(name));
        Self {
            tournament,
            names,
            standings,
            announced: HashMap::new(),
            out,
            bar: ProgressBar::hidden(),
            started: Instant::now(),
            played: 0,
        }
    }

    /// Adds a game to the standings.
    pub fn count(&mut self, fixture: &Fixture, mut tags: Tags, game: &Game, result: GameResult) {
        // Names come from the schedule, in case those in a file have been edited.
        for (side, engine) in ["White", "Black"].into_iter().zip(fixture.engines) {
            tags.set(side, self.names[engine]);
        }
        if let Some(stamp) = Stamp::read(&tags).filter(|_| self.tournament.options.single_games) {
            tags.set(Stamp::TAG, Stamp { pair: stamp.game, ..stamp }.to_string());
        }
        self.standings.add_game(&tags, game, result);
    }

    /// Announces a run that is to play what the games counted so far leave.
    pub fn start(&mut self) -> Result<(), Error> {
        let Tournament { options, schedule, .. } = self.tournament;
        let (done, rules) = (self.standings.game_count(), options.rules);
        let games = if schedule.format == Format::Knockout { "a knockout".into() } else { count(self.left(), "game") };
        let share = options.shard.map(|it| format!(", shard {}/{}", it.index, it.count)).unwrap_or_default();
        let resumed = if options.resume { format!(", after {done} already played") } else { String::new() };
        self.say(format_args!("Playing {games} of {rules}{share}{resumed}\n"))?;
        let style = ProgressStyle::with_template("{bar:16} {pos}/{len} games {wide_msg}").expect("a valid template");
        self.bar = ProgressBar::new(done + self.left()).with_style(style).with_position(done);
        self.bar.tick();
        self.started = Instant::now();
        Ok(())
    }

    pub fn announce(&mut self, fixture: &Fixture) -> Result<(), Error> {
        let schedule = &self.tournament.schedule;
        // A knockout's own numbers leave gaps for the games that a tie might need.
        let begun = self.standings.game_count() + self.announced.len() as u64;
        let number = 1 + if schedule.format == Format::Knockout { begun } else { fixture.number };
        self.announced.insert(fixture.number, number);
        let [white, black] = fixture.engines.map(|engine| self.names[engine]);
        self.say(format_args!("Started game {number} of {} ({white} vs {black})\n", schedule.len().max(number)))
    }

    /// Shows a game that has been counted.
    pub fn show(&mut self, played: &Played, result: GameResult) -> Result<(), Error> {
        let (options, done) = (&self.tournament.options, self.standings.game_count());
        self.played += 1;
        let (number, why) = (self.announced.remove(&played.fixture.number).unwrap_or(0), &played.conclusion);
        let [white, black] = played.fixture.engines.map(|engine| self.names[engine]);
        let mut text = format!("Finished game {number} ({white} vs {black}): {result} {{{why}}}\n");
        if options.style == Style::CuteChess && self.played.is_multiple_of(options.score_interval) {
            text.extend(self.duel().map(|duel| duel.score()));
        }
        text.extend(why.account().filter(|account| *account != why.to_string()).map(|it| format!("  {it}\n")));
        let (status, total) = (self.status(), done + self.left());
        if self.bar.is_hidden() {
            text += &format!("  {done}/{total} games {status}\n");
        }
        self.bar.set_message(status);
        self.bar.set_length(total);
        self.bar.inc(1);
        if self.left() > 0 && self.played.is_multiple_of(options.report_interval) {
            text += &self.tables();
        }
        self.say(format_args!("{text}"))
    }

    /// Whether the SPRT has ended the match. Where there will be pairs, it waits for them.
    pub fn is_decided(&self) -> bool {
        let Tournament { options, schedule, .. } = self.tournament;
        let sample = self.standings.players[0].total.sample();
        let is_ripe = !schedule.swap || options.single_games || matches!(sample, Sample::Pairs(_));
        is_ripe && options.sprt.is_some_and(|test| test.state(sample).accepted().is_some())
    }

    pub fn finish(&mut self, bracket: Option<&Bracket>) -> Result<(), Error> {
        self.bar.finish_and_clear();
        let tables = if self.standings.game_count() > 0 { self.tables() } else { String::new() };
        let ties = bracket.map(|bracket| bracket.summary(&self.names)).unwrap_or_default();
        self.say(format_args!("{tables}{ties}Finished match\n"))
    }

    /// Of the games that are planned. A knockout may need more, or fewer.
    fn left(&self) -> u64 {
        self.tournament.schedule.share(self.tournament.shard()).saturating_sub(self.standings.game_count())
    }

    fn duel(&self) -> Option<Duel<'_>> {
        let (first, sprt) = (&self.standings.players[0], self.tournament.options.sprt);
        let (tally, by_colour) = (first.total, [first.as_white, first.as_black()]);
        let names = self.names[..].try_into().ok()?;
        Some(Duel { names, tally, by_colour, sprt: sprt.map(|test| test.state(tally.sample())) })
    }

    fn tables(&self) -> String {
        let Tournament { options, engines, .. } = self.tournament;
        match (self.duel(), options.style) {
            (Some(duel), Style::Fastchess) => duel.as_fastchess(&engines[0].time_control().to_string()),
            (duel, _) => {
                let report = Report::new(options.rules, &self.standings, 0, options.sprt);
                format!("\n{report}\n{}", duel.map(|duel| duel.as_cute_chess()).unwrap_or_default())
            }
        }
    }

    /// The time left, and the first engine's score.
    fn status(&self) -> String {
        let left = self.started.elapsed().as_secs_f64() / self.played as f64 * self.left() as f64;
        let left = HumanDuration(Duration::try_from_secs_f64(left).unwrap_or_default());
        let [losses, draws, wins] = self.standings.players[0].total.games;
        let sprt = self.duel().and_then(|duel| duel.sprt).map(|state| format!("; {state}")).unwrap_or_default();
        format!("({left} left); {}: +{wins} ={draws} -{losses}{sprt}", self.names[0])
    }

    fn say(&mut self, text: fmt::Arguments) -> Result<(), Error> {
        self.bar.suspend(|| self.out.write_fmt(text).and_then(|()| self.out.flush())).map_err(Error::Output)
    }
}

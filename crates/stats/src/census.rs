//! `ettu stats`: which games of some files count.

use std::collections::{HashMap, HashSet};
use std::hash::BuildHasher;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use ettu_command::{Completion, Error, usage, warn};
use ettu_core::Game;
use ettu_records::pgn::{Entry, GameResult, Reader};
use same_file::Handle;

use crate::breakdown::Breakdown;
use crate::json::{Document, LeftOut};
use crate::report::Report;
use crate::section::Section;
use crate::sprt::Sprt;
use crate::stamp::Stamp;
use crate::text::count;

/// The tables for a set of PGN files, one for each rule set in them.
///
/// A game counts once, however many of the files hold it. Games are the same if Ettu's `Schedule` and `Terms`
/// tags, the moves and the result are.
#[derive(Default)]
pub struct Stats {
    sections: Vec<Section>,
    /// A hash of each game that was counted.
    counted: HashSet<u64>,
    /// The games that were counted although they equal an earlier one, since they have no place in a schedule.
    lookalikes: u64,
    /// How many finished games each file had, by a hash of its identity on the disk.
    files: HashMap<u64, u64>,
    finished: u64,
    left_out: LeftOut,
    has_faults: bool,
    keeps_repeats: bool,
    openings: Option<usize>,
    opening_plies: Option<usize>,
}

impl Stats {
    /// How many openings the text lists, unless [`Stats::with_openings`] gives another number.
    pub const DEFAULT_OPENINGS: usize = 10;

    /// Sets how many of the most played openings the text lists.
    #[must_use]
    pub fn with_openings(self, count: usize) -> Self {
        Self { openings: Some(count), ..self }
    }

    /// Makes this many first plies a game's opening, whatever its tags and its book moves are.
    #[must_use]
    pub fn with_opening_plies(self, plies: Option<usize>) -> Self {
        Self { opening_plies: plies, ..self }
    }

    /// Sets whether a game that was already counted counts again, as it should if a tournament was played twice.
    #[must_use]
    pub fn with_repeats(self, keeps_repeats: bool) -> Self {
        Self { keeps_repeats, ..self }
    }

    /// Adds the games of a file, or of standard input for `-`. What is bad is reported on standard error and skipped.
    pub fn read(&mut self, path: &Path) {
        let handle = (!self.keeps_repeats && path.is_file()).then(|| Handle::from_path(path));
        let identity = handle.and_then(Result::ok).map(|handle| self.files.hasher().hash_one(handle));
        if let Some(games) = identity.and_then(|identity| self.files.get(&identity)) {
            self.left_out.repeated += games;
            return;
        }
        let earlier = self.finished;
        if let Err(error) = self.read_games(path) {
            warn(error);
            self.has_faults = true;
        }
        self.files.extend(identity.map(|identity| (identity, self.finished - earlier)));
    }

    fn read_games(&mut self, path: &Path) -> Result<(), ettu_records::Error> {
        for entry in if path == "-" { Reader::new(io::stdin(), "standard input") } else { Reader::open(path)? } {
            if let Err(fault) = self.add(&entry?, path) {
                warn(fault);
                self.has_faults = true;
                self.left_out.faulty += 1;
            }
        }
        Ok(())
    }

    fn add(&mut self, entry: &Entry, path: &Path) -> Result<(), String> {
        let (game, stamp) = (entry.game(None).map_err(|error| error.to_string())?, Stamp::read(entry.tags()));
        if stamp.is_some() && !entry.is_whole() {
            return Err(format!("{}:{}: this game was cut off", path.display(), entry.line()));
        }
        entry.warnings(None).into_iter().for_each(warn);
        if entry.result() == GameResult::Unknown {
            self.left_out.unfinished += 1;
            return Ok(());
        }
        self.finished += 1;
        if !self.keeps_repeats && self.is_repeat(entry, &game, stamp) {
            if stamp.is_some() {
                self.left_out.repeated += 1;
                return Ok(());
            }
            self.lookalikes += 1;
        }
        let rules = game.start().rules();
        let section = match self.sections.iter().position(|section| section.rules == rules) {
            Some(index) => &mut self.sections[index],
            None => self.sections.push_mut(Section::new(rules, self.opening_plies)),
        };
        section.add(entry, &game, stamp);
        Ok(())
    }

    fn is_repeat(&mut self, entry: &Entry, game: &Game, stamp: Option<Stamp>) -> bool {
        // Other programs may rewrite the tags of a scheduled game, and it stays the same game.
        let is_telling = |(name, _): &(&str, &str)| stamp.is_none() || name.eq_ignore_ascii_case(Stamp::TERMS_TAG);
        let tags: Vec<_> = entry.tags().iter().filter(is_telling).collect();
        let hash = self.counted.hasher().hash_one((stamp, tags, game.start().key(), game.moves(), entry.result()));
        !self.counted.insert(hash)
    }

    /// Writes the tables. With two players, Elo and any SPRT are those of `first`, or else of the first engine.
    pub fn write(&self, first: Option<&str>, sprt: Option<Sprt>, out: &mut dyn Write) -> Result<Completion, Error> {
        let openings = self.openings.unwrap_or(Self::DEFAULT_OPENINGS);
        let tables = self.sections.iter().zip(self.reports(first, sprt)?);
        let mut paragraphs: Vec<_> =
            tables.map(|(section, report)| format!("{report}{}", Breakdown { section, openings })).collect();
        let LeftOut { unfinished, repeated, faulty } = self.left_out;
        let reasons = [
            (unfinished, "without a result"),
            (repeated, "already counted, since each game of a schedule or a file counts once (see --keep-repeats)"),
            (faulty, "with a fault"),
        ];
        let reasons = reasons.into_iter().filter(|&(games, _)| games > 0);
        let mut notes: String =
            reasons.map(|(games, why)| format!("Left out: {} {why}\n", count(games, "game"))).collect();
        if self.lookalikes > 0 {
            let games = count(self.lookalikes, "game");
            notes += &format!("Counted: {games} with the same tags and moves as an earlier one, which may be copies\n");
        }
        paragraphs.extend((!notes.is_empty()).then_some(notes));
        self.completion(out.write_all(paragraphs.join("\n").as_bytes()))
    }

    /// Writes the same as [`Stats::write`], with every opening, as one line of JSON.
    pub fn write_json(
        &self,
        first: Option<&str>,
        sprt: Option<Sprt>,
        out: &mut dyn Write,
    ) -> Result<Completion, Error> {
        let document = Document::new(&self.sections, &self.reports(first, sprt)?, self.left_out, self.lookalikes);
        let mut out = BufWriter::new(out);
        let written = serde_json::to_writer(&mut out, &document).map_err(io::Error::from);
        self.completion(written.and_then(|()| writeln!(out)).and_then(|()| out.flush()))
    }

    fn reports(&self, first: Option<&str>, sprt: Option<Sprt>) -> Result<Vec<Report<'_>>, Error> {
        if self.sections.is_empty() {
            return usage("there is no finished game to count");
        }
        self.sections.iter().map(|section| section.report(first, sprt)).collect()
    }

    fn completion(&self, written: io::Result<()>) -> Result<Completion, Error> {
        written.map_err(Error::Output)?;
        Ok(if self.has_faults { Completion::SkippedBadInput } else { Completion::Whole })
    }
}

//! The openings of an EPD or PGN file.

use std::path::Path;

use ettu_command::{Error, usage, warn};
use ettu_core::{Game, Move, Position, Rules};
use ettu_records::{epd, pgn};

use crate::config::BookFormat;

/// A file with this many faults and nothing else is not a book of this format and game.
const MAX_LEADING_FAULTS: u64 = 20;

/// What names an opening in PGN.
const NAMING_TAGS: [&str; 4] = ["ECO", "Opening", "Variation", "SubVariation"];

pub(crate) type OpeningTags = Box<[(&'static str, String)]>;

#[derive(Clone)]
pub struct Opening {
    start: Position,
    moves: Box<[Move]>,
    pub(crate) tags: OpeningTags,
}

impl Opening {
    pub fn at(start: Position) -> Self {
        Self { start, moves: Box::default(), tags: Box::default() }
    }

    pub fn game(&self) -> Game {
        let mut game = Game::new(self.start);
        self.moves.iter().for_each(|&mv| game.play(mv).expect("an opening's moves were read from a game"));
        game
    }

    pub fn describe(&self) -> String {
        let game = self.game();
        format!("{} {}", game.position().fen(), game.moves().len())
    }
}

#[derive(Default)]
pub(crate) struct Listing {
    pub openings: Vec<Opening>,
    /// How many others were bad. Each has been reported.
    pub faults: u64,
}

impl Listing {
    pub fn read(path: &Path, format: BookFormat, rules: Rules, plies: usize) -> Result<Self, Error> {
        let entries: Box<dyn Iterator<Item = Result<_, Error>>> = match format {
            BookFormat::Epd => Box::new(epd::Reader::open(path, rules)?.map(|entry| {
                let entry = entry?;
                entry.warning().into_iter().for_each(warn);
                Ok((entry.line(), vec![Game::new(*entry.position())], Box::default()))
            })),
            BookFormat::Pgn => Box::new(pgn::Reader::open(path)?.map(|entry| {
                let entry = entry?;
                let games = games_of(&entry, path, rules, plies)?;
                let tag = |name| Some((name, entry.tags().get(name)?.to_owned()));
                Ok((entry.line(), games, NAMING_TAGS.into_iter().filter_map(tag).collect::<OpeningTags>()))
            })),
        };
        let mut listing = Self::default();
        for entry in entries {
            match entry {
                Ok((line, games, tags)) => games.into_iter().for_each(|game| {
                    listing.add(game, tags.clone(), plies, format_args!("{}:{line}", path.display()));
                }),
                Err(Error::Records(error)) if error.line().is_some() => listing.skip(error),
                Err(error) => return Err(error),
            }
            if listing.openings.is_empty() && listing.faults >= MAX_LEADING_FAULTS {
                break;
            }
        }
        let format = if format == BookFormat::Epd { "EPD" } else { "PGN" };
        if listing.openings.is_empty() {
            return usage(format!("{} holds no opening for {rules}, read as {format}", path.display()));
        }
        Ok(listing)
    }

    fn add(&mut self, mut game: Game, tags: OpeningTags, plies: usize, place: std::fmt::Arguments) {
        while game.moves().len() > plies {
            game.undo();
        }
        match game.outcome() {
            Some(outcome) => self.skip(format_args!("{place}: this opening has already ended by {}", outcome.ending)),
            None => self.openings.push(Opening { start: *game.start(), moves: game.moves().into(), tags }),
        }
    }

    fn skip(&mut self, fault: impl std::fmt::Display) {
        warn(fault);
        self.faults += 1;
    }
}

/// A game's main line, or the lines of a book that Ettu has grown. Only under its own rules are those known to be level.
fn games_of(entry: &pgn::Entry, path: &Path, rules: Rules, plies: usize) -> Result<Vec<Game>, Error> {
    if !ettu_book::is_grown(entry.tags()) {
        let game = entry.game(Some(rules))?;
        entry.warnings(Some(rules)).into_iter().for_each(warn);
        return Ok(vec![game]);
    }
    let (book, warnings) = entry.mended_record(None)?;
    warnings.into_iter().for_each(warn);
    match book.start().rules() {
        own if own == rules => Ok(ettu_book::openings(&book, plies)),
        own => usage(format!("{}:{}: this book is for {own}, and not for {rules}", path.display(), entry.line())),
    }
}

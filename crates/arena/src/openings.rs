//! The openings of a tournament, from a file or made as they are needed.

use std::collections::VecDeque;
use std::path::Path;

use ettu_core::{Game, Move, Position, Rules};
use ettu_records::{epd, pgn};

use crate::config::{BookFile, BookFormat, usage};
use crate::error::warn;
use crate::stop::Stop;
use crate::{Book, Error, Tournament};

/// A file with this many faults and nothing else is not a book of this format and game.
const MAX_LEADING_FAULTS: u64 = 20;

pub(crate) struct Opening {
    start: Position,
    moves: Box<[Move]>,
}

impl Opening {
    pub fn game(&self) -> Game {
        let mut game = Game::new(self.start);
        self.moves.iter().for_each(|&mv| game.play(mv).expect("an opening's moves were read from a game"));
        game
    }

    fn describe(&self) -> String {
        let game = self.game();
        format!("{} {}", game.position().fen(), game.moves().len())
    }
}

/// The openings of a file.
#[derive(Default)]
pub(crate) struct Listing {
    pub openings: Vec<Opening>,
    /// How many others were bad. Each has been reported.
    pub faults: u64,
}

impl Listing {
    pub fn read(path: &Path, format: BookFormat, rules: Rules, plies: usize) -> Result<Self, Error> {
        let games: Box<dyn Iterator<Item = Result<(u64, Game), _>>> = match format {
            BookFormat::Epd => Box::new(
                epd::Reader::open(path, rules)?.map(|entry| entry.map(|it| (it.line(), Game::new(*it.position())))),
            ),
            BookFormat::Pgn => Box::new(
                pgn::Reader::open(path)?.map(|entry| entry.and_then(|it| Ok((it.line(), it.game(Some(rules))?)))),
            ),
        };
        let mut listing = Self::default();
        for game in games {
            match game {
                Ok((line, game)) => listing.add(game, plies, format_args!("{}:{line}", path.display())),
                Err(error) if error.line().is_none() => return Err(error.into()),
                Err(error) => listing.skip(error),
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

    fn add(&mut self, mut game: Game, plies: usize, place: std::fmt::Arguments) {
        while game.moves().len() > plies {
            game.undo();
        }
        match game.outcome() {
            Some(outcome) => self.skip(format_args!("{place}: this opening has already ended by {}", outcome.ending)),
            None => self.openings.push(Opening { start: *game.start(), moves: game.moves().into() }),
        }
    }

    fn skip(&mut self, fault: impl std::fmt::Display) {
        warn(fault);
        self.faults += 1;
    }
}

pub(crate) enum Openings {
    /// In the order of play, which starts again at the end.
    Listed(Listing),
    /// The latest `window` of those made so far.
    Made { book: Box<Book>, seed: u64, latest: VecDeque<Position>, count: u64, window: usize },
}

impl Openings {
    pub fn new(Tournament { options, schedule, .. }: &Tournament) -> Result<Self, Error> {
        let Some(BookFile { path, format, shuffled, plies, start, .. }) = &options.book else {
            let (book, window) = (Box::new(Book::new(options.rules, options.seed)), schedule.opening_window());
            return Ok(Self::Made { book, seed: options.seed, latest: VecDeque::new(), count: 0, window });
        };
        let mut listing = Listing::read(path, *format, options.rules, *plies)?;
        if *shuffled {
            fastrand::Rng::with_seed(options.seed).shuffle(&mut listing.openings);
        }
        let count = listing.openings.len() as u64;
        listing.openings.rotate_left((start % count) as usize);
        if schedule.fixture(schedule.len() - 1).opening >= count {
            warn(format_args!("{} has fewer openings than the schedule needs, so they will repeat", path.display()));
        }
        Ok(Self::Listed(listing))
    }

    pub fn has_faults(&self) -> bool {
        matches!(self, Self::Listed(listing) if listing.faults > 0)
    }

    /// Text that differs whenever the openings or their order do.
    pub fn describe(&self) -> Box<dyn Iterator<Item = String> + '_> {
        match self {
            Self::Listed(listing) => Box::new(listing.openings.iter().map(Opening::describe)),
            Self::Made { seed, .. } => Box::new([format!("seed {seed}")].into_iter()),
        }
    }

    /// The opening of this number, unless the tournament is stopped first. Numbers must come in the schedule's order.
    pub fn get(&mut self, number: u64, stop: &Stop) -> Option<Game> {
        match self {
            Self::Listed(Listing { openings, .. }) => Some(openings[(number % openings.len() as u64) as usize].game()),
            Self::Made { book, latest, count, window, .. } => {
                while *count <= number {
                    latest.truncate(*window - 1);
                    latest.push_front(book.next_or_repeat());
                    *count += 1;
                    if stop.is_requested() {
                        return None;
                    }
                }
                Some(Game::new(latest[(*count - 1 - number) as usize]))
            }
        }
    }
}

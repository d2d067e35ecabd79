//! The openings of a tournament, from a file or made as they are needed.

use std::collections::{BTreeMap, HashSet, VecDeque};

use ettu_clients::Stop;
use ettu_command::{Error, usage, warn};
use ettu_core::{Position, Variant};

use crate::config::{BookFile, BookFormat};
use crate::listing::{Listing, Opening};
use crate::{Book, Tournament};

/// Another search or network judges one opening in a few otherwise, and shifts all the later ones. So the first of a
/// tournament's openings show whether the rest are the same.
const CHECKED_OPENINGS: usize = 64;

pub struct Openings<'a> {
    tournament: &'a Tournament,
    source: Source,
    /// Whether they are the tournament's own, wherever this run takes them from.
    are_made: bool,
    /// Own openings that the games of an earlier run began from, by number.
    begun: BTreeMap<u64, Position>,
}

enum Source {
    /// In the order of play, which starts again at the end.
    Listed(Listing),
    Made(Box<Maker>),
}

struct Maker {
    book: Book,
    /// The keys of positions to pass over.
    taken: HashSet<u64>,
    /// The latest `window` of the `count` made so far.
    latest: VecDeque<Position>,
    count: u64,
    window: usize,
}

impl<'a> Openings<'a> {
    pub fn new(tournament: &'a Tournament) -> Result<Self, Error> {
        let Tournament { options, engines, .. } = tournament;
        // Chess960 needs its shuffled starts, whatever the books hold.
        let is_for_books = options.rules.variant() != Variant::Chess960 && engines.iter().any(|it| it.book.is_some());
        let source = match (&options.book, &options.old_openings) {
            (Some(book), _) => Source::listed(book, tournament)?,
            _ if is_for_books => {
                Source::Listed(Listing { openings: vec![Opening::at(Position::start(options.rules))], faults: 0 })
            }
            (_, Some(path)) => {
                let listing = Listing::read(path, BookFormat::of(path), options.rules, usize::MAX)?;
                let (count, needed) = (listing.openings.len() as u64, tournament.schedule.opening_count());
                if count < needed {
                    return usage(format!("{} has {count} openings, and the schedule needs {needed}", path.display()));
                }
                Source::Listed(listing)
            }
            _ => Source::made(tournament),
        };
        Ok(Self { tournament, source, are_made: options.book.is_none() && !is_for_books, begun: BTreeMap::new() })
    }

    pub fn has_faults(&self) -> bool {
        matches!(&self.source, Source::Listed(listing) if listing.faults > 0)
    }

    /// Text that differs whenever the openings or their order do, within one release.
    pub fn describe(&self) -> Box<dyn Iterator<Item = String> + '_> {
        match &self.source {
            Source::Listed(listing) if !self.are_made => Box::new(listing.openings.iter().map(Opening::describe)),
            _ => Box::new([format!("seed {}", self.tournament.options.seed)].into_iter()),
        }
    }

    /// Notes where a game of an earlier run began.
    pub fn note_begun(&mut self, number: u64, start: &Position) {
        if self.are_made {
            self.begun.insert(number, *start);
        }
    }

    /// Made openings depend on the engine's judgement, so another release may make others from the same seed. Those
    /// that games have begun from are kept in any case, so that pairs stay whole.
    pub fn check_begun(&mut self, stop: &Stop) -> Result<(), Error> {
        let Tournament { options, schedule, .. } = self.tournament;
        let agreements = |source: &mut Source| -> Vec<bool> {
            let agrees =
                |(&number, old): (_, &Position)| Some(source.get(number, stop)?.game().position().key() == old.key());
            self.begun.iter().take(CHECKED_OPENINGS).map_while(agrees).collect()
        };
        let (rules, seed, count) = (options.rules, options.seed, schedule.opening_count());
        let command = format!("`ettu book --variant {rules} --seed {seed} --count {count} --output old.epd`");
        if self.begun.is_empty() {
            return Ok(());
        }
        if let Some(path) = &options.old_openings {
            if !agreements(&mut self.source).contains(&true) && !stop.is_requested() {
                let path = path.display();
                return usage(format!("{path} does not hold this tournament's openings, which {command} writes"));
            }
        } else if let Source::Made(maker) = &mut self.source
            && agreements(&mut Source::made(self.tournament)).contains(&false)
        {
            maker.taken.extend(self.begun.values().map(Position::key));
            warn(format_args!(
                "another release of Ettu began this tournament, and made other openings. Those in the PGN are kept, \
                 and the rest will be new. For the old ones, run {command} with that release, and give \
                 `-resume openings=old.epd`"
            ));
        }
        Ok(())
    }

    /// The opening of this number, unless the tournament is stopped first. Numbers must come in the schedule's order.
    pub fn get(&mut self, number: u64, stop: &Stop) -> Option<Opening> {
        self.begun.get(&number).map(|&start| Opening::at(start)).or_else(|| self.source.get(number, stop))
    }
}

impl Source {
    fn listed(book: &BookFile, Tournament { options, schedule, .. }: &Tournament) -> Result<Self, Error> {
        let BookFile { path, format, shuffled, plies, start, .. } = book;
        let mut listing = Listing::read(path, *format, options.rules, *plies)?;
        if *shuffled {
            fastrand::Rng::with_seed(options.seed).shuffle(&mut listing.openings);
        }
        let count = listing.openings.len() as u64;
        listing.openings.rotate_left((start % count) as usize);
        if schedule.opening_count() > count {
            warn(format_args!("{} has fewer openings than the schedule needs, so they will repeat", path.display()));
        }
        Ok(Self::Listed(listing))
    }

    fn made(Tournament { options, schedule, .. }: &Tournament) -> Self {
        let (book, window) = (Book::new(options.rules, options.seed), schedule.opening_window());
        Self::Made(Box::new(Maker { book, taken: HashSet::new(), latest: VecDeque::new(), count: 0, window }))
    }

    fn get(&mut self, number: u64, stop: &Stop) -> Option<Opening> {
        match self {
            Self::Listed(Listing { openings, .. }) => Some(openings[(number % openings.len() as u64) as usize].clone()),
            Self::Made(maker) => maker.get(number, stop).map(Opening::at),
        }
    }
}

impl Maker {
    fn get(&mut self, number: u64, stop: &Stop) -> Option<Position> {
        while self.count <= number {
            let position = self.book.next_or_repeat();
            if !self.taken.remove(&position.key()) {
                self.latest.truncate(self.window - 1);
                self.latest.push_front(position);
                self.count += 1;
            }
            if stop.is_requested() {
                return None;
            }
        }
        Some(self.latest[(self.count - 1 - number) as usize])
    }
}

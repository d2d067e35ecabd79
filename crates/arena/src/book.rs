//! Makes openings for any rule set: a few random moves, kept if they lead somewhere new and level.

use std::io::Write;
use std::path::Path;

use ettu_command::{Completion, Error, usage};
use ettu_core::{Game, Position, Rules, Variant};
use ettu_records::pgn::Record;
use ettu_records::{OutputLock, write_whole};
use ettu_search::{Limits, Score, Searcher, Signals};
use fastrand::Rng;

use crate::config::BookFormat;
use crate::listing::Listing;

const MAX_COUNT: u64 = 1_000_000;
/// Enough to see what a random move has left hanging, in a few milliseconds.
const SEARCH_NODES: u64 = 2_000;
const SEEN_BITS: u64 = 1 << 24;
/// The book is exhausted once this many candidates in a row are not new, or this many new ones are not level.
const MAX_TRIES: u32 = 100_000;
const MAX_UNLEVEL: u32 = 2_000;

/// An iterator over seeded, balanced, distinct openings. It ends if it can find no more.
///
/// ```
/// let openings: Vec<_> = ettu_arena::Book::new("shatren".parse()?, 7).with_plies(6).take(2).collect();
/// assert_ne!(openings[0], openings[1]);
/// assert_eq!(openings[0].move_number(), 4);
/// # Ok::<(), ettu_core::RulesError>(())
/// ```
pub struct Book {
    rules: Rules,
    plies: u8,
    margin: u16,
    rng: Rng,
    searcher: Searcher,
    /// Where to start from, if not from the beginning.
    starts: Listing,
    /// A bit for each hash of a position. Its size is fixed; the price is a new position passed over now and then.
    seen: Box<[u64]>,
}

impl Book {
    /// The number of random moves, unless [`Book::with_plies`] gives another.
    pub const DEFAULT_PLIES: u8 = 8;
    /// The centipawns that count as level, unless [`Book::with_margin`] gives others.
    pub const DEFAULT_MARGIN: u16 = 60;

    /// The book of a seed. One release of Ettu makes the same book on every machine.
    pub fn new(rules: Rules, seed: u64) -> Self {
        let mut searcher = Searcher::new();
        searcher.set_hash(1).expect("a smaller table fits");
        Self {
            rules,
            plies: Self::DEFAULT_PLIES,
            margin: Self::DEFAULT_MARGIN,
            rng: Rng::with_seed(seed),
            searcher,
            starts: Listing::default(),
            seen: vec![0; SEEN_BITS as usize / 64].into(),
        }
    }

    /// Sets the number of random moves in each opening.
    #[must_use]
    pub fn with_plies(self, plies: u8) -> Self {
        Self { plies, ..self }
    }

    /// Sets how far from level a short search may find an opening, in centipawns.
    #[must_use]
    pub fn with_margin(self, margin: u16) -> Self {
        Self { margin, ..self }
    }

    /// Plays on from the openings of an EPD or PGN file. Bad ones are reported on standard error and skipped.
    pub fn starting_from(self, path: &Path) -> Result<Self, Error> {
        Ok(Self { starts: Listing::read(path, BookFormat::of(path), self.rules, usize::MAX)?, ..self })
    }

    /// Writes `count` openings, one FEN to a line.
    pub fn write(self, count: u64, out: &mut dyn Write) -> Result<Completion, Error> {
        self.write_as(count, out, |opening| opening.fen() + "\n")
    }

    /// Writes `count` openings to a file, as PGN if its name ends in `.pgn`. It is replaced only once the book is whole.
    pub fn save(self, count: u64, path: &Path) -> Result<Completion, Error> {
        let (_lock, mut text) = (OutputLock::take(path).map_err(Error::at(path))?, Vec::new());
        let completion = match BookFormat::of(path) {
            BookFormat::Epd => self.write(count, &mut text),
            BookFormat::Pgn => self.write_as(count, &mut text, |opening| Record::new(opening).to_string()),
        }?;
        write_whole(path, &text).map(|()| completion).map_err(Error::at(path))
    }

    pub(crate) fn write_as(
        mut self,
        count: u64,
        out: &mut dyn Write,
        text: fn(Position) -> String,
    ) -> Result<Completion, Error> {
        if count > MAX_COUNT {
            return usage(format!("a book holds at most {MAX_COUNT} openings, not {count}"));
        }
        for made in 0..count {
            let Some(opening) = self.next() else {
                return usage(format!("only {made} of {count} openings were found: give more plies or a wider margin"));
            };
            out.write_all(text(opening).as_bytes()).map_err(Error::Output)?;
        }
        Ok(if self.starts.faults > 0 { Completion::SkippedBadInput } else { Completion::Whole })
    }

    /// The next opening, or an old one if there are no more.
    pub(crate) fn next_or_repeat(&mut self) -> Position {
        self.next().unwrap_or_else(|| {
            self.seen.fill(0);
            self.start()
        })
    }

    fn start(&mut self) -> Position {
        match &self.starts.openings[..] {
            [] if self.rules.variant() == Variant::Chess960 => Position::chess960(self.rng.u32(..960)),
            [] => Position::start(self.rules),
            openings => *openings[self.rng.u64(..openings.len() as u64) as usize].game().position(),
        }
    }

    fn candidate(&mut self) -> Option<Position> {
        let position = (0..self.plies).try_fold(self.start(), |position, _| {
            // A king that wanders at random throws away its shelter and its rights, as no player would.
            let mut moves = position.legal_moves();
            moves.retain(|mv| mv.from() != position.king(position.turn()));
            (!moves.is_empty()).then(|| position.play(moves[self.rng.u32(..moves.len() as u32) as usize]))
        })?;
        (!position.in_check() && position.outcome().is_none() && self.is_new(&position)).then_some(position)
    }

    fn is_new(&mut self, position: &Position) -> bool {
        let bit = position.key() % SEEN_BITS;
        let (word, mask) = (&mut self.seen[bit as usize / 64], 1 << (bit % 64));
        std::mem::replace(word, *word | mask) & mask == 0
    }

    fn is_level(&mut self, position: &Position) -> bool {
        let mut limits = Limits::default();
        limits.soft_nodes = Some(SEARCH_NODES);
        let report = self.searcher.search(&Game::new(*position), &limits, &Signals::new(), |_| {});
        matches!(report.score(), Score::Centipawns(score) if score.abs() <= self.margin.into())
    }
}

impl Iterator for Book {
    type Item = Position;

    fn next(&mut self) -> Option<Position> {
        for _ in 0..MAX_UNLEVEL {
            let position = (0..MAX_TRIES).find_map(|_| self.candidate())?;
            if self.is_level(&position) {
                return Some(position);
            }
        }
        None
    }
}

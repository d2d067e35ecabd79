//! The books that engines play from, given by `book=`.

use std::collections::HashMap;
use std::hash::Hasher;
use std::path::Path;

use ettu_book::Loaded;
use ettu_command::{Error, usage, warn};
use ettu_core::{Game, Move};
use fnv::FnvHasher;

use crate::Tournament;
use crate::schedule::Fixture;

pub(crate) struct EngineBooks<'a> {
    tournament: &'a Tournament,
    books: HashMap<&'a Path, Loaded>,
}

impl<'a> EngineBooks<'a> {
    pub fn read(tournament: &'a Tournament) -> Result<Self, Error> {
        let mut books = HashMap::new();
        for path in tournament.engines.iter().filter_map(|engine| engine.book.as_deref()) {
            if !books.contains_key(path) {
                let (loaded, rules) = (ettu_book::load(path)?, tournament.options.rules);
                if !loaded.book.serves(rules) {
                    return usage(format!("book={}: this book is for other rules than {rules}", path.display()));
                }
                loaded.warnings.iter().for_each(warn);
                books.insert(path, loaded);
            }
        }
        Ok(Self { tournament, books })
    }

    /// Text that differs whenever the books' moves do. There is none without books.
    pub fn describe(&self) -> impl Iterator<Item = String> {
        let Tournament { engines, options, .. } = self.tournament;
        engines.iter().enumerate().filter_map(|(place, engine)| {
            Some(format!("book {place} {:x} {:?} {}", self.of(place)?.checksum, engine.book_depth, options.seed))
        })
    }

    /// Where both engines have books, these lengthen the opening, and alike for both games of a pair.
    pub fn lengthen(&self, fixture: &Fixture, game: &mut Game) {
        if fixture.engines.iter().all(|&engine| self.of(engine).is_some()) {
            let owner = |game: &Game| fixture.engines[game.position().turn().index() ^ usize::from(fixture.is_return)];
            while self.pick(owner(game), fixture, game).is_some_and(|mv| game.play(mv).is_ok()) {}
        }
    }

    /// The move of this engine's book, which is the same whenever the opening is played.
    pub fn pick(&self, engine: usize, fixture: &Fixture, game: &Game) -> Option<Move> {
        let is_within = self.tournament.engines[engine].book_depth.is_none_or(|moves| game.moves().len() / 2 < moves);
        let Loaded { book, .. } = self.of(engine).filter(|_| is_within)?;
        let mut seed = FnvHasher::default();
        [self.tournament.options.seed, fixture.opening].iter().for_each(|number| seed.write(&number.to_le_bytes()));
        book.choose(game, seed.finish())
    }

    fn of(&self, engine: usize) -> Option<&Loaded> {
        self.books.get(self.tournament.engines[engine].book.as_deref()?)
    }
}

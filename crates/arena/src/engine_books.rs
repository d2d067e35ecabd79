//! The books that engines play from, given by `book=`.

use std::collections::HashMap;
use std::hash::Hasher;
use std::path::Path;

use ettu_command::Error;
use ettu_core::{Game, Move};
use fnv::FnvHasher;

use crate::Tournament;
use crate::polyglot::Polyglot;
use crate::schedule::Fixture;

pub(crate) struct EngineBooks<'a> {
    tournament: &'a Tournament,
    books: HashMap<&'a Path, Polyglot>,
}

impl<'a> EngineBooks<'a> {
    pub fn read(tournament: &'a Tournament) -> Result<Self, Error> {
        let mut books = HashMap::new();
        for path in tournament.engines.iter().filter_map(|engine| engine.book.as_deref()) {
            if !books.contains_key(path) {
                books.insert(path, Polyglot::read(path)?);
            }
        }
        Ok(Self { tournament, books })
    }

    /// Text that differs whenever the books' moves do. There is none without books.
    pub fn describe(&self) -> impl Iterator<Item = String> {
        let Tournament { engines, options, .. } = self.tournament;
        engines.iter().enumerate().filter_map(|(place, engine)| {
            Some(format!("book {place} {:x} {:?} {}", self.of(place)?.hash, engine.book_depth, options.seed))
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
        let book = self.of(engine).filter(|_| is_within)?;
        let mut seed = FnvHasher::default();
        [self.tournament.options.seed, fixture.opening].iter().for_each(|number| seed.write(&number.to_le_bytes()));
        book.pick(game, seed.finish())
    }

    fn of(&self, engine: usize) -> Option<&Polyglot> {
        self.books.get(self.tournament.engines[engine].book.as_deref()?)
    }
}

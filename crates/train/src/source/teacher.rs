//! Another chess engine as the source of labels.

use std::path::Path;

use ettu_clients::Adviser;
use ettu_core::{Game, Move};

use super::playout::{Labeller, recorded};
use crate::error::Error;

pub struct Teacher<'a> {
    program: &'a Path,
    adviser: Adviser,
}

fn blame(program: &Path) -> impl Fn(String) -> Error {
    move |cause| Error::Teacher(program.to_owned(), cause)
}

impl<'a> Teacher<'a> {
    pub fn start(program: &'a Path, depth: u32) -> Result<Self, Error> {
        Ok(Self { program, adviser: Adviser::start(program, depth, &[("Hash", "1")], 1.0).map_err(blame(program))? })
    }
}

impl Labeller for Teacher<'_> {
    fn new_game(&mut self, game: &Game) -> Result<(), Error> {
        self.adviser.new_game(game).map_err(blame(self.program))
    }

    fn best_move(&mut self, game: &Game) -> Result<(Move, i16), Error> {
        let (mv, score) = self.adviser.best_move(game).map_err(blame(self.program))?;
        Ok((mv, recorded(score)))
    }
}

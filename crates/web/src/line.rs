//! How a request names a position.

use ettu_core::{Game, Position, Variant};
use ettu_records::pgn::Node;
use serde::Deserialize;

use crate::refused::Refused;

/// The most moves in one game or variation, each side's counted.
pub(crate) const MAX_PLIES: usize = 5000;

/// An annotator's passed turn. No game allows it, so the history starts again after it.
pub(crate) const PASS: &str = "--";

/// A position with the moves that led to it, which repetitions depend on.
#[derive(Deserialize)]
pub(crate) struct Line {
    rules: String,
    fen: Option<String>,
    moves: Vec<String>,
}

impl Line {
    pub(crate) fn game(&self) -> Result<Game, Refused> {
        if self.moves.len() > MAX_PLIES {
            return Err(Refused::Limit(MAX_PLIES, "plies in a game"));
        }
        let rules = self.rules.parse()?;
        let mut game = Game::new(match &self.fen {
            Some(fen) => Position::from_fen(rules, fen)?,
            None if rules == Variant::Chess960.into() => Position::chess960(fastrand::u32(..960)),
            None => Position::start(rules),
        });
        for text in &self.moves {
            if text == PASS {
                game = Game::new(Node::default().play(game.position()));
            } else {
                game.play(game.position().parse_uci(text)?)?;
            }
        }
        Ok(game)
    }
}

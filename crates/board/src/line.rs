//! How a request names a position.

use ettu_core::{Game, Move, MoveError, Outcome, Position, Variant};
use ettu_records::pgn::{Node, Record};
use serde::Deserialize;

use crate::refused::Refused;
use crate::warning::{Warning, warnings};

/// The most moves in one game or variation, each side's counted.
pub(crate) const MAX_PLIES: usize = 5000;

/// An annotator's passed turn. No game allows it, so the history starts again after it.
pub(crate) const PASS: &str = "--";

/// A position with the moves that led to it, which repetitions depend on.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Line {
    rules: String,
    fen: Option<String>,
    /// In UCI or SAN, as a link may have them.
    moves: Vec<String>,
    /// The players did not claim a draw here, if there was one to claim.
    #[serde(default)]
    played_on: bool,
}

impl Line {
    /// The game since its last pass.
    pub(crate) fn game(&self) -> Result<Game, Refused> {
        Ok(self.stretches()?.1)
    }

    /// The stretches of play that ended in a pass, and the one after them.
    pub(crate) fn stretches(&self) -> Result<(Vec<Game>, Game), Refused> {
        let (mut earlier, mut game) = (Vec::new(), self.start()?);
        if game.moves().len() + self.words().count() > MAX_PLIES {
            return Err(Refused::Limit(MAX_PLIES, "plies in a game"));
        }
        for word in self.words() {
            if word == PASS {
                let next = Game::new(Node::default().play(game.position()));
                earlier.push(std::mem::replace(&mut game, next));
            } else {
                game.play(listed_move(game.position(), word)?)?;
            }
        }
        Ok((earlier, game))
    }

    pub(crate) fn record(&self) -> Result<Record, Refused> {
        let (earlier, game) = self.stretches()?;
        let last = Record::from(&game);
        let mut record = Record::new(*earlier.first().unwrap_or(&game).start());
        for stretch in earlier {
            record.line.moves.extend(stretch.moves().iter().map(|&mv| mv.into()).chain([Node::default()]));
        }
        record.line.moves.extend(last.line.moves);
        if self.ending(&game).is_some() {
            record.result = last.result;
        }
        Ok(record)
    }

    /// How `game`, which this line has led to, is over.
    pub(crate) fn ending(&self, game: &Game) -> Option<Outcome> {
        game.outcome().filter(|outcome| !(self.played_on && outcome.ending.needs_a_claim()))
    }

    /// What is amiss with the FEN, which has given `start`.
    pub(crate) fn warnings(&self, start: &Position) -> Vec<Warning> {
        warnings(self.fen().unwrap_or_default(), start)
    }

    pub(crate) fn has_moves(&self) -> bool {
        self.words().next().is_some()
    }

    fn fen(&self) -> Option<&str> {
        self.fen.as_deref().filter(|fen| !fen.trim().is_empty())
    }

    fn start(&self) -> Result<Game, Refused> {
        let rules = self.rules.parse()?;
        Ok(match self.fen() {
            Some(fen) => Game::from_fen(rules, fen)?,
            None if rules == Variant::Chess960.into() => Game::new(Position::chess960(fastrand::u32(..960))),
            None => Game::new(Position::start(rules)),
        })
    }

    /// The moves, without their numbers.
    fn words(&self) -> impl Iterator<Item = &str> {
        let words = self.moves.iter().flat_map(|text| text.split_whitespace());
        words.map(without_number).filter(|word| !word.is_empty())
    }
}

fn without_number(word: &str) -> &str {
    let rest = word.trim_start_matches(|c: char| c.is_ascii_digit());
    if rest.starts_with('.') { rest.trim_start_matches('.') } else { word }
}

/// Programs write UCI, so that comes first.
fn listed_move(position: &Position, word: &str) -> Result<Move, MoveError> {
    match position.parse_uci(word) {
        Err(MoveError::Malformed(_)) => position.parse_san(word),
        read => read,
    }
}

/// People type SAN, so that comes first.
pub(crate) fn typed_move(position: &Position, text: &str) -> Result<Move, MoveError> {
    let text = text.trim();
    position.parse_san(text).or_else(|error| position.parse_uci(text).map_err(|_| error))
}

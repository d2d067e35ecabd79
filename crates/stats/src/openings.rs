//! Results by opening, for as many openings as a few megabytes hold.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};

use ettu_core::{Color, Game, Position};
use ettu_records::pgn::{Entry, move_number};

use crate::finished::printable;

const MAX_OPENINGS: usize = 10_000;
const MAX_NAME_CHARACTERS: usize = 200;
/// What names the opening of a game that has no tag, `FEN` or book move for it.
const FIRST_PLIES: usize = 2;

pub(crate) struct Opening {
    pub name: String,
    /// White's losses, draws and wins.
    pub games: [u64; 3],
}

#[derive(Default)]
pub(crate) struct Openings {
    /// In the order of their first games.
    listed: Vec<Opening>,
    /// The games of openings that first came up when the list was full.
    pub unlisted: [u64; 3],
    places: HashMap<u64, usize>,
    hasher: RandomState,
    /// The length of every opening, if the games are not to say.
    plies: Option<usize>,
}

impl Openings {
    pub fn new(plies: Option<usize>) -> Self {
        Self { plies, ..Self::default() }
    }

    pub fn add(&mut self, entry: &Entry, game: &Game, half_points: usize) {
        let tag = |name| entry.tags().get(name).map(str::trim).filter(|value| !matches!(*value, "" | "?" | "-"));
        let tags = [tag("ECO"), tag("Opening")].map(|value| value.filter(|_| self.plies.is_none()).map(printable));
        let is_named = tags.iter().any(Option::is_some);
        let plies = if is_named { 0 } else { self.plies.unwrap_or_else(|| opening_plies(entry, game)) };
        let plies = plies.min(game.moves().len());
        let key = self.hasher.hash_one((&tags, (!is_named).then(|| game.positions()[plies].key())));
        if self.listed.len() < MAX_OPENINGS && !self.places.contains_key(&key) {
            let words: Vec<_> = tags.into_iter().flatten().collect();
            let name = if words.is_empty() { describe(game, plies) } else { words.join(" ") };
            self.places.insert(key, self.listed.len());
            self.listed.push(Opening { name: name.chars().take(MAX_NAME_CHARACTERS).collect(), games: [0; 3] });
        }
        self.places.get(&key).map_or(&mut self.unlisted, |&place| &mut self.listed[place].games)[half_points] += 1;
    }

    /// The most played first, and among equals those that favour a colour most. The order of the games has no say.
    pub fn ranked(&self) -> Vec<&Opening> {
        let mut ranked: Vec<_> = self.listed.iter().collect();
        ranked
            .sort_by_key(|&it| (Reverse((it.games.iter().sum::<u64>(), it.games[0].abs_diff(it.games[2]))), &it.name));
        ranked
    }
}

/// Referees mark each move from the book with a comment.
fn opening_plies(entry: &Entry, game: &Game) -> usize {
    let book = entry.comments().take_while(|comment| comment.split(',').next() == Some("book")).count();
    if book == 0 && is_usual(game.start()) { FIRST_PLIES } else { book }
}

fn is_usual(start: &Position) -> bool {
    start.move_number() == 1 && start.key() == Position::start(start.rules()).key()
}

fn describe(game: &Game, plies: usize) -> String {
    let mut words = Vec::from_iter((plies == 0 || !is_usual(game.start())).then(|| game.start().fen()));
    for (ply, (position, &mv)) in game.positions().iter().zip(&game.moves()[..plies]).enumerate() {
        words.extend((ply == 0 || position.turn() == Color::White).then(|| move_number(position)));
        words.push(position.san(mv));
    }
    words.join(" ")
}

#[cfg(test)]
mod tests {
    use ettu_records::pgn::Reader;

    use super::*;

    #[test]
    fn openings_past_the_limit_are_counted_together() {
        let text: String = (0..MAX_OPENINGS + 2).chain([7]).map(|number| format!("[ECO \"{number}\"] *\n")).collect();
        let mut openings = Openings::default();
        for entry in Reader::new(text.as_bytes(), "a.pgn").flatten() {
            openings.add(&entry, &entry.game(None).unwrap(), 2);
        }
        let ranked = openings.ranked();
        assert_eq!((ranked.len(), openings.unlisted), (MAX_OPENINGS, [0, 0, 2]));
        assert_eq!((ranked[0].name.as_str(), ranked[0].games), ("7", [0, 0, 2]));
    }
}

//! The counts behind the tables, in memory that grows with the players but not with the games.

use std::collections::{BTreeMap, HashMap};
use std::hash::{BuildHasher, RandomState};
use std::mem;

use ettu_core::Game;
use ettu_records::pgn::{GameResult, Tags};

use crate::elo::{Distribution, Sample};
use crate::finished::{FinishedGame, printable};

/// A game waits for the other of its pair while at least this many later games are waiting too.
const MAX_WAITING: usize = 100_000;

/// One player's results, against one opponent or all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// Losses, draws and wins.
    pub games: [u64; 3],
    pub pairs: [u64; 5],
}

impl Tally {
    pub fn game_count(&self) -> u64 {
        self.games.iter().sum()
    }

    pub fn points(&self) -> f64 {
        self.games[2] as f64 + self.games[1] as f64 / 2.0
    }

    pub fn share(&self) -> f64 {
        self.points() / self.game_count().max(1) as f64
    }

    pub fn unpaired(&self) -> u64 {
        self.game_count() - 2 * self.pairs.iter().sum::<u64>()
    }

    /// Pairs give the truer bounds, so they are used unless they would leave out most of the games.
    pub fn sample(&self) -> Sample {
        if self.unpaired() * 2 <= self.game_count() { Sample::Pairs(self.pairs) } else { Sample::Games(self.games) }
    }

    /// The variance of the points, from how the results scatter around an `expected` score.
    pub fn variance(&self, expected: f64) -> f64 {
        let sample = self.sample();
        let (mean, deviation) =
            Distribution::from_weights(sample.counts().iter().map(|&it| it as f64)).mean_and_deviation();
        (deviation.powi(2) + (mean - expected).powi(2)) * sample.games_per_trial() * self.game_count() as f64
    }
}

#[derive(Default)]
pub struct Player {
    pub name: String,
    pub total: Tally,
    pub against: HashMap<usize, Tally>,
    /// Losses, draws and wins.
    pub as_white: [u64; 3],
    pub time_losses: u64,
    /// Games in which its time ran out against a side that could not win.
    pub time_draws: u64,
}

impl Player {
    pub fn as_black(&self) -> [u64; 3] {
        [0, 1, 2].map(|result| self.total.games[result] - self.as_white[result])
    }
}

#[derive(Default)]
pub struct Standings {
    /// In order of entry.
    pub players: Vec<Player>,
    pub endings: BTreeMap<String, u64>,
    places: HashMap<String, usize>,
    waiting: Waiting,
}

impl Standings {
    /// A player's place, which a new name gets now.
    pub fn enter(&mut self, name: &str) -> usize {
        self.place(&printable(name))
    }

    fn place(&mut self, name: &str) -> usize {
        self.places.get(name).copied().unwrap_or_else(|| {
            self.places.insert(name.to_owned(), self.players.len());
            self.players.push(Player { name: name.to_owned(), ..Player::default() });
            self.players.len() - 1
        })
    }

    /// Counts a game that has a result, and returns White's and Black's places.
    pub fn add_game(&mut self, tags: &Tags, game: &Game, result: GameResult) -> [usize; 2] {
        self.add(FinishedGame::new(tags, game, result, tags.get("Termination")))
    }

    pub(crate) fn add(&mut self, game: FinishedGame) -> [usize; 2] {
        let places @ [white, black] = game.players.map(|name| self.place(&name));
        let pair = self.waiting.complete(&game.pair, places, game.half_points);
        self.credit(white, black, game.half_points, pair);
        self.credit(black, white, 2 - game.half_points, pair.map(|half_points| 4 - half_points));
        self.players[white].as_white[game.half_points] += 1;
        if let Some(side) = game.flagged {
            let Player { time_losses, time_draws, .. } = &mut self.players[places[side.index()]];
            *if game.half_points == 1 { time_draws } else { time_losses } += 1;
        }
        *self.endings.entry(game.ending).or_default() += 1;
        places
    }

    fn credit(&mut self, player: usize, opponent: usize, game: usize, pair: Option<usize>) {
        let Player { total, against, .. } = &mut self.players[player];
        for tally in [total, against.entry(opponent).or_default()] {
            tally.games[game] += 1;
            pair.into_iter().for_each(|pair| tally.pairs[pair] += 1);
        }
    }

    pub fn game_count(&self) -> u64 {
        self.endings.values().sum()
    }

    /// Losses, draws and wins.
    pub fn results_of_white(&self) -> [u64; 3] {
        [0, 1, 2].map(|result| self.players.iter().map(|player| player.as_white[result]).sum())
    }
}

/// Games that lack the other of their pair, by a hash of the pair and the players.
#[derive(Default)]
struct Waiting {
    hasher: RandomState,
    recent: HashMap<u64, Stack>,
    older: HashMap<u64, Stack>,
}

/// White's half points plus one, in two bits a game, with the latest game lowest. The 33rd pushes out the first.
type Stack = u64;

impl Waiting {
    /// White's half points from this game and the one with colours reversed, if that has come.
    fn complete(&mut self, pair: &str, [white, black]: [usize; 2], half_points: usize) -> Option<usize> {
        let reversed = self.hasher.hash_one((pair, black, white));
        for games in [&mut self.recent, &mut self.older] {
            if let Some(stack) = games.remove(&reversed) {
                games.extend((stack > 3).then_some((reversed, stack >> 2)));
                return Some(half_points + 3 - (stack & 3) as usize);
            }
        }
        if self.recent.len() >= MAX_WAITING {
            mem::swap(&mut self.older, &mut self.recent);
            self.recent.clear();
        }
        let stack = self.recent.entry(self.hasher.hash_one((pair, white, black))).or_default();
        *stack = *stack << 2 | (half_points as u64 + 1);
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    impl Standings {
        pub(crate) fn add_bare(&mut self, players: [&str; 2], half_points: usize, pair: &str) {
            let (players, pair) = (players.map(String::from), pair.into());
            self.add(FinishedGame { players, half_points, ending: String::new(), flagged: None, pair });
        }
    }

    fn standings(games: &[(&str, &str, usize, &str)]) -> Standings {
        let mut standings = Standings::default();
        for &(white, black, half_points, pair) in games {
            standings.add_bare([white, black], half_points, pair);
        }
        standings
    }

    #[test]
    fn games_find_their_pairs_in_any_order() {
        let games =
            [("a", "b", 2, "1"), ("b", "a", 2, "2"), ("a", "c", 0, "1"), ("a", "b", 2, "2"), ("b", "a", 1, "1")];
        let standings = standings(&games);
        assert_eq!(standings.players[0].against[&1], Tally { games: [1, 1, 2], pairs: [0, 0, 1, 1, 0] });
        assert_eq!(standings.players[1].total, Tally { games: [2, 1, 1], pairs: [0, 1, 1, 0, 0] });
        assert_eq!(standings.players[0].total.unpaired(), 1);
        assert_eq!(standings.waiting.recent.len(), 1);
    }

    #[test]
    fn several_games_can_wait_for_the_same_pair() {
        let standings = standings(&[("a", "b", 0, "1"), ("a", "b", 2, "1"), ("b", "a", 1, "1"), ("b", "a", 2, "1")]);
        assert_eq!(standings.players[0].total.pairs, [1, 0, 0, 1, 0]);
    }

    #[test]
    fn games_with_the_same_colours_are_no_pair() {
        let standings = standings(&[("a", "b", 2, "1"), ("a", "b", 0, "1")]);
        assert_eq!(standings.players[0].total.sample(), Sample::Games([1, 0, 1]));
    }
}

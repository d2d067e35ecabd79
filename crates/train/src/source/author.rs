//! A numbered series of games, and whoever can write them.

use ettu_core::Rules;
use fastrand::Rng;

use super::opening;
use crate::error::Error;
use crate::game::ScoredGame;

/// One thread's maker of games.
pub trait Author {
    /// The game with this number. All chance in it comes from `rng`.
    fn game(&mut self, number: u64, rules: Rules, rng: &mut Rng) -> Result<ScoredGame, Error>;
}

pub struct Series<'a> {
    /// They take turns.
    pub rules: &'a [Rules],
    /// The percentage of games that get random house rules on top.
    pub house_rules: u8,
    pub seed: u64,
}

impl Series<'_> {
    pub fn game(&self, number: u64, author: &mut dyn Author) -> Result<ScoredGame, Error> {
        let mut rng = Rng::with_seed(Rng::with_seed(self.seed).u64(..) ^ Rng::with_seed(!number).u64(..));
        let mut rules = self.rules[(number % self.rules.len() as u64) as usize];
        if rng.u8(..100) < self.house_rules {
            rules = opening::with_random_house_rules(rules, &mut rng);
        }
        author.game(number, rules, &mut rng)
    }
}

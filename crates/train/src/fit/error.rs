//! How far a network's scores are from its teacher's, in positions that matter.

use std::sync::Arc;

use ettu_eval::Network;
use ettu_eval::network::{Accumulators, Instructions};

use crate::game::{MAX_MEN, ScoredGame, is_quiet};
use crate::source::{Oracle, Scorer};

/// A game that is further from level is mostly decided, whatever the exact score.
const LEVEL: i64 = 200;

pub struct Errors<'a> {
    teacher: Scorer<'a>,
    pupil: Accumulators,
    positions: u64,
    squares: f64,
}

impl<'a> Errors<'a> {
    pub fn new(oracle: &'a Oracle, network: Arc<Network>) -> Self {
        let pupil = Accumulators::new(network, 0, Instructions::chosen());
        Self { teacher: Scorer::new(oracle), pupil, positions: 0, squares: 0.0 }
    }

    pub fn add(&mut self, game: &ScoredGame) {
        for (position, mv, _) in game.plies() {
            if position.rules().is_chess() && position.occupied().len() <= MAX_MEN && is_quiet(&position, mv, 0) {
                let truth = self.teacher.score(&position);
                if truth.abs() <= LEVEL {
                    self.pupil.follow(None, 0, &position);
                    self.squares += ((i64::from(self.pupil.score(0, &position)) - truth) as f64).powi(2);
                    self.positions += 1;
                }
            }
        }
    }

    pub fn report(&self) -> Option<String> {
        let (positions, error) = (self.positions, (self.squares / self.positions as f64).sqrt());
        (positions > 0).then(|| format!("the error is {error:.1} centipawns, over {positions} positions\n"))
    }
}

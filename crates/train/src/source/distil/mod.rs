//! Cheap labels in bulk: games played at a glance, each position scored by a far larger network.
//!
//! Such games are no contest. They only have to wander through varied positions that look like those of real games.

mod glance;
mod oracle;
mod transfer;

use std::sync::Arc;

use ettu_core::{Game, Move, Position, Rules};
use ettu_eval::{MAX_EVALUATION, Network};
use fastrand::Rng;

use self::glance::Glance;
pub use self::oracle::{Oracle, Scorer};
use self::transfer::Transfer;
use super::playout::Labeller;
use super::starts::Starts;
use crate::error::Error;

/// With many more, a network learns the real games by heart.
const BRANCH_PERCENT: u8 = 33;

pub struct Distiller<'a> {
    scorer: Transfer<'a>,
    glance: Glance,
    starts: &'a Starts,
}

impl<'a> Distiller<'a> {
    pub fn new(oracle: &'a Oracle, network: &Arc<Network>, starts: &'a Starts) -> Self {
        Self { scorer: Transfer::new(oracle, network), glance: Glance::new(network), starts }
    }
}

impl Labeller for Distiller<'_> {
    const IS_CONTEST: bool = false;

    fn branch(&self, rules: Rules, rng: &mut Rng) -> Option<Position> {
        (rng.u8(..100) < BRANCH_PERCENT).then(|| self.starts.random(rules, rng))?
    }

    fn new_game(&mut self, game: &Game) -> Result<(), Error> {
        self.glance.new_game(game.start().key());
        Ok(())
    }

    fn best_move(&mut self, game: &Game) -> Result<(Move, i16), Error> {
        let score = self.scorer.score(game.position()).clamp((-MAX_EVALUATION).into(), MAX_EVALUATION.into());
        Ok((self.glance.choose(game.position(), score), score as i16))
    }
}

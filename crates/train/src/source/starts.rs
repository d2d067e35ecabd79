//! Positions of games that were played in earnest, for distilled games to branch from.
//!
//! Play at a glance seldom builds up a tense middlegame, or holds a bad ending, and those are where a network errs most.

use std::path::PathBuf;

use ettu_core::{Position, Rules};
use fastrand::Rng;

use crate::error::Error;
use crate::game::MAX_MEN;
use crate::games::for_each_game;

/// Of each variant. Past this, a new position takes the place of a random one.
const MAX_POSITIONS: usize = 1 << 20;
const DECIDED: u16 = 500;

#[derive(Default)]
pub struct Starts {
    /// Each holds one variant, and the number of positions that it was chosen from.
    pools: Vec<(Vec<Position>, usize)>,
    /// Changes if the positions do.
    pub checksum: u32,
}

impl Starts {
    pub fn load(paths: &[PathBuf]) -> Result<Self, Error> {
        let (mut starts, mut rng) = (Self::default(), Rng::with_seed(1));
        for path in paths {
            for_each_game(path, |game| {
                let has_scores = game.has_scores();
                let open = game.plies().filter(|&(.., score)| !has_scores || score.unsigned_abs() < DECIDED);
                open.for_each(|(position, ..)| starts.add(position, &mut rng));
            })?;
        }
        if starts.pools.is_empty() && !paths.is_empty() {
            return Err(Error::Request("the games to branch from hold no undecided position".to_owned()));
        }
        Ok(starts)
    }

    fn pool(&self, rules: Rules) -> Option<usize> {
        self.pools.iter().position(|(positions, _)| positions[0].rules().variant() == rules.variant())
    }

    fn add(&mut self, position: Position, rng: &mut Rng) {
        if position.occupied().len() > MAX_MEN {
            return;
        }
        self.checksum = self.checksum.rotate_left(1).wrapping_add(position.key() as u32);
        let Some(pool) = self.pool(position.rules()) else { return self.pools.push((vec![position], 1)) };
        let (positions, seen) = &mut self.pools[pool];
        *seen += 1;
        if positions.len() < MAX_POSITIONS {
            positions.push(position);
        } else if let Some(slot) = positions.get_mut(rng.usize(..*seen)) {
            *slot = position;
        }
    }

    /// A position of the same variant under these rules, if there is one and the game goes on in it.
    pub fn random(&self, rules: Rules, rng: &mut Rng) -> Option<Position> {
        let mut setup = rng.choice(&self.pools[self.pool(rules)?].0)?.setup();
        setup.halfmove_clock = 0;
        Position::from_setup(rules, &setup).ok().filter(|position| position.outcome().is_none())
    }
}

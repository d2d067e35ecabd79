//! Scores for any rules from an oracle that knows only chess.
//!
//! Ettu's own network knows what the rules change, and the oracle knows chess better. So a position gets the network's
//! score, corrected by the error that the network makes when the same board is chess.

use std::sync::Arc;

use ettu_core::{Position, Variant};
use ettu_eval::Network;
use ettu_eval::network::{Accumulators, Instructions};

use super::oracle::{Oracle, Scorer};

/// Where the rules change the score by so many centipawns, chess says only half as much about the position.
const HALF_TRUST_GAP: f32 = 150.0;
/// Chess says nothing about an ending of so few men, and most about a position with so many.
const TRUSTED_MEN: [f32; 2] = [6.0, 14.0];

pub struct Transfer<'a> {
    oracle: Scorer<'a>,
    /// For the position under its own rules, and as chess.
    networks: [Accumulators; 2],
}

impl<'a> Transfer<'a> {
    pub fn new(oracle: &'a Oracle, network: &Arc<Network>) -> Self {
        let networks = [(); 2].map(|()| Accumulators::new(Arc::clone(network), 0, Instructions::chosen()));
        Self { oracle: Scorer::new(oracle), networks }
    }

    /// Centipawns for the side to move, in a position with at most 32 pieces.
    pub fn score(&mut self, position: &Position) -> i64 {
        if position.rules().is_chess() {
            return self.oracle.score(position);
        }
        let score = |network: &mut Accumulators, position: &Position| {
            network.follow(None, 0, position);
            i64::from(network.score(0, position))
        };
        let own = score(&mut self.networks[0], position);
        let Ok(chess) = Position::from_setup(Variant::Chess.into(), &position.setup()) else { return own };
        let as_chess = score(&mut self.networks[1], &chess);
        let [few, many] = TRUSTED_MEN;
        let fullness = ((position.occupied().len() as f32 - few) / (many - few)).clamp(0.0, 1.0);
        let trust = fullness / (1.0 + ((own - as_chess) as f32 / HALF_TRUST_GAP).powi(2));
        own + (trust * (self.oracle.score(&chess) - as_chess) as f32) as i64
    }
}

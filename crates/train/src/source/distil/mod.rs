//! Cheap labels in bulk: games played at a glance, each position scored by a far larger network.
//!
//! Such games are no contest. They only have to wander through varied positions that look like those of real games.

mod oracle;
mod transfer;

use std::sync::Arc;

use ettu_core::{Game, Move, Position};
use ettu_eval::{Evaluation, Evaluator, MAX_EVALUATION, Network};
use fastrand::Rng;

pub use self::oracle::Oracle;
use self::transfer::Transfer;
use super::playout::Labeller;
use crate::error::Error;

const MAX_PLY: usize = 6;
/// Captures are always seen, so without this the board would empty too soon.
const CAPTURE_RELUCTANCE: i32 = 60;
const WORTH: [i32; 6] = [1, 3, 3, 5, 9, 0];

pub struct Distiller<'a> {
    scorer: Transfer<'a>,
    evaluator: Evaluator,
    rng: Rng,
}

impl<'a> Distiller<'a> {
    pub fn new(oracle: &'a Oracle, network: &Arc<Network>) -> Self {
        let evaluator = Evaluator::new(Evaluation::Network(Arc::clone(network)), MAX_PLY);
        Self { scorer: Transfer::new(oracle, network), evaluator, rng: Rng::with_seed(0) }
    }

    /// Looks one ply ahead at the captures and some of the quiet moves. The side that leads sees fewer, which keeps
    /// games level, where scores teach most.
    fn glance(&mut self, position: &Position, lead: i64) -> Move {
        let seen = match lead {
            ..-150 => 0.9,
            -150..250 => 0.5,
            250.. => 0.15,
        };
        let moves = position.legal_moves();
        let mut best = (moves[self.rng.usize(..moves.len())], -MAX_EVALUATION);
        self.evaluator.prepare(0, position);
        for mv in moves {
            if position.is_noisy(mv) || position.in_check() || self.rng.f32() < seen {
                let cost = if position.is_noisy(mv) { CAPTURE_RELUCTANCE } else { 0 };
                let score = -self.after_captures(position, mv, 1, -MAX_EVALUATION, -best.1 - cost) - cost;
                if score > best.1 {
                    best = (mv, score);
                }
            }
        }
        best.0
    }

    fn after_captures(&mut self, before: &Position, mv: Move, ply: usize, mut alpha: i32, beta: i32) -> i32 {
        let position = &before.play(mv);
        alpha = alpha.max(self.evaluator.evaluate_after(Some(mv), ply, position));
        if alpha >= beta || ply == MAX_PLY {
            return alpha;
        }
        let guarded = position.attacked_by(!position.turn());
        let gain = |mv: Move| {
            let risk = if guarded.contains(mv.to()) { WORTH[position.moved(mv).kind.index()] } else { 0 };
            position.captured(mv).map_or(0, |victim| WORTH[victim.index()]) - risk
        };
        // The likeliest capture stands for them all.
        let mut likeliest = (None, -1);
        position.for_each_noisy_move(|mv| {
            if gain(mv) > likeliest.1 {
                likeliest = (Some(mv), gain(mv));
            }
        });
        likeliest.0.map_or(alpha, |mv| alpha.max(-self.after_captures(position, mv, ply + 1, -beta, -alpha)))
    }
}

impl Labeller for Distiller<'_> {
    const IS_CONTEST: bool = false;

    fn new_game(&mut self, game: &Game) -> Result<(), Error> {
        self.rng.seed(game.start().key());
        Ok(())
    }

    fn best_move(&mut self, game: &Game) -> Result<(Move, i16), Error> {
        let score = self.scorer.score(game.position()).clamp((-MAX_EVALUATION).into(), MAX_EVALUATION.into());
        Ok((self.glance(game.position(), score), score as i16))
    }
}

//! Positions packed for training, so that tens of millions fit in memory and can be shuffled.

use std::path::PathBuf;

use ettu_core::{Bitboard, Color, Move, Position, Square};
use ettu_eval::network::CENTIPAWNS_PER_LOGIT;
use ettu_eval::network::features::{self, Man, PIECE_INPUTS, Scene, View};

use crate::Error;
use crate::data::{ScoredGame, for_each_game, half_points};
use crate::player::WIN;

const MAX_MEN: usize = 32;
/// One game in this many is held out. A prime, so that it does not fall in step with the rule sets or the shards.
const HOLD_OUT_EVERY: u64 = 61;
/// The most inputs that one view has on.
pub const MAX_ACTIVE: usize = MAX_MEN + 4;

pub fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

/// Whether a static evaluation could be expected to know this score. Checks and captures are the search's business.
pub fn is_quiet(position: &Position, best: Move, score: i16) -> bool {
    !position.in_check() && !position.is_noisy(best) && score.unsigned_abs() < WIN.unsigned_abs()
}

#[derive(Clone)]
pub struct Sample {
    occupied: Bitboard,
    /// For each occupied square, its plane times two, plus one for Black.
    men: [u8; MAX_MEN],
    /// The expected points of the side to move, in 65535ths.
    target: u16,
    kings: [Square; 2],
    turn: Color,
    /// A bit for each input after the pieces.
    rule_inputs: u8,
    head: u8,
}

impl Sample {
    pub fn new(position: &Position, target: f32) -> Self {
        let (scene, mut men) = (Scene::new(position), [0; MAX_MEN]);
        for (packed, man) in men.iter_mut().zip(position.occupied().into_iter().map(|square| scene.man(square))) {
            *packed = man.plane * 2 + man.color.index() as u8;
        }
        Self {
            occupied: position.occupied(),
            men,
            target: (target * f32::from(u16::MAX)).round() as u16,
            kings: Color::ALL.map(|color| position.king(color)),
            turn: position.turn(),
            rule_inputs: features::rule_inputs(position.rules()).map(|input| 1 << (input - PIECE_INPUTS)).sum(),
            head: features::head(position) as u8,
        }
    }

    pub fn target(&self) -> f32 {
        f32::from(self.target) / f32::from(u16::MAX)
    }

    pub fn head(&self) -> usize {
        self.head.into()
    }

    /// Writes the inputs that are on for the side to move and for the other side, and says how many each has.
    #[inline(always)]
    pub fn unpack(&self, inputs: &mut [[u16; MAX_ACTIVE]; 2]) -> usize {
        let views = [self.turn, !self.turn].map(|color| View::new(color, self.kings[color.index()]));
        let mut count = 0;
        for (square, &packed) in self.occupied.into_iter().zip(&self.men) {
            let man = Man { color: Color::ALL[usize::from(packed % 2)], plane: packed / 2, square };
            (inputs[0][count], inputs[1][count]) = (views[0].input(man) as u16, views[1].input(man) as u16);
            count += 1;
        }
        for rule in (0..MAX_ACTIVE - MAX_MEN).filter(|rule| self.rule_inputs >> rule & 1 == 1) {
            (inputs[0][count], inputs[1][count]) = ((PIECE_INPUTS + rule) as u16, (PIECE_INPUTS + rule) as u16);
            count += 1;
        }
        count
    }
}

/// How much a position's target heeds what came after it.
#[derive(Clone, Copy)]
pub struct Hindsight {
    /// The mean distance, in plies, of the later scores that are averaged in.
    pub lookahead: u32,
    pub result_weight: f32,
}

impl Hindsight {
    /// The points that the mover should expect at each ply. A game that was no contest has only its scores to give.
    ///
    /// Later scores have seen what the rules make of a position, and carry far less luck than the result does.
    fn targets(self, game: &ScoredGame) -> Vec<f32> {
        let expected = |&(_, score): &(Move, i16)| sigmoid(f32::from(score) / CENTIPAWNS_PER_LOGIT as f32);
        let mut targets: Vec<f32> = game.moves.iter().map(expected).collect();
        let at_the_end = if targets.len().is_multiple_of(2) { game.start.turn() } else { !game.start.turn() };
        let Some(result) = game.result else { return targets };
        let mut points = f32::from(half_points(result, at_the_end)) / 2.0;
        let (mut average, fading) = (points, self.lookahead as f32 / (self.lookahead as f32 + 1.0));
        for target in targets.iter_mut().rev() {
            points = 1.0 - points;
            average = *target + fading * (1.0 - average - *target);
            *target = average + self.result_weight * (points - average);
        }
        targets
    }
}

#[derive(Default)]
pub struct Samples {
    pub training: Vec<Sample>,
    /// Whole games are held out, since the positions of one game are much alike.
    pub held_out: Vec<Sample>,
}

impl Samples {
    pub fn load(paths: &[PathBuf], hindsight: Hindsight) -> Result<Self, Error> {
        let mut samples = Self::default();
        for_each_game(paths, |game| {
            let list = if game.number % HOLD_OUT_EVERY == 0 { &mut samples.held_out } else { &mut samples.training };
            for ((position, best, score), target) in game.plies().zip(hindsight.targets(game)) {
                if is_quiet(&position, best, score) && position.occupied().len() <= MAX_MEN {
                    list.push(Sample::new(&position, target));
                }
            }
        })?;
        Ok(samples)
    }
}

#[cfg(test)]
mod tests {
    use ettu_core::Variant;

    use super::*;

    /// Three plies that are scored level, lost for Black, and won for White.
    fn targets(result: Option<u8>, lookahead: u32, result_weight: f32) -> Vec<f32> {
        let start = Position::start(Variant::Shatren.into());
        let moves = [0, -WIN, WIN].map(|score| (start.legal_moves()[0], score)).to_vec();
        Hindsight { lookahead, result_weight }.targets(&ScoredGame { number: 0, start, moves, result })
    }

    #[test]
    fn a_target_blends_its_score_with_later_ones_and_the_result() {
        assert_eq!(targets(Some(2), 0, 0.0), [0.5, 0.0, 1.0]);
        assert_eq!(targets(Some(0), 0, 0.5), [0.25, 0.5, 0.5]);
        assert_eq!(targets(Some(2), 1, 0.0), [0.75, 0.0, 1.0]);
        assert_eq!(targets(Some(1), 1, 0.0), [0.6875, 0.125, 0.75]);
        assert_eq!(targets(None, 1, 0.5), [0.5, 0.0, 1.0]);
    }
}

//! Positions packed for training, so that millions can be shuffled together.

use ettu_core::{Bitboard, Color, Move, Position, Square, cpu};
use ettu_eval::network::features::{self, PLANES, RULE_INPUTS, RuleInputs, View};
use ettu_eval::network::{Buckets, Scene};

use super::sharing;
use crate::game::{MAX_MEN, ScoredGame, half_points, is_quiet};

/// Each plane as the other side sees it.
const OTHER_SIDE: [u8; 32] = {
    let (mut planes, mut plane) = ([0; 32], 0);
    while plane < 2 * PLANES.len() {
        planes[plane] = ((plane + PLANES.len()) % (2 * PLANES.len())) as u8;
        plane += 1;
    }
    planes
};

/// The points that a score stands for in the loss. The curve is steeper than the network's own, which spends more of
/// the network on level positions, where games are decided.
#[inline(always)]
pub fn expected_points(centipawns: f32) -> f32 {
    1.0 / (1.0 + (-centipawns / 150.0).exp())
}

/// Whether a ply of a game becomes a sample.
#[inline(always)]
pub fn is_usable(position: &Position, best: Move, score: i16) -> bool {
    is_quiet(position, best, score) && position.occupied().len() <= MAX_MEN
}

/// The parts that are on for the side to move, and the same number for the other side.
#[derive(Clone)]
pub struct Parts {
    views: [[u16; 2 * MAX_MEN + RULE_INPUTS]; 2],
    count: usize,
}

impl Parts {
    pub const NONE: Self = Self { views: [[0; _]; 2], count: 0 };

    #[inline(always)]
    pub fn of(&self, view: usize) -> &[u16] {
        &self.views[view][..self.count]
    }
}

#[derive(Clone, Copy)]
pub struct Sample {
    occupied: Bitboard,
    /// For each occupied square its plane, where the other side's follow those of the side to move.
    men: [u8; MAX_MEN],
    /// The expected points of the side to move, in 65535ths.
    target: u16,
    kings: [Square; 2],
    turn: Color,
    rules: RuleInputs,
    head: u8,
}

impl Sample {
    #[inline(always)]
    pub fn new(position: &Position, target: f32) -> Self {
        let (scene, mut men) = (Scene::new(position, &Buckets::ONE), [0; MAX_MEN]);
        for (packed, man) in men.iter_mut().zip(position.occupied().into_iter().map(|square| scene.man(square))) {
            *packed = man.plane + u8::from(man.color != position.turn()) * PLANES.len() as u8;
        }
        Self {
            occupied: position.occupied(),
            men,
            target: (target * f32::from(u16::MAX) + 0.5) as u16,
            kings: Color::ALL.map(|color| position.king(color)),
            turn: position.turn(),
            rules: RuleInputs::new(position.rules()),
            head: features::head(position) as u8,
        }
    }

    pub fn target(&self) -> f32 {
        f32::from(self.target) / f32::from(u16::MAX)
    }

    pub fn head(&self) -> usize {
        self.head.into()
    }

    /// Samples that agree in this use the same rows of the network.
    pub fn kinship(&self, buckets: &Buckets) -> impl Ord + use<> {
        let [white, black] = Color::ALL.map(|color| View::new(color, self.kings[color.index()], buckets).bucket());
        (white.min(black), white.max(black), self.rules)
    }
}

/// Finds the parts of a sample.
pub struct Unpacker {
    buckets: Buckets,
    /// For each input its part and its difference from chess, or else `u16::MAX`.
    parts: Vec<[u16; 2]>,
}

impl Unpacker {
    pub fn new(buckets: Buckets) -> Self {
        let pack =
            |(part, difference): (usize, Option<usize>)| [part as u16, difference.map_or(u16::MAX, |it| it as u16)];
        Self { buckets, parts: (0..features::inputs(buckets.count())).map(sharing::parts).map(pack).collect() }
    }

    #[inline(always)]
    pub fn unpack(&self, sample: &Sample, parts: &mut Parts) {
        let view = |color: Color| View::new(color, sample.kings[color.index()], &self.buckets);
        let (ours, theirs, mut count) = (view(sample.turn), view(!sample.turn), 0);
        let mut push = |ours: usize, theirs: usize| {
            let (ours, theirs) = (self.parts[ours], self.parts[theirs]);
            parts.views[0][count..][..2].copy_from_slice(&ours);
            parts.views[1][count..][..2].copy_from_slice(&theirs);
            count += 1 + usize::from(ours[1] != u16::MAX);
        };
        for (square, &packed) in sample.occupied.into_iter().zip(&sample.men) {
            let plane = usize::from(packed);
            push(ours.input_on(plane, square), theirs.input_on(OTHER_SIDE[plane % OTHER_SIDE.len()].into(), square));
        }
        for (ours, theirs) in sample.rules.seen_in(ours).zip(sample.rules.seen_in(theirs)) {
            push(ours, theirs);
        }
        parts.count = count;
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
    pub fn add_samples(self, game: &ScoredGame, samples: &mut Vec<Sample>) {
        let (mut position, targets) = (game.start, self.targets(game));
        cpu::tuned(
            #[inline(always)]
            || {
                for (&(best, score), &target) in game.moves.iter().zip(&targets) {
                    if is_usable(&position, best, score) {
                        samples.push(Sample::new(&position, target));
                    }
                    position = position.play(best);
                }
            },
        );
    }

    /// The points that the mover should expect at each ply. A game that was no contest has only its scores to give.
    ///
    /// Later scores have seen what the rules make of a position, and carry far less luck than the result does.
    fn targets(self, game: &ScoredGame) -> Vec<f32> {
        let expected = |&(_, score): &(Move, i16)| expected_points(score.into());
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

#[cfg(test)]
mod tests {
    use ettu_core::Variant;

    use super::*;
    use crate::game::WIN;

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

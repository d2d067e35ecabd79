//! What a score means: the chances of a win, a draw and a loss.

use ettu_core::{Position, Rules, Variant};

use crate::tapered::{FULL_PHASE, phase};

/// Chances in thousandths, for the side that the score is for. They add up to 1000.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chances {
    /// Of winning.
    pub win: u16,
    /// Of drawing.
    pub draw: u16,
    /// Of losing.
    pub loss: u16,
}

impl Chances {
    /// The chances at a search score, in centipawns, in this position.
    pub fn new(centipawns: i32, position: &Position) -> Self {
        let model = ChancesModel::of(position.rules());
        let thousandths = |score: i32| (1000.0 * model.win(score.into(), ChancesModel::stage(position))).round() as u16;
        let win = thousandths(centipawns);
        let loss = thousandths(centipawns.saturating_neg()).min(1000 - win);
        Self { win, draw: 1000 - win - loss, loss }
    }
}

/// The chance of a win as a logistic curve of the score. Each pair holds the values for a bare and a full board.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ChancesModel {
    /// The score that wins half of its games.
    pub midpoint: [f64; 2],
    /// How many centipawns, once raised to the power, multiply the odds of a win by e.
    pub spread: [f64; 2],
    /// What a score in pawns is raised to. Below 1, the first pawn of a lead counts for more than the next.
    pub power: f64,
}

impl ChancesModel {
    /// The model that `ettu fit` found for the variant. House rules share it.
    pub fn of(rules: Rules) -> Self {
        let (midpoint, spread, power) = match rules.variant() {
            Variant::Shatren => ([162.0, 73.0], [33.0, 76.0], 0.75),
            Variant::Chadarangam => ([153.0, 74.0], [21.0, 100.0], 0.69),
            Variant::Shatranj => ([150.0, 130.0], [44.0, 77.0], 1.0),
            Variant::Chaturanga => ([344.0, 128.0], [112.0, 60.0], 1.0),
            _ => ([132.0, 76.0], [22.0, 54.0], 1.0),
        };
        Self { midpoint, spread, power }
    }

    /// From 0 with kings and pawns alone to 1 with all the pieces.
    pub fn stage(position: &Position) -> f64 {
        f64::from(phase(position)) / f64::from(FULL_PHASE)
    }

    /// The chance of a win, from 0 to 1. That of a loss is the same at the opposite score.
    pub fn win(&self, centipawns: f64, stage: f64) -> f64 {
        let blend = |[bare, full]: [f64; 2]| bare + stage * (full - bare);
        let raised = |score: f64| (100.0 * (score.abs() / 100.0).powf(self.power)).copysign(score);
        1.0 / (1.0 + ((raised(blend(self.midpoint)) - raised(centipawns)) / blend(self.spread)).exp())
    }
}

//! The optimiser: AdamW, held back where the data is scarce.

use ettu_eval::network::BLOCK;

use super::strip::Floats;

const MOMENTUM_DECAY: f32 = 0.9;
const VARIANCE_DECAY: f32 = 0.999;
const WEIGHT_DECAY: f32 = 0.02;
const DAMPING: f32 = 1e-4;
/// Adam moves every weight equally fast, however little data it has. This much damping makes the differences from
/// chess move in proportion to their evidence, without which they learn more noise than rules.
const INDIAN_DAMPING: f32 = 3.0;
/// They decay towards where they started. One square has the least data behind it, so it decays fastest.
const INDIAN_WEIGHT_DECAY: f32 = 0.3;
const INDIAN_SQUARE_WEIGHT_DECAY: f32 = 3.0;
/// Beyond so many positions those three shrink, so that the start counts for a fixed amount of data.
const SCARCE_DATA: f32 = 4e6;

/// How one step is taken.
#[derive(Clone, Copy)]
pub struct Pace {
    pub rate: f32,
    /// Whether only the differences from chess move.
    pub keep_chess: bool,
    /// The size of the data.
    pub positions: u64,
}

impl Pace {
    pub fn times(self, factor: f32) -> Self {
        Self { rate: self.rate * factor, ..self }
    }
}

/// Rows of parameters, with the running mean and variance of their slopes.
pub struct Parameters {
    pub values: Vec<Floats>,
    means: Vec<Floats>,
    variances: Vec<Floats>,
    /// Where the first rows began. They are the differences from chess, which no chess position uses.
    start: Vec<Floats>,
    /// How many of those are for one square each.
    squares: usize,
}

impl Parameters {
    pub fn new(values: Vec<Floats>, differences: usize, squares: usize) -> Self {
        let zeros = vec![Floats::ZERO; values.len()];
        Self { start: values[..differences].to_vec(), means: zeros.clone(), variances: zeros, values, squares }
    }

    /// All that a checkpoint has to hold.
    pub fn state(&mut self) -> [&mut [Floats]; 4] {
        [&mut self.values, &mut self.means, &mut self.variances, &mut self.start]
    }

    #[inline(always)]
    pub fn descend(&mut self, row: usize, slopes: &Floats, pace: Pace) {
        let doubt = (SCARCE_DATA / pace.positions as f32).min(1.0);
        let (damping, decay, rest) = match self.start.get(row) {
            None if pace.keep_chess => return,
            None => (DAMPING, WEIGHT_DECAY, &Floats::ZERO),
            Some(start) if row < self.squares => (INDIAN_DAMPING * doubt, INDIAN_SQUARE_WEIGHT_DECAY * doubt, start),
            Some(start) => (INDIAN_DAMPING * doubt, INDIAN_WEIGHT_DECAY * doubt, start),
        };
        // At the highest rates a decay could overshoot.
        let (rate, decay) = (pace.rate, decay.min(pace.rate.recip()));
        let (values, means, variances) = (&mut self.values[row].0, &mut self.means[row].0, &mut self.variances[row].0);
        for lane in 0..BLOCK {
            // The tiny terms keep what an unused weight has from decaying into subnormals, which are slow.
            let slope = slopes.0[lane];
            means[lane] = MOMENTUM_DECAY * means[lane] + (1.0 - MOMENTUM_DECAY) * slope + 1e-20;
            variances[lane] = VARIANCE_DECAY * variances[lane] + (1.0 - VARIANCE_DECAY) * slope * slope + 1e-20;
            let pull = decay * (values[lane] - rest.0[lane]);
            values[lane] -= rate * (means[lane] / (variances[lane].sqrt() + damping) + pull);
        }
    }
}

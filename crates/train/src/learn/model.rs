//! The parameters being trained, and the optimiser that moves them.

use ettu_core::cpu;
use ettu_eval::Network;
use ettu_eval::network::features::HEADS;
use ettu_eval::network::{HEAD_ONE, HIDDEN_ONE, MAX_HEAD_WEIGHT, Shape};
use rayon::prelude::*;

use super::gradient::{BIAS_UNIT, HEAD_UNIT, INPUT_UNIT, Learner, Weights};
use super::sharing::{self, BIASES, Evidence, HEAD_ROWS, PLAIN_ROWS, Terms, shared_rows};
use super::start::Parameters;
use super::strip::{LANES, Strip};

// AdamW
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
/// Beyond so many positions those two decays shrink, so that the start counts for a fixed amount of data.
const SCARCE_DATA: f32 = 4e6;

const MAX_WEIGHT: f32 = MAX_HEAD_WEIGHT as f32 / HEAD_ONE as f32;

/// How one step is taken.
#[derive(Clone, Copy)]
pub struct Pace {
    pub rate: f32,
    /// Whether only the differences from chess move.
    pub keep_chess: bool,
    /// The size of the data.
    pub positions: u64,
}

/// One strip of every row. Columns take their steps apart from one another.
struct Column {
    /// The parameters, and the running mean and variance of their gradients.
    state: [Parameters; 3],
    start: Parameters,
    /// The gradient by the parameters, which is zero between steps.
    slopes: Parameters,
    plain: Vec<Strip<f32>>,
}

pub struct Model {
    columns: Vec<Column>,
    terms: Vec<Terms>,
    /// What the parameters add up to.
    weights: Weights,
}

impl Model {
    pub fn new(shape: Shape, start: Vec<Parameters>) -> Self {
        let terms = Terms::all(shape.buckets.count());
        let rows = vec![Strip::zero(); terms.len() - 1];
        let weights = Weights { shape, columns: vec![rows; start.len()], biases: [0; HEADS] };
        let column = |start: Parameters| {
            let zeros = vec![Strip::zero(); start.len()];
            let plain = zeros[..PLAIN_ROWS].to_vec();
            Column { state: [start.clone(), zeros.clone(), zeros.clone()], start, slopes: zeros, plain }
        };
        let mut model = Self { columns: start.into_iter().map(column).collect(), terms, weights };
        model.add_up();
        model
    }

    pub fn weights(&self) -> &Weights {
        &self.weights
    }

    pub fn network(&self) -> Network {
        Network::from_rows(self.weights.shape, self.weights.biases, |row, weights| {
            for (strip, column) in weights.as_chunks_mut().0.iter_mut().zip(&self.weights.columns) {
                *strip = column[row].0;
            }
        })
    }

    /// The plain rows before they are rounded, one after another.
    pub fn plain_weights(&self) -> impl Iterator<Item = f32> {
        (0..PLAIN_ROWS).flat_map(|row| self.columns.iter().flat_map(move |column| column.plain[row].0))
    }

    pub fn parameter_rows(&self) -> usize {
        self.columns[0].start.len()
    }

    /// The parameters and Adam's two averages, each row after row.
    pub fn state(&self) -> impl Iterator<Item = f32> {
        let rows = (0..3).flat_map(|part| (0..self.parameter_rows()).map(move |row| (part, row)));
        rows.flat_map(|(part, row)| self.columns.iter().flat_map(move |column| column.state[part][row].0))
    }

    /// Takes a [`Model::state`] that has only the first `rows` of each part.
    pub fn restore(&mut self, rows: usize, mut state: impl Iterator<Item = f32>) {
        for (part, row) in (0..3).flat_map(|part| (0..rows).map(move |row| (part, row))) {
            let slots = self.columns.iter_mut().flat_map(|column| &mut column.state[part][row].0);
            slots.zip(&mut state).for_each(|(slot, value)| *slot = value);
        }
        self.add_up();
    }

    fn add_up(&mut self) {
        for (column, weights) in self.columns.iter_mut().zip(&mut self.weights.columns) {
            column.add_up(&self.terms, weights);
        }
        self.round_biases();
    }

    fn round_biases(&mut self) {
        let biases = &self.columns[0].plain[BIASES].0;
        self.weights.biases =
            std::array::from_fn(|head| (biases[head] * f32::from(HIDDEN_ONE * HEAD_ONE)).round() as i32);
    }

    /// One step of AdamW along the sum of the learners' gradients, which it clears.
    pub fn step(&mut self, learners: &mut [Learner], pace: Pace) {
        let mut parts: Vec<Vec<_>> = self.columns.iter().map(|_| Vec::new()).collect();
        for Learner { gradient, touched, .. } in learners.iter_mut() {
            parts.iter_mut().zip(gradient).for_each(|(parts, rows)| parts.push((&mut rows[..], &touched[..])));
        }
        (&mut self.columns, &mut self.weights.columns, parts).into_par_iter().for_each(
            |(column, weights, mut parts)| {
                column.collect(&self.terms, &mut parts);
                column.descend(pace);
                column.add_up(&self.terms, weights);
            },
        );
        learners.iter_mut().for_each(|learner| learner.touched.fill(false));
        self.round_biases();
    }
}

impl Column {
    /// Turns gradients by the network's rows into one by the parameters.
    fn collect(&mut self, terms: &[Terms], parts: &mut [(&mut [Strip<i32>], &[bool])]) {
        let slopes = &mut self.slopes[..];
        cpu::tuned(
            #[inline(always)]
            || {
                for (row, terms) in terms.iter().enumerate() {
                    if !parts.iter().any(|(_, touched)| touched[row]) {
                        continue;
                    }
                    let mut whole = Strip::zero();
                    for (rows, _) in parts.iter_mut().filter(|(_, touched)| touched[row]) {
                        whole.merge(&rows[row], i32::wrapping_add);
                        rows[row] = Strip::zero();
                    }
                    let unit = match terms.plain {
                        Some(BIASES) => BIAS_UNIT,
                        Some(plain) if HEAD_ROWS.contains(&plain) => HEAD_UNIT,
                        _ => INPUT_UNIT,
                    };
                    for parameter in terms.plain.into_iter().chain(terms.differences()) {
                        slopes[parameter].merge(&whole, |slope, whole| slope + whole as f32 * unit);
                    }
                }
                // A row passes on its own gradient before a later row adds to it.
                for row in 0..PLAIN_ROWS {
                    let slope = slopes[row];
                    for shared in shared_rows(row).into_iter().flatten() {
                        slopes[shared].add(&slope);
                    }
                }
            },
        );
    }

    fn descend(&mut self, pace: Pace) {
        let doubt = (SCARCE_DATA / pace.positions as f32).min(1.0);
        let ([parameters, means, variances], zero) = (&mut self.state, Strip::zero());
        cpu::tuned(
            #[inline(always)]
            || {
                for (row, slopes) in self.slopes.iter_mut().enumerate() {
                    let (evidence, slopes) = (sharing::evidence(row), std::mem::replace(slopes, zero));
                    let (damping, decay, rest) = match evidence {
                        Evidence::Chess if pace.keep_chess => continue,
                        Evidence::Chess => (DAMPING, WEIGHT_DECAY, &zero),
                        Evidence::Indian => (INDIAN_DAMPING, INDIAN_WEIGHT_DECAY * doubt, &self.start[row]),
                        Evidence::IndianSquare => {
                            (INDIAN_DAMPING, INDIAN_SQUARE_WEIGHT_DECAY * doubt, &self.start[row])
                        }
                    };
                    // At the highest rates a decay could overshoot.
                    let (rate, decay) = (pace.rate, decay.min(pace.rate.recip()));
                    let (parameters, means, variances) =
                        (&mut parameters[row].0, &mut means[row].0, &mut variances[row].0);
                    for lane in 0..LANES {
                        // The tiny terms keep what an unused weight has from decaying into subnormals, which are slow.
                        let slope = slopes.0[lane];
                        means[lane] = MOMENTUM_DECAY * means[lane] + (1.0 - MOMENTUM_DECAY) * slope + 1e-20;
                        variances[lane] =
                            VARIANCE_DECAY * variances[lane] + (1.0 - VARIANCE_DECAY) * slope * slope + 1e-20;
                        let pull = decay * (parameters[lane] - rest.0[lane]);
                        parameters[lane] -= rate * (means[lane] / (variances[lane].sqrt() + damping) + pull);
                    }
                }
            },
        );
    }

    /// Brings the weights up to date with the parameters, keeping the heads within what 16 bits can multiply.
    fn add_up(&mut self, terms: &[Terms], weights: &mut [Strip<i16>]) {
        let (parameters, plain) = (&mut self.state[0], &mut self.plain);
        cpu::tuned(
            #[inline(always)]
            || {
                for (row, plain) in plain.iter_mut().enumerate() {
                    *plain = parameters[row];
                    for shared in shared_rows(row).into_iter().flatten() {
                        plain.add(&parameters[shared]);
                    }
                    if HEAD_ROWS.contains(&row) {
                        let excess = Strip(plain.0.map(|weight| weight - weight.clamp(-MAX_WEIGHT, MAX_WEIGHT)));
                        plain.subtract(&excess);
                        parameters[row].subtract(&excess);
                    }
                }
                for (terms, weights) in terms.iter().zip(weights) {
                    let mut sum = terms.plain.map_or(Strip::zero(), |row| plain[row]);
                    for difference in terms.differences() {
                        sum.add(&parameters[difference]);
                    }
                    let is_head = terms.plain.is_some_and(|row| HEAD_ROWS.contains(&row));
                    let one = f32::from(if is_head { HEAD_ONE } else { HIDDEN_ONE });
                    weights.merge(&sum, |_, weight| round(weight * one));
                }
            },
        );
    }
}

/// Adding 1.5 × 2^23 leaves the nearest whole number in a float's low bits. Unlike a cast, that makes vector code.
#[inline(always)]
fn round(value: f32) -> i16 {
    (value.clamp(-32_767.0, 32_767.0) + 12_582_912.0).to_bits() as i16
}

//! The loss of a network on some samples, and the gradient of that loss.
//!
//! Both passes work in 16-bit integers, of which a register holds twice as many as of floats. The way forward is the
//! engine's own arithmetic, so what is trained is the network as it will play, rounding and all. The way back sorts the
//! samples by input, so that a row's gradient is summed in registers, and not read and written once for each sample.

use ettu_core::cpu;
use ettu_eval::network::features::{self, HEADS};
use ettu_eval::network::{Buckets, HEAD_ONE, HIDDEN_ONE, Shape};

use super::runs::{Run, Runs};
use super::sample::{Inputs, Sample, sigmoid};
use super::strip::{LANES, Strip};

/// The samples that go through the network together.
pub const GROUP: usize = 512;
/// What stands for 1.0 in the loss's derivative by the logit, which is never beyond 8/27.
const SLOPE_ONE: f32 = 98_304.0;

const PRODUCT_ONE: f32 = SLOPE_ONE / (1 << 17) as f32;
/// What one unit is worth in the gradient by an input's row, by a head's, and by the biases.
pub const INPUT_UNIT: f32 = 2.0 / (HIDDEN_ONE as f32 * HEAD_ONE as f32 * PRODUCT_ONE);
pub const HEAD_UNIT: f32 = 2.0 / (HIDDEN_ONE as f32 * HIDDEN_ONE as f32 * PRODUCT_ONE);
pub const BIAS_UNIT: f32 = 1.0 / SLOPE_ONE;

/// A network as the engine has it, but in columns. Each has the inputs' rows, then the heads'.
pub struct Weights {
    pub shape: Shape,
    pub columns: Vec<Vec<Strip<i16>>>,
    pub biases: [i32; HEADS],
}

/// What one thread works with.
pub struct Learner {
    buckets: Buckets,
    first_head_row: usize,
    /// The gradient by each row of the network, and then by the biases.
    pub gradient: Vec<Vec<Strip<i32>>>,
    /// Which of those rows may hold anything but zeros.
    pub touched: Vec<bool>,
    cases: Vec<Case>,
    /// For each column, the two views of each case: the clipped sums, and later the derivatives by those sums.
    hidden: Vec<Vec<Strip<i16>>>,
    sorter: Runs,
    runs: Vec<Run>,
}

/// A sample on its way through the network.
#[derive(Clone)]
struct Case {
    inputs: Inputs,
    head: usize,
    output: i64,
    slope: i16,
}

impl Learner {
    pub fn new(shape: Shape) -> Self {
        let (inputs, columns) = (features::inputs(shape.buckets.count()), shape.width / LANES);
        let rows = inputs + 2 * HEADS + 1;
        Self {
            buckets: shape.buckets,
            first_head_row: inputs,
            gradient: vec![vec![Strip::zero(); rows]; columns],
            touched: vec![false; rows],
            cases: Vec::new(),
            hidden: vec![vec![Strip::zero(); 2 * GROUP]; columns],
            sorter: Runs::new(inputs),
            runs: Vec::new(),
        }
    }

    /// The summed squared error of the expected points.
    pub fn loss(&mut self, weights: &Weights, samples: &[&Sample]) -> f64 {
        samples.chunks(GROUP).map(|group| self.forward(weights, group)).sum()
    }

    /// The same, and adds its gradient to [`Learner::gradient`].
    pub fn learn(&mut self, weights: &Weights, samples: &[&Sample]) -> f64 {
        let learn = |group| {
            let loss = self.forward(weights, group);
            self.sort_by_input();
            self.backward(weights);
            loss
        };
        samples.chunks(GROUP).map(learn).sum()
    }

    fn forward(&mut self, weights: &Weights, group: &[&Sample]) -> f64 {
        // Gathering first lets the cache misses overlap.
        let group: Vec<Sample> = group.iter().map(|&&sample| sample).collect();
        self.cases.resize(group.len(), Case { inputs: Inputs::NONE, head: 0, output: 0, slope: 0 });
        cpu::tuned(
            #[inline(always)]
            || {
                for (case, sample) in self.cases.iter_mut().zip(&group) {
                    sample.unpack(&self.buckets, &mut case.inputs);
                    (case.head, case.output) = (sample.head(), 0);
                }
            },
        );
        for (column, hidden) in weights.columns.iter().zip(&mut self.hidden) {
            forward_column(column, &column[self.first_head_row..], &mut self.cases, hidden);
        }
        let judge = |(case, sample): (&mut Case, &Sample)| {
            let logit = case.output / i64::from(HIDDEN_ONE) + i64::from(weights.biases[case.head]);
            let expected = sigmoid(logit as f32 / f32::from(HIDDEN_ONE * HEAD_ONE));
            let error = expected - sample.target();
            case.slope = (2.0 * error * expected * (1.0 - expected) * SLOPE_ONE) as i16;
            f64::from(error * error)
        };
        self.cases.iter_mut().zip(&group).map(judge).sum()
    }

    fn sort_by_input(&mut self) {
        for (view, case) in (0..).step_by(2).zip(&self.cases) {
            self.sorter.add(view, case.inputs.of(0));
            self.sorter.add(view + 1, case.inputs.of(1));
        }
        self.sorter.take(&mut self.runs);
        self.runs.iter().for_each(|run| self.touched[usize::from(run.input)] = true);
    }

    fn backward(&mut self, weights: &Weights) {
        self.touched[self.first_head_row..].fill(true);
        for case in &self.cases {
            self.gradient[0][self.first_head_row + 2 * HEADS].0[case.head] += i32::from(case.slope);
        }
        // The last column is still in the cache.
        for ((column, hidden), gradient) in weights.columns.iter().zip(&mut self.hidden).zip(&mut self.gradient).rev() {
            let (by_inputs, by_heads) = gradient.split_at_mut(self.first_head_row);
            back_through_heads(&column[self.first_head_row..], &self.cases, hidden, by_heads);
            back_to_inputs(&self.runs, hidden, by_inputs);
        }
    }
}

fn forward_column(rows: &[Strip<i16>], heads: &[Strip<i16>], cases: &mut [Case], hidden: &mut [Strip<i16>]) {
    cpu::tuned(
        #[inline(always)]
        || {
            for (case, hidden) in cases.iter_mut().zip(hidden.as_chunks_mut::<2>().0) {
                for (view, hidden) in hidden.iter_mut().enumerate() {
                    let mut sum = Strip::zero();
                    for &input in case.inputs.of(view) {
                        sum.merge(&rows[usize::from(input)], i16::wrapping_add);
                    }
                    hidden.merge(&sum, |_, sum| sum.clamp(0, HIDDEN_ONE));
                }
                for (hidden, head) in hidden.iter().zip(&heads[2 * case.head..]) {
                    let mut total = 0_i32;
                    for (&unit, &weight) in hidden.0.iter().zip(&head.0) {
                        total = total.wrapping_add(i32::from(unit.wrapping_mul(weight)) * i32::from(unit));
                    }
                    case.output += i64::from(total);
                }
            }
        },
    );
}

/// The product over 2^17, to the nearest whole number.
#[inline(always)]
fn scaled(value: i16, slope: i16) -> i16 {
    (((i32::from(value) * i32::from(slope)) >> 16) as i16).wrapping_add(1) >> 1
}

fn back_through_heads(heads: &[Strip<i16>], cases: &[Case], hidden: &mut [Strip<i16>], gradient: &mut [Strip<i32>]) {
    cpu::tuned(
        #[inline(always)]
        || {
            for (case, hidden) in cases.iter().zip(hidden.as_chunks_mut::<2>().0) {
                for (row, hidden) in (2 * case.head..).zip(hidden) {
                    let (mut units, slope) = (*hidden, case.slope);
                    let half_square = |unit: i16| (unit.wrapping_mul(unit).cast_unsigned() >> 1).cast_signed();
                    gradient[row].merge(&units, |sum, unit| sum.wrapping_add(scaled(half_square(unit), slope).into()));
                    units.merge(&heads[row], |unit, weight| {
                        scaled(if unit < HIDDEN_ONE { unit } else { 0 }.wrapping_mul(weight), slope)
                    });
                    *hidden = units;
                }
            }
        },
    );
}

fn back_to_inputs(runs: &[Run], by_sums: &[Strip<i16>], gradient: &mut [Strip<i32>]) {
    cpu::tuned(
        #[inline(always)]
        || {
            for run in runs {
                let mut sum = Strip::zero();
                for &view in run.views() {
                    sum.merge(&by_sums[usize::from(view)], i16::saturating_add);
                }
                gradient[usize::from(run.input)].merge(&sum, |total, sum| total.wrapping_add(sum.into()));
            }
        },
    );
}

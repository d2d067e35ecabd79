//! The network in floating point: its loss on some samples, and the gradient of that loss.
//!
//! A group of samples goes through one column of strips at a time. A column fits in the cache; the whole does not.

use ettu_core::cpu;
use ettu_eval::network::ROWS;
use ettu_eval::network::features::INPUTS;

use crate::matrix::{Matrix, Strip, ZERO};
use crate::sample::{MAX_ACTIVE, Sample, sigmoid};

const GROUP: usize = 256;
const BIASES: usize = ROWS - 1;

/// The summed squared error of the expected points. Its gradient is added to `gradient`, if there is one.
pub fn loss(weights: &Matrix, samples: &[Sample], mut gradient: Option<&mut Matrix>) -> f64 {
    let mut cases: Vec<Case> = Vec::new();
    // For each column, each case's two views: clipped, but not yet squared.
    let mut hidden = vec![[[ZERO; 2]; GROUP]; weights.row(0).len()];
    cpu::tuned(
        #[inline(always)]
        || {
            let mut total = 0.0;
            for group in samples.chunks(GROUP) {
                cases.clear();
                cases.extend(group.iter().map(|sample| Case::new(sample, weights)));
                for (column, hidden) in hidden.iter_mut().enumerate() {
                    for (case, hidden) in cases.iter_mut().zip(hidden) {
                        case.forward(weights, column, hidden);
                    }
                }
                for (case, sample) in cases.iter_mut().zip(group) {
                    let expected = sigmoid(case.logit);
                    let error = expected - sample.target();
                    total += f64::from(error * error);
                    case.slope = 2.0 * error * expected * (1.0 - expected);
                }
                let Some(gradient) = &mut gradient else { continue };
                cases.iter().for_each(|case| gradient.strip_mut(BIASES, 0).0[case.head] += case.slope);
                for (column, hidden) in hidden.iter().enumerate().rev() {
                    for (case, hidden) in cases.iter().zip(hidden) {
                        case.backward(weights, column, hidden, gradient);
                    }
                }
            }
            total
        },
    )
}

/// A sample on its way through the network.
struct Case {
    inputs: [[u16; MAX_ACTIVE]; 2],
    active: usize,
    head: usize,
    logit: f32,
    /// The loss's derivative by the logit.
    slope: f32,
}

impl Case {
    #[inline(always)]
    fn new(sample: &Sample, weights: &Matrix) -> Self {
        let (mut inputs, head) = ([[0; MAX_ACTIVE]; 2], sample.head());
        let active = sample.unpack(&mut inputs);
        Self { inputs, active, head, logit: weights.strip(BIASES, 0).0[head], slope: 0.0 }
    }

    #[inline(always)]
    fn forward(&mut self, weights: &Matrix, column: usize, hidden: &mut [Strip; 2]) {
        for (view, hidden) in hidden.iter_mut().enumerate() {
            let mut sum = ZERO;
            for &input in &self.inputs[view][..self.active] {
                sum.add(weights.strip(input.into(), column));
            }
            *hidden = sum.map_with(&sum, |sum, _| sum.clamp(0.0, 1.0));
            let head = weights.strip(INPUTS + 2 * self.head + view, column);
            self.logit += hidden.map_with(head, |hidden, weight| hidden * hidden * weight).sum();
        }
    }

    #[inline(always)]
    fn backward(&self, weights: &Matrix, column: usize, hidden: &[Strip; 2], gradient: &mut Matrix) {
        for (view, hidden) in hidden.iter().enumerate() {
            let (head_row, slope) = (INPUTS + 2 * self.head + view, self.slope);
            gradient.strip_mut(head_row, column).add(&hidden.map_with(hidden, |a, b| slope * a * b));
            let by_sum = hidden.map_with(weights.strip(head_row, column), |hidden, weight| {
                2.0 * slope * weight * if hidden < 1.0 { hidden } else { 0.0 }
            });
            for &input in &self.inputs[view][..self.active] {
                gradient.strip_mut(input.into(), column).add(&by_sum);
            }
        }
    }
}

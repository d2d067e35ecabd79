//! The network in floating point: its loss on some samples, and the gradient of that loss.

use ettu_core::cpu;
use ettu_eval::network::ROWS;
use ettu_eval::network::features::INPUTS;

use crate::sample::{MAX_ACTIVE, Sample, sigmoid};

const LANES: usize = 64;

/// A piece of a row that fits in the vector registers, aligned so that no load straddles two cache lines.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct Strip(pub [f32; LANES]);

const ZERO: Strip = Strip([0.0; LANES]);

impl Strip {
    #[inline(always)]
    fn map_with(&self, other: &Self, operation: impl Fn(f32, f32) -> f32) -> Self {
        let mut result = *self;
        for (value, &other) in result.0.iter_mut().zip(&other.0) {
            *value = operation(*value, other);
        }
        result
    }

    #[inline(always)]
    pub fn add(&mut self, other: &Self) {
        for (value, other) in self.0.iter_mut().zip(&other.0) {
            *value += other;
        }
    }

    /// Adds column by column first, since the compiler may not reorder a running sum into vectors.
    #[inline(always)]
    fn sum(&self) -> f32 {
        let columns =
            self.0.as_chunks::<8>().0.iter().fold([0.0; 8], |sums, row| std::array::from_fn(|i| sums[i] + row[i]));
        columns.iter().sum()
    }
}

/// Rows of equal width.
#[derive(Clone)]
pub struct Matrix {
    strips: Vec<Strip>,
    per_row: usize,
}

impl Matrix {
    pub fn zeros(rows: usize, width: usize) -> Self {
        Self { strips: vec![ZERO; rows * width / LANES], per_row: width / LANES }
    }

    pub fn width(&self) -> usize {
        self.per_row * LANES
    }

    #[inline(always)]
    pub fn row(&self, row: usize) -> &[Strip] {
        &self.strips[row * self.per_row..][..self.per_row]
    }

    #[inline(always)]
    pub fn row_mut(&mut self, row: usize) -> &mut [Strip] {
        &mut self.strips[row * self.per_row..][..self.per_row]
    }

    #[inline(always)]
    pub fn add_to_row(&mut self, row: usize, other: &[Strip]) {
        for (strip, other) in self.row_mut(row).iter_mut().zip(other) {
            strip.add(other);
        }
    }

    pub fn clear(&mut self) {
        self.strips.fill(ZERO);
    }

    pub fn values(&self) -> impl Iterator<Item = f32> {
        self.strips.iter().flat_map(|strip| strip.0)
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut f32> {
        self.strips.iter_mut().flat_map(|strip| &mut strip.0)
    }
}

/// The summed squared error of the expected points. Its gradient is added to `gradient`, if there is one.
pub fn loss<'a>(weights: &Matrix, samples: impl Iterator<Item = &'a Sample>, mut gradient: Option<&mut Matrix>) -> f64 {
    let mut pass = Pass { inputs: [[0; MAX_ACTIVE]; 2], active: 0, head: 0, hidden: Matrix::zeros(2, weights.width()) };
    cpu::tuned(
        #[inline(always)]
        || {
            let mut total = 0.0;
            for sample in samples {
                let expected = sigmoid(pass.forward(weights, sample));
                let error = expected - sample.target();
                total += f64::from(error * error);
                if let Some(gradient) = &mut gradient {
                    pass.backward(weights, 2.0 * error * expected * (1.0 - expected), gradient);
                }
            }
            total
        },
    )
}

/// What the forward pass leaves for the backward one.
struct Pass {
    inputs: [[usize; MAX_ACTIVE]; 2],
    active: usize,
    head: usize,
    /// Each view's activations, clipped but not yet squared.
    hidden: Matrix,
}

impl Pass {
    #[inline(always)]
    fn forward(&mut self, weights: &Matrix, sample: &Sample) -> f32 {
        (self.active, self.head) = (sample.unpack(&mut self.inputs), sample.head());
        let mut output = ZERO;
        for view in 0..2 {
            for (strip, head) in weights.row(INPUTS + 2 * self.head + view).iter().enumerate() {
                let mut sum = ZERO;
                for &input in &self.inputs[view][..self.active] {
                    sum.add(&weights.strips[input * weights.per_row + strip]);
                }
                let hidden = sum.map_with(&sum, |sum, _| sum.clamp(0.0, 1.0));
                output.add(&hidden.map_with(head, |hidden, weight| hidden * hidden * weight));
                self.hidden.row_mut(view)[strip] = hidden;
            }
        }
        output.sum() + weights.row(ROWS - 1)[0].0[self.head]
    }

    /// `slope` is the loss's derivative by the output.
    #[inline(always)]
    fn backward(&self, weights: &Matrix, slope: f32, gradient: &mut Matrix) {
        gradient.row_mut(ROWS - 1)[0].0[self.head] += slope;
        for view in 0..2 {
            let head_row = INPUTS + 2 * self.head + view;
            for (strip, (hidden, head)) in self.hidden.row(view).iter().zip(weights.row(head_row)).enumerate() {
                gradient.row_mut(head_row)[strip].add(&hidden.map_with(hidden, |a, b| slope * a * b));
                let by_sum = hidden
                    .map_with(head, |hidden, weight| 2.0 * slope * weight * if hidden < 1.0 { hidden } else { 0.0 });
                for &input in &self.inputs[view][..self.active] {
                    gradient.strips[input * weights.per_row + strip].add(&by_sum);
                }
            }
        }
    }
}

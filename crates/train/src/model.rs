//! The parameters being trained, and the optimiser that moves them.
//!
//! Data for the Indian games is scarce, so rows share what they learn. Each row of the network is a sum of
//! parameter rows: a leaping king is a chess king plus a difference, and so is a pawn that promotes by file.

use ettu_core::cpu;
use ettu_eval::Network;
use ettu_eval::network::features::{BANDS, INPUTS, PIECE_INPUTS, PLANES};
use ettu_eval::network::{MAX_WEIGHT, ROWS};
use fastrand::Rng;

use crate::gradient::Matrix;

/// After the network's own rows come one for each file of each plane, and one for each view that all heads share.
const FILE_ROWS: usize = ROWS;
const SHARED_HEAD_ROWS: usize = FILE_ROWS + PIECE_INPUTS / 8;
const PARAMETER_ROWS: usize = SHARED_HEAD_ROWS + 2;
const HEAD_ROWS: std::ops::Range<usize> = INPUTS..ROWS - 1;

// AdamW
const MOMENTUM_DECAY: f32 = 0.9;
const VARIANCE_DECAY: f32 = 0.999;
const WEIGHT_DECAY: f32 = 0.01;

/// The parameter rows that add to a row's own. Each has a lower number, or is no row of the network.
fn shared_rows(row: usize) -> [Option<usize>; 2] {
    if row < PIECE_INPUTS {
        let plane = row / 64 % PLANES.len();
        let in_chess = row - (plane - PLANES[plane].index()) * 64;
        [in_chess, FILE_ROWS + row / 64 * 8 + row % 8].map(|shared| (in_chess != row).then_some(shared))
    } else if HEAD_ROWS.contains(&row) {
        let where_stalemate_draws = row.checked_sub(2 * BANDS).filter(|row| HEAD_ROWS.contains(row));
        [Some(SHARED_HEAD_ROWS + (row - INPUTS) % 2), where_stalemate_draws]
    } else {
        [None; 2]
    }
}

pub struct Model {
    /// The parameters, and the running mean and variance of their gradients.
    pub state: [Matrix; 3],
    /// The network that the parameters add up to.
    weights: Matrix,
    gradient: Matrix,
}

impl Model {
    fn zeros(width: usize) -> Self {
        let zeros = Matrix::zeros(PARAMETER_ROWS, width);
        Self {
            state: [zeros.clone(), zeros.clone(), zeros.clone()],
            weights: Matrix::zeros(ROWS, width),
            gradient: zeros,
        }
    }

    pub fn random(width: usize, rng: &mut Rng) -> Self {
        let mut model = Self::zeros(width);
        for (index, parameter) in model.state[0].values_mut().enumerate() {
            let spread = match index / width {
                row @ ..PIECE_INPUTS if shared_rows(row) == [None; 2] => 0.08,
                SHARED_HEAD_ROWS.. => (width as f32).sqrt().recip(),
                _ => 0.0,
            };
            *parameter = spread * (2.0 * rng.f32() - 1.0);
        }
        model.add_up();
        model
    }

    pub fn from_network(network: &Network) -> Self {
        let rows = network.dequantise();
        let width = rows.len() / ROWS;
        let mut parameters = rows.clone();
        parameters.resize(PARAMETER_ROWS * width, 0.0);
        for row in 0..ROWS {
            for shared in shared_rows(row).into_iter().flatten() {
                (0..width).for_each(|column| parameters[row * width + column] -= parameters[shared * width + column]);
            }
        }
        let mut model = Self::zeros(width);
        model.state[0].values_mut().zip(parameters).for_each(|(parameter, value)| *parameter = value);
        model.add_up();
        model
    }

    pub fn weights(&self) -> &Matrix {
        &self.weights
    }

    pub fn network(&self) -> Network {
        Network::quantise(&self.weights.values().collect::<Vec<f32>>())
    }

    /// Brings the weights up to date with the parameters, keeping the heads within what quantisation can hold.
    #[inline(always)]
    pub fn add_up(&mut self) {
        let parameters = &mut self.state[0];
        for row in 0..ROWS {
            self.weights.row_mut(row).copy_from_slice(parameters.row(row));
            for shared in shared_rows(row).into_iter().flatten() {
                self.weights.add_to_row(row, parameters.row(shared));
            }
            if HEAD_ROWS.contains(&row) {
                for (weights, parameters) in self.weights.row_mut(row).iter_mut().zip(parameters.row_mut(row)) {
                    for (weight, parameter) in weights.0.iter_mut().zip(&mut parameters.0) {
                        let excess = *weight - weight.clamp(-MAX_WEIGHT, MAX_WEIGHT);
                        (*weight, *parameter) = (*weight - excess, *parameter - excess);
                    }
                }
            }
        }
    }

    /// One step of AdamW along the sum of `gradients`, which are by the weights.
    pub fn step(&mut self, gradients: &[Matrix], rate: f32) {
        cpu::tuned(
            #[inline(always)]
            || {
                self.gradient.clear();
                for row in 0..ROWS {
                    for parameter_row in shared_rows(row).into_iter().flatten().chain([row]) {
                        gradients.iter().for_each(|part| self.gradient.add_to_row(parameter_row, part.row(row)));
                    }
                }
                for row in 0..PARAMETER_ROWS {
                    self.step_row(row, rate);
                }
                self.add_up();
            },
        );
    }

    #[inline(always)]
    fn step_row(&mut self, row: usize, rate: f32) {
        let [parameters, means, variances] = self.state.each_mut().map(|matrix| matrix.row_mut(row));
        for (strip, gradient) in self.gradient.row(row).iter().enumerate() {
            let (parameters, means, variances) =
                (&mut parameters[strip].0, &mut means[strip].0, &mut variances[strip].0);
            for (lane, &slope) in gradient.0.iter().enumerate() {
                // The tiny terms keep an unused weight's averages from decaying into subnormals, which are slow.
                means[lane] = MOMENTUM_DECAY * means[lane] + (1.0 - MOMENTUM_DECAY) * slope + 1e-20;
                variances[lane] = VARIANCE_DECAY * variances[lane] + (1.0 - VARIANCE_DECAY) * slope * slope + 1e-20;
                parameters[lane] -=
                    rate * (means[lane] / (variances[lane].sqrt() + 1e-4) + WEIGHT_DECAY * parameters[lane]);
            }
        }
    }
}

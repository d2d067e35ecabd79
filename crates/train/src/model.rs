//! The parameters being trained, and the optimiser that moves them.
//!
//! Data for the Indian games is scarce, so rows share what they learn. Each row of the network is a sum of
//! parameter rows: a square adds to its file and its rank, a leaping king is a chess king plus a difference, and so
//! is a pawn that promotes by file.

use ettu_core::{Kind, cpu};
use ettu_eval::Network;
use ettu_eval::network::features::{BANDS, INPUTS, PIECE_INPUTS, PLANES};
use ettu_eval::network::{MAX_WEIGHT, ROWS};
use fastrand::Rng;

use crate::matrix::Matrix;

/// After the network's own rows come one for each file and each rank of each plane, and one for each view that all
/// heads share.
const FILE_ROWS: usize = ROWS;
const RANK_ROWS: usize = FILE_ROWS + PIECE_INPUTS / 8;
const SHARED_HEAD_ROWS: usize = RANK_ROWS + PIECE_INPUTS / 8;
const PARAMETER_ROWS: usize = SHARED_HEAD_ROWS + 2;
const HEAD_ROWS: std::ops::Range<usize> = INPUTS..ROWS - 1;

// AdamW
const MOMENTUM_DECAY: f32 = 0.9;
const VARIANCE_DECAY: f32 = 0.999;
const WEIGHT_DECAY: f32 = 0.02;
const DAMPING: f32 = 1e-4;
/// Adam moves every weight equally fast, however little data it has. This much damping makes the differences from
/// chess move in proportion to their evidence, without which they learn more noise than rules.
const INDIAN_DAMPING: f32 = 3.0;
const INDIAN_WEIGHT_DECAY: f32 = 0.3;
/// One square of an Indian pawn or king has the least data behind it, so it leans hardest on the rows that it shares.
const INDIAN_SQUARE_WEIGHT_DECAY: f32 = 3.0;

/// The parameter rows that add to a row's own. Each has a lower number, or is no row of the network.
fn shared_rows(row: usize) -> [Option<usize>; 5] {
    if row < PIECE_INPUTS {
        let plane = row / 64 % PLANES.len();
        let in_chess = row - (plane - PLANES[plane].index()) * 64;
        let (file, rank) = (|row: usize| FILE_ROWS + row / 64 * 8 + row % 8, |row: usize| RANK_ROWS + row / 8);
        let [a, b, c] = [in_chess, file(in_chess), rank(in_chess)].map(|shared| (in_chess != row).then_some(shared));
        [Some(file(row)), Some(rank(row)), a, b, c]
    } else if HEAD_ROWS.contains(&row) {
        let where_stalemate_draws = row.checked_sub(2 * BANDS).filter(|row| HEAD_ROWS.contains(row));
        [Some(SHARED_HEAD_ROWS + (row - INPUTS) % 2), where_stalemate_draws, None, None, None]
    } else {
        [None; 5]
    }
}

/// Whether a parameter row is a difference from chess, which no chess position uses.
fn is_indian(row: usize) -> bool {
    let is_indian_plane = |plane: usize| plane % PLANES.len() >= Kind::ALL.len();
    match row {
        ..PIECE_INPUTS => is_indian_plane(row / 64),
        PIECE_INPUTS..INPUTS => row > PIECE_INPUTS,
        INPUTS..FILE_ROWS => HEAD_ROWS.contains(&row) && row >= INPUTS + 2 * BANDS,
        FILE_ROWS..SHARED_HEAD_ROWS => is_indian_plane((row - FILE_ROWS) / 8),
        _ => false,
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
                row @ FILE_ROWS..SHARED_HEAD_ROWS if (row - FILE_ROWS) / 8 % PLANES.len() < Kind::ALL.len() => 0.06,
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
        // What a file or a rank has in common moves to its shared row, where it will decay less.
        for shared in FILE_ROWS..SHARED_HEAD_ROWS {
            let members: Vec<usize> =
                (0..PIECE_INPUTS).filter(|&row| shared_rows(row)[..2].contains(&Some(shared))).collect();
            for column in 0..width {
                let mean = members.iter().map(|row| parameters[row * width + column]).sum::<f32>() / 8.0;
                members.iter().for_each(|row| parameters[row * width + column] -= mean);
                parameters[shared * width + column] = mean;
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
    pub fn step(&mut self, gradients: &[Matrix], rate: f32, keep_chess: bool) {
        cpu::tuned(
            #[inline(always)]
            || {
                self.gradient.clear();
                for row in 0..ROWS {
                    for parameter_row in shared_rows(row).into_iter().flatten().chain([row]) {
                        gradients.iter().for_each(|part| self.gradient.add_to_row(parameter_row, part.row(row)));
                    }
                }
                for row in (0..PARAMETER_ROWS).filter(|&row| !keep_chess || is_indian(row)) {
                    self.step_row(row, rate);
                }
                self.add_up();
            },
        );
    }

    #[inline(always)]
    fn step_row(&mut self, row: usize, rate: f32) {
        let (damping, decay) = match (is_indian(row), row) {
            (false, _) => (DAMPING, WEIGHT_DECAY),
            (true, ..PIECE_INPUTS) => (INDIAN_DAMPING, INDIAN_SQUARE_WEIGHT_DECAY),
            (true, _) => (INDIAN_DAMPING, INDIAN_WEIGHT_DECAY),
        };
        // At the highest rates a decay could overshoot zero.
        let decay = decay.min(rate.recip());
        let [parameters, means, variances] = self.state.each_mut().map(|matrix| matrix.row_mut(row));
        for (strip, gradient) in self.gradient.row(row).iter().enumerate() {
            let (parameters, means, variances) =
                (&mut parameters[strip].0, &mut means[strip].0, &mut variances[strip].0);
            for (lane, &slope) in gradient.0.iter().enumerate() {
                // The tiny terms keep an unused weight's averages from decaying into subnormals, which are slow.
                means[lane] = MOMENTUM_DECAY * means[lane] + (1.0 - MOMENTUM_DECAY) * slope + 1e-20;
                variances[lane] = VARIANCE_DECAY * variances[lane] + (1.0 - VARIANCE_DECAY) * slope * slope + 1e-20;
                parameters[lane] -=
                    rate * (means[lane] / (variances[lane].sqrt() + damping) + decay * parameters[lane]);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use ettu_core::Position;
    use ettu_eval::Evaluation;
    use ettu_eval::network::CENTIPAWNS_PER_LOGIT;

    use super::*;
    use crate::gradient::loss;
    use crate::sample::{Sample, sigmoid};

    fn positions() -> impl Iterator<Item = Position> {
        let fen = "r2q2k1/1b3ppp/2p1p3/8/3P4/2N5/P4PPP/R1KQ3R b Kk - 0 1";
        ["chess", "shatren", "chadarangam"]
            .into_iter()
            .map(|rules| Position::from_fen(rules.parse().unwrap(), fen).unwrap())
    }

    #[test]
    fn a_model_made_from_a_network_is_that_network() {
        let model = Model::from_network(&Network::built_in());
        assert_eq!(model.network(), *Network::built_in());
        for position in positions() {
            let engines = sigmoid(Evaluation::default().evaluate(&position) as f32 / CENTIPAWNS_PER_LOGIT as f32);
            assert!(loss(model.weights(), &[Sample::new(&position, engines)], None) < 4e-6, "{position:?}");
        }
    }

    #[test]
    fn the_indian_games_can_be_learned_with_no_change_to_chess() {
        let scores = |model: &Model| -> Vec<i32> {
            positions().map(|position| Evaluation::Network(model.network().into()).evaluate(&position)).collect()
        };
        let mut model = Model::from_network(&Network::built_in());
        let (before, mut gradient) = (scores(&model), Matrix::zeros(ROWS, model.weights().width()));
        let won: Vec<Sample> = positions().map(|position| Sample::new(&position, 1.0)).collect();
        loss(model.weights(), &won, Some(&mut gradient));
        model.step(&[gradient], 0.1, true);
        let after = scores(&model);
        assert!(after[0] == before[0] && after[1] > before[1] && after[2] > before[2], "{before:?} {after:?}");
    }

    #[test]
    fn the_gradient_is_the_slope_of_the_loss() {
        let weights = Model::random(128, &mut Rng::with_seed(1)).weights;
        let samples: Vec<Sample> = positions().map(|position| Sample::new(&position, 0.9)).collect();
        let mut gradient = Matrix::zeros(ROWS, 128);
        loss(&weights, &samples, Some(&mut gradient));
        let loss_after = |step: f32| {
            let mut moved = weights.clone();
            moved.values_mut().zip(gradient.values()).for_each(|(weight, slope)| *weight += step * slope);
            loss(&moved, &samples, None)
        };
        let (measured, expected) =
            ((loss_after(1e-2) - loss_after(-1e-2)) / 2e-2, gradient.values().map(|slope| slope * slope));
        assert!((measured / f64::from(expected.sum::<f32>()) - 1.0).abs() < 0.01);
    }
}

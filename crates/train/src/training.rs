//! A training run: epochs of shuffled batches, with a held-out loss and a checkpoint after each.

use std::f32::consts::PI;
use std::path::PathBuf;

use ettu_eval::Network;
use ettu_eval::network::{BLOCK, MAX_WIDTH, ROWS};
use fastrand::Rng;
use rayon::prelude::*;

use crate::gradient::loss;
use crate::matrix::Matrix;
use crate::model::Model;
use crate::sample::{Hindsight, Sample, Samples};
use crate::{Error, checkpoint, progress_bar};

const BATCH: usize = 16_384;
/// The share of the run over which the learning rate rises, while Adam's averages settle.
const WARM_UP: f32 = 0.02;

/// A run of `ettu train`.
#[derive(Clone, Debug)]
pub struct Training {
    /// Files from `ettu datagen`. One that is named twice counts double.
    pub data: Vec<PathBuf>,
    /// The network to write. The checkpoint lies beside it until the run ends.
    pub output: PathBuf,
    /// A network to start from, in place of random weights.
    pub start: Option<Network>,
    /// The hidden layer's width, for a start from random weights.
    pub width: usize,
    /// Whether to train only what chess does not use, so that chess is scored as before.
    pub keep_chess: bool,
    /// The number of passes over the data.
    pub epochs: u32,
    /// The highest learning rate.
    pub rate: f32,
    /// How far a target moves from the score towards the game's result, from 0 to 1.
    pub result_weight: f32,
    /// A target averages the scores that follow, which lie this many plies ahead on average.
    pub lookahead: u32,
    /// The seed of the first weights and of the shuffles.
    pub seed: u64,
    /// The threads that share each batch.
    pub threads: usize,
}

/// How an epoch went. The losses are mean squared errors of the expected points.
#[derive(Clone, Copy, Debug)]
pub struct Epoch {
    /// Its number, from 1.
    pub number: u32,
    /// The positions that it trained on.
    pub positions: usize,
    /// The loss on those, as it went.
    pub training_loss: f64,
    /// The loss at its end on games that it never saw, or NaN if there were none.
    pub held_out_loss: f64,
}

impl Training {
    /// Trains, from the checkpoint if there is one, and writes the network.
    pub fn run(&self, mut on_epoch: impl FnMut(Epoch)) -> Result<(), Error> {
        self.check()?;
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads).build();
        let pool = pool.map_err(|error| Error::Request(error.to_string()))?;
        let hindsight = Hindsight { lookahead: self.lookahead, result_weight: self.result_weight };
        let Samples { training, held_out } = Samples::load(&self.data, hindsight)?;
        if training.is_empty() {
            return Err(Error::Request("the data holds no position to train on".to_owned()));
        }
        let mut model = match &self.start {
            Some(network) => Model::from_network(network),
            None => Model::random(self.width, &mut Rng::with_seed(self.seed)),
        };
        let (saved, recipe) = (self.output.with_added_extension("checkpoint"), self.recipe(&model, training.len()));
        let done = checkpoint::restore(&saved, recipe, &mut model)?;
        // Find out now, and not after an epoch, if the folder cannot be written.
        checkpoint::save(&saved, recipe, done, &model)?;

        let size = training.len() as u64;
        let progress = progress_bar(size * u64::from(self.epochs), "positions").with_position(size * u64::from(done));
        for number in done + 1..=self.epochs {
            let total = pool.install(|| self.train_epoch(&mut model, &training, number, &progress));
            checkpoint::save(&saved, recipe, number, &model)?;
            let held_out_loss = loss(model.weights(), &held_out, None) / held_out.len() as f64;
            let epoch = Epoch { number, positions: training.len(), training_loss: total / size as f64, held_out_loss };
            progress.suspend(|| on_epoch(epoch));
        }
        progress.finish_and_clear();
        checkpoint::write_whole(&self.output, &model.network().to_bytes())?;
        std::fs::remove_file(&saved).map_err(Error::io(&saved))
    }

    fn check(&self) -> Result<(), Error> {
        let fault = if !(BLOCK..=MAX_WIDTH).contains(&self.width) || !self.width.is_multiple_of(BLOCK) {
            format!("the width must be a multiple of {BLOCK}, up to {MAX_WIDTH}")
        } else if !(self.rate > 0.0 && self.rate <= 1.0 && (0.0..=1.0).contains(&self.result_weight)) {
            "the learning rate and the result's weight must lie between 0 and 1".to_owned()
        } else if self.output.exists() && Network::load(&self.output).is_err() {
            format!("{} exists and is not a network, so it is left alone", self.output.display())
        } else {
            return Ok(());
        };
        Err(Error::Request(fault))
    }

    fn recipe(&self, first: &Model, positions: usize) -> u32 {
        let mut settings = format!("{positions} {} {} {} {}", self.epochs, self.rate, self.result_weight, self.seed);
        // Checkpoints from before these two settings must still resume.
        if self.lookahead > 0 || self.keep_chess {
            settings += &format!(" {} {}", self.lookahead, self.keep_chess);
        }
        let weights = first.weights().values().flat_map(f32::to_le_bytes);
        crc32fast::hash(&settings.bytes().chain(weights).collect::<Vec<u8>>())
    }

    /// Returns the summed loss.
    fn train_epoch(
        &self,
        model: &mut Model,
        samples: &[Sample],
        number: u32,
        progress: &indicatif::ProgressBar,
    ) -> f64 {
        let mut order: Vec<usize> = (0..samples.len()).collect();
        Rng::with_seed(self.seed.wrapping_add(u64::from(number) << 32)).shuffle(&mut order);
        let mut gradients = vec![Matrix::zeros(ROWS, model.weights().width()); rayon::current_num_threads()];
        let (batches, mut total) = (order.len().div_ceil(BATCH), 0.0);
        for (index, batch) in order.chunks(BATCH).enumerate() {
            let shares = batch.par_chunks(batch.len().div_ceil(gradients.len())).zip(&mut gradients);
            let learn = |(share, gradient): (&[usize], &mut Matrix)| {
                // Gathering first lets the cache misses overlap.
                let share: Vec<Sample> = share.iter().map(|&index| samples[index].clone()).collect();
                gradient.clear();
                loss(model.weights(), &share, Some(gradient))
            };
            total += shares.map(learn).sum::<f64>();
            let elapsed = ((number - 1) as f32 + (index as f32 + 0.5) / batches as f32) / self.epochs as f32;
            let rate = self.rate * (elapsed / WARM_UP).min(1.0) * (0.505 + 0.495 * (PI * elapsed).cos());
            model.step(&gradients, rate, self.keep_chess);
            progress.inc(batch.len() as u64);
        }
        total
    }
}

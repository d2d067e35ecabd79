//! A training run: epochs of shuffled batches, with a held-out loss after each and checkpoints on the way.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use ettu_core::{PieceSet, Rules, Variant};
use ettu_eval::Network;
use ettu_records::OutputLock;
use fastrand::Rng;
use indicatif::ProgressBar;
use rayon::prelude::*;

use crate::error::Error;
use crate::learn::checkpoint::{self, Checkpoint, Progress};
use crate::learn::{GROUP, Hindsight, Learner, Model, Pace, Sample, tidied};
use crate::progress;
use crate::settings::Settings;
use crate::source::{Player, Series};
use crate::stream::{FreshGames, Stream, WINDOW};

/// A short run needs many steps, and in a long one they would cost more than the samples.
const BATCHES: RangeInclusive<u64> = 4_096..=32_768;
/// The share of the run over which the learning rate rises, while Adam's averages settle.
const WARM_UP: f64 = 0.02;
/// In held-out positions.
const ENOUGH_TO_TIDY: usize = 100_000;
const CHECKPOINT_EVERY: Duration = Duration::from_secs(60);

/// A run of `ettu train`. Its network does not depend on the number of threads, nor on where it was cut short.
#[derive(Clone, Debug)]
pub struct Training {
    /// Files from `ettu datagen`. One that is named twice counts double.
    pub data: Vec<PathBuf>,
    /// Games to make on the way.
    pub fresh: Option<Fresh>,
    /// The network to write. The checkpoint lies beside it until the run ends.
    pub output: PathBuf,
    /// A network to start from, in place of random weights.
    pub start: Option<Network>,
    /// How to train.
    pub settings: Settings,
    /// The threads that share each batch, or 0 for every core.
    pub threads: usize,
}

/// Games that go straight to the trainer, and into no file.
#[derive(Clone, Debug)]
pub struct Fresh {
    /// Who plays.
    pub player: Player,
    /// The rule sets, which take turns.
    pub rules: Vec<Rules>,
    /// The percentage of games that get random house rules on top.
    pub house_rules: u8,
    /// The number of new games in each epoch.
    pub games: u64,
}

/// How an epoch went. The losses are mean squared errors of the expected points.
#[derive(Clone, Copy, Debug)]
pub struct Epoch {
    /// Its number, from 1.
    pub number: u32,
    /// The number of the last.
    pub last: u32,
    /// The positions that it trained on.
    pub positions: u64,
    /// The loss on those, as it went.
    pub training_loss: f64,
    /// The loss at its end on games that it never saw, or NaN if there were none.
    pub held_out_loss: f64,
}

impl std::fmt::Display for Epoch {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { number, last, positions, training_loss, held_out_loss } = self;
        write!(f, "epoch {number}/{last}: {positions} positions, loss {training_loss:.6}, held out {held_out_loss:.6}")
    }
}

impl Training {
    /// Trains, from the checkpoint if there is one, and writes the network.
    pub fn run(&self, on_epoch: impl FnMut(Epoch) + Send) -> Result<(), Error> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads).build();
        pool.map_err(|error| Error::Request(error.to_string()))?.install(|| self.train(on_epoch))
    }

    fn train(&self, mut on_epoch: impl FnMut(Epoch)) -> Result<(), Error> {
        let others = self.fresh.iter().flat_map(|fresh| fresh.player.files());
        let _lock = Self::claim(&self.output, self.data.iter().map(PathBuf::as_path).chain(others))?;
        let settings = &self.settings;
        let fresh = self.fresh.as_ref().map(|fresh| fresh.games(settings.seed)).transpose()?;
        let hindsight = Hindsight { lookahead: settings.lookahead, result_weight: settings.result_weight };
        let stream = Stream::open(&self.data, fresh.as_ref(), hindsight)?;
        let rules = stream.rules().filter(|_| stream.positions() > 0);
        let rules = rules.ok_or_else(|| Error::Request("the data holds no position to train on".to_owned()))?;
        let first = settings.first_model(self.start.as_ref(), rules)?;
        let held_out = stream.held_out()?;
        let held_out: Vec<&Sample> = held_out.iter().collect();
        let checkpoint = self.checkpoint(&stream, fresh.as_ref(), rules.pieces());
        let (progress, model) = match checkpoint.restore()? {
            Some(saved) => saved,
            None => (Progress::default(), self.tidy(first, rules, &held_out)?),
        };

        let all_positions = stream.positions() * u64::from(settings.epochs);
        let batch = (2 * all_positions.isqrt()).clamp(*BATCHES.start(), *BATCHES.end()) as usize;
        let threads = rayon::current_num_threads().min(batch / GROUP);
        let mut run = Run {
            learners: (0..threads).map(|_| Learner::new(model.weights().shape)).collect(),
            bar: progress::bar(all_positions, "positions"),
            saved_at: Instant::now(),
            batch,
            settings,
            stream,
            model,
            checkpoint,
            progress,
        };
        while run.progress.epochs < settings.epochs {
            let Progress { positions, loss, .. } = run.finish_epoch()?;
            let held_out_loss = run.learners[0].loss(run.model.weights(), &held_out);
            let (training_loss, held_out_loss) = (loss / positions as f64, held_out_loss / held_out.len() as f64);
            let (number, last) = (run.progress.epochs, settings.epochs);
            run.bar.suspend(|| on_epoch(Epoch { number, last, positions, training_loss, held_out_loss }));
        }
        run.bar.finish_and_clear();
        Error::write(&self.output, &run.model.network().to_bytes())?;
        std::fs::remove_file(&run.checkpoint.path).map_err(Error::io(&run.checkpoint.path))
    }

    /// Only many distilled games vary enough to show that a unit is of no use.
    fn tidy(&self, model: Model, rules: Rules, held_out: &[&Sample]) -> Result<Model, Error> {
        let settings = &self.settings;
        if self.start.is_none() || self.fresh.is_none() || settings.keep_chess || held_out.len() < ENOUGH_TO_TIDY {
            return Ok(model);
        }
        let activity = Learner::new(model.weights().shape).activity(model.weights(), held_out);
        settings.first_model(Some(&tidied(&model.network(), &activity, &mut Rng::with_seed(!settings.seed))), rules)
    }

    /// Refuses an output that would overwrite anything but an earlier network, and keeps other runs from it.
    pub(crate) fn claim<'a>(
        output: &Path,
        inputs: impl IntoIterator<Item = &'a Path> + Clone,
    ) -> Result<OutputLock, Error> {
        Error::guard(output, inputs.clone())?;
        Error::guard(&checkpoint::path_for(output), inputs)?;
        if output.exists() && Network::load(output).is_err() {
            return Err(Error::Request(format!(
                "{} exists and is not a network, so it is left alone",
                output.display()
            )));
        }
        OutputLock::take(output).map_err(Error::io(output))
    }

    fn checkpoint(&self, stream: &Stream, fresh: Option<&FreshGames>, pieces: PieceSet) -> Checkpoint {
        let Settings { width, buckets, keep_chess, epochs, rate, result_weight, lookahead, seed } = self.settings;
        let fresh = fresh.map(|fresh| fresh.source.to_string()).unwrap_or_default();
        let start = self.start.as_ref().map_or(0, Network::fingerprint);
        let run = format!(
            "{width} {buckets} {keep_chess} {epochs} {rate} {result_weight} {lookahead} {seed} {start} {} {} {fresh}",
            stream.positions(),
            stream.checksum()
        );
        Checkpoint { path: checkpoint::path_for(&self.output), hash: crc32fast::hash(run.as_bytes()), pieces }
    }
}

impl Fresh {
    /// So many distilled games, of which half are chess.
    pub fn distilled(oracle: PathBuf, network: Arc<Network>, starts: Vec<PathBuf>, games: u64) -> Self {
        let rules = [Variant::Chess, Variant::Shatren, Variant::Chess, Variant::Chadarangam].map(Rules::from).to_vec();
        Self { player: Player::Distilled { oracle, network, starts }, rules, house_rules: 15, games }
    }

    fn games(&self, seed: u64) -> Result<FreshGames<'_>, Error> {
        self.player.check(&self.rules)?;
        let series = Series { rules: &self.rules, house_rules: self.house_rules, seed };
        Ok(FreshGames { source: self.player.source(None)?, series, per_epoch: self.games })
    }
}

struct Run<'a> {
    settings: &'a Settings,
    /// The samples of one step.
    batch: usize,
    stream: Stream<'a>,
    model: Model,
    learners: Vec<Learner>,
    checkpoint: Checkpoint,
    progress: Progress,
    saved_at: Instant,
    bar: ProgressBar,
}

impl Run<'_> {
    /// Trains on the windows that are left of the epoch in hand, and returns its totals.
    fn finish_epoch(&mut self) -> Result<Progress, Error> {
        let (epoch, settings, positions) = (self.progress.epochs, self.settings, self.stream.positions());
        let mut rng = Rng::with_seed(settings.seed.wrapping_add(u64::from(epoch + 1) << 32));
        let windows = self.stream.windows(WINDOW, &mut rng);
        let shuffles = std::iter::repeat_with(|| rng.fork());
        for (window, (parts, mut rng)) in windows.iter().zip(shuffles).enumerate().skip(self.progress.windows as usize)
        {
            if self.saved_at.elapsed() > CHECKPOINT_EVERY {
                self.checkpoint.save(self.progress, &mut self.model)?;
                self.saved_at = Instant::now();
            }
            let samples = self.stream.samples(parts, epoch)?;
            let mut order: Vec<&Sample> = samples.iter().flatten().collect();
            rng.shuffle(&mut order);
            let batches = order.len().div_ceil(self.batch);
            for batch in 0..batches {
                let of_epoch = (window as f64 + (batch as f64 + 0.5) / batches as f64) / windows.len() as f64;
                let elapsed = (f64::from(epoch) + of_epoch) / f64::from(settings.epochs);
                let rate = settings.rate * ((elapsed / WARM_UP).min(1.0) * (1.0 - elapsed)) as f32;
                let size = order.len().div_ceil(batches - batch);
                let mut batch = order.split_off(order.len() - size);
                self.progress.loss += learn(&self.model, &mut self.learners, &mut batch);
                self.progress.positions += batch.len() as u64;
                self.model.step(&mut self.learners, Pace { rate, keep_chess: settings.keep_chess, positions });
                self.bar.set_position((elapsed * (positions * u64::from(settings.epochs)) as f64) as u64);
            }
            self.progress.windows += 1;
        }
        let totals = std::mem::replace(&mut self.progress, Progress { epochs: epoch + 1, ..Progress::default() });
        self.checkpoint.save(self.progress, &mut self.model)?;
        self.saved_at = Instant::now();
        Ok(totals)
    }
}

/// Shares out whole groups, whose gradients are integers, so that the sum is the same for any number of threads.
fn learn(model: &Model, learners: &mut [Learner], batch: &mut [&Sample]) -> f64 {
    // A group of like samples keeps fewer rows in the cache.
    batch.sort_by_cached_key(|sample| sample.kinship(&model.weights().shape.buckets));
    let share = batch.len().div_ceil(GROUP).div_ceil(learners.len()) * GROUP;
    batch.par_chunks(share).zip(learners).map(|(share, learner)| learner.learn(model.weights(), share)).sum()
}

//! What a training run is asked to do, and the network that it starts from.

use ettu_core::Rules;
use ettu_eval::Network;
use ettu_eval::network::{Buckets, MAX_WIDTH, Shape, WIDTH_STEP};
use fastrand::Rng;

use crate::error::Error;
use crate::learn::{Model, start};

/// How to train.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// The units of each view.
    pub width: usize,
    /// The number of king buckets.
    pub buckets: usize,
    /// Whether to train only what chess, or with its pieces Shatranj, does not use, so that it is scored as before.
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
}

impl Settings {
    /// Those for a long run from random weights.
    pub const DEFAULT: Self = Self {
        width: 384,
        buckets: 8,
        keep_chess: false,
        epochs: 1,
        rate: 0.002,
        result_weight: 0.0,
        lookahead: 20,
        seed: 1,
    };

    /// For games with the pieces of these rules.
    pub(crate) fn first_model(&self, start: Option<&Network>, rules: Rules) -> Result<Model, Error> {
        let refuse = |fault: String| Error::Request(fault);
        if !(self.rate > 0.0 && self.rate <= 1.0 && (0.0..=1.0).contains(&self.result_weight)) {
            return Err(refuse("the learning rate and the result's weight must lie between 0 and 1".to_owned()));
        }
        let fits = start.map_or(Ok(()), |start| start.check_for(rules));
        fits.map_err(|error| refuse(format!("the start is refused: {error}")))?;
        let own = start.map(|start| start.shape().buckets).filter(|own| own.count() == self.buckets);
        let buckets = own.or(Buckets::standard(self.buckets));
        let buckets = buckets.ok_or_else(|| refuse("the king buckets must number 1, 2, 4 or 8".to_owned()))?;
        let shape = Shape::new(rules.pieces(), self.width, buckets);
        let shape =
            shape.ok_or_else(|| refuse(format!("the width must be a multiple of {WIDTH_STEP}, up to {MAX_WIDTH}")))?;
        let rng = &mut Rng::with_seed(self.seed);
        let values = match start {
            Some(network) => start::grown(network, shape, rng).ok_or_else(|| {
                refuse(format!("the start is of {}, which cannot grow into {shape}", network.shape()))
            })?,
            None => start::random(shape, rng),
        };
        Ok(Model::new(shape, values))
    }
}

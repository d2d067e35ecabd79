//! The data of a training run, dealt out a few million samples at a time, so that memory does not bound its size.
//!
//! The data is cut into small parts. Each epoch shuffles the parts and groups them into windows, and the samples of a
//! window are shuffled in their turn.

use std::ops::Range;
use std::path::PathBuf;
use std::sync::OnceLock;

use ettu_core::Rules;
use fastrand::Rng;
use rayon::prelude::*;

use crate::data::{Place, Reader};
use crate::error::Error;
use crate::game::{ScoredGame, share_pieces};
use crate::learn::{Hindsight, Sample, is_usable};
use crate::source::{Series, Source};

/// About so many samples are in memory at once. They come from 100,000 games, so few in a batch share one.
pub const WINDOW: u64 = 4 << 20;
/// One game in this many is held out. A prime, so that it does not fall in step with the rule sets or the shards.
const HOLD_OUT_EVERY: u64 = 61;
/// The held-out loss is over the games of at most so many parts.
const HELD_OUT_PARTS: usize = 1000;
const FRESH_GAMES_PER_PART: u64 = 16 * HOLD_OUT_EVERY;

/// Games that are made as they are needed, and are new in every epoch.
pub struct FreshGames<'a> {
    pub source: Source<'a>,
    pub series: Series<'a>,
    pub per_epoch: u64,
}

enum Origin<'a> {
    File(Place<'a>),
    /// Their numbers in the first epoch.
    Fresh(&'a FreshGames<'a>, Range<u64>),
}

pub struct Part<'a> {
    origin: Origin<'a>,
    /// Those to train on. For fresh games it is an estimate.
    positions: u64,
}

pub struct Stream<'a> {
    parts: Vec<Part<'a>>,
    /// Those of one game. The others have the same pieces.
    rules: Option<Rules>,
    hindsight: Hindsight,
}

fn is_held_out(number: u64) -> bool {
    number.is_multiple_of(HOLD_OUT_EVERY)
}

impl<'a> Stream<'a> {
    /// Reads every file through, so that damage is found before any training.
    pub fn open(paths: &'a [PathBuf], fresh: Option<&'a FreshGames<'a>>, hindsight: Hindsight) -> Result<Self, Error> {
        let (mut parts, rules) = (Vec::new(), OnceLock::new());
        if let Some(fresh) = fresh {
            rules.get_or_init(|| fresh.series.rules[0]);
        }
        for path in paths {
            let mut reader = Reader::open(path)?;
            loop {
                let chunks = std::iter::from_fn(|| reader.next_chunk().transpose()).take(256);
                let chunks = chunks.collect::<Result<Vec<_>, _>>()?;
                if chunks.is_empty() {
                    break;
                }
                let counted = chunks.par_iter().map(|chunk| {
                    let positions = chunk.games().map(|game| {
                        let (game, bad_file) = (game?, |fault| Error::BadFile(path.clone(), fault));
                        share_pieces(*rules.get_or_init(|| game.start.rules()), game.start.rules())
                            .map_err(bad_file)?;
                        Ok(training_positions(&game))
                    });
                    Ok(Part { origin: Origin::File(chunk.place), positions: positions.sum::<Result<u64, Error>>()? })
                });
                parts.extend(counted.collect::<Result<Vec<_>, Error>>()?);
            }
        }
        if let Some(fresh) = fresh {
            // The first part's games show how many samples a game gives.
            let (mut author, trial) = (fresh.source.author()?, FRESH_GAMES_PER_PART.min(fresh.per_epoch));
            let sizes = (0..trial).map(|number| Ok(training_positions(&fresh.series.game(number, author.as_mut())?)));
            let size = sizes.sum::<Result<u64, Error>>()?;
            parts.extend((0..fresh.per_epoch).step_by(FRESH_GAMES_PER_PART as usize).map(|first| {
                let count = FRESH_GAMES_PER_PART.min(fresh.per_epoch - first);
                Part { origin: Origin::Fresh(fresh, first..first + count), positions: count * size / trial }
            }));
        }
        Ok(Self { parts, rules: rules.into_inner(), hindsight })
    }

    pub fn rules(&self) -> Option<Rules> {
        self.rules
    }

    /// The positions of an epoch.
    pub fn positions(&self) -> u64 {
        self.parts.iter().map(|part| part.positions).sum()
    }

    /// Changes if the files do.
    pub fn checksum(&self) -> u32 {
        let mut hasher = crc32fast::Hasher::new();
        for part in &self.parts {
            if let Origin::File(place) = &part.origin {
                hasher.update(&place.checksum.to_le_bytes());
            }
        }
        hasher.finalize()
    }

    /// The parts in a random order, in windows of about the same size. Their number depends on `size` alone.
    pub fn windows(&self, size: u64, rng: &mut Rng) -> Vec<Vec<&Part<'a>>> {
        let mut parts: Vec<_> = self.parts.iter().collect();
        rng.shuffle(&mut parts);
        let count = (self.positions().div_ceil(size) as usize).min(parts.len());
        (0..count).map(|window| parts.iter().copied().skip(window).step_by(count).collect()).collect()
    }

    /// The samples to train on in some parts, for an epoch that is counted from 0.
    pub fn samples(&self, parts: &[&Part], epoch: u32) -> Result<Vec<Vec<Sample>>, Error> {
        parts.par_iter().map(|part| self.load(part, epoch, false)).collect()
    }

    /// Whole games are held out, since the positions of one game are much alike.
    pub fn held_out(&self) -> Result<Vec<Sample>, Error> {
        let parts = self.parts.par_iter().step_by(self.parts.len() / HELD_OUT_PARTS + 1);
        Ok(parts.map(|part| self.load(part, 0, true)).collect::<Result<Vec<_>, _>>()?.concat())
    }

    fn load(&self, part: &Part, epoch: u32, held_out: bool) -> Result<Vec<Sample>, Error> {
        let is_wanted = |number: u64| is_held_out(number) == held_out;
        let mut samples = Vec::with_capacity(if held_out { 0 } else { part.positions as usize });
        match &part.origin {
            Origin::File(place) => {
                for game in place.games()?.iter().filter(|game| is_wanted(game.number)) {
                    self.hindsight.add_samples(game, &mut samples);
                }
            }
            Origin::Fresh(fresh, numbers) => {
                let (mut author, earlier) = (fresh.source.author()?, u64::from(epoch) * fresh.per_epoch);
                for number in numbers.clone().map(|number| earlier + number).filter(|&number| is_wanted(number)) {
                    self.hindsight.add_samples(&fresh.series.game(number, author.as_mut())?, &mut samples);
                }
            }
        }
        Ok(samples)
    }
}

fn training_positions(game: &ScoredGame) -> u64 {
    let usable = game.plies().filter(|(position, best, score)| is_usable(position, *best, *score));
    if is_held_out(game.number) { 0 } else { usable.count() as u64 }
}

#[cfg(test)]
mod tests {
    use ettu_core::Variant;

    use super::*;
    use crate::data::Writer;
    use crate::source::Player;

    #[test]
    fn the_windows_of_an_epoch_hold_every_sample_once() {
        let folder = tempfile::tempdir().unwrap();
        let (paths, rules) = ([folder.path().join("walks")], [Variant::Chess.into()]);
        let (source, series) =
            (Player::Solved.source(None).unwrap(), Series { rules: &rules, house_rules: 0, seed: 1 });
        let (mut writer, mut author) = (Writer::open(&paths[0], "", |_| {}).unwrap(), source.author().unwrap());
        let (hindsight, mut expected) = (Hindsight { lookahead: 0, result_weight: 0.0 }, [Vec::new(), Vec::new()]);
        for number in 0..5000 {
            let game = series.game(number, author.as_mut()).unwrap();
            writer.append(&game).unwrap();
            hindsight.add_samples(&game, &mut expected[usize::from(number % 61 == 0)]);
        }
        drop(writer);
        let targets = |samples: &[Sample]| {
            let mut targets: Vec<u32> = samples.iter().map(|sample| sample.target().to_bits()).collect();
            targets.sort();
            targets
        };
        let stream = Stream::open(&paths, None, hindsight).unwrap();
        let windows = stream.windows(stream.positions() / 3 + 1, &mut Rng::with_seed(1));
        let dealt: Vec<_> = windows.iter().map(|parts| stream.samples(parts, 0).unwrap().concat()).collect();
        assert!(dealt.len() == 3 && dealt.iter().all(|window| window.len() < expected[0].len() * 2 / 3));
        assert_eq!(targets(&dealt.concat()), targets(&expected[0]));
        assert_eq!(targets(&stream.held_out().unwrap()), targets(&expected[1]));

        let mut bytes = std::fs::read(&paths[0]).unwrap();
        bytes[40] ^= 1;
        std::fs::write(&paths[0], bytes).unwrap();
        assert!(stream.samples(&windows.concat(), 0).is_err_and(|error| error.to_string().contains("was changed")));
    }
}

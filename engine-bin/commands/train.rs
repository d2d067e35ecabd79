//! `ettu train`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Context;
use clap::builder::RangedU64ValueParser;
use ettu_eval::Network;
use ettu_train::{Epoch, Training};

#[derive(clap::Args)]
pub struct Args {
    /// Files from `ettu datagen`. One that is named twice counts double
    #[arg(required = true)]
    data: Vec<PathBuf>,
    /// The network to write. The same command goes on with a run that was cut short
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    /// Start from this network, not from random weights
    #[arg(long, value_name = "FILE", conflicts_with = "width")]
    start: Option<PathBuf>,
    /// Learn only how the Indian games differ, and score chess as that network does
    #[arg(long, requires = "start")]
    keep_chess: bool,
    /// The width of the hidden layer, a multiple of 128
    #[arg(long, default_value_t = 128)]
    width: usize,
    /// The number of passes over the data
    #[arg(long, default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..100_000))]
    epochs: u32,
    /// The highest learning rate
    #[arg(long, default_value_t = 0.002)]
    rate: f32,
    /// How far each target moves from the score towards the game's result, from 0 to 1
    #[arg(long, default_value_t = 0.2)]
    result_weight: f32,
    /// Average each score with those that follow, this many plies ahead on average
    #[arg(long, value_name = "PLIES", default_value_t = 0)]
    lookahead: u32,
    /// The seed of the first weights and of the shuffles
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Threads, or 0 for every core
    #[arg(long, default_value_t = 0, value_parser = threads_in_range())]
    threads: usize,
}

pub fn threads_in_range() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(..=ettu_search::MAX_THREADS as u64)
}

pub fn load_network(path: &Path) -> anyhow::Result<Network> {
    Network::load(path).with_context(|| format!("the network {} is refused", path.display()))
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let Args { data, output, start, keep_chess, width, epochs, rate, result_weight, lookahead, seed, threads } = args;
    let start = start.as_deref().map(load_network).transpose()?;
    let training =
        Training { data, output, start, keep_chess, width, epochs, rate, result_weight, lookahead, seed, threads };
    training.run(|Epoch { number, positions, training_loss, held_out_loss }| {
        // Hours of training should not end because no one reads its log.
        let _ = writeln!(
            io::stdout(),
            "epoch {number}/{epochs}: {positions} positions, loss {training_loss:.6}, held out {held_out_loss:.6}"
        );
    })?;
    Ok(ExitCode::SUCCESS)
}

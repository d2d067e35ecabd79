//! `ettu train`.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::Context;
use clap::builder::RangedU64ValueParser;
use ettu_core::{Rules, Variant};
use ettu_eval::Network;
use ettu_train::{Fresh, Recipe, Settings, Tables, Training};

#[derive(clap::Args)]
pub struct Args {
    /// Files from `ettu datagen`. One that is named twice counts double
    #[arg(required_unless_present = "distil")]
    data: Vec<PathBuf>,
    /// The network to write. The same command goes on with a run that was cut short
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    /// Start from this network, not from random weights. It keeps its shape, or grows to the one that is asked for
    #[arg(long, value_name = "FILE")]
    start: Option<PathBuf>,
    /// Also learn from games that are made on the way, and scored by a network from `stockfish export_net FILE`
    #[arg(long, value_name = "FILE")]
    distil: Option<PathBuf>,
    /// How many such games to make for each epoch
    #[arg(long, default_value_t = 100_000, requires = "distil", value_parser = clap::value_parser!(u64).range(2..=1_000_000_000))]
    games: u64,
    /// Run the whole recipe, from the built-in network or the start, and keep its steps' files in this folder
    #[arg(long, value_name = "DIR", requires = "distil", conflicts_with_all = ["data", "games", "SettingsArgs"])]
    recipe: Option<PathBuf>,
    /// The tables for the recipe. Without them it has the endings of three men
    #[arg(long, value_name = "DIR", requires = "recipe")]
    tables: Option<PathBuf>,
    /// The size of the recipe's data, in percent
    #[arg(long, value_name = "PERCENT", default_value_t = 100.0, requires = "recipe")]
    scale: f64,
    #[command(flatten)]
    settings: SettingsArgs,
    /// Threads, or 0 for every core
    #[arg(long, default_value_t = 0, value_parser = threads_in_range())]
    threads: usize,
}

#[derive(clap::Args)]
struct SettingsArgs {
    /// Learn only how the Indian games differ, and score chess as the start does
    #[arg(long, requires = "start")]
    keep_chess: bool,
    #[arg(long, help = with_default("The width of the hidden layer, a multiple of 128", Settings::RECIPE.width))]
    width: Option<usize>,
    #[arg(long, help = with_default("The number of king buckets: 1, 2, 4 or 8", Settings::RECIPE.buckets))]
    buckets: Option<usize>,
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..100_000))]
    #[arg(help = with_default("The number of passes over the data", Settings::RECIPE.epochs))]
    epochs: Option<u32>,
    #[arg(long, help = with_default("The highest learning rate", Settings::RECIPE.rate))]
    rate: Option<f32>,
    #[arg(long, help = with_default(RESULT_WEIGHT, Settings::RECIPE.result_weight))]
    result_weight: Option<f32>,
    #[arg(long, value_name = "PLIES", help = with_default(LOOKAHEAD, Settings::RECIPE.lookahead))]
    lookahead: Option<u32>,
    /// The seed of the first weights and of the shuffles
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

const RESULT_WEIGHT: &str = "How far each target moves from the score towards the game's result, from 0 to 1";
const LOOKAHEAD: &str = "Average each score with those that follow, this many plies ahead on average";

/// These defaults are not clap's, since a checkpoint can bring its own.
fn with_default(help: &str, default: impl Display) -> String {
    format!("{help} [default: {default}]")
}

impl SettingsArgs {
    fn over(&self, defaults: Settings, start: Option<&Network>) -> Settings {
        let shape = start.map(Network::shape);
        Settings {
            width: self.width.or(shape.map(|shape| shape.width)).unwrap_or(defaults.width),
            buckets: self.buckets.or(shape.map(|shape| shape.buckets.count())).unwrap_or(defaults.buckets),
            keep_chess: self.keep_chess,
            epochs: self.epochs.unwrap_or(defaults.epochs),
            rate: self.rate.unwrap_or(defaults.rate),
            result_weight: self.result_weight.unwrap_or(defaults.result_weight),
            lookahead: self.lookahead.unwrap_or(defaults.lookahead),
            seed: self.seed,
        }
    }
}

pub fn threads_in_range() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(..=ettu_search::MAX_THREADS as u64)
}

pub fn load_network(path: &Path) -> anyhow::Result<Network> {
    Network::load(path).with_context(|| format!("the network {} is refused", path.display()))
}

/// Warns of the rules that the folder has no table for.
pub fn open_tables(folder: &Path, rules: &[Rules]) -> anyhow::Result<Tables> {
    let tables = Tables::open(folder)?;
    for rules in rules.iter().filter(|&&rules| tables.file_count(rules) == 0) {
        eprintln!("warning: {} has no table for {rules}, so only endings of three men are solved", folder.display());
    }
    Ok(tables)
}

/// The same for the three games, or with no folder the endings that need none.
pub fn tables_for_all(folder: Option<&Path>) -> anyhow::Result<Tables> {
    let rules = [Variant::Shatren, Variant::Chadarangam, Variant::Chess].map(Rules::from);
    folder.map_or(Ok(Tables::new()), |folder| open_tables(folder, &rules))
}

/// Hours of training should not end because no one reads its log.
fn log(line: impl Display) {
    let _ = writeln!(io::stdout(), "{line}");
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let Args { data, output, threads, .. } = args;
    let start = args.start.as_deref().map(load_network).transpose()?;
    let guide = || start.clone().map_or_else(Network::built_in, Arc::new);
    if let (Some(folder), Some(oracle)) = (args.recipe, args.distil.clone()) {
        let tables = tables_for_all(args.tables.as_deref())?;
        Recipe { folder, output, start: guide(), oracle, tables, scale: args.scale, threads }.run(&|line| log(line))?;
        return Ok(ExitCode::SUCCESS);
    }
    let fresh = args.distil.map(|oracle| Fresh::distilled(oracle, guide(), args.games));
    let settings = args.settings.over(Settings::defaults_for(&output), start.as_ref());
    Training { data, fresh, output, start, settings, threads }.run(log)?;
    Ok(ExitCode::SUCCESS)
}

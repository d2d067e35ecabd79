//! `ettu train`.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::Context;
use clap::builder::RangedU64ValueParser;
use ettu_core::Rules;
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
    /// Start a third of those games from positions of the games in this data or PGN file. It may be given again
    #[arg(long, value_name = "FILE", requires = "distil")]
    from: Vec<PathBuf>,
    /// How many such games to make for each epoch
    #[arg(long, default_value_t = 100_000, requires = "distil", value_parser = clap::value_parser!(u64).range(2..=1_000_000_000))]
    games: u64,
    /// Run the whole recipe, from the built-in network or the start, and keep its steps' files in this folder
    #[arg(long, value_name = "DIR", requires = "distil", conflicts_with_all = ["data", "from", "games", "SettingsArgs"])]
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
    #[arg(long, help = shape_help("The units of each side's view, a multiple of 128", Settings::DEFAULT.width))]
    width: Option<usize>,
    #[arg(long, help = shape_help("The number of king buckets: 1, 2, 4 or 8", Settings::DEFAULT.buckets))]
    buckets: Option<usize>,
    /// The number of passes over the data
    #[arg(long, default_value_t = Settings::DEFAULT.epochs, value_parser = clap::value_parser!(u32).range(1..100_000))]
    epochs: u32,
    /// The highest learning rate
    #[arg(long, default_value_t = Settings::DEFAULT.rate)]
    rate: f32,
    /// How far each target moves from the score towards the game's result, from 0 to 1
    #[arg(long, default_value_t = Settings::DEFAULT.result_weight)]
    result_weight: f32,
    /// Average each score with those that follow, this many plies ahead on average
    #[arg(long, value_name = "PLIES", default_value_t = Settings::DEFAULT.lookahead)]
    lookahead: u32,
    /// The seed of the first weights, the shuffles and the games that are made on the way
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

fn shape_help(help: &str, default: usize) -> String {
    format!("{help} [default: the start's, or {default}]")
}

impl SettingsArgs {
    fn for_start(&self, start: Option<&Network>) -> Settings {
        let &Self { keep_chess, width, buckets, epochs, rate, result_weight, lookahead, seed } = self;
        let shape = start.map(Network::shape);
        let width = width.or(shape.map(|shape| shape.width)).unwrap_or(Settings::DEFAULT.width);
        let buckets = buckets.or(shape.map(|shape| shape.buckets.count())).unwrap_or(Settings::DEFAULT.buckets);
        Settings { width, buckets, keep_chess, epochs, rate, result_weight, lookahead, seed }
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

/// The same for all of a network's games, or with no folder the endings that need none.
pub fn tables_for(network: &Network, folder: Option<&Path>) -> anyhow::Result<Tables> {
    folder.map_or(Ok(Tables::new()), |folder| open_tables(folder, &ettu_train::games_of(network.pieces())))
}

/// Hours of training should not end because no one reads its log.
fn log(line: impl Display) {
    let _ = writeln!(io::stdout(), "{line}");
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let Args { data, output, threads, .. } = args;
    ettu_records::check_output(&output, &args.start)?;
    let start = args.start.as_deref().map(load_network).transpose()?;
    let guide = || start.clone().map_or_else(Network::built_in, Arc::new);
    if let (Some(folder), Some(oracle)) = (args.recipe, args.distil.clone()) {
        let tables = tables_for(&guide(), args.tables.as_deref())?;
        Recipe { folder, output, start: guide(), oracle, tables, scale: args.scale, threads }.run(&|line| log(line))?;
        return Ok(ExitCode::SUCCESS);
    }
    let fresh = args.distil.map(|oracle| Fresh::distilled(oracle, guide(), args.from, args.games));
    let settings = args.settings.for_start(start.as_ref());
    Training { data, fresh, output, start, settings, threads }.run(log)?;
    Ok(ExitCode::SUCCESS)
}

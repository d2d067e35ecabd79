//! `ettu fit`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use ettu_eval::Network;

use super::train::{load_network, tables_for};

#[derive(clap::Args)]
pub struct Args {
    /// Files from `ettu datagen`, or .pgn files from `ettu match` and `ettu tune`
    #[arg(required_unless_present = "endings")]
    data: Vec<PathBuf>,
    /// Say instead how far the network's scores of the chess games are from those of `stockfish export_net FILE`
    #[arg(long, value_name = "FILE", group = "judgement")]
    distil: Option<PathBuf>,
    /// Say instead how often the bare network knows the result of a solved ending
    #[arg(long, conflicts_with = "data", group = "judgement")]
    endings: bool,
    /// The tables for that. Without them it has the endings of three men
    #[arg(long, value_name = "DIR", conflicts_with = "data")]
    tables: Option<PathBuf>,
    /// The network to judge, in place of the built-in one
    #[arg(long, value_name = "FILE", requires = "judgement")]
    network: Option<PathBuf>,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let network = args.network.as_deref().map(load_network).transpose()?.map_or_else(Network::built_in, Arc::new);
    let text = match args.distil {
        Some(oracle) => ettu_train::judge_error(&args.data, &oracle, network)?,
        None if args.endings => ettu_train::judge_endings(&network, &tables_for(&network, args.tables.as_deref())?)?,
        None => ettu_train::fit(&args.data)?,
    };
    write!(io::stdout(), "{text}")?;
    Ok(ExitCode::SUCCESS)
}

//! `ettu datagen`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use ettu_core::Rules;
use ettu_eval::{Evaluation, Network};
use ettu_train::{Datagen, Player};

use super::train::{load_network, open_tables, threads_in_range};

#[derive(clap::Args)]
pub struct Args {
    /// The file to write. The same command goes on with one that is unfinished
    output: PathBuf,
    /// The number of games, over all shards
    #[arg(long, default_value_t = 10_000)]
    games: u64,
    /// A rule set to play. Several, which must have the same pieces, take turns
    #[arg(long, value_name = "RULES", default_values = ["shatren", "chadarangam", "chess"])]
    variant: Vec<Rules>,
    /// The percentage of games that get random house rules, where the variant has any
    #[arg(long, value_name = "PERCENT", default_value_t = 15, value_parser = clap::value_parser!(u8).range(..=100))]
    house_rules: u8,
    /// Start no new iteration after this many nodes
    #[arg(long, default_value_t = 5000)]
    nodes: u64,
    /// Play with this network, not the built-in one
    #[arg(long, value_name = "FILE", conflicts_with_all = ["handcrafted", "teacher", "solved"])]
    network: Option<PathBuf>,
    /// Play with the handcrafted evaluation
    #[arg(long, group = "player")]
    handcrafted: bool,
    /// Let this UCI engine play and score, in chess or Chess960
    #[arg(long, value_name = "PROGRAM", group = "player")]
    teacher: Option<PathBuf>,
    /// The depth of the teacher's searches
    #[arg(long, default_value_t = 3, requires = "teacher", value_parser = clap::value_parser!(u32).range(1..100))]
    depth: u32,
    /// Let a network from `stockfish export_net FILE` score very fast games
    #[arg(long, value_name = "FILE", group = "player")]
    distil: Option<PathBuf>,
    /// Start a third of those games from positions of the games in this data or PGN file. It may be given again
    #[arg(long, value_name = "FILE", requires = "distil")]
    from: Vec<PathBuf>,
    /// Stop each game at a position that this folder's tables know, and take its result
    #[arg(long, value_name = "DIR")]
    tables: Option<PathBuf>,
    /// Play no games: write short random walks through solved endings, with their exact values
    #[arg(long, group = "player")]
    solved: bool,
    /// The seed of the openings and house rules
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Play only this share of the games
    #[arg(long, value_name = "I/N", default_value = "1/1", value_parser = shard)]
    shard: (u64, u64),
    /// The games to play at once, or 0 for one on every core
    #[arg(long, default_value_t = 0, value_parser = threads_in_range())]
    threads: usize,
}

fn shard(text: &str) -> Result<(u64, u64), &'static str> {
    let numbers = text.split_once('/').and_then(|(index, count)| index.parse().ok().zip(count.parse().ok()));
    numbers.ok_or("write it as I/N, such as 2/8")
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let Args { output, games, variant: rules, house_rules, nodes, depth, seed, shard, threads, .. } = args;
    ettu_records::check_output(&output, &args.network)?;
    let network = args.network.as_deref().map(load_network).transpose()?;
    let network = network.map_or_else(|| Network::built_in_for(rules[0].pieces()), Arc::new);
    let player = match (args.teacher, args.distil) {
        (Some(program), _) => Player::Teacher { program, depth },
        (_, Some(oracle)) => Player::Distilled { oracle, network, starts: args.from },
        _ if args.solved => Player::Solved,
        _ if args.handcrafted => Player::Ettu { evaluation: Evaluation::Handcrafted, nodes },
        _ => Player::Ettu { evaluation: Evaluation::Network(network), nodes },
    };
    let tables = args.tables.map(|folder| open_tables(&folder, &rules)).transpose()?;
    let datagen = Datagen { output, rules, house_rules, player, tables, games, seed, shard, threads };
    let (games, positions) = datagen.run()?;
    writeln!(io::stdout(), "{} holds {games} games with {positions} positions", datagen.output.display())?;
    Ok(ExitCode::SUCCESS)
}

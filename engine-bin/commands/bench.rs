//! `ettu bench`.

use std::io::{self, Write};
use std::process::ExitCode;

use ettu_search::{BENCH_DEPTH, DEFAULT_HASH_MIB, Searcher, Signals};

#[derive(clap::Args)]
pub struct Args {
    /// How deep to search each position
    #[arg(default_value_t = BENCH_DEPTH)]
    depth: u32,
    /// Search threads. With more than one, the node count varies
    #[arg(long, default_value_t = 1)]
    threads: usize,
    /// The size of the hash table, in MiB
    #[arg(long, default_value_t = DEFAULT_HASH_MIB)]
    hash: usize,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let mut searcher = Searcher::new();
    searcher.set_threads(args.threads)?;
    searcher.set_hash(args.hash)?;
    writeln!(io::stdout(), "{}", ettu_protocol::bench_text(&mut searcher, args.depth, &Signals::new()))?;
    Ok(ExitCode::SUCCESS)
}

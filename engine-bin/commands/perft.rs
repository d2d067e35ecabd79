//! `ettu perft`.

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Context;
use ettu_core::{Position, Rules};
use ettu_protocol::MAX_PERFT_DEPTH;
use ettu_search::{MAX_THREADS, Signals};

#[derive(clap::Args)]
pub struct Args {
    /// The number of plies
    #[arg(default_value_t = 5, value_parser = clap::value_parser!(u32).range(..=i64::from(MAX_PERFT_DEPTH)))]
    depth: u32,
    /// The game, with any house rules: shatren, or chadarangam,KingLeap=none
    #[arg(long, default_value = "chess", value_name = "RULES")]
    variant: Rules,
    /// The position, if not the start
    #[arg(long)]
    fen: Option<String>,
    /// Threads to count on, or 0 for every core
    #[arg(long, default_value_t = 0, value_parser = clap::value_parser!(u16).range(..=MAX_THREADS as i64))]
    threads: u16,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let position = match &args.fen {
        Some(fen) => Position::from_fen(args.variant, fen).context("the FEN is refused")?,
        None => Position::start(args.variant),
    };
    let text = ettu_protocol::perft_text(&position, args.depth, args.threads.into(), &Signals::new());
    writeln!(io::stdout(), "{}", text.context("the threads could not start")?)?;
    Ok(ExitCode::SUCCESS)
}

//! `ettu stats`.

use std::io;
use std::path::PathBuf;
use std::process::ExitCode;

use ettu_arena::{Sprt, Stats};

use super::tournament::exit_code;

#[derive(clap::Args)]
pub struct Args {
    /// PGN files, or - for standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Give the state of an SPRT, such as elo0=0,elo1=5 (also alpha, beta and model)
    #[arg(long, value_name = "SETTINGS")]
    sprt: Option<Sprt>,
    /// Of two players, the one whose Elo and SPRT are given [default: the match's first engine]
    #[arg(long, value_name = "NAME")]
    first: Option<String>,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let mut stats = Stats::default();
    args.files.iter().for_each(|file| stats.read(file));
    exit_code(stats.write(args.first.as_deref(), args.sprt, &mut io::stdout()))
}

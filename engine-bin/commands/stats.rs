//! `ettu stats`.

use std::io;
use std::path::PathBuf;
use std::process::ExitCode;

use ettu_arena::{Sprt, Stats};
use ettu_records::check_output;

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
    /// How many of the most played openings to list
    #[arg(long, value_name = "N", default_value_t = Stats::DEFAULT_OPENINGS)]
    openings: usize,
    /// Group the games by this many first plies [default: by their tags, or their book moves]
    #[arg(long, value_name = "N")]
    plies: Option<usize>,
    /// Count a game each time it is found
    #[arg(long)]
    keep_repeats: bool,
    /// Write JSON, with every opening
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    check_output("-", &args.files)?;
    let mut stats =
        Stats::default().with_openings(args.openings).with_opening_plies(args.plies).with_repeats(args.keep_repeats);
    args.files.iter().for_each(|file| stats.read(file));
    let write = if args.json { Stats::write_json } else { Stats::write };
    exit_code(write(&stats, args.first.as_deref(), args.sprt, &mut io::stdout()))
}

//! `ettu puzzles`.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::process::ExitCode;

use ettu_analysis::{Theme, find_puzzles};

use super::analyse::{Common, until_interrupted};

#[derive(clap::Args)]
pub struct Args {
    /// A PGN file, or `-` for standard input
    input: OsString,
    /// Search this many nodes for each move of a solution
    #[arg(long, value_name = "N", default_value_t = 1_000_000, value_parser = clap::value_parser!(u64).range(10_000..))]
    nodes: u64,
    /// Keep only puzzles of these themes, and with `=N` at most so many of each, as in `leap=10,mate`
    #[arg(long = "theme", value_name = "THEME[=N]", value_delimiter = ',', value_parser = quota)]
    themes: Vec<(Theme, usize)>,
    #[command(flatten)]
    common: Common,
}

fn quota(text: &str) -> Result<(Theme, usize), String> {
    let Some((theme, most)) = text.split_once('=') else { return Ok((text.parse()?, usize::MAX)) };
    let most: NonZeroUsize = most.trim().parse().map_err(|_| "the number after `=` must be 1 or more")?;
    Ok((theme.parse()?, most.get()))
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    for (index, (theme, _)) in args.themes.iter().enumerate() {
        anyhow::ensure!(args.themes[..index].iter().all(|(other, _)| other != theme), "--theme names {theme} twice");
    }
    let mut options = args.common.options();
    options.nodes = Some(args.nodes);
    until_interrupted(|signals| find_puzzles(&args.input, &options, &args.themes, signals))
}

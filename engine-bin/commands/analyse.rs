//! `ettu analyse`.

use std::ffi::OsString;
use std::num::{NonZeroU32, NonZeroU64, NonZeroUsize};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use ettu_analysis::{Error, Options, Status, analyse};
use ettu_core::Rules;
use ettu_search::{MAX_MATE, Signals};

#[derive(clap::Args)]
pub struct Args {
    /// A FEN or moves in quotes, `startpos`, a PGN or EPD file, or `-` for standard input
    input: OsString,
    /// Search each position to this depth
    #[arg(long, value_name = "PLIES")]
    depth: Option<NonZeroU32>,
    /// Search this many nodes in each position [default, with no other limit: 1000000, and 250000 in a game]
    #[arg(long, value_name = "N")]
    nodes: Option<NonZeroU64>,
    /// Search each position for this many milliseconds
    #[arg(long, value_name = "MS")]
    movetime: Option<NonZeroU64>,
    /// Prove the shortest win within N moves and list its key moves, or prove that there is none
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_MATE)))]
    mate: Option<u32>,
    /// Give this many of the best lines [default: 1]
    #[arg(long, value_name = "N")]
    multipv: Option<NonZeroUsize>,
    /// Write JSON, one object a line
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    common: Common,
}

/// The flags that `ettu puzzles` has too.
#[derive(clap::Args)]
pub struct Common {
    /// The rules, such as `shatren` or `chadarangam,KingLeap=none` [default: a PGN's own tags, else chess]
    #[arg(long, value_name = "RULES")]
    variant: Option<Rules>,
    /// Use this many threads [default: one a core for a file, and one for a FEN]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// Use the solved endings in this folder, Ettu's or Syzygy's
    #[arg(long, value_name = "DIR")]
    tables: Option<PathBuf>,
    /// Write to this file instead of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Common {
    pub fn options(self) -> Options {
        let mut options = Options::default();
        options.rules = self.variant;
        options.threads = self.threads;
        options.tables = self.tables;
        options.output = self.output;
        options
    }
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let mut options = args.common.options();
    options.depth = args.depth.map(NonZeroU32::get);
    options.nodes = args.nodes.map(NonZeroU64::get);
    options.movetime = args.movetime.map(|time| Duration::from_millis(time.get()));
    options.mate = args.mate;
    options.multi_pv = args.multipv;
    options.json = args.json;
    until_interrupted(|signals| analyse(&args.input, &options, signals))
}

pub fn until_interrupted(work: impl FnOnce(Arc<Signals>) -> Result<Status, Error>) -> anyhow::Result<ExitCode> {
    let signals = Arc::new(Signals::new());
    let interrupt = Arc::clone(&signals);
    ettu_arena::on_signals(move || interrupt.stop())?;
    Ok(match work(signals)? {
        Status::Done => ExitCode::SUCCESS,
        Status::BadInput => ExitCode::FAILURE,
        Status::Stopped => ExitCode::from(130),
    })
}

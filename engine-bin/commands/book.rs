//! `ettu book`, and OpenBench's `genfens`.

use std::io::Write;
use std::num::NonZeroU16;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, io};

use anyhow::{Context, ensure};
use ettu_arena::Book;
use ettu_book::{Grown, Growth};
use ettu_core::Rules;
use ettu_records::pgn::Reader;
use ettu_records::{OutputLock, check_output, write_whole};

use super::tournament::exit_code;

const RANDOM: &str = "Random openings, which it writes by default";
const RANDOM_FLAGS: [&str; 5] = ["count", "seed", "plies", "margin", "from"];
const LINES: &str = "A book of the best lines";

#[derive(clap::Args)]
pub struct Args {
    /// The rules, such as shatren or chadarangam,KingLeap=none
    #[arg(long, value_name = "RULES", default_value_t)]
    variant: Rules,
    /// The file to write: PGN if it ends in .pgn, and else EPD [default: standard output]
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// How many openings to write
    #[arg(long, short = 'n', default_value_t = 1000, help_heading = RANDOM)]
    count: u64,
    /// The same seed gives the same book
    #[arg(long, default_value_t = 0, help_heading = RANDOM)]
    seed: u64,
    /// Random moves in each opening
    #[arg(long, default_value_t = Book::DEFAULT_PLIES, help_heading = RANDOM)]
    plies: u8,
    /// How far from level a short search may find an opening, in centipawns
    #[arg(long, value_name = "CP", default_value_t = Book::DEFAULT_MARGIN, help_heading = RANDOM)]
    margin: u16,
    /// Play on from the openings of this EPD or PGN file
    #[arg(long, value_name = "FILE", help_heading = RANDOM)]
    from: Option<PathBuf>,
    /// Grow the book in --output until it has moves for this many positions
    #[arg(long, value_name = "N", requires = "output", conflicts_with_all = RANDOM_FLAGS, help_heading = LINES)]
    positions: Option<usize>,
    /// Search about this many nodes for each move of it
    #[arg(long, value_name = "N", default_value_t = 100_000, requires = "positions", help_heading = LINES)]
    nodes: u64,
    /// Use this many threads [default: one a core]
    #[arg(long, value_name = "N", requires = "positions", help_heading = LINES)]
    threads: Option<NonZeroU16>,
    /// Write the book that ships with Ettu, as PGN
    #[arg(long, conflicts_with = "positions", conflicts_with_all = RANDOM_FLAGS, help_heading = LINES)]
    built_in: bool,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    if let (Some(positions), Some(output)) = (args.positions, &args.output) {
        let threads = args.threads.map_or(0, |threads| threads.get().into());
        return grow(&Growth { output: output.clone(), rules: args.variant, positions, nodes: args.nodes, threads });
    }
    let output = args.output.as_deref().filter(|&path| path != "-");
    output.map_or(Ok(()), spare_grown_book)?;
    if args.built_in {
        return write_built_in(args.variant, output);
    }
    check_output(output.unwrap_or(Path::new("-")), &args.from)?;
    let book = Book::new(args.variant, args.seed).with_plies(args.plies).with_margin(args.margin);
    let book = if let Some(path) = &args.from { book.starting_from(path)? } else { book };
    exit_code(match output {
        Some(path) => book.save(args.count, path),
        None => book.write(args.count, &mut io::stdout()),
    })
}

fn grow(growth: &Growth) -> anyhow::Result<ExitCode> {
    let Grown { positions, moves } = growth.run()?;
    writeln!(io::stdout(), "{} has {moves} moves for {positions} positions", growth.output.display())?;
    Ok(ExitCode::SUCCESS)
}

/// One forgotten flag must not cost hours of search.
fn spare_grown_book(path: &Path) -> anyhow::Result<()> {
    let first_game = path.is_file().then(|| Reader::open(path).ok()?.next()?.ok()).flatten();
    ensure!(
        !first_game.is_some_and(|game| ettu_book::is_grown(game.tags())),
        "{} is a grown book, which is never replaced: give --positions to go on with it, or name another file",
        path.display()
    );
    Ok(())
}

fn write_built_in(rules: Rules, output: Option<&Path>) -> anyhow::Result<ExitCode> {
    let text = ettu_book::Book::built_in_pgn(rules)
        .with_context(|| format!("{rules} has no built-in book: --positions grows one"))?;
    match output {
        Some(path) => OutputLock::take(path)
            .and_then(|_lock| write_whole(path, text.as_bytes()))
            .with_context(|| path.display().to_string())?,
        None => io::stdout().write_all(text.as_bytes())?,
    }
    Ok(ExitCode::SUCCESS)
}

/// OpenBench passes `genfens` and its settings as one argument, and then `quit`.
pub fn genfens_command() -> Option<String> {
    let args = env::args_os().skip(1).map(|arg| arg.to_string_lossy().into_owned());
    let command = args.take_while(|arg| arg != "quit").collect::<Vec<_>>().join(" ");
    command.starts_with("genfens ").then_some(command)
}

pub fn genfens(command: &str) -> anyhow::Result<ExitCode> {
    exit_code(ettu_arena::genfens(command, &mut io::stdout()))
}

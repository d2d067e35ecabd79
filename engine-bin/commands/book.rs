//! `ettu book`, and OpenBench's `genfens`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, io};

use ettu_arena::Book;
use ettu_core::Rules;
use ettu_records::check_output;

use super::tournament::exit_code;

#[derive(clap::Args)]
pub struct Args {
    /// The rules, such as shatren or chadarangam,KingLeap=none
    #[arg(long, value_name = "RULES", default_value_t)]
    variant: Rules,
    /// How many openings to write
    #[arg(long, short = 'n', default_value_t = 1000)]
    count: u64,
    /// The same seed gives the same book
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Random moves in each opening
    #[arg(long, default_value_t = Book::DEFAULT_PLIES)]
    plies: u8,
    /// How far from level a short search may find an opening, in centipawns
    #[arg(long, value_name = "CP", default_value_t = Book::DEFAULT_MARGIN)]
    margin: u16,
    /// Play on from the openings of this EPD or PGN file
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// The file to write: PGN if it ends in .pgn, and else EPD [default: standard output]
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let output = args.output.as_deref().filter(|&path| path != "-");
    check_output(output.unwrap_or(Path::new("-")), &args.from)?;
    let book = Book::new(args.variant, args.seed).with_plies(args.plies).with_margin(args.margin);
    let book = if let Some(path) = &args.from { book.starting_from(path)? } else { book };
    exit_code(match output {
        Some(path) => book.save(args.count, path),
        None => book.write(args.count, &mut io::stdout()),
    })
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

//! `ettu match`.

use std::io::{self, Write};
use std::process::ExitCode;

use ettu_arena::{Error, Tournament};

#[derive(clap::Args)]
#[command(after_help = Tournament::HELP)]
pub struct Args {
    /// The flags below, as cutechess-cli takes them
    #[arg(allow_hyphen_values = true, trailing_var_arg = true)]
    flags: Vec<String>,
}

pub fn run(Args { flags }: Args) -> anyhow::Result<ExitCode> {
    if asks_for_help(&flags) {
        return help("match", Tournament::HELP);
    }
    if matches!(&flags[..], [flag] if flag == "-version" || flag == "--version") {
        let written = writeln!(io::stdout(), "ettu {}", env!("CARGO_PKG_VERSION"));
        return exit_code(written.map(|()| ExitCode::SUCCESS).map_err(Error::Output));
    }
    let tournament = Tournament::from_args(&flags)?;
    let interrupt = ettu_arena::interrupt_on_signals()?;
    exit_code(tournament.run(&interrupt, &mut io::stdout()))
}

pub(super) fn asks_for_help(flags: &[String]) -> bool {
    flags.iter().any(|flag| matches!(flag.as_str(), "-h" | "-help" | "--help"))
}

pub(super) fn help(command: &str, flags: &str) -> anyhow::Result<ExitCode> {
    let written = write!(io::stdout(), "Usage: ettu {command} [FLAGS]...\n\n{flags}");
    exit_code(written.map(|()| ExitCode::SUCCESS).map_err(Error::Output))
}

/// A reader that has left, as `head` does, is not worth a message.
pub(super) fn exit_code(result: Result<impl Into<ExitCode>, Error>) -> anyhow::Result<ExitCode> {
    match result {
        Err(error) if error.is_closed_output() => Ok(ExitCode::SUCCESS),
        result => Ok(result?.into()),
    }
}

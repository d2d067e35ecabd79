//! `ettu tune`.

use std::io;
use std::process::ExitCode;

use ettu_tune::Tuning;

use super::tournament::{asks_for_help, exit_code, help};

#[derive(clap::Args)]
#[command(after_help = Tuning::HELP)]
pub struct Args {
    /// The flags below
    #[arg(allow_hyphen_values = true, trailing_var_arg = true)]
    flags: Vec<String>,
}

pub fn run(Args { flags }: Args) -> anyhow::Result<ExitCode> {
    if asks_for_help(&flags) {
        return help("tune", Tuning::HELP);
    }
    let tuning = Tuning::from_args(&flags)?;
    let interrupt = ettu_arena::interrupt_on_signals()?;
    exit_code(tuning.run(&interrupt, &mut io::stdout()))
}

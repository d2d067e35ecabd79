//! `ettu fit`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

#[derive(clap::Args)]
pub struct Args {
    /// Files from `ettu datagen`
    #[arg(required = true)]
    data: Vec<PathBuf>,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    write!(io::stdout(), "{}", ettu_train::fit(&args.data)?)?;
    Ok(ExitCode::SUCCESS)
}

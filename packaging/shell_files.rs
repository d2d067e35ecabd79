//! Writes the shell completions and the man pages into a folder, from the binary's own command line.

#![allow(dead_code, reason = "the commands are only described here, never run")]

#[path = "../engine-bin/cli.rs"]
mod cli;
#[path = "../engine-bin/commands/mod.rs"]
mod commands;
#[path = "../engine-bin/help.rs"]
mod help;

use std::path::PathBuf;
use std::{env, fs};

use anyhow::Context;
use clap::{CommandFactory, ValueEnum};
use clap_complete::Shell;

fn main() -> anyhow::Result<()> {
    let folder = PathBuf::from(env::args_os().nth(1).context("usage: shell_files FOLDER")?);
    let (completions, man) = (folder.join("completions"), folder.join("man/man1"));
    fs::create_dir_all(&completions)?;
    fs::create_dir_all(&man)?;

    for &shell in Shell::value_variants() {
        clap_complete::generate_to(shell, &mut cli::Cli::command(), "ettu", &completions)?;
    }
    let examples: Vec<_> = help::GROUPS.iter().flat_map(|(_, examples)| *examples).copied().collect();
    let cli = cli::Cli::command().after_help(format!("Examples:\n  {}", examples.join("\n  ")));
    Ok(clap_mangen::generate_to(cli, man)?)
}

//! `ettu serve`.

use std::io::{IsTerminal, Write, stdout};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;
use ettu_core::Rules;
use ettu_tables::Tables;
use ettu_web::Server;

#[derive(clap::Args)]
pub struct Args {
    /// The game to open, with any house rules: chadarangam,KingLeap=none
    #[arg(long, value_name = "RULES", default_value = "shatren")]
    variant: Rules,
    /// The port to listen on; 0 picks a free one
    #[arg(long, default_value_t = 8064)]
    port: u16,
    /// A folder of solved endings, from `ettu tables` or Syzygy's
    #[arg(long, value_name = "DIR")]
    tables: Option<PathBuf>,
    /// Do not open a browser
    #[arg(long)]
    no_open: bool,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let tables = args.tables.as_deref().map(Tables::open).transpose()?.unwrap_or_default();
    let server = Server::bind(args.port, args.variant)
        .with_context(|| format!("cannot listen on port {} (--port 0 picks a free one)", args.port))?;
    writeln!(stdout(), "{}", server.url())?;
    if stdout().is_terminal() {
        writeln!(stdout(), "The board is at that address. Ctrl-C stops it.")?;
        if !args.no_open
            && let Err(error) = server.open_browser()
        {
            eprintln!("warning: cannot open a browser: {error}");
        }
    }
    server.run_with_tables(tables)?;
    Ok(ExitCode::SUCCESS)
}

//! `ettu tables`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use ettu_core::Rules;
use ettu_tables::{MAX_MEN, Material, Plan, Tables};

#[derive(clap::Args)]
pub struct Args {
    /// The folder for the tables. Those that it holds already are not built again
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Endings to build with all that they depend on, such as KRBvKR
    #[arg(value_name = "ENDING", required_unless_present = "men")]
    endings: Vec<Material>,
    /// Build every ending of up to this many men, kings included
    #[arg(long, value_parser = clap::value_parser!(u8).range(2..=MAX_MEN as i64))]
    men: Option<u8>,
    /// The game, with any house rules: shatren, or chadarangam,KingLeap=none
    #[arg(long, default_value = "chess", value_name = "RULES")]
    variant: Rules,
    /// Then check each stored value against the values after its legal moves
    #[arg(long)]
    verify: bool,
    /// Only say what the building needs
    #[arg(long, conflicts_with = "verify")]
    dry_run: bool,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let mut endings: Vec<_> = (2..=args.men.map_or(0, usize::from)).flat_map(Material::all).collect();
    endings.extend(args.endings);
    ettu_records::check_output("-", Tables::files_in(&args.folder))?;
    let plan = Plan::new(&args.folder, args.variant, &endings)?;
    eprintln!("{plan}.");
    if args.dry_run {
        return Ok(ExitCode::SUCCESS);
    }
    plan.build()?;
    if args.verify {
        plan.verify()?;
        eprintln!("Every value follows from the values after its moves.");
    }
    eprintln!("With White to move, the per cent won / drawn / lost; and the longest win of either side:");
    write!(io::stdout(), "{}", plan.report(&endings)?)?;
    Ok(ExitCode::SUCCESS)
}

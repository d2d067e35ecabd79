//! The command line of `ettu tune`: a few flags of its own, and those of a match between an engine and itself.

use std::path::PathBuf;

use ettu_arena::Tournament;
use ettu_command::{Error, Flag, usage};

use crate::spsa::Pace;

const DEFAULT_PAIRS: &str = "10000";
const MATCH_FLAGS: [&str; 17] = [
    "-variant",
    "-each",
    "-rounds",
    "-shard",
    "-concurrency",
    "-openings",
    "-srand",
    "-draw",
    "-resign",
    "-maxmoves",
    "-tb",
    "-tbpieces",
    "-tbignore50",
    "-tbadjudicate",
    "-pgnout",
    "-log",
    "-debug",
];

/// A run of SPSA over an engine's options, as a command line describes it.
#[derive(Clone, Debug)]
pub struct Tuning {
    pub(crate) games: Tournament,
    pub(crate) folder: PathBuf,
    pub(crate) names: Vec<String>,
    pub(crate) pace: Pace,
}

impl Tuning {
    /// The flags, for a command's help.
    pub const HELP: &str = include_str!("help.txt");

    /// Reads the words that follow `ettu tune`.
    pub fn from_args(words: &[String]) -> Result<Self, Error> {
        let (mut folder, mut names, mut step, mut rate) = (None, Vec::new(), 0.08, 0.002);
        let mut games = ["-games", "2", "-repeat", "-rounds", DEFAULT_PAIRS].map(String::from).to_vec();
        let flags = Flag::split(words, "tune")?;
        for &flag in &flags {
            let mut pass_on = || games.extend([flag.name.to_owned()].into_iter().chain(flag.words.iter().cloned()));
            match flag.name {
                "-state" => folder = Some(flag.value()?.text()?.into()),
                "-params" if flag.words.is_empty() => return usage("-params needs the names of options"),
                "-params" => names.extend_from_slice(flag.words),
                "-spsa" => {
                    let [new_step, new_rate] = flag.pick(["step", "rate"])?.map(|picked| picked.setting);
                    step = new_step.map_or(Ok(step), |setting| setting.number(0.001..=0.5))?;
                    rate = new_rate.map_or(Ok(rate), |setting| setting.number(0.000_01..=1.0))?;
                }
                "-engine" => (0..2).for_each(|_| pass_on()),
                name if MATCH_FLAGS.contains(&name) => pass_on(),
                name => {
                    return usage(format!("the flag {name} is not supported; `ettu tune -help` lists those that are"));
                }
            }
        }
        if flags.iter().filter(|flag| flag.name == "-engine").count() != 1 {
            return usage("give -engine once: the engine plays itself");
        }
        let Some(folder) = folder else { return usage("-state is missing: name a folder for the results") };
        let games = Tournament::from_args(&games)?;
        let pace = Pace { pairs: games.schedule.rounds, step, rate };
        Ok(Self { games, folder, names, pace })
    }
}

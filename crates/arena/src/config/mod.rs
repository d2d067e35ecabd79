//! What a command line asks for.

mod fastchess;
mod groups;
mod options;
mod outputs;

use std::time::Duration;

use ettu_clients::EngineConfig;
use ettu_command::{Error, Flag, usage};

pub(crate) use self::groups::{BookFile, BookFormat};
pub(crate) use self::options::{Options, Style};
pub(crate) use self::outputs::PgnOut;
use crate::schedule::{Format, Policy, Schedule, Shard};

const MAX_ENGINES: usize = 256;
const MAX_COUNT: u64 = 1_000_000_000;
const MAX_GAMES: u64 = 1_000_000_000_000;

const SELF_MATCH_ROUNDS: u64 = 5;
/// Unequal, or the two games of a pair would be the same game.
const SELF_MATCH_NODES: [u64; 2] = [3000, 1500];

/// A tournament, as a `cutechess-cli` command line describes it.
#[derive(Clone, Debug)]
pub struct Tournament {
    pub(crate) engines: Vec<EngineConfig>,
    #[doc(hidden)]
    pub schedule: Schedule,
    pub(crate) options: Options,
}

/// The flags that together make the engines and the schedule.
#[derive(Default)]
struct Draft<'a> {
    engines: Vec<Flag<'a>>,
    each: Vec<Flag<'a>>,
    debug_all: bool,
    least_patience: Duration,
    format: Format,
    seeds: usize,
    rounds: Option<u64>,
    games: Option<u64>,
    repeat: Option<u64>,
    no_swap: bool,
    reverse: bool,
    options: Options,
}

impl Tournament {
    /// The flags and settings, for a command's help.
    pub const HELP: &str = include_str!("help.txt");

    /// Reads the words that follow `ettu match`.
    pub fn from_args(words: &[String]) -> Result<Self, Error> {
        let (flags, mut draft) = (Flag::split(words, "match")?, Draft { options: Options::new(), ..Draft::default() });
        flags.iter().try_for_each(|&flag| draft.read(flag))?;
        let engines = if draft.engines.is_empty() { draft.self_match()? } else { draft.engines()? };
        let schedule = draft.schedule(&engines)?;
        draft.options.check(engines.len())?;
        draft.options.notes.extend(fastchess::differences(&flags, &schedule));
        Ok(Self { engines, schedule, options: draft.options })
    }

    #[doc(hidden)]
    pub fn concurrency(&self) -> usize {
        self.options.concurrency
    }

    #[doc(hidden)]
    pub fn shard(&self) -> Shard {
        self.options.shard.unwrap_or(Shard::WHOLE)
    }
}

impl<'a> Draft<'a> {
    fn read(&mut self, flag: Flag<'a>) -> Result<(), Error> {
        self.debug_all |= flag.name == "-debug" && flag.words == ["all"];
        match flag.name {
            "-engine" => self.engines.push(flag),
            "-each" => self.each.push(flag),
            "-startup-ms" | "-ucinewgame-ms" | "-ping-ms" => {
                self.least_patience = self.least_patience.max(flag.value()?.milliseconds()?);
            }
            "-tournament" => self.format = flag.value()?.choice(&Format::NAMES)?,
            "-seeds" => self.seeds = flag.value()?.number(0..=MAX_ENGINES)?,
            "-rounds" => self.rounds = Some(flag.value()?.number(1..=MAX_COUNT)?),
            "-games" => self.games = Some(flag.value()?.number(1..=MAX_COUNT)?),
            "-repeat" if flag.words.is_empty() => self.repeat = Some(2),
            "-repeat" => self.repeat = Some(flag.value()?.number(1..=MAX_COUNT)?),
            "-noswap" => self.no_swap = flag.switch()?,
            "-reverse" => self.reverse = flag.switch()?,
            _ => self.options.read(flag)?,
        }
        Ok(())
    }

    fn engine(&self, own: Flag) -> Result<EngineConfig, Error> {
        let mut engine = EngineConfig::parse(&self.each, own)?;
        engine.debug |= self.debug_all;
        engine.least_patience = self.least_patience;
        Ok(engine)
    }

    fn engines(&self) -> Result<Vec<EngineConfig>, Error> {
        let engines: Vec<_> = self.engines.iter().map(|&own| self.engine(own)).collect::<Result<_, _>>()?;
        if !(2..=MAX_ENGINES).contains(&engines.len()) {
            return usage(format!("give -engine from 2 to {MAX_ENGINES} times, or not at all for a self-match"));
        }
        match engines.iter().find(|engine| !engine.has_limit()) {
            Some(engine) => usage(format!("engine '{}' needs tc=, st=, depth= or nodes=", engine.label())),
            None => Ok(engines),
        }
    }

    /// Ettu against itself, briefly, unless other flags say otherwise.
    fn self_match(&mut self) -> Result<Vec<EngineConfig>, Error> {
        let words = [format!("cmd={}", EngineConfig::OWN_COMMAND)];
        let engine = self.engine(Flag { name: "-engine", words: &words })?;
        if self.rounds.is_none() && self.games.is_none() {
            (self.rounds, self.games) = ((self.format != Format::Knockout).then_some(SELF_MATCH_ROUNDS), Some(2));
        }
        let mut engines = vec![engine; 2];
        for (engine, nodes) in engines.iter_mut().zip(SELF_MATCH_NODES).filter(|(engine, _)| !engine.has_limit()) {
            engine.nodes = Some(nodes);
            engine.name.get_or_insert(format!("Ettu at {nodes} nodes"));
        }
        Ok(engines)
    }

    fn schedule(&self, engines: &[EngineConfig]) -> Result<Schedule, Error> {
        self.check_format(engines.len())?;
        // A made opening is only roughly level, so both engines get both sides of it.
        let has_book = self.options.book.is_some() || engines.iter().any(|engine| engine.book.is_some());
        let repeat = self.repeat.unwrap_or(if has_book || self.no_swap { 1 } else { 2 });
        let schedule = Schedule {
            format: self.format,
            pairings: self.format.pairings(engines.len(), self.seeds, self.options.seed),
            rounds: self.rounds.unwrap_or(1),
            games: self.games.unwrap_or(1),
            policy: self.options.book.as_ref().and_then(|book| book.policy).unwrap_or(Policy::Repeat(repeat)),
            swap: !self.no_swap,
            reverse: self.reverse,
        };
        if schedule.len() > MAX_GAMES {
            usage(format!("the schedule has over {MAX_GAMES} games"))
        } else {
            Ok(schedule)
        }
    }

    fn check_format(&self, engines: usize) -> Result<(), Error> {
        match self.format {
            Format::Gauntlet if self.seeds >= engines => {
                usage(format!("-seeds {} leaves the gauntlet no opponent", self.seeds))
            }
            Format::Knockout if self.rounds.is_some_and(|rounds| rounds > 1) => {
                usage("a knockout takes no -rounds: -games sets the length of each tie")
            }
            Format::Knockout if self.options.shard.is_some_and(|shard| shard.count > 1) => {
                usage("a knockout cannot take -shard, because its pairings depend on its results")
            }
            _ => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests;

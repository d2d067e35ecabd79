//! What a command line asks for.

mod engine;
mod groups;
mod words;

use std::time::Duration;

use ettu_core::Rules;

pub(crate) use self::engine::EngineConfig;
pub(crate) use self::groups::{BookFile, BookFormat, PgnOut};
use self::words::Flag;
pub(crate) use self::words::usage;
use crate::adjudication::Adjudication;
use crate::schedule::{Format, Policy, Schedule, Shard};
use crate::{Error, Sprt};

const MAX_ENGINES: usize = 256;
const MAX_CONCURRENCY: usize = 1024;
const MAX_COUNT: u64 = 1_000_000_000;
const MAX_GAMES: u64 = 1_000_000_000_000;

const SELF_MATCH_ROUNDS: u64 = 5;
/// Unequal, or the two games of a pair would be the same game.
const SELF_MATCH_NODES: [u64; 2] = [3000, 1500];

/// A tournament, as a `cutechess-cli` command line describes it.
#[derive(Clone, Debug)]
pub struct Tournament {
    pub(crate) engines: Vec<EngineConfig>,
    pub(crate) schedule: Schedule,
    pub(crate) options: Options,
}

/// The flags that need no others to be understood.
#[derive(Clone, Debug, Default)]
pub(crate) struct Options {
    pub rules: Rules,
    pub concurrency: usize,
    pub adjudication: Adjudication,
    pub sprt: Option<Sprt>,
    pub book: Option<BookFile>,
    pub seed: u64,
    pub shard: Option<Shard>,
    pub pgn: Option<PgnOut>,
    pub resume: bool,
    pub event: Option<String>,
    pub site: Option<String>,
    pub debug: bool,
    pub wait: Duration,
    /// Games between printings of the tables, or 0.
    pub report_interval: u64,
}

/// The flags that together make the engines and the schedule.
#[derive(Default)]
struct Draft<'a> {
    engines: Vec<Flag<'a>>,
    each: Vec<Flag<'a>>,
    gauntlet: bool,
    seeds: Option<usize>,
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
        let mut draft = Draft { options: Options { concurrency: 1, ..Options::default() }, ..Draft::default() };
        Flag::split(words)?.into_iter().try_for_each(|flag| draft.read(flag))?;
        let engines = if draft.engines.is_empty() { draft.self_match()? } else { draft.engines()? };
        let schedule = draft.schedule(engines.len())?;
        draft.options.check(engines.len())?;
        Ok(Self { engines, schedule, options: draft.options })
    }

    pub(crate) fn shard(&self) -> Shard {
        self.options.shard.unwrap_or(Shard::WHOLE)
    }
}

impl<'a> Draft<'a> {
    fn read(&mut self, flag: Flag<'a>) -> Result<(), Error> {
        match flag.name {
            "-engine" => self.engines.push(flag),
            "-each" => self.each.push(flag),
            "-tournament" => {
                let formats = [("round-robin", false), ("roundrobin", false), ("gauntlet", true)];
                self.gauntlet = flag.value()?.choice(&formats)?;
            }
            "-seeds" => self.seeds = Some(flag.value()?.number(1..=MAX_ENGINES)?),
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

    fn engines(&self) -> Result<Vec<EngineConfig>, Error> {
        let engines: Vec<_> =
            self.engines.iter().map(|&own| EngineConfig::parse(&self.each, own)).collect::<Result<_, _>>()?;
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
        let engine = EngineConfig::parse(&self.each, Flag { name: "-engine", words: &words })?;
        if self.rounds.is_none() && self.games.is_none() {
            (self.rounds, self.games) = (Some(SELF_MATCH_ROUNDS), Some(2));
        }
        let mut engines = vec![engine; 2];
        for (engine, nodes) in engines.iter_mut().zip(SELF_MATCH_NODES).filter(|(engine, _)| !engine.has_limit()) {
            engine.nodes = Some(nodes);
            engine.name.get_or_insert(format!("Ettu at {nodes} nodes"));
        }
        Ok(engines)
    }

    fn schedule(&self, engines: usize) -> Result<Schedule, Error> {
        let format = match (self.gauntlet, self.seeds.unwrap_or(1)) {
            (false, _) => Format::RoundRobin,
            (true, seeds) if seeds < engines => Format::Gauntlet { seeds },
            (true, seeds) => return usage(format!("-seeds {seeds} leaves the gauntlet no opponent")),
        };
        // A made opening is only roughly level, so both engines get both sides of it.
        let repeat = self.repeat.unwrap_or(if self.options.book.is_some() || self.no_swap { 1 } else { 2 });
        let schedule = Schedule {
            pairings: format.pairings(engines),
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
}

impl Options {
    fn read(&mut self, flag: Flag) -> Result<(), Error> {
        match flag.name {
            "-variant" => self.rules = flag.value()?.value.parse().or_else(|e| usage(format!("-variant: {e}")))?,
            "-concurrency" => self.concurrency = flag.value()?.number(1..=MAX_CONCURRENCY)?,
            "-draw" => self.adjudication.draw = Some(groups::draw_rule(flag)?),
            "-resign" => self.adjudication.resign = Some(groups::resign_rule(flag)?),
            "-maxmoves" => self.adjudication.max_moves = flag.value()?.number(0..=u32::MAX)?,
            "-sprt" => self.sprt = Some(groups::sprt(flag)?),
            "-openings" => self.book = Some(BookFile::parse(flag)?),
            "-srand" => self.seed = flag.value()?.number(0..=u64::MAX)?,
            "-shard" => self.shard = Some(flag.value()?.read("I/N, with I from 1 to N", Shard::parse)?),
            "-pgnout" => self.pgn = Some(PgnOut::parse(flag)?),
            "-resume" => self.resume = flag.switch()?,
            "-event" => self.event = Some(flag.value()?.value.to_owned()),
            "-site" => self.site = Some(flag.value()?.value.to_owned()),
            "-debug" => self.debug = flag.words == ["all"] || flag.switch()?,
            "-wait" => self.wait = Duration::from_millis(flag.value()?.number(0..=u32::MAX)?.into()),
            "-ratinginterval" | "-outcomeinterval" => self.report_interval = flag.value()?.number(0..=MAX_COUNT)?,
            // An engine that fails is always restarted.
            "-recover" => _ = flag.switch()?,
            name => return usage(format!("the flag {name} is not supported; `ettu match -help` lists those that are")),
        }
        Ok(())
    }

    fn check(&self, engines: usize) -> Result<(), Error> {
        if self.resume && self.pgn.is_none() {
            usage("-resume needs -pgnout, the file that holds the games played so far")
        } else if self.sprt.is_some() && engines != 2 {
            usage(format!("-sprt compares two engines, not {engines}"))
        } else if self.sprt.is_some() && self.shard.is_some_and(|shard| shard.count > 1) {
            usage("-sprt must see every game, and -shard plays a share: test all the files with `ettu stats --sprt`")
        } else {
            Ok(())
        }
    }
}

#[cfg(test)]
mod tests;

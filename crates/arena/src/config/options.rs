//! The flags that need no others to be understood.

use std::path::PathBuf;
use std::time::Duration;

use ettu_command::{Error, Flag, usage};
use ettu_core::Rules;
use ettu_stats::Sprt;

use super::groups::{self, BookFile};
use super::outputs::{Log, OutFile, PgnOut};
use crate::adjudication::Adjudication;
use crate::endings::EndingRule;
use crate::schedule::Shard;

const MAX_CONCURRENCY: usize = 1024;

/// Whose lines to print for scripts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Style {
    #[default]
    CuteChess,
    Fastchess,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Options {
    pub rules: Rules,
    pub concurrency: usize,
    pub adjudication: Adjudication,
    pub endings: EndingRule,
    pub sprt: Option<Sprt>,
    /// Whether the statistics take each game alone, not in its pair.
    pub single_games: bool,
    pub book: Option<BookFile>,
    pub seed: u64,
    pub shard: Option<Shard>,
    pub pgn: Option<PgnOut>,
    pub epd: Option<OutFile>,
    pub log: Option<Log>,
    pub resume: bool,
    /// `-resume openings=`: the openings that another release made for this tournament.
    pub old_openings: Option<PathBuf>,
    pub event: Option<String>,
    pub site: Option<String>,
    pub debug: bool,
    pub wait: Duration,
    pub style: Style,
    /// Games between printings of the tables, or 0.
    pub report_interval: u64,
    /// The same for the line with the score.
    pub score_interval: u64,
    /// Warnings about flags that may not do what was meant.
    pub notes: Vec<String>,
}

impl Options {
    pub(super) fn new() -> Self {
        Self { concurrency: 1, score_interval: 1, ..Self::default() }
    }

    pub(super) fn read(&mut self, flag: Flag) -> Result<(), Error> {
        match flag.name {
            "-variant" => self.rules = flag.value()?.value.parse().or_else(|e| usage(format!("-variant: {e}")))?,
            "-concurrency" => self.concurrency = flag.value()?.number(1..=MAX_CONCURRENCY)?,
            "-draw" => self.adjudication.draw = groups::draw_rule(flag, &mut self.notes)?,
            "-resign" => self.adjudication.resign = groups::resign_rule(flag)?,
            "-maxmoves" => self.adjudication.max_moves = flag.value()?.number(0..=u32::MAX)?,
            "-tb" => self.endings.folders = groups::folders(flag)?,
            "-tbpieces" => self.endings.max_men = Some(flag.value()?.number(0..=64)?),
            "-tbignore50" => self.endings.ignores_fifty_moves = flag.switch()?,
            "-tbadjudicate" => {
                let results = [("BOTH", None), ("WIN_LOSS", Some(false)), ("DRAW", Some(true))];
                self.endings.only_draws = flag.value()?.choice(&results)?;
            }
            "-sprt" => self.sprt = Some(Sprt::from_flag(flag)?),
            "-report" => self.single_games = !flag.pick(["penta"])?[0].required()?.truth()?,
            "-openings" => self.book = Some(BookFile::parse(flag)?),
            "-srand" => self.seed = flag.value()?.number(0..=u64::MAX)?,
            "-shard" => self.shard = Some(flag.value()?.read("I/N, with I from 1 to N", Shard::parse)?),
            "-pgnout" => self.pgn = Some(PgnOut::parse(flag, &mut self.notes)?),
            "-epdout" => self.epd = Some(OutFile::parse(flag)?),
            "-log" => self.log = Log::parse(flag)?,
            "-resume" => {
                let file = flag.pick(["openings"])?[0].setting.map(|file| file.text()).transpose()?;
                (self.resume, self.old_openings) = (true, file.map(PathBuf::from));
            }
            "-event" => self.event = Some(flag.value()?.value.to_owned()),
            "-site" => self.site = Some(flag.value()?.value.to_owned()),
            "-debug" => self.debug = flag.words == ["all"] || flag.switch()?,
            "-wait" => self.wait = flag.value()?.milliseconds()?,
            "-output" => {
                let styles = [("cutechess", Style::CuteChess), ("fastchess", Style::Fastchess)];
                self.style = flag.pick(["format"])?[0].required()?.choice(&styles)?;
            }
            "-ratinginterval" | "-outcomeinterval" => self.report_interval = flag.value()?.number(0..=u64::MAX)?,
            "-scoreinterval" => self.score_interval = flag.value()?.number(0..=u64::MAX)?,
            _ => self.pass_over(flag)?,
        }
        Ok(())
    }

    /// Takes the flags that cannot change a result here.
    fn pass_over(&mut self, flag: Flag) -> Result<(), Error> {
        match flag.name {
            // A failed engine is always restarted, every game is saved as it ends, and nothing caps the concurrency.
            "-recover" | "-force-concurrency" | "-testEnv" => _ = flag.switch()?,
            "-autosaveinterval" => _ = flag.value()?.number(0..=u64::MAX)?,
            "-bookmode" => flag.value()?.choice(&[("ram", ()), ("disk", ())])?,
            name @ ("-use-affinity" | "-resultformat" | "-show-latency" | "-check-mate-pvs" | "-crc32") => {
                self.notes.push(format!("{name} is ignored"));
            }
            "-config" => return usage("the flag -config is not supported: give the flags again, with -resume"),
            name => return usage(format!("the flag {name} is not supported; `ettu match -help` lists those that are")),
        }
        Ok(())
    }

    pub(super) fn check(&self, engines: usize) -> Result<(), Error> {
        if self.resume && self.pgn.is_none() {
            usage("-resume needs -pgnout, the file that holds the games played so far")
        } else if self.old_openings.is_some() && self.book.is_some() {
            usage("-resume openings= is for a tournament that made its own, and this one has -openings")
        } else if self.sprt.is_some() && engines != 2 {
            usage(format!("-sprt compares two engines, not {engines}"))
        } else if self.sprt.is_some() && self.shard.is_some_and(|shard| shard.count > 1) {
            usage("-sprt must see every game, and -shard plays a share: test all the files with `ettu stats --sprt`")
        } else {
            Ok(())
        }
    }
}

//! What the options have been set to.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use ettu_book::Book;
use ettu_core::{Rules, Switch, Variant};
use ettu_eval::{Evaluation, Network};
use ettu_search::MAX_SKILL;
use ettu_tables::Tables;

use crate::options::{DEFAULT_OVERHEAD_MS, EVALUATIONS, EngineOption, OptionError};
use crate::rating::{DEFAULT_RATING, skill_for};

/// How GUIs write a path that is not set.
pub const NO_PATH: [&str; 2] = ["", "<empty>"];

/// The options' values, except for the hash table's size, which the searcher alone needs.
pub struct Settings {
    variant: Variant,
    chess960: bool,
    /// Each waits unused while the variant does not have it.
    house_rules: HashMap<Switch, String>,
    evaluation: &'static str,
    network: Option<Arc<Network>>,
    own_book: bool,
    book: Option<Book>,
    pub threads: usize,
    pub multi_pv: usize,
    pub ponder: bool,
    pub move_overhead: Duration,
    skill: u8,
    limit_strength: bool,
    rating: i32,
    pub show_wdl: bool,
    pub tables: Tables,
    pub syzygy_depth: u32,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            variant: Variant::default(),
            chess960: false,
            house_rules: HashMap::new(),
            evaluation: EVALUATIONS[0],
            network: None,
            own_book: false,
            book: None,
            threads: 1,
            multi_pv: 1,
            ponder: false,
            move_overhead: Duration::from_millis(DEFAULT_OVERHEAD_MS as u64),
            skill: MAX_SKILL,
            limit_strength: false,
            rating: DEFAULT_RATING,
            show_wdl: false,
            tables: Tables::new(),
            syzygy_depth: 1,
        }
    }
}

impl Settings {
    /// Checks a value and keeps it. After an error nothing has changed.
    ///
    /// Returns the faults that leave the rest in use: tables that are refused, and flaws in a book.
    pub fn set(&mut self, option: EngineOption, value: &str) -> Result<Vec<OptionError>, OptionError> {
        let number = || option.number(value).map(|number| number as usize);
        let refused = |tables: Vec<ettu_tables::Error>| Ok(tables.into_iter().map(OptionError::from).collect());
        match option {
            EngineOption::Variant => self.variant = value.parse()?,
            EngineOption::Chess960 => self.chess960 = number()? == 1,
            EngineOption::HouseRule(switch) => {
                drop(number().map(|_| self.house_rules.insert(switch, value.to_owned()))?)
            }
            EngineOption::Threads => self.threads = number()?,
            EngineOption::MultiPv => self.multi_pv = number()?,
            EngineOption::Ponder => self.ponder = number()? == 1,
            EngineOption::MoveOverhead => self.move_overhead = Duration::from_millis(number()? as u64),
            EngineOption::Evaluation => self.evaluation = EVALUATIONS[number()?],
            EngineOption::EvalFile if NO_PATH.contains(&value) => self.network = None,
            EngineOption::EvalFile => {
                let network = Network::load(Path::new(value.trim_matches('"')));
                self.network = Some(Arc::new(network.map_err(|error| OptionError::Network(value.to_owned(), error))?));
            }
            EngineOption::OwnBook => self.own_book = number()? == 1,
            EngineOption::BookFile if NO_PATH.contains(&value) => self.book = None,
            EngineOption::BookFile => {
                let loaded = ettu_book::load(Path::new(value.trim_matches('"')))?;
                self.book = Some(loaded.book);
                return Ok(loaded.warnings.into_iter().map(OptionError::BookWarning).collect());
            }
            EngineOption::SkillLevel => self.skill = number()? as u8,
            EngineOption::LimitStrength => self.limit_strength = number()? == 1,
            EngineOption::Elo => self.rating = option.number(value)?,
            EngineOption::ShowWdl => self.show_wdl = number()? == 1,
            EngineOption::TablePath => return refused(self.tables.set_paths(&folders(value))),
            EngineOption::SyzygyPath => return refused(self.tables.set_syzygy_paths(&folders(value))),
            EngineOption::SyzygyProbeLimit => self.tables.set_syzygy_limit(number()?),
            EngineOption::SyzygyProbeDepth => self.syzygy_depth = number()? as u32,
            EngineOption::Syzygy50MoveRule => self.tables.set_syzygy_fifty_move_rule(number()? == 1),
            EngineOption::Hash | EngineOption::ClearHash | EngineOption::Parameter(_) => drop(number()?),
        }
        Ok(Vec::new())
    }

    pub fn rules(&self) -> Rules {
        let variant = if self.chess960 && self.variant == Variant::Chess { Variant::Chess960 } else { self.variant };
        let change = |rules: Rules, (&switch, value): (_, &String)| rules.with(switch, value).unwrap_or(rules);
        self.house_rules.iter().fold(variant.into(), change)
    }

    /// The level for the next move. As in Stockfish, a rating overrides `Skill Level`.
    pub fn skill(&self) -> u8 {
        if self.limit_strength { skill_for(self.rating) } else { self.skill }
    }

    pub fn evaluation(&self) -> Evaluation {
        match (self.evaluation, &self.network) {
            ("handcrafted", _) => Evaluation::Handcrafted,
            ("traditional", _) => Evaluation::Traditional,
            (_, Some(network)) if network.pieces() == self.rules().pieces() => Evaluation::Network(Arc::clone(network)),
            _ => Evaluation::default(),
        }
    }

    /// `BookFile` if it is for these rules, and else the built-in book.
    pub fn book(&self, rules: Rules) -> Option<&Book> {
        self.book.as_ref().filter(|book| book.serves(rules)).or_else(|| Book::built_in(rules))
    }

    /// The book to play from.
    pub fn own_book(&self, rules: Rules) -> Option<&Book> {
        self.own_book.then(|| self.book(rules))?
    }

    /// Why `BookFile` is not played from.
    pub fn book_refusal(&self, rules: Rules) -> Option<String> {
        self.book.as_ref().filter(|book| self.own_book && !book.serves(rules))?;
        let instead = if self.book(rules).is_some() { "the built-in one" } else { "no book" };
        Some(format!("the book of BookFile is for other rules than {rules}, so {instead} is used"))
    }

    /// Why `EvalFile` is not used. Only its use can tell, since a GUI may name the variant after the file.
    pub fn network_refusal(&self) -> Option<String> {
        let network = self.network.as_ref().filter(|_| self.evaluation == EVALUATIONS[0])?;
        let error = network.check_for(self.rules()).err()?;
        Some(format!("the network of EvalFile is refused, and the built-in one is used: {error}"))
    }
}

/// Quotes, as Explorer copies them with a path, may stand around each folder or around the whole list.
fn folders(list: &str) -> Vec<PathBuf> {
    let folders = list.split(if cfg!(windows) { ';' } else { ':' }).map(|folder| folder.trim_matches('"'));
    folders.filter(|folder| !NO_PATH.contains(folder)).map(PathBuf::from).collect()
}

//! The engine's options: their names, what they take, and the settings that they make.

use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use ettu_core::{Rules, RulesError, Switch, Variant};
use ettu_eval::{Evaluation, Network, NetworkError};
use ettu_search::{DEFAULT_HASH_MIB, MAX_HASH_MIB, MAX_SKILL, MAX_THREADS, PARAMETERS, ResourceError};

const DEFAULT_OVERHEAD_MS: usize = 10;
const EVALUATIONS: [&str; 3] = ["network", "handcrafted", "traditional"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EngineOption {
    Variant,
    Chess960,
    HouseRule(Switch),
    Hash,
    ClearHash,
    Threads,
    MultiPv,
    Ponder,
    MoveOverhead,
    Evaluation,
    EvalFile,
    SkillLevel,
    ShowWdl,
    /// By its place in [`PARAMETERS`].
    Parameter(usize),
}

/// What an option takes.
pub enum Domain {
    /// True or false, and false at first.
    Check,
    Spin {
        default: i32,
        range: RangeInclusive<i32>,
    },
    /// The first choice is the default.
    Combo(Vec<&'static str>),
    Button,
    /// Empty at first.
    File,
}

#[derive(Debug, thiserror::Error)]
pub enum OptionError {
    #[error("there is no option '{0}'")]
    Unknown(String),
    #[error("{name} cannot be '{value}': it takes {takes}")]
    Value { name: &'static str, value: String, takes: String },
    #[error(transparent)]
    Rules(#[from] RulesError),
    #[error("the network '{0}' is refused, and the old one stays: {1}")]
    Network(String, NetworkError),
    #[error("{0}, so the old setting stays")]
    Resources(#[from] ResourceError),
}

impl EngineOption {
    /// In the order in which a GUI shows them.
    pub fn all() -> impl Iterator<Item = Self> {
        use EngineOption::*;
        let house_rules = Switch::ALL.iter().map(|&switch| HouseRule(switch));
        let others =
            [Hash, ClearHash, Threads, MultiPv, Ponder, MoveOverhead, Evaluation, EvalFile, SkillLevel, ShowWdl];
        [Variant, Chess960].into_iter().chain(house_rules).chain(others).chain((0..PARAMETERS.len()).map(Parameter))
    }

    pub fn named(name: &str) -> Result<Self, OptionError> {
        let name = name.split_whitespace().collect::<Vec<_>>().join(" ");
        Self::all().find(|option| option.name().eq_ignore_ascii_case(&name)).ok_or(OptionError::Unknown(name))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Variant => "UCI_Variant",
            Self::Chess960 => "UCI_Chess960",
            Self::HouseRule(switch) => switch.name(),
            Self::Hash => "Hash",
            Self::ClearHash => "Clear Hash",
            Self::Threads => "Threads",
            Self::MultiPv => "MultiPV",
            Self::Ponder => "Ponder",
            Self::MoveOverhead => "Move Overhead",
            Self::Evaluation => "Evaluation",
            Self::EvalFile => "EvalFile",
            Self::SkillLevel => "Skill Level",
            Self::ShowWdl => "UCI_ShowWDL",
            Self::Parameter(place) => PARAMETERS[place].name,
        }
    }

    pub fn domain(self) -> Domain {
        let spin = |default: usize, min, max: usize| Domain::Spin { default: default as i32, range: min..=max as i32 };
        match self {
            // Cute Chess names the ordinary game only to an engine that lists `standard`.
            Self::Variant => Domain::Combo(vec!["chess", "standard", "chess960", "shatren", "chadarangam"]),
            Self::HouseRule(switch) => Domain::Combo([&["preset"], switch.values()].concat()),
            Self::Evaluation => Domain::Combo(EVALUATIONS.into()),
            Self::Chess960 | Self::Ponder | Self::ShowWdl => Domain::Check,
            Self::Hash => spin(DEFAULT_HASH_MIB, 1, MAX_HASH_MIB),
            Self::Threads => spin(1, 1, MAX_THREADS),
            Self::MultiPv => spin(1, 1, 256),
            Self::MoveOverhead => spin(DEFAULT_OVERHEAD_MS, 0, 5000),
            Self::SkillLevel => spin(MAX_SKILL.into(), 0, MAX_SKILL.into()),
            Self::Parameter(place) => {
                Domain::Spin { default: PARAMETERS[place].default, range: PARAMETERS[place].range.clone() }
            }
            Self::ClearHash => Domain::Button,
            Self::EvalFile => Domain::File,
        }
    }

    /// A spin's value, the place of a combo's choice, or 1 for true. The other kinds have no number, and give 0.
    pub fn number(self, value: &str) -> Result<i32, OptionError> {
        let place = |choices: &[&str]| {
            (0..).zip(choices).find_map(|(place, choice)| choice.eq_ignore_ascii_case(value).then_some(place))
        };
        let (number, takes) = match self.domain() {
            Domain::Check => (place(&["false", "true"]).or(place(&["0", "1"])), "true or false".to_owned()),
            Domain::Spin { range, .. } => (
                value.parse().ok().filter(|number| range.contains(number)),
                format!("{} to {}", range.start(), range.end()),
            ),
            Domain::Combo(choices) => (place(&choices), choices.join(", ")),
            Domain::Button | Domain::File => return Ok(0),
        };
        number.ok_or_else(|| OptionError::Value { name: self.name(), value: value.to_owned(), takes })
    }
}

/// The options' values, except for the hash table's size, which the searcher alone needs.
pub struct Settings {
    variant: Variant,
    chess960: bool,
    /// They wait unused while the variant is chess.
    house_rules: HashMap<Switch, String>,
    evaluation: &'static str,
    network: Option<Arc<Network>>,
    pub threads: usize,
    pub multi_pv: usize,
    pub ponder: bool,
    pub move_overhead: Duration,
    pub skill: u8,
    pub show_wdl: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            variant: Variant::default(),
            chess960: false,
            house_rules: HashMap::new(),
            evaluation: EVALUATIONS[0],
            network: None,
            threads: 1,
            multi_pv: 1,
            ponder: false,
            move_overhead: Duration::from_millis(DEFAULT_OVERHEAD_MS as u64),
            skill: MAX_SKILL,
            show_wdl: false,
        }
    }
}

impl Settings {
    /// Checks a value and keeps it. After an error nothing has changed.
    pub fn set(&mut self, option: EngineOption, value: &str) -> Result<(), OptionError> {
        let number = || option.number(value).map(|number| number as usize);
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
            EngineOption::EvalFile if ["", "<empty>"].contains(&value) => self.network = None,
            EngineOption::EvalFile => {
                let network = Network::load(Path::new(value.trim_matches('"')));
                self.network = Some(Arc::new(network.map_err(|error| OptionError::Network(value.to_owned(), error))?));
            }
            EngineOption::SkillLevel => self.skill = number()? as u8,
            EngineOption::ShowWdl => self.show_wdl = number()? == 1,
            EngineOption::Hash | EngineOption::ClearHash | EngineOption::Parameter(_) => drop(number()?),
        }
        Ok(())
    }

    pub fn rules(&self) -> Rules {
        let variant = if self.chess960 && self.variant == Variant::Chess { Variant::Chess960 } else { self.variant };
        let house_rules = self.house_rules.iter().filter(|_| variant.has_house_rules());
        house_rules.fold(Rules::from(variant), |rules, (&switch, value)| rules.with(switch, value).unwrap_or(rules))
    }

    pub fn evaluation(&self) -> Evaluation {
        match (self.evaluation, &self.network) {
            ("handcrafted", _) => Evaluation::Handcrafted,
            ("traditional", _) => Evaluation::Traditional,
            (_, Some(network)) => Evaluation::Network(Arc::clone(network)),
            (_, None) => Evaluation::default(),
        }
    }
}

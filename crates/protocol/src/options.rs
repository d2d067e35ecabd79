//! The engine's options: their names, and what they take.

use std::ops::RangeInclusive;

use ettu_core::{RulesError, Switch, Variant};
use ettu_eval::NetworkError;
use ettu_search::{DEFAULT_HASH_MIB, MAX_HASH_MIB, MAX_SKILL, MAX_THREADS, PARAMETERS, ResourceError};

use crate::rating::{DEFAULT_RATING, RATINGS};

const MAX_SYZYGY_MEN: usize = 7;
pub const DEFAULT_OVERHEAD_MS: usize = 10;
pub const EVALUATIONS: [&str; 3] = ["network", "handcrafted", "traditional"];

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
    OwnBook,
    BookFile,
    SkillLevel,
    LimitStrength,
    Elo,
    ShowWdl,
    TablePath,
    SyzygyPath,
    SyzygyProbeLimit,
    SyzygyProbeDepth,
    Syzygy50MoveRule,
    /// By its place in [`PARAMETERS`].
    Parameter(usize),
}

/// What an option takes.
pub enum Domain {
    Check {
        default: bool,
    },
    Spin {
        default: i32,
        range: RangeInclusive<i32>,
    },
    /// The first choice is the default.
    Combo(Vec<&'static str>),
    Button,
    /// Empty at first.
    File,
    /// A list, as in the system's `PATH`. Empty at first.
    Folders,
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
    #[error("the book is refused, and the old one stays: {0}")]
    Book(#[from] ettu_command::Error),
    #[error("the book is used, but {0}")]
    BookWarning(String),
    #[error("{0}, so the old setting stays")]
    Resources(#[from] ResourceError),
    #[error(transparent)]
    Table(#[from] ettu_tables::Error),
}

impl EngineOption {
    /// In the order in which a GUI shows them.
    pub fn all() -> impl Iterator<Item = Self> {
        use EngineOption::*;
        let house_rules = Switch::ALL.iter().map(|&switch| HouseRule(switch));
        let search = [Hash, ClearHash, Threads, MultiPv, Ponder, MoveOverhead, Evaluation, EvalFile];
        let tables = [TablePath, SyzygyPath, SyzygyProbeLimit, SyzygyProbeDepth, Syzygy50MoveRule];
        [Variant, Chess960]
            .into_iter()
            .chain(house_rules)
            .chain(search)
            .chain([OwnBook, BookFile, SkillLevel, LimitStrength, Elo, ShowWdl])
            .chain(tables)
            .chain((0..PARAMETERS.len()).map(Parameter))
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
            Self::OwnBook => "OwnBook",
            Self::BookFile => "BookFile",
            Self::SkillLevel => "Skill Level",
            Self::LimitStrength => "UCI_LimitStrength",
            Self::Elo => "UCI_Elo",
            Self::ShowWdl => "UCI_ShowWDL",
            Self::TablePath => "TablePath",
            Self::SyzygyPath => "SyzygyPath",
            Self::SyzygyProbeLimit => "SyzygyProbeLimit",
            Self::SyzygyProbeDepth => "SyzygyProbeDepth",
            Self::Syzygy50MoveRule => "Syzygy50MoveRule",
            Self::Parameter(place) => PARAMETERS[place].name,
        }
    }

    pub fn domain(self) -> Domain {
        let spin = |default: usize, min, max: usize| Domain::Spin { default: default as i32, range: min..=max as i32 };
        match self {
            // Cute Chess names the ordinary game only to an engine that lists `standard`.
            Self::Variant => {
                let mut names = Vec::from_iter(Variant::ALL.iter().map(|variant| variant.name()));
                names.insert(1, "standard");
                Domain::Combo(names)
            }
            Self::HouseRule(switch) => Domain::Combo([&["preset"], switch.values()].concat()),
            Self::Evaluation => Domain::Combo(EVALUATIONS.into()),
            Self::Chess960 | Self::Ponder | Self::OwnBook | Self::LimitStrength | Self::ShowWdl => {
                Domain::Check { default: false }
            }
            Self::Syzygy50MoveRule => Domain::Check { default: true },
            Self::SyzygyProbeLimit => spin(MAX_SYZYGY_MEN, 0, MAX_SYZYGY_MEN),
            Self::SyzygyProbeDepth => spin(1, 1, 100),
            Self::Hash => spin(DEFAULT_HASH_MIB, 1, MAX_HASH_MIB),
            Self::Threads => spin(1, 1, MAX_THREADS),
            Self::MultiPv => spin(1, 1, 256),
            Self::MoveOverhead => spin(DEFAULT_OVERHEAD_MS, 0, 5000),
            Self::SkillLevel => spin(MAX_SKILL.into(), 0, MAX_SKILL.into()),
            Self::Elo => Domain::Spin { default: DEFAULT_RATING, range: RATINGS },
            Self::Parameter(place) => {
                Domain::Spin { default: PARAMETERS[place].default, range: PARAMETERS[place].range.clone() }
            }
            Self::ClearHash => Domain::Button,
            Self::EvalFile | Self::BookFile => Domain::File,
            Self::TablePath | Self::SyzygyPath => Domain::Folders,
        }
    }

    /// A spin's value, the place of a combo's choice, or 1 for true. The other kinds have no number, and give 0.
    pub fn number(self, value: &str) -> Result<i32, OptionError> {
        let place = |choices: &[&str]| {
            (0..).zip(choices).find_map(|(place, choice)| choice.eq_ignore_ascii_case(value).then_some(place))
        };
        let (number, takes) = match self.domain() {
            Domain::Check { .. } => (place(&["false", "true"]).or(place(&["0", "1"])), "true or false".to_owned()),
            Domain::Spin { range, .. } => (
                value.parse().ok().filter(|number| range.contains(number)),
                format!("{} to {}", range.start(), range.end()),
            ),
            Domain::Combo(choices) => (place(&choices), choices.join(", ")),
            Domain::Button | Domain::File | Domain::Folders => return Ok(0),
        };
        number.ok_or_else(|| OptionError::Value { name: self.name(), value: value.to_owned(), takes })
    }
}

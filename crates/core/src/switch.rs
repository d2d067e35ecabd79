//! House rules: the table of switches, and rule sets as text.

use std::fmt;
use std::str::FromStr;

use crate::{BareKing, DoubleStep, KingLeap, Promotion, Rules, Variant};

/// A rule that house rules can change.
///
/// ```
/// use ettu_core::{Rules, Switch, Variant};
///
/// assert_eq!(Switch::Stalemate.values(), ["draw", "win"]);
/// assert_eq!(Rules::from(Variant::Shatren).get(Switch::KingLeap), "until-checked");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Switch {
    /// See [`KingLeap`].
    KingLeap,
    /// See [`DoubleStep`].
    DoubleStep,
    /// See [`Promotion`].
    Promotion,
    /// What promotion by file gives on the e-file.
    KingFile,
    /// Whether a pawn with nothing to become may enter its last rank and stay a pawn.
    Unpromotable,
    /// Whether stalemate is a draw, or a win for the side that gives it.
    Stalemate,
    /// See [`BareKing`].
    BareKing,
}

/// All that there is to know of one switch.
struct Row {
    name: &'static str,
    values: &'static [&'static str],
    /// The games of which it is a house rule.
    variants: &'static [Variant],
    /// Whether it can matter only while there is a pawn.
    needs_pawns: bool,
    /// These two go by the place in `values`.
    get: fn(Rules) -> usize,
    set: fn(&mut Rules, usize),
}

const INDIAN: &[Variant] = &[Variant::Shatren, Variant::Chadarangam];
const ALL_BUT_CHESS: &[Variant] = &[Variant::Shatren, Variant::Chadarangam, Variant::Shatranj, Variant::Chaturanga];

/// In the order of [`Switch::ALL`].
const TABLE: [Row; Switch::ALL.len()] = [
    Row {
        name: "KingLeap",
        values: &["none", "until-checked", "once", "once-unchecked"],
        variants: INDIAN,
        needs_pawns: false,
        get: |rules| rules.king_leap as usize,
        set: |rules, to| {
            rules.king_leap = [KingLeap::None, KingLeap::UntilChecked, KingLeap::Once, KingLeap::OnceUnchecked][to]
        },
    },
    Row {
        name: "DoubleStep",
        values: &["off", "on", "en-passant"],
        variants: INDIAN,
        needs_pawns: true,
        get: |rules| rules.double_step as usize,
        set: |rules, to| rules.double_step = [DoubleStep::Off, DoubleStep::On, DoubleStep::EnPassant][to],
    },
    Row {
        name: "Promotion",
        values: &["any", "file", "file-if-captured"],
        variants: INDIAN,
        needs_pawns: true,
        get: |rules| rules.promotion as usize,
        set: |rules, to| rules.promotion = [Promotion::Any, Promotion::File, Promotion::FileIfCaptured][to],
    },
    Row {
        name: "KingFile",
        values: &["none", "queen"],
        variants: INDIAN,
        needs_pawns: true,
        get: |rules| rules.king_file_queens.into(),
        set: |rules, to| rules.king_file_queens = to == 1,
    },
    Row {
        name: "Unpromotable",
        values: &["stays", "blocked"],
        variants: INDIAN,
        needs_pawns: true,
        get: |rules| rules.unpromotable_blocked.into(),
        set: |rules, to| rules.unpromotable_blocked = to == 1,
    },
    Row {
        name: "Stalemate",
        values: &["draw", "win"],
        variants: ALL_BUT_CHESS,
        needs_pawns: false,
        get: |rules| rules.stalemate_wins.into(),
        set: |rules, to| rules.stalemate_wins = to == 1,
    },
    Row {
        name: "BareKing",
        values: &["none", "loss", "loss-at-once", "draw"],
        variants: ALL_BUT_CHESS,
        needs_pawns: false,
        get: |rules| rules.bare_king as usize,
        set: |rules, to| rules.bare_king = [BareKing::None, BareKing::Loss, BareKing::LossAtOnce, BareKing::Draw][to],
    },
];

impl Switch {
    /// Every switch.
    pub const ALL: &[Self] = &[
        Self::KingLeap,
        Self::DoubleStep,
        Self::Promotion,
        Self::KingFile,
        Self::Unpromotable,
        Self::Stalemate,
        Self::BareKing,
    ];

    /// Its name as a UCI option and in rule sets.
    pub const fn name(self) -> &'static str {
        self.row().name
    }

    /// The values that it takes, besides `preset`.
    pub const fn values(self) -> &'static [&'static str] {
        self.row().values
    }

    /// Whether it is a house rule of `variant`.
    pub fn applies_to(self, variant: Variant) -> bool {
        self.row().variants.contains(&variant)
    }

    /// Whether it can matter only while there is a pawn on the board.
    #[doc(hidden)]
    pub const fn needs_pawns(self) -> bool {
        self.row().needs_pawns
    }

    const fn row(self) -> &'static Row {
        &TABLE[self as usize]
    }
}

impl FromStr for Switch {
    type Err = RulesError;

    fn from_str(text: &str) -> Result<Self, RulesError> {
        (Self::ALL.iter().copied().find(|switch| switch.name().eq_ignore_ascii_case(text.trim())))
            .ok_or_else(|| RulesError::UnknownSwitch(text.trim().to_owned()))
    }
}

impl fmt::Display for Switch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Why text is not a rule set.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RulesError {
    /// No variant has this name.
    #[error("unknown variant '{0}': choose {all}", all = choice(Variant::ALL))]
    UnknownVariant(String),
    /// No switch has this name.
    #[error("unknown house rule '{0}': choose {all}", all = choice(Switch::ALL))]
    UnknownSwitch(String),
    /// The switch does not take this value.
    #[error("{switch} cannot be '{value}': choose {choices} or preset", switch = .0, value = .1, choices = .0.values().join(", "))]
    UnknownValue(Switch, String),
    /// A house rule lacks its `=`.
    #[error("the house rule '{0}' needs a value, as in KingLeap=none")]
    MissingValue(String),
    /// The variant's rules are fixed.
    #[error("{0} has no house rules: they are for {all}", all = choice(ALL_BUT_CHESS))]
    NoHouseRules(Variant),
    /// The variant has house rules, but not this one.
    #[error("{0} is no house rule of {1}: choose {all}", all = choice(&Vec::from_iter(.1.switches())))]
    FixedSwitch(Switch, Variant),
}

/// As in `a, b or c`.
fn choice(names: &[impl ToString]) -> String {
    let mut names: Vec<_> = names.iter().map(ToString::to_string).collect();
    let last = names.pop().unwrap_or_default();
    format!("{} or {last}", names.join(", "))
}

impl Rules {
    /// The value of a switch: one of [`Switch::values`], or `ferz` for [`Promotion::Ferz`].
    pub fn get(self, switch: Switch) -> &'static str {
        match (switch, self.promotion) {
            (Switch::Promotion, Promotion::Ferz) => "ferz",
            _ => switch.values()[(switch.row().get)(self)],
        }
    }

    /// These rules with one switch set to one of [`Switch::values`], or back to `preset`.
    ///
    /// ```
    /// use ettu_core::{Rules, Switch, Variant};
    ///
    /// let rules = Rules::from(Variant::Shatren).with(Switch::Stalemate, "win")?;
    /// assert_eq!(rules.to_string(), "shatren,Stalemate=win");
    /// assert_eq!(rules.with(Switch::Stalemate, "preset")?, Variant::Shatren.into());
    /// assert!(Rules::from(Variant::Chess).with(Switch::Stalemate, "win").is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with(mut self, switch: Switch, value: &str) -> Result<Self, RulesError> {
        let (variant, value) = (self.variant(), value.trim());
        let value = if value.eq_ignore_ascii_case("preset") { Self::from(variant).get(switch) } else { value };
        if value.eq_ignore_ascii_case(self.get(switch)) {
            return Ok(self);
        }
        let choice = (switch.values().iter().position(|known| known.eq_ignore_ascii_case(value)))
            .ok_or_else(|| RulesError::UnknownValue(switch, value.to_owned()))?;
        if !variant.has_house_rules() {
            return Err(RulesError::NoHouseRules(variant));
        }
        if !switch.applies_to(variant) {
            return Err(RulesError::FixedSwitch(switch, variant));
        }
        (switch.row().set)(&mut self, choice);
        Ok(self)
    }

    /// The switches that differ from the variant's preset, with their values.
    pub fn house_rules(self) -> impl Iterator<Item = (Switch, &'static str)> {
        let preset = Self::from(self.variant());
        let values = Switch::ALL.iter().map(move |&switch| (switch, self.get(switch)));
        values.filter(move |&(switch, value)| value != preset.get(switch))
    }
}

impl FromStr for Rules {
    type Err = RulesError;

    fn from_str(text: &str) -> Result<Self, RulesError> {
        let (variant, changes) = text.split_once(',').unwrap_or((text, ""));
        let preset = Self::from(variant.parse::<Variant>()?);
        changes.split(',').map(str::trim).filter(|change| !change.is_empty()).try_fold(preset, |rules, change| {
            let (switch, value) = change.split_once('=').ok_or_else(|| RulesError::MissingValue(change.to_owned()))?;
            rules.with(switch.parse()?, value)
        })
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.variant())?;
        self.house_rules().try_for_each(|(switch, value)| write!(f, ",{switch}={value}"))
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

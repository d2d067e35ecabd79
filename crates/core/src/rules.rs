//! The variants, and the switches of which each is a preset.

use std::fmt;
use std::str::FromStr;

/// A game that has a name.
///
/// ```
/// use ettu_core::{Rules, Variant};
///
/// assert_eq!("fischerandom".parse::<Variant>()?, Variant::Chess960);
/// assert!(Rules::from(Variant::Chadarangam).stalemate_wins());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Variant {
    /// FIDE chess.
    #[default]
    Chess,
    /// Chess from a shuffled first rank. Castling is written as the king taking its rook.
    Chess960,
    /// The game that Parker saw in Colombo: a king that leaps until it is checked, and promotion to captured pieces.
    Shatren,
    /// The Telugu game: one leap to escape, promotion by file, and a win by stalemate.
    Chadarangam,
}

impl Variant {
    /// Every variant.
    pub const ALL: &[Self] = &[Self::Chess, Self::Chess960, Self::Shatren, Self::Chadarangam];

    /// Its name in `UCI_Variant` and in rule sets.
    pub const fn name(self) -> &'static str {
        ["chess", "chess960", "shatren", "chadarangam"][self as usize]
    }

    /// Whether the switches can be changed. They cannot in chess.
    pub const fn has_house_rules(self) -> bool {
        matches!(self, Self::Shatren | Self::Chadarangam)
    }
}

impl FromStr for Variant {
    type Err = RulesError;

    /// Reads a name in any letter case, or one that GUIs use, such as `standard` and `fischerandom`.
    fn from_str(text: &str) -> Result<Self, RulesError> {
        match text.trim().to_ascii_lowercase().as_str() {
            "standard" | "normal" => Ok(Self::Chess),
            "fischerandom" | "fischerrandom" | "fischer random" | "chess 960" => Ok(Self::Chess960),
            name => (Self::ALL.iter().copied().find(|variant| variant.name() == name))
                .ok_or_else(|| RulesError::UnknownVariant(text.trim().to_owned())),
        }
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Whether, and for how long, a king may move like a knight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum KingLeap {
    /// Never.
    None,
    /// Any number of times until it is checked. The leap captures, guards and gives check.
    UntilChecked,
    /// Once, to an empty square, also out of check.
    Once,
    /// Once, to an empty square, and only before it has been checked.
    OnceUnchecked,
}

impl KingLeap {
    /// Whether a king with the right attacks its knight squares, and may capture there.
    #[inline(always)]
    pub const fn attacks(self) -> bool {
        matches!(self, Self::UntilChecked)
    }

    /// Whether a check ends the right.
    #[inline(always)]
    pub const fn lost_by_check(self) -> bool {
        matches!(self, Self::UntilChecked | Self::OnceUnchecked)
    }

    /// Whether a leap ends the right.
    #[inline(always)]
    pub const fn lost_by_leaping(self) -> bool {
        matches!(self, Self::Once | Self::OnceUnchecked)
    }
}

/// Whether a pawn may advance two squares from its second rank.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DoubleStep {
    /// It may not.
    Off,
    /// It may, and cannot be taken en passant.
    On,
    /// It may, as in chess.
    EnPassant,
}

/// What a pawn becomes on its last rank.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Promotion {
    /// A queen, rook, bishop or knight, as its player likes.
    Any,
    /// The piece that starts on the file where it arrives.
    File,
    /// That piece, but only while its side has fewer of them than it started with.
    FileIfCaptured,
}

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
}

impl Switch {
    /// Every switch.
    pub const ALL: &[Self] =
        &[Self::KingLeap, Self::DoubleStep, Self::Promotion, Self::KingFile, Self::Unpromotable, Self::Stalemate];

    /// Its name as a UCI option and in rule sets.
    pub const fn name(self) -> &'static str {
        ["KingLeap", "DoubleStep", "Promotion", "KingFile", "Unpromotable", "Stalemate"][self as usize]
    }

    /// The values that it takes, besides `preset`.
    pub const fn values(self) -> &'static [&'static str] {
        match self {
            Self::KingLeap => &["none", "until-checked", "once", "once-unchecked"],
            Self::DoubleStep => &["off", "on", "en-passant"],
            Self::Promotion => &["any", "file", "file-if-captured"],
            Self::KingFile => &["none", "queen"],
            Self::Unpromotable => &["stays", "blocked"],
            Self::Stalemate => &["draw", "win"],
        }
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
    #[error("{0} has no house rules: they are for shatren and chadarangam")]
    NoHouseRules(Variant),
}

/// As in `a, b or c`.
fn choice(names: &[impl ToString]) -> String {
    let mut names: Vec<_> = names.iter().map(ToString::to_string).collect();
    let last = names.pop().unwrap_or_default();
    format!("{} or {last}", names.join(", "))
}

/// A variant with its house rules. It reads and prints as `chadarangam,KingLeap=none`.
///
/// ```
/// use ettu_core::{KingLeap, Rules, Variant};
///
/// let rules: Rules = "chadarangam,KingLeap=none".parse()?;
/// assert_eq!((rules.variant(), rules.king_leap()), (Variant::Chadarangam, KingLeap::None));
/// assert!(rules.stalemate_wins() && !rules.has_castling());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Rules {
    variant: Variant,
    king_leap: KingLeap,
    double_step: DoubleStep,
    promotion: Promotion,
    king_file_queens: bool,
    unpromotable_blocked: bool,
    stalemate_wins: bool,
}

impl From<Variant> for Rules {
    #[inline(always)]
    fn from(variant: Variant) -> Self {
        let (king_leap, double_step, promotion) = match variant {
            Variant::Chess | Variant::Chess960 => (KingLeap::None, DoubleStep::EnPassant, Promotion::Any),
            Variant::Shatren => (KingLeap::UntilChecked, DoubleStep::Off, Promotion::FileIfCaptured),
            Variant::Chadarangam => (KingLeap::Once, DoubleStep::On, Promotion::File),
        };
        Self {
            variant,
            king_leap,
            double_step,
            promotion,
            king_file_queens: variant == Variant::Chadarangam,
            unpromotable_blocked: !variant.has_house_rules(),
            stalemate_wins: variant == Variant::Chadarangam,
        }
    }
}

impl Default for Rules {
    fn default() -> Self {
        Variant::default().into()
    }
}

impl Rules {
    /// The variant whose preset these rules start from.
    pub const fn variant(self) -> Variant {
        self.variant
    }

    /// Whether this is chess, from any first rank, so that what others know of chess holds: books, tables and engines.
    #[inline(always)]
    pub const fn is_chess(self) -> bool {
        matches!(self.variant, Variant::Chess | Variant::Chess960)
    }

    /// Whether there is castling.
    #[inline(always)]
    pub const fn has_castling(self) -> bool {
        self.is_chess()
    }

    /// The plies without a capture or a pawn move after which a game is drawn.
    #[inline(always)]
    pub const fn move_limit(self) -> u32 {
        100
    }

    /// How the king leaps.
    #[inline(always)]
    pub const fn king_leap(self) -> KingLeap {
        self.king_leap
    }

    /// How a pawn leaves its second rank.
    #[inline(always)]
    pub const fn double_step(self) -> DoubleStep {
        self.double_step
    }

    /// What a pawn becomes.
    #[inline(always)]
    pub const fn promotion(self) -> Promotion {
        self.promotion
    }

    /// Whether promotion by file gives a queen on the e-file, rather than nothing.
    #[inline(always)]
    pub const fn king_file_queens(self) -> bool {
        self.king_file_queens
    }

    /// Whether a pawn with nothing to become may enter its last rank, and stand there as a pawn.
    #[inline(always)]
    pub const fn unpromotable_stays(self) -> bool {
        !self.unpromotable_blocked
    }

    /// Whether the side that gives stalemate wins.
    #[inline(always)]
    pub const fn stalemate_wins(self) -> bool {
        self.stalemate_wins
    }

    /// The value of a switch: one of [`Switch::values`].
    pub fn get(self, switch: Switch) -> &'static str {
        switch.values()[match switch {
            Switch::KingLeap => self.king_leap as usize,
            Switch::DoubleStep => self.double_step as usize,
            Switch::Promotion => self.promotion as usize,
            Switch::KingFile => self.king_file_queens.into(),
            Switch::Unpromotable => self.unpromotable_blocked.into(),
            Switch::Stalemate => self.stalemate_wins.into(),
        }]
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
        let value = value.trim();
        let value = if value.eq_ignore_ascii_case("preset") { Self::from(self.variant).get(switch) } else { value };
        let choice = (switch.values().iter().position(|known| known.eq_ignore_ascii_case(value)))
            .ok_or_else(|| RulesError::UnknownValue(switch, value.to_owned()))?;
        match switch {
            Switch::KingLeap => {
                self.king_leap =
                    [KingLeap::None, KingLeap::UntilChecked, KingLeap::Once, KingLeap::OnceUnchecked][choice];
            }
            Switch::DoubleStep => self.double_step = [DoubleStep::Off, DoubleStep::On, DoubleStep::EnPassant][choice],
            Switch::Promotion => self.promotion = [Promotion::Any, Promotion::File, Promotion::FileIfCaptured][choice],
            Switch::KingFile => self.king_file_queens = choice == 1,
            Switch::Unpromotable => self.unpromotable_blocked = choice == 1,
            Switch::Stalemate => self.stalemate_wins = choice == 1,
        }
        if !self.variant.has_house_rules() && self != self.variant.into() {
            return Err(RulesError::NoHouseRules(self.variant));
        }
        Ok(self)
    }

    /// The switches that differ from the variant's preset, with their values.
    pub fn house_rules(self) -> impl Iterator<Item = (Switch, &'static str)> {
        let preset = Self::from(self.variant);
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
        write!(f, "{}", self.variant)?;
        self.house_rules().try_for_each(|(switch, value)| write!(f, ",{switch}={value}"))
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

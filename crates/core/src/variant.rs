//! The games that have a name.

use std::fmt;
use std::str::FromStr;

use crate::{RulesError, Switch};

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
    /// The Persian and Arab game: ferz and alfil, kings on the d-file, and a win by stalemate or by baring the king.
    Shatranj,
    /// Its Indian parent: the same pieces, kings on the e-file, and a bare king plays on.
    Chaturanga,
}

impl Variant {
    /// Every variant.
    pub const ALL: &[Self] =
        &[Self::Chess, Self::Chess960, Self::Shatren, Self::Chadarangam, Self::Shatranj, Self::Chaturanga];

    /// Its name in `UCI_Variant` and in rule sets.
    pub const fn name(self) -> &'static str {
        ["chess", "chess960", "shatren", "chadarangam", "shatranj", "chaturanga"][self as usize]
    }

    /// Whether any switch can be changed. None can in chess.
    pub const fn has_house_rules(self) -> bool {
        !matches!(self, Self::Chess | Self::Chess960)
    }

    /// The switches that are house rules of this game.
    ///
    /// ```
    /// use ettu_core::{Switch, Variant};
    ///
    /// assert!(Variant::Shatranj.switches().eq([Switch::Stalemate, Switch::BareKing]));
    /// ```
    pub fn switches(self) -> impl Iterator<Item = Switch> + Clone {
        Switch::ALL.iter().copied().filter(move |switch| switch.applies_to(self))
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

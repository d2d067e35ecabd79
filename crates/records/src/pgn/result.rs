//! A game's result, as PGN writes it.

use std::fmt;

use ettu_core::Color;

/// What the `Result` tag and the end of the moves say.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum GameResult {
    /// `1-0`
    WhiteWins,
    /// `0-1`
    BlackWins,
    /// `1/2-1/2`
    Draw,
    /// `*`: the game goes on, or its result is not known.
    #[default]
    Unknown,
}

impl GameResult {
    /// The result of a finished game: a win for `winner`, or with none a draw.
    pub fn from_winner(winner: Option<Color>) -> Self {
        match winner {
            Some(Color::White) => Self::WhiteWins,
            Some(Color::Black) => Self::BlackWins,
            None => Self::Draw,
        }
    }

    pub(super) fn parse(text: &str) -> Option<Self> {
        match text.trim().split_once(['-', '–', '—', '−', ':']).map(|(white, black)| (white.trim(), black.trim()))
        {
            Some(("1", "0")) => Some(Self::WhiteWins),
            Some(("0", "1")) => Some(Self::BlackWins),
            Some(("1/2", "1/2") | ("½", "½") | ("0.5", "0.5")) => Some(Self::Draw),
            _ => (text.trim() == "*").then_some(Self::Unknown),
        }
    }
}

impl fmt::Display for GameResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::WhiteWins => "1-0",
            Self::BlackWins => "0-1",
            Self::Draw => "1/2-1/2",
            Self::Unknown => "*",
        })
    }
}

//! A game's result, as PGN writes it.

use std::fmt;

use ettu_core::Color;

use super::signs::{after_dash, ends_word, skip_spaces};

/// What the `Result` tag and the end of the moves say.
///
/// ```
/// use ettu_core::Color;
/// use ettu_records::pgn::GameResult;
///
/// assert_eq!(GameResult::from_winner(Some(Color::Black)).to_string(), "0-1");
/// ```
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
        if text.trim() == "*" { Some(Self::Unknown) } else { Score::parse(text)?.result() }
    }
}

/// White's and Black's half points, as the file has them. After a forfeit they may not add up, as in `0-0`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Score([u8; 2]);

impl Score {
    /// The score at the start of `text`, and its length: `1-0`, `1 - 0`, `1:0`, `½–½`, `0.5-0.5` or `1/2`.
    pub fn at(text: &[u8]) -> Option<(Self, usize)> {
        let (white, rest) = half_points(text)?;
        let gap = skip_spaces(rest);
        let second = after_dash(gap).or(gap.strip_prefix(b":")).and_then(|after| half_points(skip_spaces(after)));
        let (black, rest) = second.or((white == 1 && !text.starts_with(b"0")).then_some((1, rest)))?;
        let score = Self([white, black]);
        // A result may end a sentence, but `Game 1: 1. e4` holds no score.
        let rest =
            rest.strip_prefix(b".").or(rest.strip_prefix(b"!")).filter(|_| score.result().is_some()).unwrap_or(rest);
        ends_word(rest).then_some((score, text.len() - rest.len()))
    }

    pub fn parse(text: &str) -> Option<Self> {
        let text = text.trim().as_bytes();
        Self::at(text).filter(|&(_, length)| length == text.len()).map(|(score, _)| score)
    }

    pub fn result(self) -> Option<GameResult> {
        match self.0 {
            [2, 0] => Some(GameResult::WhiteWins),
            [0, 2] => Some(GameResult::BlackWins),
            [1, 1] => Some(GameResult::Draw),
            _ => None,
        }
    }
}

fn half_points(text: &[u8]) -> Option<(u8, &[u8])> {
    match text {
        [b'1', b'/', b'2', rest @ ..] | [b'0', b'.' | b',', b'5', rest @ ..] => Some((1, rest)),
        [0xc2, 0xbd, rest @ ..] | [0xbd, rest @ ..] => Some((1, rest)),
        [b'1', rest @ ..] => Some((2, rest)),
        [b'0', rest @ ..] => Some((0, rest)),
        _ => None,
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

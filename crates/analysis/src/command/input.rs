//! Where the positions come from.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Cursor};
use std::path::{Path, PathBuf};

use ettu_core::{Position, Rules};
use ettu_records::{AnyReader, epd, pgn};

use super::error::Error;

#[derive(Clone)]
pub(crate) enum Input {
    Fen(String),
    /// A game as text.
    Moves(String),
    File(PathBuf),
    Stdin,
}

impl Input {
    /// A file that exists is never taken for a FEN or for moves.
    pub fn from_argument(argument: &OsStr, rules: Rules) -> Self {
        match argument.to_str().map(str::trim) {
            Some("-") => Self::Stdin,
            _ if Path::new(argument).exists() => Self::File(argument.into()),
            Some("startpos") => Self::Fen(Position::start(rules).fen()),
            Some(text) if looks_like_moves(text, rules) => Self::Moves(text.to_owned()),
            Some(text) if looks_like_a_fen(text) => Self::Fen(text.replace(['\r', '\n'], " ")),
            _ => Self::File(argument.into()),
        }
    }

    pub fn name(&self) -> String {
        match self {
            Self::Fen(_) | Self::Moves(_) => "argument".to_owned(),
            Self::File(path) => path.display().to_string(),
            Self::Stdin => "stdin".to_owned(),
        }
    }

    pub fn open(&self, rules: Rules) -> Result<AnyReader<'static>, Error> {
        let name = self.name();
        Ok(match self {
            Self::Fen(text) => AnyReader::Epd(epd::Reader::new(Cursor::new(text.clone()), &name, rules)),
            Self::Moves(text) => AnyReader::Pgn(pgn::Reader::new(Cursor::new(text.clone()), &name)),
            Self::Stdin => AnyReader::new(io::stdin(), &name, rules)?,
            Self::File(path) => {
                AnyReader::new(File::open(path).map_err(|e| Error::Input(name.clone(), e))?, &name, rules)?
            }
        })
    }

    /// How many positions there are to search. It reads the input once more.
    pub fn count_positions(&self, rules: Option<Rules>) -> Option<u64> {
        let in_a_game =
            |entry: pgn::Entry| entry.mended_record(rules).map_or(0, |(record, _)| record.line.moves.len() + 1);
        Some(match self.open(rules.unwrap_or_default()).ok()? {
            AnyReader::Epd(reader) => reader.flatten().count(),
            AnyReader::Pgn(reader) => reader.flatten().map(in_a_game).sum(),
        } as u64)
    }

    /// Whether it can be read twice, which a pipe cannot.
    pub fn is_plain_file(&self) -> bool {
        matches!(self, Self::File(path) if path.is_file())
    }

    /// The file behind it, or `-` for standard input.
    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::Fen(_) | Self::Moves(_) => None,
            Self::File(path) => Some(path),
            Self::Stdin => Some(Path::new("-")),
        }
    }
}

/// It starts with tags, a move's number or a legal move, and does not end as a file's name does.
fn looks_like_moves(text: &str, rules: Rules) -> bool {
    let extension = text.rsplit_once('.').map(|(_, end)| end).filter(|end| !end.is_empty());
    let is_a_name = extension.is_some_and(|end| end.chars().all(|letter| letter.is_ascii_alphabetic()));
    let (start, first) = (Position::start(rules), text.split_whitespace().next().unwrap_or_default());
    let is_numbered = first.split_once('.').is_some_and(|(number, _)| number.parse::<u32>().is_ok());
    let is_tagged = text.starts_with(['[', '{']) && !text.ends_with(']');
    !is_a_name && (is_tagged || is_numbered || start.parse_san(first).or_else(|_| start.parse_uci(first)).is_ok())
}

/// A faulty FEN should get the message for a FEN, and a mistyped path the one for a file.
fn looks_like_a_fen(text: &str) -> bool {
    let words: Vec<_> = text.split_whitespace().collect();
    let ([board, fields @ ..], _) = Position::split_fen(Rules::default(), &words) else { return false };
    let has_turn = fields.first().is_some_and(|turn| turn.len() == 1);
    *board == "startpos"
        || (board.contains('/') && !board.contains('.') && (has_turn || board.matches('/').count() == 7))
}

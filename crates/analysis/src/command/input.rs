//! Where the positions come from.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Cursor};
use std::path::{Path, PathBuf};

use ettu_core::{Position, Rules};
use ettu_records::{AnyReader, epd};

use super::error::Error;

#[derive(Clone)]
pub(crate) enum Input {
    Fen(String),
    File(PathBuf),
    Stdin,
}

impl Input {
    /// A file that exists is never taken for a FEN.
    pub fn from_argument(argument: &OsStr, rules: Rules) -> Self {
        match argument.to_str().map(str::trim) {
            Some("-") => Self::Stdin,
            _ if Path::new(argument).exists() => Self::File(argument.into()),
            Some("startpos") => Self::Fen(Position::start(rules).fen()),
            Some(text) if looks_like_a_fen(text) => Self::Fen(text.replace(['\r', '\n'], " ")),
            _ => Self::File(argument.into()),
        }
    }

    pub fn name(&self) -> String {
        match self {
            Self::Fen(_) => "argument".to_owned(),
            Self::File(path) => path.display().to_string(),
            Self::Stdin => "stdin".to_owned(),
        }
    }

    pub fn open(&self, rules: Rules) -> Result<AnyReader<'static>, Error> {
        let name = self.name();
        Ok(match self {
            Self::Fen(text) => AnyReader::Epd(epd::Reader::new(Cursor::new(text.clone()), &name, rules)),
            Self::Stdin => AnyReader::new(io::stdin(), &name, rules)?,
            Self::File(path) => {
                AnyReader::new(File::open(path).map_err(|e| Error::Input(name.clone(), e))?, &name, rules)?
            }
        })
    }

    /// Whether it can be read twice, which a pipe cannot.
    pub fn is_plain_file(&self) -> bool {
        matches!(self, Self::File(path) if path.is_file())
    }

    /// The file behind it, or `-` for standard input.
    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::Fen(_) => None,
            Self::File(path) => Some(path),
            Self::Stdin => Some(Path::new("-")),
        }
    }
}

/// A faulty FEN should get the message for a FEN, and a mistyped path the one for a file.
fn looks_like_a_fen(text: &str) -> bool {
    let words: Vec<_> = text.split_whitespace().collect();
    let ([board, fields @ ..], _) = Position::split_fen(&words) else { return false };
    let has_turn = fields.first().is_some_and(|turn| turn.len() == 1);
    *board == "startpos"
        || (board.contains('/') && !board.contains('.') && (has_turn || board.matches('/').count() == 7))
}

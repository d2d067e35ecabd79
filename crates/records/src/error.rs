//! What can be wrong with a file, and where.

use std::sync::Arc;
use std::{fmt, io};

use crate::pgn::GameResult;

/// A fault in a PGN or EPD file. It prints as `FILE:LINE: cause`, and the cause names the move if there is one.
#[derive(Debug)]
pub struct Error {
    file: Arc<str>,
    line: Option<u64>,
    cause: Box<Cause>,
}

impl Error {
    pub(crate) fn at(file: &Arc<str>, line: u64, cause: Cause) -> Self {
        Self { file: Arc::clone(file), line: Some(line), cause: Box::new(cause) }
    }

    pub(crate) fn io(file: &Arc<str>, error: io::Error) -> Self {
        Self { file: Arc::clone(file), line: None, cause: Box::new(Cause::Io(Arc::new(error))) }
    }

    /// The line of the fault, counted from 1, unless the file could not be read at all.
    pub fn line(&self) -> Option<u64> {
        self.line
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = self.line.map(|line| format!(":{line}")).unwrap_or_default();
        // The cause quotes the file, which must not steer a terminal.
        write!(f, "{}{line}: {}", self.file, self.cause.to_string().replace(char::is_control, "\u{fffd}"))
    }
}

impl std::error::Error for Error {}

#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum Cause {
    #[error("{0}")]
    Io(Arc<io::Error>),
    #[error("this {what} is longer than {mebibytes} MiB, so the rest of the file was not read")]
    TooLong { what: &'static str, mebibytes: usize },
    #[error("`{0}` is not the start of a game: expected a tag such as [Event \"…\"], or a move")]
    NoGame(String),
    #[error("`{0}` is not a tag: expected [Name \"value\"]")]
    BrokenTag(String),
    #[error("the game has more than {0} tags")]
    TooManyTags(usize),
    #[error("the {name} tag: {reason}")]
    BadTag { name: &'static str, reason: String },
    #[error("the Result tag says {tag}, but the moves end with {marker}")]
    TwoResults { tag: GameResult, marker: GameResult },
    #[error("a comment opens here with `{{` and is never closed")]
    UnclosedComment,
    #[error("a variation opens here with `(` and is never closed")]
    UnclosedVariation,
    #[error("`)` closes no variation")]
    UnopenedVariation,
    #[error("a variation comes before the move that it would replace")]
    EarlyVariation,
    #[error("variations are nested more than {0} deep")]
    TooDeep(usize),
    #[error("move {number} {reason}")]
    BadMove { number: String, reason: String },
    #[error("`{text}` is not a position: {reason}")]
    BadPosition { text: String, reason: String },
    #[error("`{0}` follows the FEN, and was not used: it is neither `moves …` nor an operation such as `bm e4;`")]
    StrayWords(String),
    #[error("the {opcode} operation: {reason}")]
    BadOperation { opcode: String, reason: String },
}

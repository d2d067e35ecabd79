//! What can be wrong with a file, and where.

use std::sync::Arc;
use std::{fmt, io};

use ettu_core::{FenError, MoveError, Outcome, SetupError};

use crate::pgn::GameResult;

/// Of each kind, for one game. Finding a warning's line takes time, and nobody reads more.
pub(crate) const MAX_WARNINGS: usize = 100;

/// A fault in a PGN or EPD file. It prints as `FILE:LINE: cause`, and the cause names the move if there is one.
///
/// ```
/// use ettu_records::pgn::Reader;
///
/// let entry = Reader::new("1. e4 e5\n2. Kf3 *".as_bytes(), "a.pgn").next().expect("there is a game")?;
/// let error = entry.game(None).unwrap_err();
/// assert!(error.to_string().starts_with("a.pgn:2: move 2. Kf3") && error.depends_on_rules());
/// # Ok::<(), ettu_records::Error>(())
/// ```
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

    pub(crate) fn binary(file: &Arc<str>) -> Self {
        Self { file: Arc::clone(file), line: None, cause: Box::new(Cause::Binary) }
    }

    /// Whether other rules might have allowed it, as they might an illegal move but not an unclosed comment.
    pub fn depends_on_rules(&self) -> bool {
        self.cause.depends_on_rules()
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
    #[error("this is not a text file. If it is an archive, unpack it; if it is UTF-16, save it as UTF-8")]
    Binary,
    #[error("this {what} is longer than {mebibytes} MiB, so the rest of the file was not read")]
    TooLong { what: &'static str, mebibytes: usize },
    #[error("`{0}` is not the start of a game: expected a tag such as [Event \"…\"], or a move")]
    NoGame(String),
    #[error("`{0}` holds moves among other text, and they were not played")]
    MovesInText(String),
    #[error("`{0}` holds moves that were not played, since `;` begins a comment")]
    MovesAfterSemicolon(String),
    #[error("`{0}` holds moves that were not played, since this comment is not closed before the next `{{`")]
    MovesInOpenComment(String),
    #[error("`{0}` holds a position, which a game must give as a tag: [FEN \"…\"]")]
    LooseFen(String),
    #[error("`{0}` is not a tag: expected [Name \"value\"]")]
    BrokenTag(String),
    #[error("the game has more than {0} tags")]
    TooManyTags(usize),
    #[error("the {name} tag: {reason}")]
    BadTag { name: &'static str, reason: String },
    #[error("the FEN tag: {0}")]
    BadFen(FenError),
    #[error("the result {0} is neither a win nor a draw, so the game has no result")]
    OddResult(String),
    #[error("the result {result} contradicts the {}, which makes it {}", outcome.ending, outcome.result())]
    Contradiction { result: GameResult, outcome: Outcome },
    #[error("the Result tag says {tag}, but the moves end with {marker}")]
    TwoResults { tag: String, marker: GameResult },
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
    #[error("move {number} {error}")]
    IllegalMove { number: String, error: MoveError },
    #[error("`{text}` stands where move {due} is due: a move is missing or doubled, or the number is wrong")]
    BadNumber { text: String, due: String },
    #[error("{cause}. Before it, `{written}` stands where move {due} is due, so a move may be missing")]
    AfterBadNumber { cause: Box<Cause>, written: String, due: String },
    #[error("{0}. The moves are legal, and were read as they stand")]
    Forgiven(Box<Cause>),
    #[error("the Rules tag `{0}` names no house rules, so the game was read by the usual ones")]
    ForeignRules(String),
    #[error("{0} (in a variation)")]
    InVariation(Box<Cause>),
    #[error("`{text}` is not a position: {reason}")]
    BadPosition { text: String, reason: String },
    #[error("`{0}` follows the FEN, and was not used: it is neither `moves …` nor an operation such as `bm e4;`")]
    StrayWords(String),
    #[error("the {opcode} operation: {reason}")]
    BadOperation { opcode: String, reason: String },
}

impl Cause {
    fn depends_on_rules(&self) -> bool {
        match self {
            Self::IllegalMove { error, .. } => matches!(error, MoveError::Illegal(..)),
            Self::BadFen(FenError::Illegal(error)) => {
                matches!(error, SetupError::PawnOnLastRank(_) | SetupError::WaitingSideInCheck(_))
            }
            Self::Contradiction { .. } => true,
            Self::InVariation(cause) | Self::AfterBadNumber { cause, .. } => cause.depends_on_rules(),
            _ => false,
        }
    }
}

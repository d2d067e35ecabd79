//! The ways in which an engine forfeits a game.

use std::time::Duration;
use std::{fmt, io};

/// An engine's words are quoted up to this many characters.
const QUOTE_LENGTH: usize = 120;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    /// With the exit status and any last words.
    Crash(String),
    /// With the reply that never came.
    Hang(&'static str),
    Flood,
    /// A hang after a line that is not in the protocol.
    Rubbish {
        awaited: &'static str,
        line: String,
    },
    IllegalMove(String),
    Late(Duration),
    /// It calls a legal move or position illegal, in this line.
    Refusal(String),
    FalseClaim,
    Resignation,
}

/// Why an engine gave no answer.
#[derive(Debug)]
pub enum Halt {
    Fault(Fault),
    /// The system could not run the program, which says nothing about how it plays.
    CannotStart(io::Error),
    /// It cannot be told what it must know, for this reason. It loses no game by that.
    Unfit(String),
    /// The tournament is being stopped, through no fault of the engine.
    Stopped,
}

impl From<Fault> for Halt {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}

/// What befell the engine, to follow its name.
impl fmt::Display for Halt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Fault(fault) => fault.fmt(f),
            Self::CannotStart(cause) => write!(f, "cannot be started: {cause}"),
            Self::Unfit(reason) => f.write_str(reason),
            Self::Stopped => f.write_str("was stopped"),
        }
    }
}

impl Fault {
    /// The PGN `Termination` tag, in Cute Chess's words where it has some.
    pub fn termination(&self) -> &'static str {
        match self {
            Self::Crash(_) => "abandoned",
            Self::Hang(_) => "stalled connection",
            Self::Flood | Self::Rubbish { .. } | Self::Refusal(_) | Self::FalseClaim => "rules infraction",
            Self::Resignation => "normal",
            Self::IllegalMove(_) => "illegal move",
            Self::Late(_) => "time forfeit",
        }
    }
}

/// What the engine did, to follow its name.
impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Crash(cause) => write!(f, "disconnects ({cause})"),
            Self::Hang(awaited) => write!(f, "hangs: no {awaited} came in time"),
            Self::Flood => f.write_str("floods its output"),
            Self::Rubbish { awaited, line } => write!(f, "prints rubbish in place of {awaited}: {line}"),
            Self::IllegalMove(text) if text.is_empty() => f.write_str("makes an illegal move: an empty bestmove"),
            Self::IllegalMove(text) => write!(f, "makes an illegal move: {text}"),
            Self::Late(by) => write!(f, "loses on time by {} ms", by.as_millis().max(1)),
            Self::Refusal(line) => write!(f, "refuses what is legal: {line}"),
            Self::FalseClaim => f.write_str("claims a result that the rules do not give"),
            Self::Resignation => f.write_str("resigns"),
        }
    }
}

/// An engine's words, made short and harmless to a terminal.
pub fn quote(text: &str) -> String {
    text.trim().chars().take(QUOTE_LENGTH).map(|c| if c.is_control() { '?' } else { c }).collect()
}

//! Engine tournaments for the games that Ettu plays: a referee for UCI and XBoard engines, statistics, and openings.
//!
//! ```no_run
//! let flags = "-variant shatren -engine cmd=./new -engine cmd=./old -each tc=10+0.1 -rounds 100 -games 2";
//! let words: Vec<_> = flags.split(' ').map(String::from).collect();
//! let interrupt = ettu_arena::interrupt_on_signals()?;
//! ettu_arena::Tournament::from_args(&words)?.run(&interrupt, &mut std::io::stdout())?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod adjudication;
mod book;
mod bulletin;
mod claim;
mod clock;
mod conclusion;
mod config;
mod dealer;
mod endings;
mod engine;
mod engine_books;
mod error;
mod files;
mod genfens;
mod journal;
mod knockout;
mod listing;
mod lock;
mod openings;
mod polyglot;
mod referee;
mod resume;
mod schedule;
mod scoreboard;
mod scoresheet;
mod signals;
mod stamp;
mod stats;
mod stop;
mod tournament;
mod tune;

pub use book::Book;
pub use config::Tournament;
#[doc(hidden)]
pub use engine::Adviser;
pub use error::Error;
pub use genfens::genfens;
pub use signals::interrupt_on_signals;
#[doc(hidden)]
pub use signals::on_signals;
pub use stats::{Sprt, Stats};
#[doc(hidden)]
pub use tune::Tuning;

/// How a command that met no error went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Completion {
    /// All was done.
    Whole,
    /// Bad games or positions were reported on standard error, and the rest was done.
    SkippedBadInput,
    /// It was told to stop.
    Interrupted,
}

impl From<Completion> for std::process::ExitCode {
    fn from(completion: Completion) -> Self {
        match completion {
            Completion::Whole => Self::SUCCESS,
            Completion::SkippedBadInput => Self::FAILURE,
            // As a shell reports death by Ctrl-C.
            Completion::Interrupted => Self::from(130),
        }
    }
}

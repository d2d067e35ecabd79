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
mod claim;
#[doc(hidden)]
mod conclusion;
mod config;
mod dealer;
mod endings;
mod engine_books;
#[doc(hidden)]
mod files;
#[doc(hidden)]
mod fingerprint;
mod genfens;
#[doc(hidden)]
mod hall;
#[doc(hidden)]
mod journal;
mod knockout;
#[doc(hidden)]
mod listing;
mod lock;
mod numbers;
#[doc(hidden)]
mod openings;
#[doc(hidden)]
mod referee;
mod resume;
#[doc(hidden)]
mod schedule;
mod scoreboard;
#[doc(hidden)]
mod scoresheet;
mod signals;
#[doc(hidden)]
mod terms;
mod tournament;

pub use book::Book;
pub use config::Tournament;
pub use ettu_command::{Completion, Error};
pub use ettu_stats::{Sprt, Stats};
pub use genfens::genfens;
pub use signals::interrupt_on_signals;
#[doc(hidden)]
pub use signals::on_signals;

/// The referee in parts, for a program that deals its own games.
#[doc(hidden)]
pub mod parts {
    pub use crate::conclusion::Conclusion;
    pub use crate::files::is_same_file;
    pub use crate::fingerprint::{Identity, fingerprint};
    pub use crate::hall::Hall;
    pub use crate::journal::Journal;
    pub use crate::listing::Opening;
    pub use crate::openings::Openings;
    pub use crate::referee::{Played, Table};
    pub use crate::schedule::Shard;
    pub use crate::terms::Terms;
}

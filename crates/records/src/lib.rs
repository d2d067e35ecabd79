//! PGN and EPD, for every game that Ettu plays.
//!
//! Both readers stream. A bad game or position is an [`Error`] with its file, line and move, and the rest go on.
//!
//! ```
//! use ettu_records::pgn;
//!
//! let text = "[Variant \"shatren\"]\n\n1. Kf3 {A leap.} (1. e3) 1... e6 *";
//! for entry in pgn::Reader::new(text.as_bytes(), "example.pgn") {
//!     let entry = entry?;
//!     assert_eq!(entry.game(None)?.moves().len(), 2);
//!
//!     let mut record = entry.record(None)?;
//!     record.line.moves[1].comments.push("Solid.".to_owned());
//!     assert!(record.to_string().contains("1. Kf3 {A leap.} (1. e3) 1... e6 {Solid.} *"));
//! }
//! # Ok::<(), ettu_records::Error>(())
//! ```
//!
//! # Why not `pgn-reader`
//!
//! Version 0.29 is built to get through large, clean databases, and passes over what it does not understand without
//! telling its visitor: a mistyped move, a malformed tag, a `;` comment. It ends a game at any blank line between
//! moves, and gives neither line numbers nor byte offsets. Here a skipped move must be an error with a place, an
//! annotated game must keep every comment, and a tournament must know where its last whole game ends.

mod detect;
pub mod epd;
mod error;
mod output;
pub mod pgn;
mod text;

pub use detect::AnyReader;
pub use error::Error;
#[doc(hidden)]
pub use output::{OutputIsInput, OutputLock, WholeFile, check_output, write_whole};

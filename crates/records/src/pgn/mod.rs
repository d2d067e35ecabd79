//! Portable Game Notation.
//!
//! A [`Reader`] cuts a file into [`Entry`]s. An entry gives its tags at once, and on request its main line as a
//! [`Game`](ettu_core::Game), or all of itself as a [`Record`]. A record's `Display` writes PGN.

mod entry;
mod lexer;
mod numbering;
mod prose;
mod reader;
mod record;
mod replay;
mod result;
mod scan;
mod setup;
mod signs;
mod source;
mod tags;
mod tree;
mod word;
mod wrap;
mod write;

pub use entry::Entry;
pub use numbering::move_number;
pub use reader::Reader;
pub use record::{Line, Node, Record};
pub use result::GameResult;
pub use tags::Tags;

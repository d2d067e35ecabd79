//! What can go wrong.

use std::io;
use std::path::PathBuf;

/// Why a table cannot be named, read or built.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The text names no ending.
    #[error("'{0}' is not an ending of up to five men: write each side's king and pieces, as in KRBvKR")]
    Material(String),
    /// A file or folder cannot be read or written.
    #[error("{}: {}", .0.display(), .1)]
    Io(PathBuf, io::Error),
    /// A file is not the table that its name promises, for the reason given.
    #[error("{} is refused: {}", .0.display(), .1)]
    Refused(PathBuf, String),
    /// A folder holds nothing of use.
    #[error("{} holds no tables", .0.display())]
    NoTables(PathBuf),
    /// The machine is too small for what was asked.
    #[error("{0}")]
    DoesNotFit(String),
}

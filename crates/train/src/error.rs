//! What can go wrong in the pipeline.

use std::io;
use std::path::{Path, PathBuf};

/// A failure of data generation, training or fitting.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file could not be read or written.
    #[error("{path}: {cause}", path = .0.display(), cause = .1)]
    Io(PathBuf, io::Error),
    /// A file does not hold what it should.
    #[error("{path}: {cause}", path = .0.display(), cause = .1)]
    BadFile(PathBuf, String),
    /// The engine that labels positions failed.
    #[error("the teacher {path} {cause}", path = .0.display(), cause = .1)]
    Teacher(PathBuf, String),
    /// The request cannot be met.
    #[error("{0}")]
    Request(String),
}

impl Error {
    /// Refuses an output that is one of the inputs.
    pub(crate) fn guard(output: &Path, inputs: impl IntoIterator<Item: AsRef<Path>>) -> Result<(), Self> {
        ettu_records::check_output(output, inputs).map_err(|error| Self::Request(error.to_string()))
    }

    pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<(), Self> {
        ettu_records::write_whole(path, bytes).map_err(Self::io(path))
    }

    /// For `map_err`: names the file that an I/O error concerns.
    pub(crate) fn io(path: &Path) -> impl Fn(io::Error) -> Self {
        move |error| Self::Io(path.to_owned(), error)
    }
}

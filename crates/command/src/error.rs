use std::fmt::Display;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// Why a command could not start, or had to stop.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The arguments cannot be followed.
    #[error("{0}")]
    Usage(String),
    /// An engine is unfit to play.
    #[error("engine '{name}' {reason}")]
    Engine {
        /// The engine's name, or else its command.
        name: String,
        /// What is wrong with it.
        reason: String,
    },
    /// A file cannot be read or written.
    #[error("{}: {cause}", path.display())]
    File {
        /// The file.
        path: PathBuf,
        /// What went wrong.
        cause: io::Error,
    },
    /// A PGN or EPD file cannot be read.
    #[error(transparent)]
    Records(#[from] ettu_records::Error),
    /// The report cannot be written.
    #[error("cannot write the output: {0}")]
    Output(io::Error),
}

/// An [`Error::Usage`].
#[doc(hidden)]
pub fn usage<T>(message: impl Into<String>) -> Result<T, Error> {
    Err(Error::Usage(message.into()))
}

/// Tells the user of something that does not stop the work.
#[doc(hidden)]
pub fn warn(message: impl Display) {
    // There is nowhere left to report a failure of this.
    let _ = writeln!(io::stderr(), "warning: {message}");
}

impl Error {
    /// Ties an I/O error to its file, for `map_err`.
    #[doc(hidden)]
    pub fn at(path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| Self::File { path: path.to_owned(), cause }
    }

    /// Whether the reader of the output has merely left, as `head` does.
    pub fn is_closed_output(&self) -> bool {
        matches!(self, Self::Output(cause) if cause.kind() == io::ErrorKind::BrokenPipe)
    }
}

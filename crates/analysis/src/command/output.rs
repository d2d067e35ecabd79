//! Where results and messages go.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use ettu_records::{OutputLock, check_output};
use indicatif::ProgressBar;

use super::error::Error;

/// Takes results whole: a file never ends in part of one.
pub(crate) struct Output {
    /// `None` is standard output.
    file: Option<File>,
    _lock: Option<OutputLock>,
    name: String,
    written: u64,
    pub progress: ProgressBar,
}

impl Output {
    /// A file keeps what it holds until there is a result to replace that with.
    pub fn open(path: Option<&Path>, inputs: impl Iterator<Item = PathBuf>) -> Result<Self, Error> {
        let path = path.filter(|&path| path != "-");
        let name = path.map_or("standard output".to_owned(), |path| path.display().to_string());
        check_output(path.unwrap_or(Path::new("-")), inputs).map_err(|clash| Error::OutputIsInput(clash.0))?;
        let _lock = path.map(OutputLock::take).transpose().map_err(|error| Error::Output(name.clone(), error))?;
        let file = path.map(|path| File::options().write(true).create(true).truncate(false).open(path)).transpose();
        let file = file.map_err(|error| Error::Output(name.clone(), error))?;
        Ok(Self { file, _lock, name, written: 0, progress: ProgressBar::hidden() })
    }

    pub fn write(&mut self, text: &str) -> Result<(), Error> {
        let written = match &mut self.file {
            Some(file) if is_plain(file) => append_whole(file, self.written, text),
            Some(file) => file.write_all(text.as_bytes()),
            None => self.progress.suspend(|| io::stdout().write_all(text.as_bytes())),
        };
        self.written += text.len() as u64;
        written.map_err(|error| Error::Output(self.name.clone(), error))
    }

    /// Prints a line on standard error. If that is closed, there is nowhere to say so.
    pub fn message(&self, text: impl Display) {
        let _ = self.progress.suspend(|| writeln!(io::stderr(), "{text}"));
    }
}

fn is_plain(file: &File) -> bool {
    file.metadata().is_ok_and(|metadata| metadata.is_file())
}

fn append_whole(file: &mut File, length: u64, text: &str) -> io::Result<()> {
    if length == 0 {
        file.set_len(0)?;
    }
    file.write_all(text.as_bytes()).or_else(|error| file.set_len(length).and(Err(error)))
}

/// Text from a file, made safe to print: it must not steer the terminal.
pub(crate) fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

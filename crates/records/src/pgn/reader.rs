//! Streams the games of a file.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use super::source::Source;
use super::{Entry, scan};
use crate::error::{Cause, Error};
use crate::text::{count_lines, is_binary, transcode};

const CHUNK: usize = 256 << 10;
const MAX_GAME_MEBIBYTES: usize = 8;

/// An iterator over the games of a PGN file, in memory that does not grow with the file.
///
/// An `Err` means that the file cannot be read any further, and is the last item. A fault within one game costs
/// that game alone, and is reported by its [`Entry`].
///
/// ```
/// use ettu_records::pgn::Reader;
///
/// let text = "1. e4 e5 1-0\n\n1. e5 0-1\n\n1. d4 *";
/// let mut plies = Vec::new();
/// for entry in Reader::new(text.as_bytes(), "games.pgn") {
///     plies.push(entry?.game(None).ok().map(|game| game.moves().len()));
/// }
/// assert_eq!(plies, [Some(2), None, Some(1)]);
/// # Ok::<(), ettu_records::Error>(())
/// ```
pub struct Reader<'a> {
    source: Box<dyn Read + Send + 'a>,
    name: Arc<str>,
    buffer: Vec<u8>,
    /// How much of the buffer belongs to games that were already returned.
    taken: usize,
    /// The offset and line, in the file, of the first byte that is not taken.
    offset: u64,
    line: u64,
    source_is_empty: bool,
}

impl<'a> Reader<'a> {
    /// Reads from `source`, which needs no buffer. Errors call it `name`.
    pub fn new(source: impl Read + Send + 'a, name: &str) -> Self {
        let (source, name) = (transcode(source), name.into());
        Self { source, name, buffer: Vec::new(), taken: 0, offset: 0, line: 1, source_is_empty: false }
    }

    /// Opens a file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let name = path.as_ref().to_string_lossy();
        let file = File::open(&path).map_err(|error| Error::io(&name.as_ref().into(), error))?;
        Ok(Self::new(file, &name))
    }

    fn next_entry(&mut self) -> Result<Option<Entry>, Error> {
        loop {
            let text = &self.buffer[self.taken..];
            let (scan, wants_more) = scan::first_game(text);
            if wants_more && !self.source_is_empty {
                self.read_more()?;
                continue;
            }
            let Some(scan) = scan else { return Ok(None) };
            let text = &text[..scan.span.end];
            let (file, offset, first_line) = (Arc::clone(&self.name), self.offset, self.line);
            let entry = Entry(Source { scan, text: text.into(), file, offset, first_line });
            self.taken += text.len();
            self.offset += text.len() as u64;
            self.line += count_lines(text);
            return Ok(Some(entry));
        }
    }

    /// At least doubles the unread text, so that scanning a long game again from its start stays linear.
    fn read_more(&mut self) -> Result<(), Error> {
        self.buffer.drain(..self.taken);
        self.taken = 0;
        let room = (MAX_GAME_MEBIBYTES << 20) - self.buffer.len();
        if room == 0 {
            let blanks = self.buffer.len() - self.buffer.trim_ascii_start().len();
            let line = self.line + count_lines(&self.buffer[..blanks]);
            return Err(Error::at(&self.name, line, Cause::TooLong { what: "game", mebibytes: MAX_GAME_MEBIBYTES }));
        }
        let wanted = self.buffer.len().max(CHUNK).min(room);
        let read = self.source.by_ref().take(wanted as u64).read_to_end(&mut self.buffer);
        self.source_is_empty = read.map_err(|error| Error::io(&self.name, error))? < wanted;
        if self.offset == 0 && is_binary(&self.buffer) { Err(Error::binary(&self.name)) } else { Ok(()) }
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Entry, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let entry = self.next_entry();
        if entry.is_err() {
            (self.taken, self.source_is_empty) = (self.buffer.len(), true);
        }
        entry.transpose()
    }
}

//! A book from a file.

use std::fs;
use std::hash::Hasher;
use std::path::Path;

use ettu_command::{Error, usage};
use fnv::FnvHasher;

use crate::book::{Book, Content};
use crate::polyglot::Polyglot;

/// All of a PGN's positions are kept in memory, at about twenty times the size of their text.
const MAX_PGN_MEBIBYTES: u64 = 16;
const MAX_WARNINGS: usize = 10;

/// What a book's file held.
#[non_exhaustive]
pub struct Loaded {
    /// The book.
    pub book: Book,
    /// Differs whenever the file does.
    pub checksum: u64,
    /// The first few things that a user should be told, each with its place.
    pub warnings: Vec<String>,
}

/// Reads PGN if the name ends in `.pgn`, and otherwise Polyglot's format. One bad game refuses the whole file.
pub fn load(path: &Path) -> Result<Loaded, Error> {
    let (name, bytes, mut hasher) = (path.display().to_string(), read(path)?, FnvHasher::default());
    hasher.write(&bytes);
    let (book, mut warnings) = if is_pgn(path) {
        Book::from_pgn(&bytes, &name)?
    } else if let Some(book) = Polyglot::new(bytes) {
        (Book(Content::Polyglot(book)), Vec::new())
    } else {
        return usage(format!(
            "{name}: this is not a Polyglot book, of sorted 16-byte entries. The name of a book in PGN ends in .pgn"
        ));
    };
    if matches!(&book.0, Content::Pgn(trees) if trees.is_empty()) {
        return usage(format!("{name}: this book holds no moves"));
    }
    warnings.truncate(MAX_WARNINGS);
    Ok(Loaded { book, checksum: hasher.finish(), warnings })
}

pub(crate) fn is_pgn(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("pgn"))
}

pub(crate) fn read(path: &Path) -> Result<Vec<u8>, Error> {
    let metadata = path.metadata().map_err(Error::at(path))?;
    if !metadata.is_file() {
        return usage(format!("{}: this is not a plain file", path.display()));
    }
    if is_pgn(path) && metadata.len() > MAX_PGN_MEBIBYTES << 20 {
        return usage(format!("{}: a book in PGN is at most {MAX_PGN_MEBIBYTES} MiB", path.display()));
    }
    fs::read(path).map_err(Error::at(path))
}

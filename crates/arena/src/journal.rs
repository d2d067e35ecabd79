//! The PGN file of a tournament. It is the only state there is, so a game goes in whole or not at all.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use ettu_command::{Error, usage, warn};
use ettu_records::pgn::{Entry, Reader};
use ettu_stats::Stamp;

use crate::Tournament;
use crate::claim::Claim;
use crate::config::PgnOut;
use crate::lock::Lock;

/// How much of a file's end is searched for a comment that was left open.
const TAIL_BYTES: u64 = 4096;
const UTF16_MARKS: [[u8; 2]; 2] = [[0xff, 0xfe], [0xfe, 0xff]];
const GAME_START: &str = "[Event \"";

pub struct Journal<'a> {
    path: &'a Path,
    file: File,
    /// False for a pipe or a device, which cannot be read back.
    is_stored: bool,
    claim: Option<Claim>,
}

impl<'a> Journal<'a> {
    /// Opens any `-pgnout` for a run of the tournament `id`. A run that resumes must have its games to itself.
    pub fn claim(tournament: &'a Tournament, id: u64, resumes: bool) -> Result<Option<Self>, Error> {
        let Some(PgnOut { file: out, .. }) = &tournament.options.pgn else { return Ok(None) };
        let (mut journal, name) = (Self::open(&out.path)?, out.path.display());
        if !journal.is_stored {
            return Ok(Some(journal));
        }
        if out.is_fresh && !resumes && journal.file.metadata().map_err(Error::at(&out.path))?.len() > 0 {
            return usage(format!("-pgnout append=false: {name} is not empty, and games are never overwritten"));
        }
        let lock = Lock::on(&journal.file);
        match Claim::stake(&out.path, id, tournament.shard()) {
            Ok(claim) if claim.is_contested && resumes => {
                return usage(format!("another run is playing these games into {name}: wait for it, or stop it"));
            }
            Ok(claim) => journal.claim = Some(claim),
            Err(cause) if resumes => warn(format_args!("cannot tell whether another run is using {name}: {cause}")),
            Err(_) => {}
        }
        drop(lock);
        Ok(Some(journal))
    }

    /// Where half a game goes.
    pub fn torn_path(path: &Path) -> PathBuf {
        path.with_added_extension("torn")
    }

    fn open(path: &'a Path) -> Result<Self, Error> {
        let file = File::options().read(true).append(true).create(true).open(path).map_err(Error::at(path))?;
        let is_stored = file.metadata().map_err(Error::at(path))?.is_file();
        let mut mark = [0; 2];
        if is_stored && (&file).read_exact(&mut mark).is_ok() && UTF16_MARKS.contains(&mark) {
            return usage(format!("{} is UTF-16, so games in UTF-8 cannot be added to it", path.display()));
        }
        Ok(Self { path, file, is_stored, claim: None })
    }

    /// Shows `visit` each game in the file, but sets aside the half game that a crash may have left at its end.
    /// Returns the file to which that went.
    pub fn recover(&self, mut visit: impl FnMut(&Entry)) -> Result<Option<PathBuf>, Error> {
        if !self.is_stored {
            return usage(format!("-resume cannot read games back from {}", self.path.display()));
        }
        let _lock = Lock::on(&self.file);
        (&self.file).rewind().map_err(Error::at(self.path))?;
        let mut entries = Reader::new(&self.file, &self.path.to_string_lossy()).peekable();
        while let Some(entry) = entries.next().transpose()? {
            if entries.peek().is_none() && is_torn(&entry) {
                return self.set_aside(entry.span().start).map(Some).map_err(Error::at(self.path));
            }
            visit(&entry);
        }
        Ok(None)
    }

    pub fn append(&self, game: &str) -> Result<(), Error> {
        let appended = if self.is_stored { self.store(game) } else { (&self.file).write_all(game.as_bytes()) };
        appended.map_err(Error::at(self.path))
    }

    fn store(&self, game: &str) -> io::Result<()> {
        let _lock = Lock::on(&self.file);
        let length = self.file.metadata()?.len();
        let text = self.separator(length)? + game;
        let stored = (&self.file).write_all(text.as_bytes()).and_then(|()| self.file.sync_data());
        stored.or_else(|error| self.cut(length).and(Err(error)))
    }

    /// What must go before a game so that it stands apart from the text before it, however that ends.
    fn separator(&self, length: u64) -> io::Result<String> {
        let tail = self.bytes_from(length.saturating_sub(TAIL_BYTES))?;
        if tail.is_empty() || tail.ends_with(b"\n\n") {
            return Ok(String::new());
        }
        let is_in_comment = tail.iter().rfind(|byte| b"{}".contains(byte)) == Some(&b'{');
        Ok(format!("{}\n\n", if is_in_comment { "}" } else { "" }))
    }

    fn set_aside(&self, start: u64) -> io::Result<PathBuf> {
        let aside = Self::torn_path(self.path);
        let mut copy = File::options().append(true).create(true).open(&aside)?;
        copy.write_all(&[self.bytes_from(start)?, b"\n\n".into()].concat())?;
        copy.sync_data()?;
        self.cut(start).map(|()| aside)
    }

    fn bytes_from(&self, start: u64) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        (&self.file).seek(SeekFrom::Start(start))?;
        (&self.file).read_to_end(&mut bytes).map(|_| bytes)
    }

    fn cut(&self, length: u64) -> io::Result<()> {
        // On Windows a handle that appends cannot shorten.
        File::options().write(true).open(self.path)?.set_len(length)
    }
}

/// Whether this is the beginning of a game of ours. Another program's game may simply lack its result.
fn is_torn(entry: &Entry) -> bool {
    let text = entry.text();
    let text = text.trim();
    let starts_a_game = text.starts_with(GAME_START) || GAME_START.starts_with(text);
    let is_only_tags = text.lines().all(|line| line.starts_with('['));
    !entry.is_whole() && starts_a_game && (is_only_tags || Stamp::read(entry.tags()).is_some())
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    const GAME: &str = "[Event \"Final\"]\n[Result \"1/2-1/2\"]\n[Schedule \"v1 ff game 1 pair 1 engines 1 2\"]\n\n\
        1. e4 {+0.10/3 0.001s} 1... Nf6 {0.001s, Draw by adjudication} 1/2-1/2\n\n";

    /// The file that starts as `text`, once a game has been added.
    fn after_a_game(text: &str, resume: bool) -> String {
        let dir = tempfile::tempdir().unwrap();
        let path = dir.path().join("games.pgn");
        fs::write(&path, text).unwrap();
        let journal = Journal::open(&path).unwrap();
        if resume {
            journal.recover(|_| {}).unwrap();
        }
        journal.append(GAME).unwrap();
        fs::read_to_string(&path).unwrap()
    }

    #[test]
    fn resuming_sets_aside_a_game_that_was_cut_at_any_byte() {
        for cut in 0..GAME.trim_end().len() {
            assert_eq!(after_a_game(&format!("{GAME}{}", &GAME[..cut]), true), GAME.repeat(2), "cut at {cut}");
        }
    }

    #[test]
    fn nothing_else_is_ever_taken_from_a_file() {
        let foreign = "[Event \"No result\"]\n\n1. d4 d5";
        for (text, resume) in (0..GAME.len()).map(|cut| (&GAME[..cut], false)).chain([(foreign, true)]) {
            let after = after_a_game(text, resume);
            let last = Reader::new(after.as_bytes(), "").last().unwrap().unwrap();
            assert!(after.starts_with(text) && last.is_whole(), "{after}");
            assert_eq!(after[last.span().start as usize..], *GAME);
        }
    }
}

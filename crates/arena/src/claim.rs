//! Keeps two runs from playing the same games into one PGN file.
//!
//! Shards share the file, so its own lock cannot serve. Each run holds the lock of an empty file beside it, named for
//! the tournament and the shard, and the system frees that lock however the run ends.

use std::fs::{self, File, TryLockError};
use std::hash::Hasher;
use std::io;
use std::path::Path;

use fnv::FnvHasher;
use tempfile::NamedTempFile;

use crate::schedule::Shard;

/// Dropping it removes the file.
pub(crate) struct Claim {
    _file: NamedTempFile,
    /// Whether another run has a claim to some of the same games.
    pub is_contested: bool,
}

impl Claim {
    /// The caller holds the PGN file's lock, so that no two runs do this at once.
    pub fn stake(pgn: &Path, tournament: u64, shard: Shard) -> io::Result<Self> {
        let pgn = pgn.canonicalize()?;
        let folder = pgn.parent().unwrap_or(&pgn);
        let mut hasher = FnvHasher::with_key(tournament);
        hasher.write(pgn.file_name().unwrap_or_default().as_encoded_bytes());
        let family = format!(".ettu-{:016x}-", hasher.finish());

        let mut is_contested = false;
        for entry in fs::read_dir(folder)?.flatten() {
            if let Some(other) = entry.file_name().to_str().and_then(|name| shard_of(name.strip_prefix(&family)?)) {
                is_contested |= is_held(&entry.path()) && other.overlaps(shard);
            }
        }
        let prefix = format!("{family}{}-{}-", shard.index, shard.count);
        let mut builder = tempfile::Builder::new();
        let file = builder.prefix(&prefix).suffix(".lock").make_in(folder, |path| File::create_new(path))?;
        file.as_file().lock()?;
        Ok(Self { _file: file, is_contested })
    }
}

fn shard_of(name: &str) -> Option<Shard> {
    Shard::parse(&name.strip_suffix(".lock")?.rsplit_once('-')?.0.replace('-', "/"))
}

/// Clears away the claim of a run that was killed.
fn is_held(claim: &Path) -> bool {
    match File::open(claim).map(|file| file.try_lock_shared()) {
        Ok(Err(TryLockError::WouldBlock)) => return true,
        Ok(Ok(())) => _ = fs::remove_file(claim),
        _ => {}
    }
    false
}

//! A hidden file beside an output, which one run at a time holds.
//!
//! Its name is fixed, and the system frees its lock however a run ends. So the next run knows one that a killed run
//! has left, and removes it.

use std::ffi::OsString;
use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use same_file::Handle;

pub(super) type Locker = fn(&File) -> Result<(), TryLockError>;

/// Dropping it removes the file.
#[derive(Debug)]
pub(super) struct Companion {
    pub file: File,
    pub path: PathBuf,
}

impl Companion {
    /// Makes the empty file `.NAME.PURPOSE` beside `output`.
    pub fn create(output: &Path, purpose: &str, lock: Locker) -> io::Result<Self> {
        let mut name = OsString::from(".");
        name.push(output.file_name().ok_or(ErrorKind::InvalidFilename)?);
        let path = output.with_file_name(name).with_added_extension(purpose);
        loop {
            let (file, is_new) = match File::create_new(&path) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => match File::options().write(true).open(&path)
                {
                    Err(error) if error.kind() == ErrorKind::NotFound && !path.is_symlink() => continue,
                    file => (file?, false),
                },
                file => (file?, true),
            };
            // A file system that has no locks must still take files.
            if let Err(TryLockError::WouldBlock) = lock(&file) {
                return Err(io::Error::new(ErrorKind::ResourceBusy, "another run is writing to it"));
            }
            // Its last holder may have moved or removed it before we had the lock.
            if !is_at(&file, &path)? {
                continue;
            }
            if is_new {
                return Ok(Self { file, path });
            }
            fs::remove_file(&path)?;
        }
    }
}

impl Drop for Companion {
    fn drop(&mut self) {
        if is_at(&self.file, &self.path).unwrap_or(false) {
            let _ = fs::remove_file(&self.path);
        }
    }
}

fn is_at(file: &File, path: &Path) -> io::Result<bool> {
    match Handle::from_path(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(false),
        found => Ok(found? == Handle::from_file(file.try_clone()?)?),
    }
}

/// The plain file that writing to `path` would reach, through any links. There is none for a device or a pipe.
pub(super) fn plain_file(path: &Path) -> io::Result<Option<PathBuf>> {
    match fs::metadata(path) {
        Ok(metadata) if metadata.is_dir() => Err(ErrorKind::IsADirectory.into()),
        Ok(metadata) => metadata.is_file().then(|| path.canonicalize()).transpose(),
        Err(error) if error.kind() != ErrorKind::NotFound => Err(error),
        Err(_) if path.is_symlink() => plain_file(&path.with_file_name("").join(path.read_link()?)),
        Err(_) => Ok(Some(path.to_owned())),
    }
}

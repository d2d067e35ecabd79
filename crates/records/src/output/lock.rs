//! Keeps two runs from one output.

use std::fs::File;
use std::io;
use std::path::Path;

use super::companion::{Companion, plain_file};

/// A run's sole right to an output, until it is dropped. It keeps out no reader, and lasts while the file is replaced.
#[derive(Debug)]
pub struct OutputLock {
    _held: Option<Companion>,
}

impl OutputLock {
    /// The output need not exist, but its folder must. Any number of runs may have a device or a pipe.
    ///
    /// If another run has it, the error is of the kind [`io::ErrorKind::ResourceBusy`].
    pub fn take(output: &Path) -> io::Result<Self> {
        let held = plain_file(output)?.map(|file| Companion::create(&file, "lock", File::try_lock));
        Ok(Self { _held: held.transpose()? })
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn one_run_has_an_output_at_a_time_and_leaves_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("net");
        fs::write(folder.path().join(".net.lock"), "").unwrap();
        let lock = OutputLock::take(&path).unwrap();
        crate::write_whole(&path, b"new").unwrap();
        for _ in 0..2 {
            assert_eq!(OutputLock::take(&path).unwrap_err().kind(), io::ErrorKind::ResourceBusy);
        }
        drop(lock);
        drop(OutputLock::take(&path).unwrap());
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }
}

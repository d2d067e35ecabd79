//! Replaces a file in one step, so that it is always the old one or the new one.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::companion::{Companion, plain_file};

/// A file that takes the place of its path on [`WholeFile::commit`]. Dropping it leaves the path as it was.
///
/// A link is followed, and the old file's permissions are kept. A device or a pipe is written as it is.
#[derive(Debug)]
pub struct WholeFile(Sink);

#[derive(Debug)]
enum Sink {
    Draft(Companion, PathBuf),
    Stream(File),
}

impl WholeFile {
    /// Waits while another `WholeFile` of the path is open, in any process. Removes the draft of one that was killed.
    pub fn create(path: &Path) -> io::Result<Self> {
        let Some(target) = plain_file(path)? else { return Ok(Self(Sink::Stream(File::create(path)?))) };
        let draft = Companion::create(&target, "part", |file| file.lock().map_err(TryLockError::Error))?;
        if let Ok(old) = target.metadata() {
            // Some file systems have none to set.
            let _ = draft.file.set_permissions(old.permissions());
        }
        Ok(Self(Sink::Draft(draft, target)))
    }

    /// Puts what was written in the path's place.
    pub fn commit(self) -> io::Result<()> {
        let Sink::Draft(draft, target) = self.0 else { return Ok(()) };
        draft.file.sync_all()?;
        fs::rename(&draft.path, target)
    }
}

impl Write for WholeFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match &mut self.0 {
            Sink::Draft(Companion { file, .. }, _) | Sink::Stream(file) => file.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Makes `bytes` the content of `path`, as a [`WholeFile`].
pub fn write_whole(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = WholeFile::create(path)?;
    file.write_all(bytes)?;
    file.commit()
}

#[cfg(test)]
mod tests {
    use std::thread;

    use super::*;

    fn names(folder: impl AsRef<Path>) -> Vec<String> {
        fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
    }

    #[test]
    fn the_old_file_stays_until_the_commit_and_no_draft_is_left() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("book");
        fs::write(&path, "old").unwrap();
        fs::write(folder.path().join(".book.part"), "left by a run that was killed").unwrap();
        WholeFile::create(&path).unwrap().write_all(b"dropped").unwrap();
        assert_eq!((fs::read(&path).unwrap(), names(&folder)), (b"old".into(), vec!["book".to_owned()]));
        write_whole(&path, b"new").unwrap();
        assert_eq!((fs::read(&path).unwrap(), names(&folder)), (b"new".into(), vec!["book".to_owned()]));
    }

    #[test]
    fn writers_of_one_path_never_mix() {
        let folder = tempfile::tempdir().unwrap();
        let path = &folder.path().join("table");
        thread::scope(|scope| {
            for byte in 1..=4 {
                scope.spawn(move || (0..10).for_each(|_| write_whole(path, &vec![byte; 99 * byte as usize]).unwrap()));
            }
        });
        let bytes = fs::read(path).unwrap();
        assert_eq!(bytes, vec![bytes[0]; 99 * bytes[0] as usize]);
        assert_eq!(names(&folder), ["table"]);
    }

    #[test]
    #[cfg(unix)]
    fn links_and_permissions_are_kept() {
        use std::os::unix::fs::{PermissionsExt, symlink};

        let folder = tempfile::tempdir().unwrap();
        let (link, file) = (folder.path().join("link"), folder.path().join("file"));
        symlink("file", &link).unwrap();
        write_whole(&link, b"first").unwrap();
        fs::set_permissions(&file, fs::Permissions::from_mode(0o600)).unwrap();
        write_whole(&link, b"second").unwrap();
        assert!(link.is_symlink());
        assert_eq!(fs::read(&file).unwrap(), b"second");
        assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o600);
    }
}

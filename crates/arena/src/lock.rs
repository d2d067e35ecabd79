//! A lock that keeps out other shards that write to the same file, and lets anyone read it.

use std::fs::File;

/// Dropping it frees the lock.
pub(crate) struct Lock<'a>(&'a File);

impl<'a> Lock<'a> {
    /// Waits for the lock. Where a file system has none, appending alone must do.
    pub fn on(file: &'a File) -> Option<Self> {
        system::lock(file).then(|| Self(file))
    }
}

impl Drop for Lock<'_> {
    fn drop(&mut self) {
        system::unlock(self.0);
    }
}

#[cfg(not(windows))]
mod system {
    pub fn lock(file: &super::File) -> bool {
        file.lock().is_ok()
    }

    pub fn unlock(file: &super::File) {
        let _ = file.unlock();
    }
}

/// Windows bars every reader from the bytes that are locked, so this locks one that no file reaches.
#[cfg(windows)]
#[allow(unsafe_code)]
mod system {
    use std::os::windows::io::AsRawHandle;

    use windows_sys::Win32::Storage::FileSystem::{LOCKFILE_EXCLUSIVE_LOCK, LockFileEx, UnlockFile};
    use windows_sys::Win32::System::IO::OVERLAPPED;

    /// The upper half of that byte's offset.
    const FAR: u32 = 1 << 30;

    pub fn lock(file: &super::File) -> bool {
        let mut place = OVERLAPPED::default();
        place.Anonymous.Anonymous.OffsetHigh = FAR;
        // SAFETY: the handle is open and not overlapped, so the call is done with `place` when it returns.
        unsafe { LockFileEx(file.as_raw_handle(), LOCKFILE_EXCLUSIVE_LOCK, 0, 1, 0, &mut place) != 0 }
    }

    pub fn unlock(file: &super::File) {
        // SAFETY: the handle is open, and the other arguments are only numbers.
        unsafe { UnlockFile(file.as_raw_handle(), 0, FAR, 1, 0) };
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;
    use std::{fs, thread};

    use super::*;

    #[test]
    fn it_keeps_out_another_writer_and_no_reader() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("games.pgn");
        fs::write(&path, "1. e4 *").unwrap();
        let [ours, theirs] = [(); 2].map(|()| File::options().read(true).append(true).open(&path).unwrap());

        let lock = Lock::on(&ours).unwrap();
        let other = thread::spawn(move || Lock::on(&theirs).is_some());
        thread::sleep(Duration::from_millis(100));
        assert_eq!(fs::read_to_string(&path).unwrap(), "1. e4 *");
        assert!(!other.is_finished());
        drop(lock);
        assert!(other.join().unwrap());
    }
}

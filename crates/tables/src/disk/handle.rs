//! A table's file is open only while it is in use. A set of tables has more files than macOS lets a program open.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, LazyLock};

use quick_cache::sync::Cache;
use shakmaty_syzygy::filesystem::{Filesystem, OsFilesystem, RandomAccessFile, ReadHint};

/// Half of the least that a system allows.
const MAX_OPEN_FILES: usize = 128;

static OPEN: LazyLock<Cache<u64, Arc<dyn RandomAccessFile>>> = LazyLock::new(|| Cache::new(MAX_OPEN_FILES));
static NEXT_ID: AtomicU64 = AtomicU64::new(0);

/// Opens its file again whenever that has had to make room for others.
pub struct Handle {
    id: u64,
    path: PathBuf,
}

impl Handle {
    pub fn new(path: &Path) -> Self {
        Self { id: NEXT_ID.fetch_add(1, Relaxed), path: path.to_owned() }
    }

    pub fn fill(&self, bytes: &mut [u8], start: u64) -> io::Result<()> {
        self.read_exact_at(bytes, start, ReadHint::Data)
    }
}

impl RandomAccessFile for Handle {
    fn read_at(&self, bytes: &mut [u8], start: u64, hint: ReadHint) -> io::Result<usize> {
        let file = OPEN.get_or_insert_with(&self.id, || OsFilesystem::new().open(&self.path).map(Arc::from))?;
        file.read_at(bytes, start, hint)
    }
}

impl Drop for Handle {
    fn drop(&mut self) {
        OPEN.remove(&self.id);
    }
}

/// The system's files, through handles.
pub struct Handles;

impl Filesystem for Handles {
    fn regular_file_size(&self, path: &Path) -> io::Result<u64> {
        OsFilesystem::new().regular_file_size(path)
    }

    fn read_dir(&self, path: &Path) -> io::Result<Vec<PathBuf>> {
        OsFilesystem::new().read_dir(path)
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn RandomAccessFile>> {
        Ok(Box::new(Handle::new(path)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_number_of_files_are_read_with_few_open() {
        let folder = tempfile::tempdir().unwrap();
        let write = |number: u16| {
            let path = folder.path().join(number.to_string());
            std::fs::write(&path, number.to_le_bytes()).unwrap();
            Handle::new(&path)
        };
        let handles: Vec<_> = (0..290).map(write).collect();
        for (number, handle) in handles.iter().enumerate().cycle().take(2 * handles.len()) {
            let mut bytes = [0; 2];
            handle.fill(&mut bytes, 0).unwrap();
            assert_eq!(usize::from(u16::from_le_bytes(bytes)), number);
            assert!(OPEN.len() <= MAX_OPEN_FILES);
        }
    }
}

//! Tables in files: Ettu's own, which are built here too, and Syzygy's.

mod block;
mod contents;
mod file;
mod folders;
mod handle;
mod plan;
mod probed;
mod report;
mod summary;
mod syzygy;
mod verify;
mod workshop;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::{Error, Tables};
use folders::Folders;
pub use plan::{Plan, free_memory};
pub use summary::{Summary, Tally};
use syzygy::Syzygy;

impl Tables {
    /// The tables of both kinds in one folder. It is an error if there are none, or if any is refused.
    ///
    /// ```
    /// use ettu_core::Variant;
    /// use ettu_tables::{Plan, Tables};
    ///
    /// let (folder, rules) = (tempfile::tempdir()?, Variant::Chadarangam.into());
    /// assert!(Tables::open(folder.path()).is_err());
    /// Plan::new(folder.path(), rules, &["KRvK".parse()?])?.build()?;
    /// // That ending, and the two kings to which it can lead.
    /// assert_eq!(Tables::open(folder.path())?.file_count(rules), 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn open(folder: &Path) -> Result<Self, Error> {
        let (mut tables, folders) = (Self::new(), [folder.to_owned()]);
        let faults = tables.set_paths(&folders).into_iter().chain(tables.set_syzygy_paths(&folders));
        if let Some(fault) = faults.into_iter().find(|fault| !matches!(fault, Error::NoTables(_))) {
            return Err(fault);
        }
        if tables.own.is_none() && tables.syzygy.is_none() {
            Err(Error::NoTables(folder.to_owned()))
        } else {
            Ok(tables)
        }
    }

    /// The files of both kinds in a folder, which no output may replace. There are none if it cannot be read.
    pub fn files_in(folder: &Path) -> Vec<PathBuf> {
        list(folder, &[&[file::EXTENSION], syzygy::EXTENSIONS].concat()).unwrap_or_default()
    }

    /// Takes Ettu's tables from these folders, in place of any before. Returns what is refused, and uses the rest.
    pub fn set_paths(&mut self, folders: &[PathBuf]) -> Vec<Error> {
        let mut own = Folders::default();
        let faults = add_files(folders, &[file::EXTENSION], |path| own.add(path));
        self.own = (!own.is_empty()).then(|| Arc::new(own) as _);
        faults
    }

    /// The same for Syzygy's tables, which serve chess and Chess960.
    pub fn set_syzygy_paths(&mut self, folders: &[PathBuf]) -> Vec<Error> {
        let mut syzygy = Syzygy::default();
        let faults = add_files(folders, syzygy::EXTENSIONS, |path| syzygy.add(path));
        self.syzygy = (!syzygy.is_empty()).then(|| Arc::new(syzygy) as _);
        faults
    }
}

/// Returns the faults.
fn add_files(folders: &[PathBuf], extensions: &[&str], mut add: impl FnMut(&Path) -> Result<(), Error>) -> Vec<Error> {
    let mut faults = Vec::new();
    for folder in folders {
        match list(folder, extensions) {
            Ok(paths) => faults.extend(paths.iter().filter_map(|path| add(path).err())),
            Err(fault) => faults.push(fault),
        }
    }
    faults
}

fn list(folder: &Path, extensions: &[&str]) -> Result<Vec<PathBuf>, Error> {
    let paths = folder.read_dir().and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> = paths.map_err(|error| Error::Io(folder.to_owned(), error))?;
    paths.retain(|path| path.extension().is_some_and(|found| extensions.iter().any(|&wanted| found == wanted)));
    // On a disk of another system, macOS keeps a `._NAME` beside each file.
    paths.retain(|path| path.file_name().is_some_and(|name| !name.as_encoded_bytes().starts_with(b".")));
    paths.sort();
    if paths.is_empty() { Err(Error::NoTables(folder.to_owned())) } else { Ok(paths) }
}

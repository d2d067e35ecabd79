//! The state of a training run between two windows of data.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

use super::model::Model;
use super::sharing::SHARED_HEADS;
use crate::error::Error;

const MAGIC: &[u8; 8] = b"ETTUCKPT";
const VERSION: u32 = 2;
/// Where version 2 says which version of the defaults the run began with.
const DEFAULTS_AT: usize = 24;

/// How far a run has come.
#[derive(Clone, Copy, Default)]
pub struct Progress {
    pub epochs: u32,
    /// Of the epoch in hand: the windows, the positions in them, and the loss summed over those.
    pub windows: u32,
    pub positions: u64,
    pub loss: f64,
}

pub struct Checkpoint {
    pub path: PathBuf,
    /// A hash of all that decides the run, as each version computes it.
    pub hashes: [u32; 2],
}

pub fn path_for(output: &Path) -> PathBuf {
    output.with_added_extension("checkpoint")
}

/// Whether this is the checkpoint of a run that began as version 1, when `ettu train` had other defaults.
pub fn began_as_version_1(path: &Path) -> bool {
    let mut header = [0; DEFAULTS_AT + 4];
    let is_read = path.is_file() && File::open(path).and_then(|mut file| file.read_exact(&mut header)).is_ok();
    is_read && [8, DEFAULTS_AT].into_iter().any(|at| header[at..at + 4] == 1_u32.to_le_bytes())
}

pub fn write_whole(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    let write = |mut file: AtomicWriteFile| file.write_all(bytes).and_then(|()| file.commit());
    AtomicWriteFile::open(path).and_then(write).map_err(Error::io(path))
}

impl Checkpoint {
    pub fn save(&self, progress: Progress, model: &Model) -> Result<(), Error> {
        let defaults = if began_as_version_1(&self.path) { 1 } else { VERSION };
        let words = [VERSION, self.hashes[1], progress.epochs, progress.windows, defaults];
        let mut bytes = MAGIC.to_vec();
        bytes.extend(words.into_iter().flat_map(u32::to_le_bytes));
        bytes.extend(progress.positions.to_le_bytes().into_iter().chain(progress.loss.to_le_bytes()));
        model.state().for_each(|value| bytes.extend(value.to_le_bytes()));
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        write_whole(&self.path, &bytes)
    }

    /// Puts the saved state into `model`. With no such file, nothing has been done yet.
    pub fn restore(&self, model: &mut Model) -> Result<Progress, Error> {
        let bytes = match std::fs::read(&self.path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Progress::default()),
            read => read.map_err(Error::io(&self.path))?,
        };
        let bad =
            |cause: &str| Err(Error::BadFile(self.path.clone(), format!("{cause}: delete it, or name another output")));
        let Some([version, hash, epochs, rest @ .., checksum]) =
            bytes.strip_prefix(MAGIC).map(|rest| rest.as_chunks().0)
        else {
            return bad("this is not a checkpoint");
        };
        let [version, hash, epochs, checksum] = [version, hash, epochs, checksum].map(|&word| u32::from_le_bytes(word));
        let (progress, rows, state) = match (version, rest) {
            (1, state) => (Progress { epochs, ..Progress::default() }, SHARED_HEADS.end, state),
            (VERSION, [windows, _, p0, p1, l0, l1, state @ ..]) => {
                let long = |low: &[u8; 4], high: &[u8; 4]| u64::from_le_bytes(bytemuck::cast([*low, *high]));
                let (windows, loss) = (u32::from_le_bytes(*windows), f64::from_bits(long(l0, l1)));
                (Progress { epochs, windows, positions: long(p0, p1), loss }, model.parameter_rows(), state)
            }
            (..=VERSION, _) => return bad("this checkpoint is damaged"),
            _ => return bad("this checkpoint is from a later Ettu"),
        };
        if checksum != crc32fast::hash(&bytes[..bytes.len() - 4]) {
            return bad("this checkpoint is damaged");
        } else if hash != self.hashes[version as usize - 1] || state.len() != 3 * rows * model.weights().shape.width {
            return bad("this checkpoint is of a run with other data or settings");
        }
        model.restore(rows, state.iter().map(|&value| f32::from_le_bytes(value)));
        Ok(progress)
    }
}

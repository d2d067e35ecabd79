//! The state of a training run between two windows of data.

use std::io;
use std::path::{Path, PathBuf};

use bytemuck::{Pod, Zeroable, bytes_of, cast_slice, cast_slice_mut};
use ettu_core::PieceSet;
use ettu_eval::network::{Buckets, Shape};
use fastrand::Rng;

use super::model::Model;
use super::{older, start};
use crate::error::Error;

const MAGIC: &[u8; 8] = b"ETTUCKPT";
const VERSION: u32 = 3;

/// How far a run has come.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Progress {
    pub epochs: u32,
    /// Of the epoch in hand: the windows, the positions in them, and the loss summed over those.
    pub windows: u32,
    pub positions: u64,
    pub loss: f64,
}

/// What follows the version.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, packed)]
struct Header {
    hash: u32,
    progress: Progress,
    width: u32,
    buckets: [u8; 32],
}

pub struct Checkpoint {
    pub path: PathBuf,
    /// A hash of all that decides the run.
    pub hash: u32,
    /// Those of the run's games.
    pub pieces: PieceSet,
}

pub fn path_for(output: &Path) -> PathBuf {
    output.with_added_extension("checkpoint")
}

impl Checkpoint {
    pub fn save(&self, progress: Progress, model: &mut Model) -> Result<(), Error> {
        let Shape { width, buckets, .. } = model.weights().shape;
        let header = Header { hash: self.hash, progress, width: width as u32, buckets: buckets.table() };
        let mut bytes = [MAGIC, bytes_of(&VERSION), bytes_of(&header)].concat();
        model.state().for_each(|floats| bytes.extend_from_slice(cast_slice(floats)));
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        Error::write(&self.path, &bytes)
    }

    /// The saved run, if there is such a file.
    pub fn restore(&self) -> Result<Option<(Progress, Model)>, Error> {
        match std::fs::read(&self.path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            read => self.parse(&read.map_err(Error::io(&self.path))?).map(Some).map_err(|cause| {
                Error::BadFile(self.path.clone(), format!("{cause}: delete it, or name another output"))
            }),
        }
    }

    fn parse(&self, bytes: &[u8]) -> Result<(Progress, Model), &'static str> {
        const DAMAGED: &str = "this checkpoint is damaged";
        const OTHER_RUN: &str = "this checkpoint is of a run with other data or settings";
        let rest = bytes.strip_prefix(MAGIC).ok_or("this is not a checkpoint")?;
        let ([version, body @ .., checksum], []) = rest.as_chunks() else { return Err(DAMAGED) };
        let version = u32::from_le_bytes(*version);
        if version > VERSION {
            return Err("this checkpoint is from a later Ettu");
        } else if u32::from_le_bytes(*checksum) != crc32fast::hash(&bytes[..bytes.len() - 4]) {
            return Err(DAMAGED);
        } else if version < VERSION && self.pieces != PieceSet::Chess {
            return Err(OTHER_RUN);
        } else if version < VERSION {
            // Its optimiser's state is for another kind of network, so the epochs begin anew from what it has learned.
            let state = body.get(if version == 1 { 2 } else { 8 }..).ok_or(DAMAGED)?;
            let network = older::network(version, state).ok_or(DAMAGED)?;
            let values = start::grown(&network, network.shape(), &mut Rng::with_seed(1)).ok_or(DAMAGED)?;
            return Ok((Progress::default(), Model::new(network.shape(), values)));
        }
        let (header, mut state) = body.as_flattened().split_at_checked(size_of::<Header>()).ok_or(DAMAGED)?;
        let Header { hash, progress, width, buckets } = bytemuck::pod_read_unaligned(header);
        if hash != self.hash {
            return Err(OTHER_RUN);
        }
        let shape = Buckets::new(buckets).and_then(|buckets| Shape::new(self.pieces, width as usize, buckets));
        let shape = shape.ok_or(DAMAGED)?;
        let mut model = Model::new(shape, start::random(shape, &mut Rng::with_seed(1)));
        for floats in model.state() {
            let saved = state.split_off(..size_of_val(floats)).ok_or(DAMAGED)?;
            cast_slice_mut(floats).copy_from_slice(saved);
        }
        model.add_up();
        Ok((progress, model))
    }
}

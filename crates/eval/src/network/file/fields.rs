//! Reading a network's file from the front, and what can be wrong with it.

use std::io;

use bytemuck::Pod;
use ettu_core::{PieceSet, Variant};

use crate::network::shape::Buckets;

/// The format that is written.
pub const VERSION: u32 = 3;

/// Why a file is not a usable network.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum NetworkError {
    /// It could not be read.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// It is some other kind of file.
    #[error("it is not an Ettu network")]
    NotANetwork,
    /// Its format is of a version that this Ettu does not know.
    #[error("its format is version {0}, and this Ettu reads up to version {VERSION}")]
    Version(u32),
    /// Its size, checksum or weights are wrong.
    #[error("it is damaged: {0}")]
    Damaged(&'static str),
    /// It is for other pieces than those of this game.
    #[error("it is for the pieces of {0}, which {1} does not use")]
    Pieces(PieceSet, Variant),
}

pub const WRONG_SIZE: NetworkError = NetworkError::Damaged("its size does not fit its header");
pub const OUT_OF_RANGE: NetworkError = NetworkError::Damaged("a weight is out of range");

/// The unread rest of a file.
pub struct Fields<'a>(pub &'a [u8]);

impl<'a> Fields<'a> {
    pub fn bytes(&mut self, count: usize) -> Result<&'a [u8], NetworkError> {
        self.0.split_off(..count).ok_or(WRONG_SIZE)
    }

    /// Ettu runs only where numbers are little-endian, as they are in the file.
    pub fn take<T: Pod>(&mut self) -> Result<T, NetworkError> {
        const { assert!(cfg!(target_endian = "little")) };
        self.bytes(size_of::<T>()).map(bytemuck::pod_read_unaligned)
    }

    /// The king buckets, after some counts by which a network with other inputs or layers is never misread.
    pub fn buckets<const N: usize>(&mut self, counts: [usize; N]) -> Result<Buckets, NetworkError> {
        for count in counts {
            if self.take::<u32>()? as usize != count {
                return Err(NetworkError::Damaged("its inputs or layers are not those that this Ettu knows"));
            }
        }
        Buckets::new(self.take()?)
            .ok_or(NetworkError::Damaged("its king buckets are not numbered from 0 to at most 15"))
    }
}

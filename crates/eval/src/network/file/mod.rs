//! The network's file. `docs/training.md` describes it.

mod fields;
mod older;
mod rows;

use std::fs::File;
use std::io::Read;
use std::path::Path;

use bytemuck::{bytes_of, must_cast_slice};
use ettu_core::PieceSet;

pub use self::fields::NetworkError;
use self::fields::{Fields, OUT_OF_RANGE, VERSION, WRONG_SIZE};
use super::features::{HEADS, PLANES, RULE_INPUTS};
use super::head::{Head, SECOND};
use super::shape::Shape;
use super::trained::Network;
use super::weights::FIRST;

const MAGIC: &[u8; 8] = b"ETTUNNUE";
const COUNTS: [usize; 5] = [PLANES.len(), RULE_INPUTS, HEADS, FIRST, SECOND];
/// More than the largest shape can take.
const MAX_BYTES: u64 = 512 << 20;
/// No training comes near this, and below it no sum can overflow.
const MAX_FLOAT: f32 = 1e6;

impl Network {
    /// Reads a network file.
    pub fn load(path: &Path) -> Result<Self, NetworkError> {
        // Opening a pipe or a terminal could wait for ever.
        if !path.metadata().map(|found| found.is_file() && found.len() <= MAX_BYTES)? {
            return Err(NetworkError::NotANetwork);
        }
        let mut bytes = Vec::new();
        File::open(path)?.take(MAX_BYTES).read_to_end(&mut bytes)?;
        Self::from_bytes(&bytes)
    }

    /// Reads the contents of a network file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, NetworkError> {
        let file = &mut Fields(bytes.strip_prefix(MAGIC).ok_or(NetworkError::NotANetwork)?);
        let [version, width] = file.take::<[u32; 2]>().map_err(|_| NetworkError::NotANetwork)?;
        let network = match version {
            1 | 2 => older::read(file, version, width as usize)?,
            VERSION => read(file, width as usize)?,
            _ => return Err(NetworkError::Version(version)),
        };
        let checksum = u32::from_le_bytes(file.0.try_into().map_err(|_| WRONG_SIZE)?);
        if checksum != crc32fast::hash(&bytes[..bytes.len() - 4]) {
            return Err(NetworkError::Damaged("its checksum is wrong"));
        }
        Ok(Self { source: Some(checksum), ..network })
    }

    /// The contents of this network's file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = MAGIC.to_vec();
        let words = [VERSION as usize, self.shape.width, self.shape.pieces.index()].into_iter().chain(COUNTS);
        bytes.extend(words.flat_map(|word| (word as u32).to_le_bytes()).chain(self.shape.buckets.table()));
        rows::write(&self.inputs, self.shape, &mut bytes);
        for head in &self.heads {
            head.units().for_each(|unit| bytes.extend(bytes_of(&unit)));
            bytes.extend(bytes_of(&head.bias).iter().chain(bytes_of(&head.tail)));
        }
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    /// The checksum that ends its file, by which data says what made it.
    #[doc(hidden)]
    pub fn fingerprint(&self) -> u32 {
        let written = || u32::from_le_bytes(*self.to_bytes().last_chunk().expect("a file ends in a checksum"));
        self.source.unwrap_or_else(written)
    }
}

fn read(file: &mut Fields, width: usize) -> Result<Network, NetworkError> {
    let pieces = PieceSet::ALL.get(file.take::<u32>()? as usize);
    let pieces = *pieces.ok_or(NetworkError::Damaged("its pieces are not a set that this Ettu knows"))?;
    let shape = Shape::new(pieces, width, file.buckets(COUNTS)?).ok_or(WRONG_SIZE)?;
    let (inputs, mut heads) = (rows::read(file, shape)?, std::array::from_fn(|_| Head::new(width)));
    for head in &mut heads {
        for unit in 0..2 * width {
            head.set(unit, file.take()?);
        }
        (head.bias, head.tail) = (file.take()?, file.take()?);
        if !must_cast_slice::<_, f32>(&[head.tail]).iter().all(|weight| weight.abs() < MAX_FLOAT) {
            return Err(OUT_OF_RANGE);
        }
    }
    Ok(Network::new(shape, inputs, heads))
}

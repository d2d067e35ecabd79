//! The network's file.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::{Arc, LazyLock};

use super::features::{HEADS, INPUTS};
use super::{BLOCK, Block, MAX_HEAD_WEIGHT, MAX_WIDTH, Network};

const MAGIC: &[u8; 8] = b"ETTUNNUE";
const VERSION: u32 = 1;
const HEADER_BYTES: usize = 16;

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
    #[error("its format is version {0}, and this Ettu reads version {VERSION}")]
    Version(u32),
    /// Its size, checksum or weights are wrong.
    #[error("it is damaged: {0}")]
    Damaged(&'static str),
}

const fn file_bytes(width: usize) -> usize {
    HEADER_BYTES + (INPUTS + 2 * HEADS) * width * 2 + HEADS * 4 + 4
}

impl Network {
    /// The network that ships with Ettu.
    pub fn built_in() -> Arc<Self> {
        static BUILT_IN: LazyLock<Arc<Network>> = LazyLock::new(|| {
            Arc::new(Network::from_bytes(include_bytes!("../../ettu.nnue")).expect("the built-in network is sound"))
        });
        Arc::clone(&BUILT_IN)
    }

    /// Reads a network file.
    pub fn load(path: &Path) -> Result<Self, NetworkError> {
        // Opening a pipe or a terminal could wait for ever.
        if !path.metadata()?.is_file() {
            return Err(NetworkError::NotANetwork);
        }
        let mut bytes = Vec::new();
        File::open(path)?.take(file_bytes(MAX_WIDTH) as u64 + 1).read_to_end(&mut bytes)?;
        Self::from_bytes(&bytes)
    }

    /// Reads the contents of a network file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, NetworkError> {
        let Some(&[version, width, ..]) = bytes.strip_prefix(MAGIC).map(|rest| rest.as_chunks().0) else {
            return Err(NetworkError::NotANetwork);
        };
        let (version, width) = (u32::from_le_bytes(version), u32::from_le_bytes(width) as usize);
        if version != VERSION {
            return Err(NetworkError::Version(version));
        }
        if !(1..=MAX_WIDTH).contains(&width) || width % BLOCK != 0 || bytes.len() != file_bytes(width) {
            return Err(NetworkError::Damaged("its size does not fit its header"));
        }
        let (contents, checksum) = bytes.split_at(bytes.len() - 4);
        if crc32fast::hash(contents).to_le_bytes() != checksum {
            return Err(NetworkError::Damaged("its checksum is wrong"));
        }
        let (inputs, rest) = contents[HEADER_BYTES..].split_at(INPUTS * width * 2);
        let (heads, biases) = rest.split_at(2 * HEADS * width * 2);
        let network = Self {
            blocks: width / BLOCK,
            inputs: read_blocks(inputs),
            heads: read_blocks(heads),
            head_biases: std::array::from_fn(|head| i32::from_le_bytes(biases.as_chunks().0[head])),
        };
        if network.heads.iter().flat_map(|block| block.0).any(|weight| weight.unsigned_abs() > MAX_HEAD_WEIGHT as u16) {
            return Err(NetworkError::Damaged("an output weight is out of range"));
        }
        Ok(network)
    }

    /// The contents of this network's file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = [&MAGIC[..], &VERSION.to_le_bytes(), &((self.blocks * BLOCK) as u32).to_le_bytes()].concat();
        bytes.extend(self.inputs.iter().chain(&self.heads).flat_map(|block| block.0).flat_map(i16::to_le_bytes));
        bytes.extend(self.head_biases.into_iter().flat_map(i32::to_le_bytes));
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }
}

fn read_blocks(bytes: &[u8]) -> Vec<Block> {
    bytes.as_chunks().0.as_chunks().0.iter().map(|block| Block(block.map(i16::from_le_bytes))).collect()
}

//! The network's file, in both of its formats.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::{Arc, LazyLock};

use super::features::{self, BESIDE_QUEEN, HEADS, PIECE_INPUTS, PLAIN_PLANES, PLANES, RULE_INPUTS};
use super::shape::{BLOCK, Buckets, MAX_BUCKETS, MAX_WIDTH, Shape};
use super::weights::{MAX_HEAD_WEIGHT, Network};

const MAGIC: &[u8; 8] = b"ETTUNNUE";
const VERSION: u32 = 2;
/// What a file of format 2 says of itself after its width, so that a network with other inputs is never misread.
const COUNTS: [u32; 3] = [PLANES.len() as u32, RULE_INPUTS as u32, HEADS as u32];
/// Format 1 has the plain planes, and then so many of the inputs for rules.
const FORMAT_1_RULES: usize = 4;
const FORMAT_1_PIECES: usize = 2 * PLAIN_PLANES * 64;
const MAX_BYTES: usize = 60 + body_bytes(features::inputs(MAX_BUCKETS), MAX_WIDTH);

#[cfg(not(feature = "_evalfile"))]
static BUILT_IN: &[u8] = include_bytes!("../../ettu.nnue");
#[cfg(feature = "_evalfile")]
static BUILT_IN: &[u8] = include_bytes!(env!("EVALFILE"));
const _: () = assert!(matches!(BUILT_IN, [b'E', b'T', b'T', b'U', b'N', b'N', ..]), "this is not an Ettu network");
/// The blocks in a row of the built-in network.
pub(super) const USUAL_BLOCKS: usize = u16::from_le_bytes([BUILT_IN[12], BUILT_IN[13]]) as usize / BLOCK;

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
}

const WRONG_SIZE: NetworkError = NetworkError::Damaged("its size does not fit its header");

/// The bytes of the rows, the biases and the checksum.
const fn body_bytes(inputs: usize, width: usize) -> usize {
    (inputs + 2 * HEADS) * width * 2 + HEADS * 4 + 4
}

/// Where format 1 keeps a row's weights. It has none for the later rules, and a pawn beside a queen's file is a pawn.
fn row_in_format_1(row: usize) -> Option<usize> {
    match row.checked_sub(RULE_INPUTS) {
        None => (row < FORMAT_1_RULES).then_some(FORMAT_1_PIECES + row),
        Some(piece @ ..PIECE_INPUTS) => {
            let (side, plane) = (piece / 64 / PLANES.len(), piece / 64 % PLANES.len());
            let plane = if plane < PLAIN_PLANES { plane } else { plane - BESIDE_QUEEN };
            Some((side * PLAIN_PLANES + plane) * 64 + piece % 64)
        }
        Some(later) => Some(FORMAT_1_PIECES + FORMAT_1_RULES + later - PIECE_INPUTS),
    }
}

fn word(bytes: &mut &[u8]) -> Option<u32> {
    Some(u32::from_le_bytes(*bytes.split_off(..4)?.as_array()?))
}

fn read_buckets(bytes: &mut &[u8]) -> Result<Buckets, NetworkError> {
    let counts = COUNTS.map(|_| word(bytes));
    let table = bytes.split_off(..32).and_then(<[u8]>::as_array).ok_or(WRONG_SIZE)?;
    if counts != COUNTS.map(Some) {
        return Err(NetworkError::Damaged("its planes, rules or heads are not those that this Ettu knows"));
    }
    Buckets::new(*table).ok_or(NetworkError::Damaged("its king buckets are not numbered from 0 to at most 15"))
}

impl Network {
    /// The network that ships with Ettu.
    pub fn built_in() -> Arc<Self> {
        static NETWORK: LazyLock<Arc<Network>> =
            LazyLock::new(|| Arc::new(Network::from_bytes(BUILT_IN).expect("the built-in network is sound")));
        Arc::clone(&NETWORK)
    }

    /// Reads a network file.
    pub fn load(path: &Path) -> Result<Self, NetworkError> {
        // Opening a pipe or a terminal could wait for ever.
        if !path.metadata()?.is_file() {
            return Err(NetworkError::NotANetwork);
        }
        let mut bytes = Vec::new();
        File::open(path)?.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        Self::from_bytes(&bytes)
    }

    /// Reads the contents of a network file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, NetworkError> {
        let mut body = bytes.strip_prefix(MAGIC).ok_or(NetworkError::NotANetwork)?;
        let (version, width) = word(&mut body).zip(word(&mut body)).ok_or(NetworkError::NotANetwork)?;
        let (buckets, inputs) = match version {
            1 => (Buckets::ONE, FORMAT_1_PIECES + FORMAT_1_RULES),
            VERSION => read_buckets(&mut body).map(|buckets| (buckets, features::inputs(buckets.count())))?,
            _ => return Err(NetworkError::Version(version)),
        };
        let shape = Shape::new(width as usize, buckets).filter(|shape| body.len() == body_bytes(inputs, shape.width));
        let shape = shape.ok_or(WRONG_SIZE)?;
        let (contents, checksum) = bytes.split_at(bytes.len() - 4);
        if crc32fast::hash(contents).to_le_bytes() != checksum {
            return Err(NetworkError::Damaged("its checksum is wrong"));
        }
        let (rows, biases) = body.split_at((inputs + 2 * HEADS) * shape.width * 2);
        let biases = std::array::from_fn(|head| i32::from_le_bytes(biases.as_chunks().0[head]));
        let network = Self::from_rows(shape, biases, |row, weights| {
            if let Some(row) = if version == 1 { row_in_format_1(row) } else { Some(row) } {
                let stored = &rows.as_chunks().0[row * shape.width..];
                weights.iter_mut().zip(stored).for_each(|(weight, &bytes)| *weight = i16::from_le_bytes(bytes));
            }
        });
        if network.heads.iter().flat_map(|block| block.0).any(|weight| weight.unsigned_abs() > MAX_HEAD_WEIGHT as u16) {
            return Err(NetworkError::Damaged("an output weight is out of range"));
        }
        Ok(network)
    }

    /// The contents of this network's file, in the earliest format that holds all of it.
    pub fn to_bytes(&self) -> Vec<u8> {
        let width = self.shape.width as u32;
        let (header, rows) = match self.rows_in_format_1() {
            Some(rows) => ([1, width].map(u32::to_le_bytes).concat(), rows),
            None => {
                let words = [VERSION, width].into_iter().chain(COUNTS).flat_map(u32::to_le_bytes);
                (words.chain(self.shape.buckets.table()).collect(), self.rows().collect())
            }
        };
        let mut bytes = [&MAGIC[..], &header].concat();
        bytes.extend(rows.into_iter().flatten().flat_map(|weight| weight.to_le_bytes()));
        bytes.extend(self.head_biases.into_iter().flat_map(i32::to_le_bytes));
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    fn rows_in_format_1(&self) -> Option<Vec<&[i16]>> {
        let mut stored = vec![None; FORMAT_1_PIECES + FORMAT_1_RULES + 2 * HEADS];
        let fits = |(row, weights): (usize, _)| match row_in_format_1(row) {
            Some(row) => *stored[row].get_or_insert(weights) == weights,
            None => <[i16]>::iter(weights).all(|&weight| weight == 0),
        };
        (self.shape.buckets == Buckets::ONE && self.rows().enumerate().all(fits)).then_some(())?;
        stored.into_iter().collect()
    }
}

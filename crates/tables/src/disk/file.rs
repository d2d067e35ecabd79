//! One table's file. Numbers are little-endian.
//!
//! | bytes | what |
//! | --- | --- |
//! | 8 | `ETTUTABL` |
//! | 4, 4, 4 | the format's version, the header's length, and its CRC-32 |
//! | | the [`Header`], in postcard's format |
//! | 8 each | where each block starts, and where the last ends |
//! | | the blocks, slice by slice, each followed by a CRC-32 of the header's CRC, its number and its bytes |

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use ettu_core::PieceSet;
use ettu_records::WholeFile;
use serde::{Deserialize, Serialize};

use super::block;
use super::contents::Contents;
use super::handle::Handle;
use super::summary::Summary;
use crate::Error;
use crate::endgame::{Endgame, switches};
use crate::slice::SliceId;
use crate::value::Entry;

pub const EXTENSION: &str = "etb";

const MAGIC: &[u8; 8] = b"ETTUTABL";
const VERSION: u32 = 1;
const PREAMBLE: u64 = 20;
/// No header or block comes near this, so a damaged length asks for no great memory.
const LONGEST_PART: u64 = 1 << 20;

#[derive(Serialize, Deserialize)]
struct Header {
    material: String,
    /// The switches that the ending can meet, as house rules are written. They are Shatren's unless a game comes first.
    rules: String,
    /// The bytes that follow the header.
    length: u64,
    summary: Summary,
}

/// As in `KRvKN.until-checked.draw.etb`. Pieces other than those of chess are named first: `KQvKQ.shatranj.win.loss.etb`.
pub fn name(endgame: Endgame) -> String {
    let pieces = has_other_pieces(endgame).then(|| endgame.rules.pieces().name());
    let values =
        Vec::from_iter(pieces.into_iter().chain(switches(endgame.material, endgame.rules).map(|(_, value)| value)));
    format!("{}.{}.{EXTENSION}", endgame.material, values.join("."))
}

fn rules_text(endgame: Endgame) -> String {
    let game = has_other_pieces(endgame).then(|| endgame.rules.variant().to_string());
    let switches = switches(endgame.material, endgame.rules).map(|(switch, value)| format!("{switch}={value}"));
    Vec::from_iter(game.into_iter().chain(switches)).join(",")
}

fn has_other_pieces(endgame: Endgame) -> bool {
    endgame.rules.pieces() != PieceSet::Chess
}

fn block_checksum(header_checksum: u32, number: usize, packed: &[u8]) -> [u8; 4] {
    let mut hasher = crc32fast::Hasher::new_with_initial(header_checksum);
    hasher.update(&(number as u64).to_le_bytes());
    hasher.update(packed);
    hasher.finalize().to_le_bytes()
}

/// Writes the whole file or none of it.
pub fn write(path: &Path, endgame: Endgame, summary: Summary, blocks: &[&[u8]]) -> io::Result<()> {
    let index_length = 8 * (blocks.len() as u64 + 1);
    let length = index_length + blocks.iter().map(|packed| packed.len() as u64 + 4).sum::<u64>();
    let (material, rules) = (endgame.material.to_string(), rules_text(endgame));
    let header = Header { material, rules, length, summary };
    let header = postcard::to_stdvec(&header).map_err(io::Error::other)?;
    let checksum = crc32fast::hash(&header);

    let mut file = BufWriter::new(WholeFile::create(path)?);
    file.write_all(MAGIC)?;
    file.write_all([VERSION, header.len() as u32, checksum].map(u32::to_le_bytes).as_flattened())?;
    file.write_all(&header)?;
    let mut offset = PREAMBLE + header.len() as u64 + index_length;
    file.write_all(&offset.to_le_bytes())?;
    for packed in blocks {
        offset += packed.len() as u64 + 4;
        file.write_all(&offset.to_le_bytes())?;
    }
    for (number, packed) in blocks.iter().enumerate() {
        file.write_all(packed)?;
        file.write_all(&block_checksum(checksum, number, packed))?;
    }
    file.into_inner()?.commit()
}

/// A file whose header and length have been checked. Each block is checked as it is read.
pub struct TableFile {
    pub path: PathBuf,
    pub endgame: Endgame,
    pub summary: Summary,
    file: Handle,
    header_checksum: u32,
    index_start: u64,
    contents: OnceLock<Contents>,
}

impl TableFile {
    pub fn open(path: &Path) -> Result<Self, Error> {
        let refused = |reason: &str| Error::Refused(path.to_owned(), reason.to_owned());
        let unreadable = |error| read_error(path, error);
        let file = Handle::new(path);
        let preamble = read_at(&file, 0, PREAMBLE).map_err(unreadable)?;
        let numbers = preamble.strip_prefix(MAGIC).ok_or_else(|| refused("it is not one of Ettu's tables"))?;
        let [version, length, header_checksum] = [0, 1, 2].map(|at| u32::from_le_bytes(numbers.as_chunks().0[at]));
        if version != VERSION {
            return Err(refused(&format!("it has format {version}, and this Ettu reads format {VERSION}")));
        }
        let header = read_at(&file, PREAMBLE, length.into()).map_err(unreadable)?;
        let parse = || {
            let header: Header =
                postcard::from_bytes(&header).ok().filter(|_| crc32fast::hash(&header) == header_checksum)?;
            let rules = header.rules.parse().or_else(|_| format!("shatren,{}", header.rules).parse()).ok()?;
            Some((Endgame::new(header.material.parse().ok()?, rules), header))
        };
        let (endgame, header) = parse().ok_or_else(|| refused("its header is damaged"))?;
        if path.file_name().is_none_or(|found| !found.eq_ignore_ascii_case(name(endgame))) {
            return Err(refused(&format!(
                "it holds {} under {}, as {} should",
                header.material,
                header.rules,
                name(endgame)
            )));
        }
        let index_start = PREAMBLE + u64::from(length);
        let (found, expected) = (path.metadata().map_err(unreadable)?.len(), index_start.saturating_add(header.length));
        if found != expected {
            let fault = if found < expected { "cut short" } else { "too long" };
            return Err(refused(&format!("it is {fault}, with {found} bytes for {expected}")));
        }
        let (path, summary) = (path.to_owned(), header.summary);
        Ok(Self { path, endgame, summary, file, header_checksum, index_start, contents: OnceLock::new() })
    }

    pub fn contents(&self) -> &Contents {
        self.contents.get_or_init(|| Contents::new(self.endgame))
    }

    /// Adds the cells of one block, counted through the whole file, to `cells`.
    pub fn read_block(&self, number: usize, cells: &mut Vec<Entry>) -> Result<(), Error> {
        let read = || {
            let bounds = read_at(&self.file, self.index_start + 8 * number as u64, 16)?;
            let [start, end] = [0, 1].map(|at| u64::from_le_bytes(bounds.as_chunks().0[at]));
            read_at(&self.file, start, end.wrapping_sub(start))
        };
        let bytes = read().map_err(|error| read_error(&self.path, error))?;
        (bytes.split_last_chunk())
            .filter(|&(packed, &checksum)| checksum == block_checksum(self.header_checksum, number, packed))
            .and_then(|(packed, _)| block::unpack(packed, self.contents().block_cells(), cells))
            .ok_or_else(|| Error::Refused(self.path.clone(), format!("its block {number} is damaged")))
    }

    pub fn read_slice(&self, id: SliceId) -> Result<Vec<Entry>, Error> {
        let contents = self.contents();
        let (first, mut cells) =
            (contents.number(id) * contents.blocks_per_slice(), Vec::with_capacity(contents.slice_cells));
        (first..first + contents.blocks_per_slice()).try_for_each(|number| self.read_block(number, &mut cells))?;
        Ok(cells)
    }
}

fn read_at(file: &Handle, start: u64, length: u64) -> io::Result<Vec<u8>> {
    if length > LONGEST_PART || i64::try_from(start).is_err() {
        return Err(io::ErrorKind::UnexpectedEof.into());
    }
    let mut bytes = vec![0; length as usize];
    file.fill(&mut bytes, start)?;
    Ok(bytes)
}

fn read_error(path: &Path, error: io::Error) -> Error {
    match error.kind() {
        io::ErrorKind::UnexpectedEof | io::ErrorKind::InvalidInput => {
            Error::Refused(path.to_owned(), "it is damaged or cut short".to_owned())
        }
        _ => Error::Io(path.to_owned(), error),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_names_are_those_that_users_already_have() {
        for (rules, file) in [
            ("chess", "KRvK.none.draw.etb"),
            ("chess", "KPvK.none.draw.on.any.etb"),
            ("chess960", "KPvKP.none.draw.en-passant.any.etb"),
            ("shatren", "KRvKN.until-checked.draw.etb"),
            ("shatren", "KPvK.until-checked.draw.off.file.none.stays.etb"),
            ("shatren,Unpromotable=blocked", "KQPvK.until-checked.draw.off.file-if-captured.none.blocked.etb"),
            ("chadarangam", "KPvKP.once.win.on.file.queen.etb"),
            ("chadarangam,BareKing=draw", "KPvKP.once.win.draw.on.file.queen.etb"),
            ("shatranj", "KQvKP.shatranj.win.loss.etb"),
            ("chaturanga", "KRvK.shatranj.win.etb"),
        ] {
            let material = file.split('.').next().unwrap().parse().unwrap();
            assert_eq!(name(Endgame::new(material, rules.parse().unwrap())), file);
        }
    }
}

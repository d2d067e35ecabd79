//! The file of scored games. `docs/training.md` gives the format.

use std::fs::{File, OpenOptions};
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use ettu_core::{Move, Position};
use ettu_records::OutputLock;

use crate::error::Error;
use crate::game::ScoredGame;

const MAGIC: &[u8; 8] = b"ETTUDATA";
/// Version 2 added games without a result.
const VERSION: u32 = 2;
const PREAMBLE_BYTES: u64 = 12;
const NO_RESULT: u8 = 3;
/// About 250 games: enough to be worth a seek, and few enough that a shuffle of chunks mixes the files well.
const CHUNK_BYTES: usize = 1 << 16;

impl ScoredGame {
    fn encode(&self) -> Vec<u8> {
        let mut bytes = self.number.to_le_bytes().to_vec();
        bytes.push(self.result.unwrap_or(NO_RESULT));
        bytes.extend(format!("{};{}\n", self.start.rules(), self.start.fen()).bytes());
        for (mv, score) in &self.moves {
            bytes.extend(mv.to_bits().to_le_bytes().into_iter().chain(score.to_le_bytes()));
        }
        bytes
    }

    /// The moves may yet be illegal.
    fn decode(bytes: &[u8]) -> Option<Self> {
        let (number, rest) = bytes.split_first_chunk()?;
        let (&result @ ..=NO_RESULT, rest) = rest.split_first()? else { return None };
        let (text, plies) = rest.split_at(rest.iter().position(|&byte| byte == b'\n')? + 1);
        let (rules, fen) = str::from_utf8(text).ok()?.split_once(';')?;
        let start = Position::from_fen(rules.parse().ok()?, fen).ok()?;
        let (plies, []) = plies.as_chunks() else { return None };
        let decode_ply = |&[m0, m1, s0, s1]: &[u8; 4]| {
            Some((Move::from_bits(u16::from_le_bytes([m0, m1]))?, i16::from_le_bytes([s0, s1])))
        };
        let moves = plies.iter().map(decode_ply).collect::<Option<_>>()?;
        Some(Self {
            number: u64::from_le_bytes(*number),
            start,
            moves,
            result: (result != NO_RESULT).then_some(result),
        })
    }

    fn is_legal(&self) -> bool {
        let play = |position: Position, &(mv, _): &(Move, i16)| position.is_legal(mv).then(|| position.play(mv));
        self.moves.iter().try_fold(self.start, play).is_some()
    }
}

/// A length, its complement, the payload and a checksum. The complement tells a damaged length from a cut-off file.
fn frame(payload: &[u8]) -> Vec<u8> {
    let length = u16::try_from(payload.len()).expect("games and recipes are far shorter");
    [&length.to_le_bytes()[..], &(!length).to_le_bytes(), payload, &crc32fast::hash(payload).to_le_bytes()].concat()
}

fn damaged(path: &Path, offset: u64) -> Error {
    Error::BadFile(path.to_owned(), format!("the record at byte {offset} is damaged"))
}

/// Some frames that follow one another, with sound checksums.
pub struct Chunk<'a> {
    pub place: Place<'a>,
    bytes: Vec<u8>,
}

/// Where a [`Chunk`] can be read again.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    path: &'a Path,
    offset: u64,
    length: usize,
    pub checksum: u32,
}

impl Chunk<'_> {
    pub fn games(&self) -> impl Iterator<Item = Result<ScoredGame, Error>> {
        let checked = |(at, payload)| ScoredGame::decode(payload).filter(ScoredGame::is_legal).ok_or(at);
        let place = self.place;
        payloads(&self.bytes).map(checked).map(move |game| game.map_err(|at| damaged(place.path, place.offset + at)))
    }
}

impl Place<'_> {
    /// The games of a chunk that has been found sound, and so needs no second look at its moves.
    pub fn games(&self) -> Result<Vec<ScoredGame>, Error> {
        let mut bytes = vec![0; self.length];
        let read = |mut file: File| file.seek(SeekFrom::Start(self.offset)).and_then(|_| file.read_exact(&mut bytes));
        File::open(self.path).and_then(read).map_err(Error::io(self.path))?;
        if checksum_of_frames(&bytes) != self.checksum {
            return Err(Error::BadFile(self.path.to_owned(), "it was changed while it was being read".to_owned()));
        }
        Ok(payloads(&bytes).filter_map(|(_, payload)| ScoredGame::decode(payload)).collect())
    }
}

/// The payload of each frame, with where that frame starts.
fn payloads(frames: &[u8]) -> impl Iterator<Item = (u64, &[u8])> {
    let mut rest = frames;
    std::iter::from_fn(move || {
        let (at, length) = (frames.len() - rest.len(), usize::from(u16::from_le_bytes(*rest.first_chunk()?)));
        Some((at as u64, &rest.split_off(..length + 8)?[4..4 + length]))
    })
}

/// A CRC over data and that data's own CRC is the same for all data, so this takes in the payloads alone.
fn checksum_of_frames(frames: &[u8]) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    payloads(frames).for_each(|(_, payload)| hasher.update(payload));
    hasher.finalize()
}

/// Streams the games of a file. A last game that a kill cut short is left out; any other damage is an error.
pub struct Reader<'a> {
    path: &'a Path,
    file: BufReader<File>,
    /// Where the last whole frame ends.
    offset: u64,
    /// A file may grow, but the rest of a frame that was cut short must not be taken for a new one.
    is_at_end: bool,
    recipe: String,
}

impl<'a> Reader<'a> {
    pub fn open(path: &'a Path) -> Result<Self, Error> {
        let file = BufReader::new(File::open(path).map_err(Error::io(path))?);
        let mut reader = Self { path, file, offset: PREAMBLE_BYTES, is_at_end: false, recipe: String::new() };
        let bad = |cause: String| Error::BadFile(path.to_owned(), cause);
        let (mut magic, mut version) = ([0; 8], [0; 4]);
        if !(reader.fill(&mut magic)? && reader.fill(&mut version)? && magic == *MAGIC) {
            return Err(bad("this is not a file from `ettu datagen`".to_owned()));
        }
        let version = u32::from_le_bytes(version);
        if !(1..=VERSION).contains(&version) {
            return Err(bad(format!("its format is version {version}, and this Ettu reads up to version {VERSION}")));
        }
        let mut header = Vec::new();
        reader.append_frame(&mut header)?;
        let (_, recipe) = payloads(&header).next().ok_or_else(|| bad("its header is cut short".to_owned()))?;
        reader.recipe = String::from_utf8_lossy(recipe).into_owned();
        Ok(reader)
    }

    /// Whether the file still held enough to fill the buffer.
    fn fill(&mut self, buffer: &mut [u8]) -> Result<bool, Error> {
        match self.file.read_exact(buffer) {
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => Ok(false),
            result => result.map(|()| true).map_err(Error::io(self.path)),
        }
    }

    /// Whether there was another whole frame.
    fn append_frame(&mut self, frames: &mut Vec<u8>) -> Result<bool, Error> {
        let (mut head, start) = ([0; 4], frames.len());
        if !self.fill(&mut head)? {
            return Ok(false);
        }
        if head[..2] != [!head[2], !head[3]] {
            return Err(damaged(self.path, self.offset));
        }
        let length = usize::from(u16::from_le_bytes([head[0], head[1]]));
        frames.extend(head);
        frames.resize(start + length + 8, 0);
        if !self.fill(&mut frames[start + 4..])? {
            frames.truncate(start);
            return Ok(false);
        }
        let (payload, checksum) = frames[start + 4..].split_at(length);
        if crc32fast::hash(payload).to_le_bytes() != checksum {
            return Err(damaged(self.path, self.offset));
        }
        self.offset += length as u64 + 8;
        Ok(true)
    }

    pub fn next_chunk(&mut self) -> Result<Option<Chunk<'a>>, Error> {
        let (offset, mut bytes) = (self.offset, Vec::new());
        while !self.is_at_end && bytes.len() < CHUNK_BYTES {
            self.is_at_end = !self.append_frame(&mut bytes)?;
        }
        let place = Place { path: self.path, offset, length: bytes.len(), checksum: checksum_of_frames(&bytes) };
        Ok((!bytes.is_empty()).then_some(Chunk { place, bytes }))
    }

    fn for_each_game(&mut self, mut visit: impl FnMut(&ScoredGame)) -> Result<(), Error> {
        while let Some(chunk) = self.next_chunk()? {
            chunk.games().try_for_each(|game| game.map(|game| visit(&game)))?;
        }
        Ok(())
    }
}

/// Calls `visit` with every game of a file.
pub fn for_each_game(path: &Path, visit: impl FnMut(&ScoredGame)) -> Result<(), Error> {
    Reader::open(path)?.for_each_game(visit)
}

/// Appends games to a file, which it holds locked.
pub struct Writer {
    path: PathBuf,
    file: File,
    _lock: OutputLock,
}

impl Writer {
    /// Starts a file, or resumes one that the same `recipe` made. `visit` sees the games that it already holds.
    pub fn open(path: &Path, recipe: &str, visit: impl FnMut(&ScoredGame)) -> Result<Self, Error> {
        let (io, bad) = (Error::io(path), |cause: String| Error::BadFile(path.to_owned(), cause));
        let _lock = OutputLock::take(path).map_err(&io)?;
        let mut file = OpenOptions::new().write(true).create(true).truncate(false).open(path).map_err(&io)?;
        if file.metadata().map_err(&io)?.len() == 0 {
            file.write_all(&[&MAGIC[..], &VERSION.to_le_bytes(), &frame(recipe.as_bytes())].concat()).map_err(&io)?;
        }
        let mut reader = Reader::open(path)?;
        if reader.recipe != recipe {
            return Err(bad(format!("it was made with other settings ({}): name a new file", reader.recipe)));
        }
        reader.for_each_game(visit)?;
        file.set_len(reader.offset).and_then(|()| file.seek(SeekFrom::End(0))).map_err(&io)?;
        Ok(Self { path: path.to_owned(), file, _lock })
    }

    pub fn append(&mut self, game: &ScoredGame) -> Result<(), Error> {
        self.file.write_all(&frame(&game.encode())).map_err(Error::io(&self.path))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Users keep such files, so this one must open in every later release.
    #[test]
    fn a_version_1_file_opens_whole() {
        let mut games = Vec::new();
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/version1.data");
        for_each_game(&path, |game| games.push(game.clone())).unwrap();
        assert_eq!(games.iter().map(|game| game.moves.len()).sum::<usize>(), 174);
        assert_eq!(games[0].start.rules().to_string(), "chadarangam,KingFile=none");
        assert_eq!(games[1].start.fen(), "3k4/8/8/4p3/P5P1/1p6/P1P5/2K5 b - - 0 9");
    }
}

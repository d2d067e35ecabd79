//! The file of scored games. `docs/training.md` gives the format.

use std::fs::{File, OpenOptions};
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use ettu_core::{Color, Move, Position};

use crate::Error;

const MAGIC: &[u8; 8] = b"ETTUDATA";
/// Version 2 added games without a result.
const VERSION: u32 = 2;
const PREAMBLE_BYTES: u64 = 12;
const NO_RESULT: u8 = 3;

/// A game with the score of every move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ScoredGame {
    pub number: u64,
    pub start: Position,
    /// Each move, with its score in centipawns for the side that made it.
    pub moves: Vec<(Move, i16)>,
    /// White's points times two, unless the game was no contest.
    pub result: Option<u8>,
}

impl ScoredGame {
    /// Each position with the move that was played in it, and that move's score.
    pub fn plies(&self) -> impl Iterator<Item = (Position, Move, i16)> {
        self.moves.iter().scan(self.start, |position, &(mv, score)| {
            Some((std::mem::replace(position, position.play(mv)), mv, score))
        })
    }

    fn encode(&self) -> Vec<u8> {
        let mut bytes = self.number.to_le_bytes().to_vec();
        bytes.push(self.result.unwrap_or(NO_RESULT));
        bytes.extend(format!("{};{}\n", self.start.rules(), self.start.fen()).bytes());
        for (mv, score) in &self.moves {
            bytes.extend(mv.to_bits().to_le_bytes().into_iter().chain(score.to_le_bytes()));
        }
        bytes
    }

    fn decode(bytes: &[u8]) -> Option<Self> {
        let (number, rest) = bytes.split_first_chunk()?;
        let (&result @ ..=NO_RESULT, rest) = rest.split_first()? else { return None };
        let (text, plies) = rest.split_at(rest.iter().position(|&byte| byte == b'\n')? + 1);
        let (rules, fen) = str::from_utf8(text).ok()?.split_once(';')?;
        let start = Position::from_fen(rules.parse().ok()?, fen).ok()?;
        let (plies, []) = plies.as_chunks() else { return None };
        let mut position = start;
        let decode_ply = |&[m0, m1, s0, s1]: &[u8; 4]| {
            let mv = Move::from_bits(u16::from_le_bytes([m0, m1])).filter(|&mv| position.is_legal(mv))?;
            position = position.play(mv);
            Some((mv, i16::from_le_bytes([s0, s1])))
        };
        let moves = plies.iter().map(decode_ply).collect::<Option<_>>()?;
        Some(Self {
            number: u64::from_le_bytes(*number),
            start,
            moves,
            result: (result != NO_RESULT).then_some(result),
        })
    }
}

/// The half points that `color` won, in a game with this [`ScoredGame::result`].
pub fn half_points(result: u8, color: Color) -> u8 {
    color.pick(result, 2 - result)
}

/// A length, its complement, the payload and a checksum. The complement tells a damaged length from a cut-off file.
fn frame(payload: &[u8]) -> Vec<u8> {
    let length = u16::try_from(payload.len()).expect("games and recipes are far shorter");
    [&length.to_le_bytes()[..], &(!length).to_le_bytes(), payload, &crc32fast::hash(payload).to_le_bytes()].concat()
}

/// Streams the games of a file. A last game that a kill cut short is left out; any other damage is an error.
pub struct Reader {
    path: PathBuf,
    file: BufReader<File>,
    /// Where the last whole frame ends.
    offset: u64,
    recipe: String,
}

impl Reader {
    pub fn open(path: &Path) -> Result<Self, Error> {
        let file = BufReader::new(File::open(path).map_err(Error::io(path))?);
        let mut reader = Self { path: path.to_owned(), file, offset: PREAMBLE_BYTES, recipe: String::new() };
        let bad = |cause: String| Error::BadFile(path.to_owned(), cause);
        let (mut magic, mut version) = ([0; 8], [0; 4]);
        if !(reader.fill(&mut magic)? && reader.fill(&mut version)? && magic == *MAGIC) {
            return Err(bad("this is not a file from `ettu datagen`".to_owned()));
        }
        let version = u32::from_le_bytes(version);
        if !(1..=VERSION).contains(&version) {
            return Err(bad(format!("its format is version {version}, and this Ettu reads up to version {VERSION}")));
        }
        let recipe = reader.next_frame()?.ok_or_else(|| bad("its header is cut short".to_owned()))?;
        reader.recipe = String::from_utf8_lossy(&recipe).into_owned();
        Ok(reader)
    }

    /// Whether the file still held enough to fill the buffer.
    fn fill(&mut self, buffer: &mut [u8]) -> Result<bool, Error> {
        match self.file.read_exact(buffer) {
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => Ok(false),
            result => result.map(|()| true).map_err(Error::io(&self.path)),
        }
    }

    fn damaged(&self, offset: u64) -> Error {
        Error::BadFile(self.path.clone(), format!("the record at byte {offset} is damaged"))
    }

    fn next_frame(&mut self) -> Result<Option<Vec<u8>>, Error> {
        let (mut head, mut checksum) = ([0; 4], [0; 4]);
        if !self.fill(&mut head)? {
            return Ok(None);
        }
        if head[..2] != [!head[2], !head[3]] {
            return Err(self.damaged(self.offset));
        }
        let mut payload = vec![0; u16::from_le_bytes([head[0], head[1]]).into()];
        if !(self.fill(&mut payload)? && self.fill(&mut checksum)?) {
            return Ok(None);
        }
        if crc32fast::hash(&payload) != u32::from_le_bytes(checksum) {
            return Err(self.damaged(self.offset));
        }
        self.offset += payload.len() as u64 + 8;
        Ok(Some(payload))
    }

    pub fn next_game(&mut self) -> Result<Option<ScoredGame>, Error> {
        let offset = self.offset;
        self.next_frame()?.map(|payload| ScoredGame::decode(&payload).ok_or_else(|| self.damaged(offset))).transpose()
    }
}

/// Calls `visit` with every game of every file.
pub fn for_each_game(paths: &[PathBuf], mut visit: impl FnMut(&ScoredGame)) -> Result<(), Error> {
    for path in paths {
        let mut reader = Reader::open(path)?;
        while let Some(game) = reader.next_game()? {
            visit(&game);
        }
    }
    Ok(())
}

/// Appends games to a file, which it holds locked.
pub struct Writer {
    path: PathBuf,
    file: File,
}

impl Writer {
    /// Starts a file, or resumes one that the same `recipe` made. `visit` sees the games that it already holds.
    pub fn open(path: &Path, recipe: &str, mut visit: impl FnMut(&ScoredGame)) -> Result<Self, Error> {
        let (io, bad) = (Error::io(path), |cause: String| Error::BadFile(path.to_owned(), cause));
        let mut file = OpenOptions::new().write(true).create(true).truncate(false).open(path).map_err(&io)?;
        if file.metadata().map_err(&io)?.len() == 0 {
            file.write_all(&[&MAGIC[..], &VERSION.to_le_bytes(), &frame(recipe.as_bytes())].concat()).map_err(&io)?;
        }
        let mut reader = Reader::open(path)?;
        if reader.recipe != recipe {
            return Err(bad(format!("it was made with other settings ({}): name a new file", reader.recipe)));
        }
        while let Some(game) = reader.next_game()? {
            visit(&game);
        }
        // Locks on Windows bar every other handle from reading, so this has to follow the scan.
        file.try_lock().map_err(|error| bad(format!("another run is writing to it ({error})")))?;
        file.set_len(reader.offset).and_then(|()| file.seek(SeekFrom::End(0))).map_err(&io)?;
        Ok(Self { path: path.to_owned(), file })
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
        for_each_game(&[path], |game| games.push(game.clone())).unwrap();
        assert_eq!(games.iter().map(|game| game.moves.len()).sum::<usize>(), 174);
        assert_eq!(games[0].start.rules().to_string(), "chadarangam,KingFile=none");
        assert_eq!(games[1].start.fen(), "3k4/8/8/4p3/P5P1/1p6/P1P5/2K5 b - - 0 9");
    }
}

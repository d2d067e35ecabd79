//! Tells EPD from PGN by what a file holds, since a pipe has no name to go by.

use std::io::{BufRead, BufReader, Cursor, Read};

use ettu_core::{Position, Rules};

use crate::text::{decode, is_binary, transcode};
use crate::{Error, epd, pgn};

/// How much may stand before the first tag or position.
const LOOK_AHEAD: u64 = 1 << 20;

/// The reader that suits a file.
///
/// ```
/// use ettu_core::Rules;
/// use ettu_records::AnyReader;
///
/// let open = |text: &'static str| AnyReader::new(text.as_bytes(), "pasted", Rules::default());
/// assert!(matches!(open("1. e4 e5 *")?, AnyReader::Pgn(_)));
/// assert!(matches!(open("7k/8/6K1/8/8/8/8/R7 w - -")?, AnyReader::Epd(_)));
/// # Ok::<(), ettu_records::Error>(())
/// ```
pub enum AnyReader<'a> {
    /// It holds games.
    Pgn(pgn::Reader<'a>),
    /// It holds positions.
    Epd(epd::Reader<'a>),
}

impl<'a> AnyReader<'a> {
    /// Chooses EPD, to be read under `rules`, if a line starts with a board before one starts with a tag.
    pub fn new(source: impl Read + Send + 'a, name: &str, rules: Rules) -> Result<Self, Error> {
        let mut source = BufReader::new(transcode(source)).take(LOOK_AHEAD);
        let mut seen = Vec::new();
        let is_epd = loop {
            let start = seen.len();
            if source.read_until(b'\n', &mut seen).map_err(|error| Error::io(&name.into(), error))? == 0 {
                break false;
            }
            if let Some(is_epd) = decode(&seen[start..]).split('\r').find_map(starts_with_a_board) {
                break is_epd;
            }
        };
        if is_binary(&seen) {
            return Err(Error::binary(&name.into()));
        }
        let source = Cursor::new(seen).chain(source.into_inner());
        Ok(if is_epd {
            Self::Epd(epd::Reader::new(source, name, rules))
        } else {
            Self::Pgn(pgn::Reader::new(source, name))
        })
    }
}

/// `None` for a line, such as a title, that starts with neither a board nor PGN. The board may be a faulty one.
fn starts_with_a_board(line: &str) -> Option<bool> {
    let words: Vec<_> = line.trim_start_matches('\u{feff}').split_whitespace().take(3).collect();
    let word = *Position::split_fen(Rules::default(), &words).0.first()?;
    let is_board = word == "startpos" || (word.matches('/').count() >= 3 && !word.contains("//"));
    if word.starts_with(['[', '{']) { Some(false) } else { is_board.then_some(true) }
}

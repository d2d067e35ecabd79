//! Extended Position Description: a position a line, with operations such as `bm Nf3; id "WAC.001";`.
//!
//! A line may have a FEN's two counters as well, so a list of FENs is an EPD file too. So is a list of UCI's
//! `position` commands: `moves` after a FEN lead to the position that is meant.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{BufRead, BufReader, Cursor, Read};
use std::path::Path;
use std::sync::Arc;

use ettu_core::{FenError, Game, Move, PieceSet, Position, Rules};

use crate::error::{Cause, Error};
use crate::text::{GLANCE, decode, excerpt, is_binary, transcode};

const MAX_LINE_MEBIBYTES: usize = 8;
/// The standard's opcodes, but for the numbered `c0` to `c9` and `v0` to `v9`.
const OPCODES: &str = "acd acn acs am bm cc ce dm draw_accept draw_claim draw_offer draw_reject eco fmvn hmvc id nic \
    noop pm ptp pv rc refcom refreq resign sm sv tcgs tcri tcsi ts";

/// A position and its operations.
///
/// ```
/// use ettu_core::Rules;
/// use ettu_records::epd::Reader;
///
/// let text = r#"7k/8/6K1/8/8/8/8/R7 w - - bm Ra8#; dm 1; id "back rank";"#;
/// let entry = Reader::new(text.as_bytes(), "suite.epd", Rules::default()).next().expect("there is a line")?;
/// assert_eq!(entry.position().uci(entry.moves("bm")?[0]), "a1a8");
/// assert_eq!(entry.mate()?, Some(1));
/// assert_eq!(entry.operands("id").unwrap_or_default(), ["back rank"]);
/// # Ok::<(), ettu_records::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Entry {
    game: Game,
    /// Each is an opcode and then its operands.
    operations: Vec<Vec<String>>,
    /// Whether the words after the FEN are unlike an operation.
    has_stray_words: bool,
    file: Arc<str>,
    line: u64,
}

impl Entry {
    /// The position, after any `moves`.
    pub fn position(&self) -> &Position {
        self.game.position()
    }

    /// The position with the `moves` that led to it, on which repetitions depend.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Names the words after the FEN, if they are neither moves nor operations. They have no effect.
    pub fn warning(&self) -> Option<Error> {
        let words = self.operations.first().filter(|_| self.has_stray_words)?;
        Some(Error::at(&self.file, self.line, Cause::StrayWords(excerpt(&words.join(" ")))))
    }

    /// Its line in the file, counted from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The operands of an operation, without their quotes. The opcode matches in any letter case.
    pub fn operands(&self, opcode: &str) -> Option<&[String]> {
        operands(&self.operations, opcode)
    }

    /// The operands of an operation such as `bm` or `am`, each as a move in this position. Empty if there is none.
    pub fn moves(&self, opcode: &str) -> Result<Vec<Move>, Error> {
        let Some(operands) = self.operands(opcode) else { return Ok(Vec::new()) };
        let texts = operands.iter().flat_map(|operand| operand.split([',', ' '])).filter(|text| !text.is_empty());
        let (mates, texts): (Vec<_>, Vec<_>) = texts.partition(|text| is_mate_count(opcode, text));
        match texts.iter().map(|text| self.position().parse_san(&excerpt(text))).collect::<Result<Vec<_>, _>>() {
            Ok(moves) if moves.is_empty() && mates.is_empty() => Err(self.error(opcode, "it names no move".to_owned())),
            moves => moves.map_err(|error| self.error(opcode, error.to_string())),
        }
    }

    /// The one operand of an operation such as `dm`, as a whole number.
    pub fn number(&self, opcode: &str) -> Result<Option<i32>, Error> {
        self.operands(opcode).map(|operands| self.whole_number(opcode, &operands.join(" "))).transpose()
    }

    /// The moves to a mate, from `dm 3` or `bm #3`. If it is negative, the side to move is mated.
    pub fn mate(&self) -> Result<Option<i32>, Error> {
        let in_best = self.operands("bm").unwrap_or_default().iter().find(|text| is_mate_count("bm", text));
        let in_best = in_best.map(|text| self.whole_number("bm", text[1..].trim_end_matches(','))).transpose()?;
        match (self.number("dm")?, in_best) {
            (Some(direct), Some(best)) if direct != best => {
                Err(self.error("dm", format!("bm says #{best}, not {direct}")))
            }
            (direct, best) => Ok(direct.or(best)),
        }
    }

    fn whole_number(&self, opcode: &str, text: &str) -> Result<i32, Error> {
        text.parse().map_err(|_| self.error(opcode, format!("'{}' is not a whole number", excerpt(text))))
    }

    fn error(&self, opcode: &str, reason: String) -> Error {
        Error::at(&self.file, self.line, Cause::BadOperation { opcode: opcode.to_owned(), reason })
    }
}

/// An iterator over the positions of an EPD file. A bad line is an `Err`, and the lines after it go on.
///
/// Blank lines, lines that start with `#`, `;`, `%` or `//`, and a title on the first line are not positions.
///
/// ```
/// use ettu_core::Variant;
/// use ettu_records::epd::Reader;
///
/// let text = "# The first has no black king.\n8/8/8/8/8/8/8/K7 w - -\n7k/8/8/8/8/8/8/K7 w Kk -";
/// let entries = Reader::new(text.as_bytes(), "book.epd", Variant::Shatren.into());
/// let lines: Vec<_> = entries.map(|entry| entry.map(|it| it.line()).map_err(|it| it.line())).collect();
/// assert_eq!(lines, [Err(Some(2)), Ok(3)]);
/// ```
pub struct Reader<'a> {
    /// `None` once it has ended or failed.
    source: Option<BufReader<Box<dyn Read + Send + 'a>>>,
    name: Arc<str>,
    rules: Rules,
    /// Lines that were read but not yet taken. There are several only where a lone CR ends them.
    lines: VecDeque<String>,
    line: u64,
    is_first: bool,
}

impl<'a> Reader<'a> {
    /// Reads positions under `rules` from `source`, which needs no buffer. Errors call it `name`.
    pub fn new(source: impl Read + Send + 'a, name: &str, rules: Rules) -> Self {
        let source = Some(BufReader::new(transcode(source)));
        Self { source, name: name.into(), rules, lines: VecDeque::new(), line: 0, is_first: true }
    }

    /// Opens a file of positions under `rules`.
    pub fn open(path: impl AsRef<Path>, rules: Rules) -> Result<Self, Error> {
        let name = path.as_ref().to_string_lossy();
        let failure = |error| Error::io(&name.as_ref().into(), error);
        let (mut source, mut start) = (transcode(File::open(&path).map_err(failure)?), Vec::new());
        source.by_ref().take(GLANCE as u64).read_to_end(&mut start).map_err(failure)?;
        if is_binary(&start) {
            return Err(Error::binary(&name.as_ref().into()));
        }
        Ok(Self::new(Cursor::new(start).chain(source), &name, rules))
    }

    fn next_entry(&mut self) -> Result<Option<Entry>, Error> {
        let Some(text) = self.next_line()? else { return Ok(None) };
        let entry = self.entry(&text);
        // What has no board in it is a title if it comes first, and positions follow.
        if std::mem::take(&mut self.is_first)
            && text.matches('/').count() < 3
            && entry.is_err()
            && let Some(next) = self.next_line()?
        {
            return self.entry(&next).map(Some);
        }
        entry.map(Some)
    }

    fn entry(&self, text: &str) -> Result<Entry, Error> {
        let (game, operations) = parse(text, self.rules)
            .map_err(|reason| Error::at(&self.name, self.line, Cause::BadPosition { text: excerpt(text), reason }))?;
        let has_stray_words = operations.first().is_some_and(|words| !is_opcode(&words[0], text, game.position()));
        Ok(Entry { game, operations, has_stray_words, file: Arc::clone(&self.name), line: self.line })
    }

    /// The next line that is neither blank nor a comment.
    fn next_line(&mut self) -> Result<Option<String>, Error> {
        loop {
            while let Some(line) = self.lines.pop_front() {
                self.line += 1;
                let text = line.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\x1a'));
                if !(text.is_empty() || text.starts_with(['#', ';', '%']) || text.starts_with("//")) {
                    return Ok(Some(text.to_owned()));
                }
            }
            let Some(mut source) = self.source.take() else { return Ok(None) };
            let mut bytes = Vec::new();
            let limit = MAX_LINE_MEBIBYTES << 20;
            let read = source.by_ref().take(limit as u64).read_until(b'\n', &mut bytes);
            if read.map_err(|error| Error::io(&self.name, error))? == limit {
                let cause = Cause::TooLong { what: "line", mebibytes: MAX_LINE_MEBIBYTES };
                return Err(Error::at(&self.name, self.line + 1, cause));
            }
            self.source = bytes.ends_with(b"\n").then_some(source);
            self.lines.extend(decode(&bytes).trim_end_matches(['\n', '\r']).split('\r').map(str::to_owned));
        }
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Entry, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_entry().transpose()
    }
}

fn parse(text: &str, rules: Rules) -> Result<(Game, Vec<Vec<String>>), String> {
    // Word processors and web pages turn a FEN's hyphens into dashes, and curl its quotes.
    let mut operations = split_operations(&text.replace(['–', '—'], "-").replace(['“', '”'], "\""))?;
    let (fields, rest) = Position::split_fen(rules, &operations[0]);
    let mut fields = fields.to_vec();
    operations[0] = rest.to_vec();
    operations.retain(|operation| !operation.is_empty());
    let lacks_counters = match &fields[..] {
        [_, _] => rules.pieces() == PieceSet::Shatranj,
        [_, _, rights_or_clock, _] => rights_or_clock.parse::<u32>().is_err(),
        _ => false,
    };
    if lacks_counters {
        let counter = |opcode, default: &str| operands(&operations, opcode).map_or(default.into(), |o| o.join(""));
        let counters = [counter("hmvc", "0"), counter("fmvn", "1")];
        if let Some(bad) = counters.iter().find(|counter| counter.parse::<u32>().is_err()) {
            return Err(FenError::Counter(excerpt(bad)).to_string());
        }
        fields.extend(counters);
    }
    if operations.first().is_some_and(|operation| operation[0].eq_ignore_ascii_case("moves")) {
        fields.extend(operations.remove(0).iter().map(|word| excerpt(word)));
    }
    let game = Game::from_fen(rules, &fields.join(" ")).map_err(|error| error.to_string())?;
    // Two lines that ran together must not lose the second position in silence.
    match operations.first().filter(|operation| operation[0].matches('/').count() == 7) {
        Some(_) => Err("a second position follows on the same line".to_owned()),
        None => Ok((game, operations)),
    }
}

fn is_mate_count(opcode: &str, operand: &str) -> bool {
    opcode.eq_ignore_ascii_case("bm") && operand.starts_with('#')
}

/// Programs make up opcodes of their own, but then there is a `;` on the line.
fn is_opcode(word: &str, line: &str, position: &Position) -> bool {
    let is_numbered = matches!(word.as_bytes(), [b'c' | b'v', b'0'..=b'9']);
    let is_standard = is_numbered || OPCODES.split(' ').any(|opcode| opcode.eq_ignore_ascii_case(word));
    is_standard || (line.contains(';') && word.starts_with(char::is_alphabetic) && position.parse_san(word).is_err())
}

/// Splits at semicolons, and each part into words. Quotes hold a word together.
fn split_operations(text: &str) -> Result<Vec<Vec<String>>, String> {
    let (mut operations, mut words) = (Vec::new(), Vec::new());
    let mut rest = text.trim_start();
    while !rest.is_empty() {
        if let Some(after) = rest.strip_prefix(';') {
            operations.push(std::mem::take(&mut words));
            rest = after.trim_start();
            continue;
        }
        let (word, after) = match rest.strip_prefix('"') {
            Some(quoted) => split_quoted(quoted).ok_or("a quotation mark is never closed")?,
            None => rest.split_at(rest.find(|c: char| c == ';' || c.is_whitespace()).unwrap_or(rest.len())),
        };
        words.push(word.replace("\\\"", "\""));
        rest = after.trim_start();
    }
    operations.push(words);
    Ok(operations)
}

fn split_quoted(text: &str) -> Option<(&str, &str)> {
    let mut quotes = text.match_indices('"').map(|(at, _)| at);
    let end = quotes.find(|&at| !text[..at].ends_with('\\')).or_else(|| text.rfind('"'))?;
    Some((&text[..end], &text[end + 1..]))
}

fn operands<'a>(operations: &'a [Vec<String>], opcode: &str) -> Option<&'a [String]> {
    operations.iter().find(|operation| operation[0].eq_ignore_ascii_case(opcode)).map(|operation| &operation[1..])
}

//! Cuts PGN text into tokens. It knows nothing of games or rules.

use std::ops::Range;

use memchr::{memchr2, memchr3_iter};

use super::GameResult;
use super::tags::is_name_byte;
use crate::text::decode;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// `[Name "value"]`
    Tag,
    /// From a `[` that opens no tag to the end of its line.
    BrokenTag,
    /// `{text}`, or `; text` to the end of the line.
    Comment,
    /// From a `{` that is never closed to the next game.
    UnclosedComment,
    /// A line of free text between games. Only [`Lexer::rest_of_line`] makes one.
    Prose,
    Open,
    Close,
    Result(GameResult),
    /// A move number, with its dots.
    Number,
    /// A move or an annotation, unless it is a fault.
    Word,
}

#[derive(Clone, Debug)]
pub(super) struct Token {
    pub kind: Kind,
    pub span: Range<usize>,
}

pub(super) struct Lexer<'a> {
    text: &'a [u8],
    at: usize,
    saw_the_end: bool,
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        Self { text, at: 0, saw_the_end: false }
    }

    /// Whether more text could have changed a token that was read.
    pub fn saw_the_end(&self) -> bool {
        self.saw_the_end
    }

    /// Goes back to `start`, and takes all that is left of its line as prose.
    pub fn rest_of_line(&mut self, start: usize) -> Token {
        self.at = self.line_end(start);
        Token { kind: Kind::Prose, span: start..self.at }
    }

    fn line_end(&mut self, from: usize) -> usize {
        let end = memchr2(b'\n', b'\r', &self.text[from..]).map(|length| from + length);
        self.saw_the_end |= end.is_none();
        end.unwrap_or(self.text.len())
    }

    fn skip_blanks(&mut self) {
        loop {
            let rest = &self.text[self.at..];
            match blank_length(rest) {
                0 if rest.first() == Some(&b'%') && starts_line(self.text, self.at) => self.at = self.line_end(self.at),
                0 => return,
                length => self.at += length,
            }
        }
    }

    fn tag(&mut self, start: usize) -> (Kind, usize) {
        match split_tag(&self.text[start..]) {
            Some(tag) => (Kind::Tag, start + tag.length),
            None => (Kind::BrokenTag, self.line_end(start)),
        }
    }

    /// A comment runs to its `}`. But one that was cut off must not swallow the next game, which shows itself
    /// as a line with a tag and then a `{` of its own, or no `}` at all.
    fn brace_comment(&mut self, start: usize) -> (Kind, usize) {
        let mut from = start + 1;
        loop {
            let brace = memchr2(b'}', b'{', &self.text[from..]).map(|length| from + length);
            if let Some(close) = brace.filter(|&at| self.text[at] == b'}') {
                return (Kind::Comment, close + 1);
            }
            let stop = brace.unwrap_or(self.text.len());
            self.saw_the_end |= brace.is_none() && stop - from < LOOK_AHEAD;
            let next_game = (from..stop).find(|&at| self.starts_tag_line(at));
            match (next_game, brace) {
                (Some(next_game), _) => return (Kind::UnclosedComment, next_game),
                (None, Some(open)) => from = open + 1,
                (None, None) => return (Kind::UnclosedComment, stop),
            }
        }
    }

    fn starts_tag_line(&mut self, at: usize) -> bool {
        self.text[at] == b'[' && starts_line(self.text, at) && self.tag(at).0 == Kind::Tag
    }

    fn word(&self, start: usize) -> (Kind, usize) {
        let rest = &self.text[start..];
        let digits = rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
        let dots = dots_length(&rest[digits..]);
        if dots > 0 && !rest.starts_with(b"0.5") {
            return (Kind::Number, start + digits + dots);
        }
        let length = word_length(rest);
        let kind = if length == digits {
            Kind::Number
        } else if rest[0].is_ascii_alphabetic() {
            Kind::Word
        } else {
            GameResult::parse(&decode(&rest[..length])).map_or(Kind::Word, Kind::Result)
        };
        (kind, start + length)
    }
}

impl Iterator for Lexer<'_> {
    type Item = Token;

    fn next(&mut self) -> Option<Token> {
        self.skip_blanks();
        let start = self.at;
        let Some(first) = self.text.get(start) else {
            self.saw_the_end = true;
            return None;
        };
        let (kind, end) = match first {
            b'[' => self.tag(start),
            b'{' => self.brace_comment(start),
            b';' => (Kind::Comment, self.line_end(start)),
            b'(' => (Kind::Open, start + 1),
            b')' => (Kind::Close, start + 1),
            b'*' => (Kind::Result(GameResult::Unknown), start + 1),
            _ => self.word(start),
        };
        self.at = end;
        self.saw_the_end |= end == self.text.len();
        Some(Token { kind, span: start..end })
    }
}

/// How far past a tag line inside a comment the comment's `}` is sought.
const LOOK_AHEAD: usize = 1 << 20;
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

fn starts_line(text: &[u8], at: usize) -> bool {
    let before = &text[..at];
    matches!(before.strip_suffix(BYTE_ORDER_MARK).unwrap_or(before), [] | [.., b'\n' | b'\r'])
}

/// The length of the blank character at the start, or 0. Joining files leaves byte order marks and DOS
/// end-of-file marks in the middle, and pasting from a web page leaves no-break and zero-width spaces.
fn blank_length(text: &[u8]) -> usize {
    match text {
        [b' ' | b'\t'..=b'\r' | 0x1a, ..] => 1,
        [0xc2, 0xa0, ..] => 2,
        [0xef, 0xbb, 0xbf, ..] | [0xe2, 0x80, 0x80..=0x8b | 0xaf, ..] => 3,
        _ => 0,
    }
}

fn dots_length(text: &[u8]) -> usize {
    let dots = text.iter().take_while(|&&byte| byte == b'.').count();
    if text[dots..].starts_with("…".as_bytes()) { dots + "…".len() } else { dots }
}

/// `!` and `?` are words of their own, so that `e4!?` is a move and an annotation.
fn word_length(text: &[u8]) -> usize {
    let is_mark = |byte| matches!(byte, b'!' | b'?');
    let ends_at = |at: usize| {
        matches!(text[at], b'{' | b'}' | b'(' | b')' | b'[' | b';' | b'$' | b'*')
            || is_mark(text[at]) != is_mark(text[0])
            || blank_length(&text[at..]) > 0
    };
    (1..text.len()).find(|&at| ends_at(at)).unwrap_or(text.len())
}

pub(super) struct TagText<'a> {
    pub name: &'a [u8],
    pub spelling: &'a [u8],
    length: usize,
}

/// Reads the tag at the start of `text`. Many programs do not escape, so its value ends only at a quote that a
/// `]` follows; an escaped one counts when the line has no other, as in `[Site "C:\"]`.
pub(super) fn split_tag(text: &[u8]) -> Option<TagText<'_>> {
    let rest = skip_spaces(text.strip_prefix(b"[")?);
    let (name, rest) = rest.split_at(rest.iter().take_while(|&&byte| is_name_byte(byte)).count());
    let value = skip_spaces(rest).strip_prefix(b"\"").filter(|_| !name.is_empty())?;
    let mut found = None;
    for quote in memchr3_iter(b'"', b'\n', b'\r', value).take_while(|&at| value[at] == b'"') {
        if let Some(after) = skip_spaces(&value[quote + 1..]).strip_prefix(b"]") {
            let spelling = &value[..quote];
            found = Some(TagText { name, spelling, length: text.len() - after.len() });
            if spelling.iter().rev().take_while(|&&byte| byte == b'\\').count().is_multiple_of(2) {
                break;
            }
        }
    }
    found
}

fn skip_spaces(text: &[u8]) -> &[u8] {
    &text[text.iter().take_while(|byte| matches!(byte, b' ' | b'\t')).count()..]
}

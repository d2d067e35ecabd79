//! Cuts PGN text into tokens. It knows nothing of games or rules.

use std::ops::Range;

use memchr::{memchr2, memchr3_iter};

use super::GameResult;
use super::numbering::Label;
use super::result::Score;
use super::signs::{after_curled_quote, blank_length, ends_word, skip_spaces};
use super::tags::is_name_byte;
use super::word::{Word, classify, looks_like_a_move};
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
    /// Free text between games. The lexer itself makes none.
    Prose,
    /// Such text that holds a move, a move number or a FEN.
    Doubt,
    Open,
    Close,
    Result(GameResult),
    /// A move number, with its dots.
    Number(Label),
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
    saw_odd_text: bool,
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        Self { text, at: 0, saw_the_end: false, saw_odd_text: false }
    }

    /// Whether more text could have changed a token that was read.
    pub fn saw_the_end(&self) -> bool {
        self.saw_the_end
    }

    /// Whether anything ran to the end of its line, as a title or a `;` comment does, or a comment held a `{`.
    pub fn saw_odd_text(&self) -> bool {
        self.saw_odd_text
    }

    pub fn text(&self) -> &'a [u8] {
        self.text
    }

    pub fn seek(&mut self, at: usize) {
        self.at = at;
    }

    pub fn peek(&mut self) -> Option<Token> {
        let at = self.at;
        let token = self.next();
        self.at = at;
        token
    }

    pub fn line_end(&mut self, from: usize) -> usize {
        let end = memchr2(b'\n', b'\r', &self.text[from..]).map(|length| from + length);
        self.saw_the_end |= end.is_none();
        self.saw_odd_text = true;
        end.unwrap_or(self.text.len())
    }

    fn skip_blanks(&mut self) {
        loop {
            let rest = &self.text[self.at..];
            match blank_length(rest) {
                0 if rest.first() == Some(&b'%') && starts_line(self.text, self.at) => self.at = self.line_end(self.at),
                0 => match FORUM_MARKS.iter().find(|mark| rest.first() == Some(&b'[') && starts_with(rest, mark)) {
                    Some(mark) => self.at += mark.len(),
                    None => return,
                },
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
            self.saw_odd_text = true;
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
        let (kind, length) = if rest[0].is_ascii_alphabetic() {
            (Kind::Word, word_length(rest))
        } else if let Some((score, length)) = Score::at(rest) {
            (score.result().map_or(Kind::Word, Kind::Result), length)
        } else {
            Label::at(rest)
                .map_or_else(|| (Kind::Word, word_length(rest)), |(label, length)| (Kind::Number(label), length))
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
            b'(' if let Some(mark) =
                BRACKETED_MARKS.iter().find(|mark| self.text[start..].starts_with(mark.as_bytes())) =>
            {
                (Kind::Word, start + mark.len())
            }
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
/// What forums want around a game.
const FORUM_MARKS: [&str; 2] = ["[pgn]", "[/pgn]"];
/// What may follow a move in parentheses, and is no variation.
const BRACKETED_MARKS: [&str; 3] = ["(D)", "(ep)", "(e.p.)"];
/// No move is longer, even with a glyph or a result stuck to it.
const MAX_GLUED: usize = 32;
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

fn starts_line(text: &[u8], at: usize) -> bool {
    let before = &text[..at];
    matches!(before.strip_suffix(BYTE_ORDER_MARK).unwrap_or(before), [] | [.., b'\n' | b'\r'])
}

fn starts_with(text: &[u8], mark: &str) -> bool {
    text.get(..mark.len()).is_some_and(|start| start.eq_ignore_ascii_case(mark.as_bytes()))
}

fn word_length(text: &[u8]) -> usize {
    let plain = text.iter().take_while(|byte| byte.is_ascii_alphanumeric()).count();
    if plain > 0 && matches!(text[plain..], [b' ' | b'\n' | b'\r', ..]) {
        return plain;
    }
    let mut length = run_length(text);
    if matches!(text[length..], [b'(', b'Q' | b'R' | b'B' | b'N', b')', ..])
        && matches!(text[..length], [.., b'a'..=b'h', b'1' | b'8'] | [.., b'1' | b'8', b'='])
    {
        length += 2 + run_length(&text[length + 2..]);
    }
    glued_at(&text[..length]).unwrap_or(length)
}

/// `!` and `?` are words of their own, so that `e4!?` is a move and an annotation.
fn run_length(text: &[u8]) -> usize {
    let is_mark = |byte| matches!(byte, b'!' | b'?');
    // Latin-1's no-break space is also a byte within many characters of UTF-8.
    let is_within_a_character = |at: usize| text[at] == 0xa0 && !text[at - 1].is_ascii();
    let ends_at = |at| is_mark(text[at]) != is_mark(text[0]) || (ends_word(&text[at..]) && !is_within_a_character(at));
    (1..text.len()).find(|&at| ends_at(at)).unwrap_or(text.len())
}

/// Where a move ends that has a glyph or a result stuck to it, as in `e5+-` and `Qh4#0-1`.
fn glued_at(word: &[u8]) -> Option<usize> {
    if word.len() > MAX_GLUED || matches!(word, [.., b'1'..=b'8', b'+' | b'#']) {
        return None;
    }
    (2..word.len()).filter(|&at| !word[at].is_ascii_alphabetic()).find(|&at| {
        let (front, back) = (decode(&word[..at]), decode(&word[at..]));
        let is_tail = matches!(classify(&back), Word::Nag(_)) || GameResult::parse(&back).is_some();
        is_tail && str::from_utf8(word).map_or(true, |word| word.is_char_boundary(at)) && looks_like_a_move(&front)
    })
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
    let quoted = Some(skip_spaces(rest)).filter(|_| !name.is_empty())?;
    let Some(value) = quoted.strip_prefix(b"\"") else {
        let (spelling, after) = split_curled(quoted)?;
        return Some(TagText { name, spelling, length: text.len() - after.len() });
    };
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

/// A value whose quotes a word processor has curled, and what follows its `]`.
fn split_curled(text: &[u8]) -> Option<(&[u8], &[u8])> {
    let value = after_curled_quote(text)?;
    let mut line = (0..value.len()).take_while(|&at| !b"\r\n".contains(&value[at]));
    line.find_map(|at| Some((&value[..at], after_curled_quote(&value[at..])?.strip_prefix(b"]")?)))
}

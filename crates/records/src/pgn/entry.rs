//! One game as it stands in a file.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use ettu_core::{Game, Position, Rules};

use super::lexer::{Kind, Token};
use super::scan::Scan;
use super::{GameResult, Record, Tags, replay, setup};
use crate::error::{Cause, Error};
use crate::text::{count_lines, decode};

/// One game of a file, before its moves are played. Faults in it show in [`Entry::game`] and [`Entry::record`].
///
/// Both take the rules to read the moves by. `None` leaves that to the tags, and to chess if they are silent.
#[derive(Debug)]
pub struct Entry {
    pub(super) scan: Scan,
    /// From the end of the game before, which lies at `offset` and `first_line` of the file.
    text: Box<[u8]>,
    file: Arc<str>,
    offset: u64,
    first_line: u64,
}

impl Entry {
    pub(super) fn new(scan: Scan, text: Box<[u8]>, file: &Arc<str>, offset: u64, first_line: u64) -> Self {
        Self { scan, text, file: Arc::clone(file), offset, first_line }
    }

    /// The tags.
    pub fn tags(&self) -> &Tags {
        &self.scan.tags
    }

    /// The line of the file on which the game starts, counted from 1.
    pub fn line(&self) -> u64 {
        self.line_of(self.scan.span.start)
    }

    /// The game's bytes in the file, from its first tag to the end of its result. A UTF-16 file counts as UTF-8.
    pub fn span(&self) -> Range<u64> {
        self.offset + self.scan.span.start as u64..self.offset + self.scan.span.end as u64
    }

    /// The game as it was written, with any text that stood before it.
    pub fn text(&self) -> Cow<'_, str> {
        decode(&self.text)
    }

    /// Whether the game is well formed and its moves end in a result. A game that was cut off, at any byte, is not.
    pub fn is_whole(&self) -> bool {
        self.scan.marker.is_some() && self.scan.fault.is_none()
    }

    /// The result after the moves or, failing that, in the `Result` tag. If they disagree the game has a fault.
    pub fn result(&self) -> GameResult {
        let marker = self.scan.marker.map(|(_, result)| result).filter(|&result| result != GameResult::Unknown);
        marker.or_else(|| self.tags().result()).unwrap_or_default()
    }

    /// The rules that the `Variant` and `Rules` tags name, or `None` if there are no such tags.
    pub fn rules(&self) -> Result<Option<Rules>, Error> {
        setup::rules(self.tags()).map_err(|cause| self.tag_error(cause))
    }

    /// Every comment, in the order of the file.
    pub fn comments(&self) -> impl DoubleEndedIterator<Item = String> {
        self.scan.movetext.iter().filter(|token| token.kind == Kind::Comment).map(|token| self.comment(token))
    }

    /// The main line alone. This is the quick way through a file: comments and variations are not read.
    pub fn game(&self, rules: Option<Rules>) -> Result<Game, Error> {
        replay::main_line(self, self.start(rules)?)
    }

    /// The whole game. Where `rules` differ from what the tags say, the record's tags are changed to name them.
    pub fn record(&self, rules: Option<Rules>) -> Result<Record, Error> {
        let start = self.start(rules)?;
        let mut tags = self.tags().clone();
        setup::describe_rules(&mut tags, start.rules());
        Ok(Record { tags, line: replay::tree(self, start)?, result: self.result(), start })
    }

    /// The first position of a game whose structure is sound.
    fn start(&self, rules: Option<Rules>) -> Result<Position, Error> {
        if let Some((at, cause)) = &self.scan.fault {
            return Err(self.error(*at, cause.clone()));
        }
        if let (Some(tag), Some((at, marker))) = (self.tags().result(), self.scan.marker)
            && ![GameResult::Unknown, self.result()].contains(&tag)
        {
            return Err(self.error(at, Cause::TwoResults { tag, marker }));
        }
        let rules = if rules.is_some() { rules } else { self.rules()? };
        setup::start(self.tags(), rules.unwrap_or_default()).map_err(|cause| self.tag_error(cause))
    }

    pub(super) fn token_text(&self, token: &Token) -> Cow<'_, str> {
        decode(&self.text[token.span.clone()])
    }

    pub(super) fn comment(&self, token: &Token) -> String {
        let text = self.token_text(token);
        let inner = match token.kind {
            Kind::Comment if text.starts_with('{') => &text[1..text.len() - 1],
            Kind::Comment => &text[1..],
            _ => &text,
        };
        inner.trim().replace("\r\n", "\n").replace('\r', "\n")
    }

    pub(super) fn error(&self, at: usize, cause: Cause) -> Error {
        Error::at(&self.file, self.line_of(at), cause)
    }

    fn tag_error(&self, cause: Cause) -> Error {
        let is_culprit = |tag: &str| matches!(cause, Cause::BadTag { name, .. } if name.eq_ignore_ascii_case(tag));
        let index = self.tags().iter().position(|(name, _)| is_culprit(name));
        self.error(index.map_or(self.scan.span.start, |index| self.scan.tag_offsets[index]), cause)
    }

    fn line_of(&self, at: usize) -> u64 {
        self.first_line + count_lines(&self.text[..at])
    }
}

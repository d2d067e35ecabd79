//! One game's text with its tokens, and the places in the file that errors name.

use std::borrow::Cow;
use std::sync::Arc;

use memchr::{memchr, memrchr2};

use super::lexer::{Kind, Token};
use super::scan::Scan;
use super::{prose, wrap};
use crate::error::{Cause, Error};
use crate::text::{count_lines, decode, excerpt};

#[derive(Debug)]
pub(super) struct Source {
    pub scan: Scan,
    /// From the end of the game before, which lies at `offset` and `first_line` of the file.
    pub text: Box<[u8]>,
    pub file: Arc<str>,
    pub offset: u64,
    pub first_line: u64,
}

impl Source {
    pub fn token_text(&self, token: &Token) -> Cow<'_, str> {
        decode(&self.text[token.span.clone()])
    }

    pub fn comment(&self, token: &Token) -> String {
        let mut text = self.token_text(token).replace("\r\n", "\n").replace('\r', "\n");
        if token.kind == Kind::Comment && text.contains('\n') {
            let before = &self.text[token.span.start.saturating_sub(wrap::WIDTH)..token.span.start];
            let column = before.len() - memrchr2(b'\n', b'\r', before).map_or(0, |at| at + 1);
            text = wrap::unwrap(&text, column).unwrap_or(text);
        }
        let inner = match token.kind {
            Kind::Comment if text.starts_with('{') => &text[1..text.len() - 1],
            Kind::Comment => &text[1..],
            _ => &text,
        };
        inner.trim().to_owned()
    }

    /// The tokens before this one, nearest first.
    pub fn before(&self, token: &Token) -> impl Iterator<Item = &Token> + use<'_> {
        let tokens = &self.scan.movetext;
        tokens[..tokens.partition_point(|other| other.span.start < token.span.start)].iter().rev()
    }

    /// Names a token that is kept as a comment, though it seems to hold moves that were meant to be played.
    pub fn unplayed_moves(&self, token: &Token) -> Option<Error> {
        let (before, text) = self.text[..token.span.end].split_at(token.span.start);
        let is_glued = || before.last().is_some_and(|byte| !byte.is_ascii_whitespace());
        let cause = match (token.kind, text) {
            (Kind::Doubt, _) => Cause::MovesInText,
            (Kind::Comment, [b';', rest @ ..]) if is_glued() && prose::starts_with_a_move(rest) => {
                Cause::MovesAfterSemicolon
            }
            (Kind::Comment, [b'{', rest @ ..]) if prose::holds_moves(&rest[..memchr(b'{', rest)?]) => {
                Cause::MovesInOpenComment
            }
            _ => return None,
        };
        Some(self.error(token.span.start, cause(excerpt(&decode(text)))))
    }

    pub fn all_unplayed_moves(&self) -> impl Iterator<Item = Error> {
        let suspects = if self.scan.may_hide_moves { &self.scan.movetext[..] } else { &[] };
        suspects.iter().filter_map(|token| self.unplayed_moves(token))
    }

    /// The error for a move that cannot be played. If a comment has just swallowed moves, that is the real cause.
    pub fn move_error(&self, token: &Token, cause: Cause) -> Error {
        let comment = self.before(token).take(3).find(|token| token.kind == Kind::Comment);
        let is_knock_on =
            matches!(cause, Cause::BadNumber { .. } | Cause::AfterBadNumber { .. } | Cause::IllegalMove { .. });
        let swallowed = comment.filter(|_| is_knock_on).and_then(|comment| self.unplayed_moves(comment));
        swallowed.unwrap_or_else(|| self.error(token.span.start, cause))
    }

    pub fn error(&self, at: usize, cause: Cause) -> Error {
        Error::at(&self.file, self.line_of(at), cause)
    }

    pub fn line_of(&self, at: usize) -> u64 {
        self.first_line + count_lines(&self.text[..at])
    }
}

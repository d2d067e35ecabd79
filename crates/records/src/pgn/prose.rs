//! Tells the text between games from a game without tags. Text that holds a move or a move number is never taken for
//! a mere title: it begins a game, or else is marked as [`Kind::Doubt`], which is reported.

use std::borrow::Cow;

use super::GameResult;
use super::lexer::{Kind, Lexer, Token};
use super::word::{Word, classify, looks_like_a_move};
use crate::text::decode;

/// Enough of a line to see whether it starts with a move.
const GLANCE: usize = 80;

/// Adds comments and free text to `kept`, and returns the token that begins a game.
pub(super) fn read(lexer: &mut Lexer, kept: &mut Vec<Token>) -> Option<Token> {
    let text = lexer.text();
    loop {
        let token = lexer.next()?;
        let start = token.span.start;
        match token.kind {
            Kind::Tag | Kind::BrokenTag | Kind::UnclosedComment => return Some(token),
            Kind::Comment => kept.push(token),
            _ if starts_with_a_move(&text[start..]) => return Some(token),
            _ => {
                let end = lexer.line_end(start);
                lexer.seek(end);
                let game = Line::new(&text[start..end]).game_start(lexer.peek().is_some_and(|it| it.kind == Kind::Tag));
                let span = start..game.map_or(end, |offset| start + offset);
                lexer.seek(span.end);
                if !span.is_empty() {
                    kept.push(Token {
                        kind: if holds_moves(&text[span.clone()]) { Kind::Doubt } else { Kind::Prose },
                        span,
                    });
                }
                if game.is_some() {
                    return lexer.next();
                }
            }
        }
    }
}

/// Whether the first word, after any number, is like a move.
pub(super) fn starts_with_a_move(text: &[u8]) -> bool {
    let line = Line::new(&text[..text.iter().take(GLANCE).take_while(|byte| !b"\r\n".contains(byte)).count()]);
    let first = line.tokens.iter().position(|it| !matches!(it.kind, Kind::Number(_) | Kind::Close | Kind::Comment));
    first.is_some_and(|index| line.is_move(index))
}

/// Whether the text holds a move, a move number or a FEN.
pub(super) fn holds_moves(text: &[u8]) -> bool {
    let line = Line::new(text);
    holds_a_board(text) || (0..line.tokens.len()).any(|index| line.is_move(index) || line.is_move_number(index))
}

pub(super) fn holds_a_board(text: &[u8]) -> bool {
    let is_board =
        |word: &[u8]| word.split(|&byte| byte == b'/').filter(|rank| matches!(rank.len(), 1..=8)).count() == 8;
    text.split(u8::is_ascii_whitespace).any(|word| !word.contains(&b'.') && is_board(word))
}

struct Line<'a> {
    text: &'a [u8],
    tokens: Vec<Token>,
}

impl<'a> Line<'a> {
    fn new(text: &'a [u8]) -> Self {
        Self { text, tokens: Lexer::new(text).collect() }
    }

    /// Where on this line a game begins. Just before tags, moves without a result are rather part of a title.
    fn game_start(&self, tags_follow: bool) -> Option<usize> {
        let kinds: Vec<_> = self.tokens.iter().map(|token| token.kind).collect();
        let is_binary = self.text.iter().any(|byte| byte.is_ascii_control() && !matches!(byte, b'\t'..=b'\r' | 0x1a));
        let has_result = kinds.iter().any(|kind| matches!(kind, Kind::Result(_)));
        let first = match kinds[..] {
            _ if is_binary => 0,
            // Any other result on its own belongs to a title, or repeats the last one.
            [Kind::Result(GameResult::Unknown)] => 0,
            _ if let Some(tag) = kinds.iter().position(|&kind| kind == Kind::Tag) => tag,
            _ if tags_follow && !has_result => return None,
            [Kind::Number(label)] if label.is_first() && label.dots > 0 => 0,
            _ if self.is_move_number(0) => 0,
            _ => self.moves_after_a_title()?,
        };
        Some(self.tokens.get(first).map_or(0, |token| token.span.start))
    }

    /// The first token of the moves that fill the rest of the line, if `1.` or a colon leads into them.
    fn moves_after_a_title(&self) -> Option<usize> {
        let is_prose = |&index: &usize| {
            self.word(index).is_some_and(|word| matches!(classify(&word), Word::Move(_))) && !self.is_move(index)
        };
        let title_end = (0..self.tokens.len()).rfind(is_prose)?;
        let mut depth = 0_isize;
        (0..self.tokens.len()).find(|&index| {
            let kind = self.tokens[index].kind;
            depth += isize::from(kind == Kind::Open) - isize::from(kind == Kind::Close);
            let leads_in = || match kind {
                Kind::Number(label) => label.is_first() && self.is_move(index + 1),
                _ => self.is_move(index) && self.word(index - 1).is_some_and(|word| word.ends_with(':')),
            };
            index > title_end && depth <= 0 && leads_in()
        })
    }

    fn word(&self, index: usize) -> Option<Cow<'a, str>> {
        let token = self.tokens.get(index).filter(|token| token.kind == Kind::Word)?;
        Some(decode(&self.text[token.span.clone()]))
    }

    fn is_move(&self, index: usize) -> bool {
        self.word(index).is_some_and(|word| looks_like_a_move(&word))
    }

    /// Not the `1.` of `1. Kasparov`, `1.5s` or `2024.`.
    fn is_move_number(&self, index: usize) -> bool {
        let Some(&Token { kind: Kind::Number(label), .. }) = self.tokens.get(index) else { return false };
        let is_name = |word: &str| word.starts_with(char::is_uppercase) && !word.contains(char::is_numeric);
        label.dots > 0
            && matches!(label.number, Some(1..1000))
            && self.word(index + 1).is_some_and(|word| word.starts_with(char::is_alphabetic) && !is_name(&word))
    }
}

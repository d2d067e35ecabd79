//! Plays an entry's moves by the rules. Its parentheses are known to balance.

use std::slice::Iter;

use ettu_core::{Game, Move, Position};

use super::lexer::{Kind, Token};
use super::word::{Word, classify};
use super::{Entry, Line, Node, move_number};
use crate::error::{Cause, Error};
use crate::text::excerpt;

pub(super) fn main_line(entry: &Entry, start: Position) -> Result<Game, Error> {
    let mut game = Game::new(start);
    let mut depth = 0;
    for token in &entry.scan.movetext {
        match token.kind {
            Kind::Open => depth += 1,
            Kind::Close => depth -= 1,
            Kind::Word if depth == 0 => {
                let played = match classify(&entry.token_text(token)) {
                    Word::Move(text) => parse(game.position(), text).and_then(|mv| game.play(mv).map_err(reason)),
                    Word::Pass => Err("-- passes the turn, which no game allows".to_owned()),
                    Word::Nag(_) | Word::Redundant => Ok(()),
                };
                played.map_err(|reason| bad_move(entry, token, game.position(), reason))?;
            }
            _ => {}
        }
    }
    Ok(game)
}

pub(super) fn tree(entry: &Entry, start: Position) -> Result<Line, Error> {
    line(entry, &mut entry.scan.movetext.iter(), &start)
}

/// Reads up to the `)` that ends this line, or to the end of the game.
fn line(entry: &Entry, tokens: &mut Iter<Token>, start: &Position) -> Result<Line, Error> {
    let mut builder = Builder { line: Line::default(), early_nags: Vec::new(), before: *start, now: *start };
    while let Some(token) = tokens.next() {
        match token.kind {
            Kind::Close => break,
            Kind::Open => {
                let node = builder.line.moves.last_mut();
                let node = node.ok_or_else(|| entry.error(token.span.start, Cause::EarlyVariation))?;
                node.variations.push(line(entry, tokens, &builder.before)?);
            }
            Kind::Word => {
                let taken = builder.word(&entry.token_text(token));
                taken.map_err(|reason| bad_move(entry, token, &builder.now, reason))?;
            }
            _ => builder.comment(entry.comment(token)),
        }
    }
    builder.line.comments.extend(builder.early_nags.iter().map(|nag| format!("${nag}")));
    Ok(builder.line)
}

struct Builder {
    line: Line,
    /// ChessBase puts glyphs such as "better is" before a variation's first move.
    early_nags: Vec<u8>,
    /// The positions before and after the last move.
    before: Position,
    now: Position,
}

impl Builder {
    fn word(&mut self, word: &str) -> Result<(), String> {
        match classify(word) {
            Word::Move(text) => self.play(Some(parse(&self.now, text)?)),
            Word::Pass if self.now.in_check() => return Err(format!("{word} passes the turn while in check")),
            Word::Pass => self.play(None),
            Word::Nag(nag) => self.line.moves.last_mut().map_or(&mut self.early_nags, |node| &mut node.nags).push(nag),
            Word::Redundant => {}
        }
        Ok(())
    }

    fn play(&mut self, mv: Option<Move>) {
        let node = Node { mv, nags: std::mem::take(&mut self.early_nags), ..Node::default() };
        (self.before, self.now) = (self.now, node.play(&self.now));
        self.line.moves.push(node);
    }

    fn comment(&mut self, text: String) {
        match self.line.moves.last_mut() {
            None => self.line.comments.push(text),
            Some(node) => node.variations.last_mut().map_or(&mut node.comments, |v| &mut v.comments_after).push(text),
        }
    }
}

fn parse(position: &Position, text: &str) -> Result<Move, String> {
    let is_plain = text.len() < 16 && text.bytes().all(|byte| byte.is_ascii_graphic());
    if is_plain { position.parse_san(text) } else { position.parse_san(&excerpt(&spell_figurines(text))) }
        .map_err(reason)
}

fn spell_figurines(text: &str) -> String {
    let letter = |c| "♔♕♖♗♘♙♚♛♜♝♞♟×–".chars().zip("KQRBNPKQRBNPx-".chars()).find(|&(sign, _)| sign == c);
    text.chars().map(|c| letter(c).map_or(c, |(_, letter)| letter)).collect()
}

fn reason(error: ettu_core::MoveError) -> String {
    error.to_string()
}

fn bad_move(entry: &Entry, token: &Token, position: &Position, reason: String) -> Error {
    entry.error(token.span.start, Cause::BadMove { number: move_number(position), reason })
}

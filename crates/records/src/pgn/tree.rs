//! Builds the tree of a game's moves, comments and variations. Its parentheses are known to balance.

use std::slice::Iter;

use ettu_core::{Move, Position};

use super::lexer::{Kind, Token};
use super::replay::{MoveReader, bad_number};
use super::source::Source;
use super::word::{Word, classify};
use super::{Line, Node};
use crate::error::{Cause, Error, MAX_WARNINGS};

pub(super) struct Tree {
    pub line: Line,
    /// The position after the main line.
    pub end: Position,
    /// What is wrong in the variations. From each fault on, that variation's text is kept as a comment.
    pub faults: Vec<Error>,
    /// The wrong numbers in the main line.
    pub slips: Vec<Error>,
}

/// Fails only for a fault in the main line.
pub(super) fn build(source: &Source, start: &Position) -> Result<Tree, Error> {
    let mut walk = Walk { source, tokens: source.scan.movetext.iter(), faults: Vec::new(), slips: Vec::new() };
    let mut builder = Builder::new(*start, MoveReader::new(source, start));
    walk.line(&mut builder).map_err(|(token, cause)| source.move_error(token, cause))?;
    Ok(Tree { end: builder.now, line: builder.finish(), faults: walk.faults, slips: walk.slips })
}

struct Walk<'a> {
    source: &'a Source,
    tokens: Iter<'a, Token>,
    faults: Vec<Error>,
    slips: Vec<Error>,
}

impl<'a> Walk<'a> {
    /// Reads up to the `)` that ends this line, to the end of the game, or to a word that cannot be played.
    fn line(&mut self, builder: &mut Builder) -> Result<(), (&'a Token, Cause)> {
        while let Some(token) = self.tokens.next() {
            match token.kind {
                Kind::Close => break,
                Kind::Open => self.variation(token, builder),
                Kind::Number(label) => builder.reader.announce(label),
                Kind::Word => self.word(token, builder).map_err(|cause| (token, cause))?,
                _ => builder.comment(self.source.comment(token)),
            }
        }
        Ok(())
    }

    fn word(&mut self, token: &Token, builder: &mut Builder) -> Result<(), Cause> {
        let word = self.source.token_text(token);
        builder.word(&word)?;
        if let Some(slip) = builder.reader.forgiven.take().filter(|_| self.slips.len() < MAX_WARNINGS) {
            self.slips.push(self.source.error(token.span.start, Cause::Forgiven(Box::new(bad_number(slip, &word)))));
        }
        Ok(())
    }

    fn variation(&mut self, open: &Token, parent: &mut Builder) {
        let Some(node) = parent.line.moves.last_mut() else {
            self.report(|source| source.error(open.span.start, Cause::EarlyVariation));
            return parent.comment(self.rest_of_variation(open.span.end));
        };
        let mut builder = Builder::new(parent.before, parent.reader.for_a_variation());
        if let Err((token, cause)) = self.line(&mut builder) {
            self.report(|source| source.move_error(token, Cause::InVariation(Box::new(cause))));
            let number = self.source.before(token).next().filter(|it| matches!(it.kind, Kind::Number(_)));
            builder.comment(self.rest_of_variation(number.unwrap_or(token).span.start));
        }
        node.variations.push(builder.finish());
    }

    /// Passes over the tokens up to this variation's `)`, and returns the text from `start` to there.
    fn rest_of_variation(&mut self, start: usize) -> String {
        let mut depth = 1;
        let close = self.tokens.find(|token| {
            depth += i32::from(token.kind == Kind::Open) - i32::from(token.kind == Kind::Close);
            depth == 0
        });
        let rest = Token { kind: Kind::Prose, span: start..close.map_or(start, |close| close.span.start) };
        self.source.comment(&rest).replace('{', "(").replace('}', ")")
    }

    fn report(&mut self, fault: impl FnOnce(&Source) -> Error) {
        if self.faults.len() < MAX_WARNINGS {
            self.faults.push(fault(self.source));
        }
    }
}

struct Builder<'a> {
    line: Line,
    /// ChessBase puts glyphs such as "better is" before a variation's first move.
    early_nags: Vec<u8>,
    /// The positions before and after the last move.
    before: Position,
    now: Position,
    reader: MoveReader<'a>,
}

impl<'a> Builder<'a> {
    fn new(start: Position, reader: MoveReader<'a>) -> Self {
        Self { line: Line::default(), early_nags: Vec::new(), before: start, now: start, reader }
    }

    fn word(&mut self, word: &str) -> Result<(), Cause> {
        match classify(word) {
            Word::Move(text) => self.reader.read(&self.now, text).map(|mv| self.play(Some(mv)))?,
            Word::Pass => self.reader.pass(&self.now, word).map(|()| self.play(None))?,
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

    fn finish(mut self) -> Line {
        self.line.comments.extend(self.early_nags.iter().map(|nag| format!("${nag}")));
        self.line
    }
}

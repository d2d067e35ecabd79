//! Finds where one game begins and ends, and checks its structure. It knows nothing of the rules.

use std::ops::Range;

use super::lexer::{Kind, Lexer, Token, split_tag};
use super::{GameResult, Tags, word};
use crate::error::Cause;
use crate::text::{count_lines, decode, excerpt};

const MAX_TAGS: usize = 1000;
/// Deeper than any opening repertoire, and shallow enough that code may recurse over the tree.
const MAX_DEPTH: usize = 200;

/// One game as tokens. Offsets count from the start of the text that was scanned.
#[derive(Debug, Default)]
pub(super) struct Scan {
    pub tags: Tags,
    /// Where each tag starts.
    pub tag_offsets: Vec<usize>,
    /// Words, comments and parentheses, which balance unless there is a fault.
    pub movetext: Vec<Token>,
    /// The result that ends the moves, and where it stands.
    pub marker: Option<(usize, GameResult)>,
    /// The first fault, and where it stands.
    pub fault: Option<(usize, Cause)>,
    pub span: Range<usize>,
}

/// Scans the first game of `text`, if it has one. Also says whether more text could change the answer.
pub(super) fn first_game(text: &[u8]) -> (Option<Scan>, bool) {
    let mut scanner = Scanner { text, lexer: Lexer::new(text), scan: Scan::default(), open: Vec::new() };
    let found = scanner.game();
    (found.then_some(scanner.scan), scanner.lexer.saw_the_end())
}

struct Scanner<'a> {
    text: &'a [u8],
    lexer: Lexer<'a>,
    scan: Scan,
    /// Where each variation that is still open began.
    open: Vec<usize>,
}

impl Scanner<'_> {
    fn game(&mut self) -> bool {
        let Some(first) = self.text_between_games() else {
            return self.text_without_a_game();
        };
        self.scan.span = first.span.start..first.span.start;
        if let Some(token) = self.tags(first) {
            self.movetext(token);
        }
        if let Some(&at) = self.open.first() {
            self.fault(at, Cause::UnclosedVariation);
        }
        if self.scan.marker.is_some() {
            self.text_after_the_result();
        }
        true
    }

    /// Keeps comments and free text such as a title, and returns the token that begins a game.
    fn text_between_games(&mut self) -> Option<Token> {
        loop {
            let mut token = self.lexer.next()?;
            match token.kind {
                Kind::Tag | Kind::BrokenTag | Kind::UnclosedComment => return Some(token),
                Kind::Comment => {}
                _ if self.begins_moves(&token) => return Some(token),
                _ => token = self.lexer.rest_of_line(token.span.start),
            }
            self.scan.movetext.push(token);
        }
    }

    /// Tells a game without tags from free text. What is neither counts as a game, and is refused as one.
    fn begins_moves(&self, token: &Token) -> bool {
        let rest = &self.text[token.span.start..];
        let line = &rest[..rest.iter().take(80).take_while(|byte| !matches!(byte, b'\n' | b'\r')).count()];
        let mut words = Lexer::new(line).skip_while(|word| word.kind == Kind::Number);
        let is_binary = line.iter().any(|byte| byte.is_ascii_control() && !matches!(byte, b'\t'..=b'\r' | 0x1a));
        is_binary
            || match words.next() {
                Some(Token { kind: Kind::Word, span }) => word::looks_like_a_move(&decode(&line[span])),
                Some(Token { kind: Kind::Result(_), .. }) => words.next().is_none(),
                _ => token.kind == Kind::Number && line.contains(&b'.'),
            }
    }

    fn text_without_a_game(&mut self) -> bool {
        let Some(first) = self.scan.movetext.first().cloned() else { return false };
        self.fault(first.span.start, Cause::NoGame(self.quote(&first)));
        self.scan.span = first.span.start..self.text.len();
        true
    }

    /// Reads the tags, and returns the first token of the moves, if this game has any.
    fn tags(&mut self, mut token: Token) -> Option<Token> {
        loop {
            match token.kind {
                Kind::Tag => self.tag(&token)?,
                Kind::BrokenTag => self.fault(token.span.start, Cause::BrokenTag(self.quote(&token))),
                Kind::Comment => self.scan.movetext.push(token.clone()),
                _ => return Some(token),
            }
            self.scan.span.end = token.span.end;
            token = self.lexer.next()?;
        }
    }

    /// Adds a tag, unless it belongs to the next game because this one was cut off or has no moves.
    fn tag(&mut self, token: &Token) -> Option<()> {
        let tag = split_tag(&self.text[token.span.clone()])?;
        let name = decode(tag.name);
        let is_event = name.eq_ignore_ascii_case("Event");
        let is_repeat = (is_event || self.lines_before(token) > 1) && self.scan.tags.get(&name).is_some();
        if is_repeat || (is_event && self.scan.fault.is_some()) {
            return None;
        }
        if self.scan.tags.len() < MAX_TAGS {
            self.scan.tags.push_spelled(&name, &decode(tag.spelling));
            self.scan.tag_offsets.push(token.span.start);
        } else {
            self.fault(token.span.start, Cause::TooManyTags(MAX_TAGS));
        }
        Some(())
    }

    /// Reads up to the result or, where that is missing, up to the next game.
    fn movetext(&mut self, first: Token) {
        let mut next = Some(first);
        while let Some(token) = next {
            let Range { start, end } = token.span;
            match token.kind {
                Kind::Tag => return,
                Kind::BrokenTag if self.lines_before(&token) > 1 => return,
                Kind::BrokenTag => self.fault(start, Cause::BrokenTag(self.quote(&token))),
                Kind::UnclosedComment => self.fault(start, Cause::UnclosedComment),
                Kind::Number => {}
                Kind::Result(result) if self.open.is_empty() => {
                    (self.scan.marker, self.scan.span.end) = (Some((start, result)), end);
                    return;
                }
                // Annotators quote whole games, result and all.
                Kind::Result(_) => self.scan.movetext.push(Token { kind: Kind::Prose, ..token }),
                Kind::Open | Kind::Close => self.parenthesis(token),
                Kind::Word | Kind::Comment | Kind::Prose => self.scan.movetext.push(token),
            }
            self.scan.span.end = end;
            next = self.lexer.next();
        }
    }

    fn parenthesis(&mut self, token: Token) {
        let at = token.span.start;
        if token.kind == Kind::Open {
            self.open.push(at);
        } else if self.open.pop().is_none() {
            self.fault(at, Cause::UnopenedVariation);
        }
        if self.open.len() > MAX_DEPTH {
            self.fault(at, Cause::TooDeep(MAX_DEPTH));
        }
        self.scan.movetext.push(token);
    }

    /// Text on the result's own line is this game's, and so is all the rest if no game follows.
    fn text_after_the_result(&mut self) {
        let mut kept = self.scan.movetext.len();
        let is_last_game = self.text_between_games().is_none();
        while let Some(token) = self.scan.movetext.get(kept).filter(|&t| is_last_game || self.lines_before(t) == 0) {
            self.scan.span.end = token.span.end;
            kept += 1;
        }
        self.scan.movetext.truncate(kept);
    }

    /// How many line ends part the token from the game so far.
    fn lines_before(&self, token: &Token) -> u64 {
        count_lines(&self.text[self.scan.span.end..token.span.start])
    }

    fn quote(&self, token: &Token) -> String {
        excerpt(&decode(&self.text[token.span.clone()]))
    }

    fn fault(&mut self, at: usize, cause: Cause) {
        self.scan.fault.get_or_insert((at, cause));
    }
}

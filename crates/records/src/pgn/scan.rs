//! Finds where one game begins and ends, and checks its structure. It knows nothing of the rules.

use std::ops::Range;

use super::lexer::{Kind, Lexer, Token, split_tag};
use super::result::Score;
use super::word::{Word, classify, looks_like_a_move};
use super::{GameResult, Tags, prose};
use crate::error::Cause;
use crate::text::{count_lines, decode, excerpt};

/// Room for most games, so that the list seldom has to move.
const USUAL_TOKENS: usize = 256;
const MAX_TAGS: usize = 1000;
/// Deeper than any opening repertoire, and shallow enough that code may recurse over the tree.
const MAX_DEPTH: usize = 200;

/// One game as tokens. Offsets count from the start of the text that was scanned.
#[derive(Debug, Default)]
pub(super) struct Scan {
    pub tags: Tags,
    /// Where each tag starts.
    pub tag_offsets: Vec<usize>,
    /// Words, numbers, comments and parentheses, which balance unless there is a fault.
    pub movetext: Vec<Token>,
    /// The result that ends the moves, and where it stands.
    pub marker: Option<(usize, GameResult)>,
    /// Whether the text ends in the first half of the `1/2-1/2` that the tag has.
    pub is_marker_cut: bool,
    /// The first fault, and where it stands.
    pub fault: Option<(usize, Cause)>,
    pub span: Range<usize>,
    /// Whether any comment or title could hold moves that were meant to be played.
    pub may_hide_moves: bool,
}

/// Scans the first game of `text`, if it has one. Also says whether more text could change the answer.
pub(super) fn first_game(text: &[u8]) -> (Option<Scan>, bool) {
    let scan = Scan { movetext: Vec::with_capacity(USUAL_TOKENS), ..Scan::default() };
    let mut scanner = Scanner { text, lexer: Lexer::new(text), scan, open: Vec::new() };
    let found = scanner.game();
    scanner.scan.may_hide_moves = scanner.lexer.saw_odd_text();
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
        let Some(first) = prose::read(&mut self.lexer, &mut self.scan.movetext) else {
            return self.text_without_a_game();
        };
        self.check_start(&first);
        self.scan.span = first.span.start..first.span.start;
        if let Some(token) = self.tags(first) {
            self.movetext(token);
        }
        if let Some(&at) = self.open.first() {
            self.fault(at, Cause::UnclosedVariation);
        }
        if self.scan.marker.is_none() {
            self.forfeit();
        }
        self.text_after_the_game();
        true
    }

    /// Without tags or a `1.`, the game may really have begun in the text before it.
    fn check_start(&mut self, first: &Token) {
        let Some(doubt) = self.first_doubt().filter(|_| !matches!(first.kind, Kind::Tag | Kind::BrokenTag)) else {
            return;
        };
        let is_board = |token: &&Token| token.kind == Kind::Doubt && prose::holds_a_board(self.bytes(token));
        if let Some(board) = self.scan.movetext.iter().find(is_board) {
            self.fault(board.span.start, Cause::LooseFen(self.quote(board)));
        } else if !matches!(first.kind, Kind::Number(label) if label.is_first()) {
            self.fault(doubt.span.start, Cause::MovesInText(self.quote(&doubt)));
        }
    }

    fn first_doubt(&self) -> Option<Token> {
        self.scan.movetext.iter().find(|token| token.kind == Kind::Doubt).cloned()
    }

    fn text_without_a_game(&mut self) -> bool {
        let Some(first) = self.scan.movetext.first().cloned() else { return false };
        self.check_start(&first);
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
        let (mut next, mut has_moves, mut has_stray_word) = (Some(first), false, false);
        while let Some(token) = next {
            let Range { start, end } = token.span;
            match token.kind {
                Kind::Tag => return,
                Kind::BrokenTag if self.lines_before(&token) > 1 => return,
                Kind::BrokenTag => self.fault(start, Cause::BrokenTag(self.quote(&token))),
                Kind::UnclosedComment => self.fault(start, Cause::UnclosedComment),
                Kind::Number(label)
                    if label.is_first() && has_moves && self.starts_a_line(&token) && self.word_follows() =>
                {
                    return;
                }
                Kind::Word if has_moves && !has_stray_word && self.starts_a_line(&token) && self.is_stray(&token) => {
                    if self.title_follows(&token) {
                        return;
                    }
                    has_stray_word = true;
                    self.scan.movetext.push(token);
                }
                Kind::Result(result) if self.open.is_empty() => {
                    (self.scan.marker, self.scan.span.end) = (Some((start, result)), end);
                    self.scan.is_marker_cut =
                        self.text[start..] == *b"1/2" && self.scan.tags.get("Result") == Some("1/2-1/2");
                    return;
                }
                // Annotators quote whole games, result and all.
                Kind::Result(_) => self.scan.movetext.push(Token { kind: Kind::Prose, ..token }),
                Kind::Open | Kind::Close => self.parenthesis(token),
                Kind::Word if !has_moves => {
                    has_moves = looks_like_a_move(&decode(self.bytes(&token)));
                    self.scan.movetext.push(token);
                }
                Kind::Word | Kind::Number(_) | Kind::Comment | Kind::Prose | Kind::Doubt => {
                    self.scan.movetext.push(token)
                }
            }
            self.scan.span.end = end;
            next = self.lexer.next();
        }
    }

    /// Whether a token outside all variations is the first of its line.
    fn starts_a_line(&self, token: &Token) -> bool {
        self.open.is_empty()
            && self.text[self.scan.span.end..token.span.start].iter().any(|byte| b"\r\n".contains(byte))
    }

    fn word_follows(&mut self) -> bool {
        self.lexer.peek().is_some_and(|token| matches!(token.kind, Kind::Word | Kind::Comment))
    }

    fn is_stray(&self, word: &Token) -> bool {
        let is_unlike_a_move = |text: &str| !looks_like_a_move(text) && !looks_like_a_move(&text.to_lowercase());
        !self.scan.movetext.last().is_some_and(|last| matches!(last.kind, Kind::Number(_)))
            && matches!(classify(&decode(self.bytes(word))), Word::Move(text) if is_unlike_a_move(text))
    }

    /// Whether a game that lacks its result ends before this word, since only a plain title or note stands between
    /// here and the next game.
    fn title_follows(&mut self, word: &Token) -> bool {
        let mut between = Vec::new();
        self.lexer.seek(word.span.start);
        let next = prose::read(&mut self.lexer, &mut between).map(|token| token.kind);
        self.lexer.seek(word.span.end);
        let is_score = |token: Token, line: &[u8]| Score::at(&line[token.span]).is_some();
        let holds_a_score = |line: &[u8]| Lexer::new(line).any(|token| is_score(token, line));
        let stands_apart = self.lines_before(word) > 1 || !self.bytes(word).iter().any(u8::is_ascii_alphanumeric);
        (stands_apart || (self.scan.tags.len() == 0 && next.is_some()))
            && between.iter().all(|token| token.kind != Kind::Doubt && !holds_a_score(self.bytes(token)))
            && next.is_none_or(|kind| kind == Kind::Tag || matches!(kind, Kind::Number(label) if label.is_first()))
    }

    /// A forfeit such as `0-0` or `+/-` that repeats the `Result` tag ends the moves, and is not one of them.
    fn forfeit(&mut self) {
        let Some(tag) = self.scan.tags.get("Result").filter(|_| self.scan.tags.result().is_none()) else { return };
        let tokens = &self.scan.movetext;
        let Some(last) = tokens.iter().rposition(|token| token.kind != Kind::Comment) else { return };
        let word = decode(self.bytes(&tokens[last]));
        let is_numbered = last > 0 && matches!(tokens[last - 1].kind, Kind::Number(_));
        let is_same = word == tag.trim() || Score::parse(&word).is_some_and(|score| Score::parse(tag) == Some(score));
        if is_same && !is_numbered && tokens[last].kind == Kind::Word {
            self.scan.marker = Some((self.scan.movetext.remove(last).span.start, GameResult::Unknown));
        }
    }

    fn parenthesis(&mut self, token: Token) {
        let at = token.span.start;
        let ends_a_number = |last: &Token| matches!(last.kind, Kind::Number(_)) && last.span.end == at;
        if token.kind == Kind::Close && self.open.is_empty() && self.scan.movetext.last().is_some_and(ends_a_number) {
            // As in `1) e4 e5`.
            return;
        }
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

    /// Text on the game's last line is its own, and so is all the rest if no game follows.
    fn text_after_the_game(&mut self) {
        let mut kept = self.scan.movetext.len();
        self.lexer.seek(self.scan.span.end);
        let is_last_game = prose::read(&mut self.lexer, &mut self.scan.movetext).is_none();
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
        excerpt(&decode(self.bytes(token)))
    }

    fn bytes(&self, token: &Token) -> &[u8] {
        &self.text[token.span.clone()]
    }

    fn fault(&mut self, at: usize, cause: Cause) {
        self.scan.fault.get_or_insert((at, cause));
    }
}

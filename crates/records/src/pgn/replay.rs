//! Plays a game's moves by the rules. Its parentheses are known to balance.

use ettu_core::{Game, Move, MoveError, Position};

use super::lexer::Kind;
use super::numbering::{Label, Numbering, Slip, move_number};
use super::result::Score;
use super::source::Source;
use super::word::{Word, classify, looks_like_a_move};
use crate::error::{Cause, Error};
use crate::text::excerpt;

/// Room is made at once for this many plies at most, since the words may be anything.
const MAX_RESERVED: usize = 500;

pub(super) fn main_line(source: &Source, start: Position) -> Result<Game, Error> {
    let tokens = &source.scan.movetext;
    let words = tokens.iter().filter(|token| token.kind == Kind::Word).count().min(MAX_RESERVED);
    let (mut positions, mut moves) = (Vec::with_capacity(words + 1), Vec::with_capacity(words));
    positions.push(start);
    let mut reader = MoveReader::new(source, &start);
    let mut depth = 0;
    for token in tokens {
        match token.kind {
            Kind::Open => depth += 1,
            Kind::Close => depth -= 1,
            Kind::Number(label) if depth == 0 => reader.announce(label),
            Kind::Word if depth == 0 => {
                let position = &positions[moves.len()];
                let mv = match classify(&source.token_text(token)) {
                    Word::Move(text) => reader.read(position, text),
                    Word::Pass => Err(unplayable(position, "-- passes the turn, which no game allows")),
                    Word::Nag(_) | Word::Redundant => continue,
                };
                let mv = mv.map_err(|cause| source.move_error(token, cause))?;
                positions.push(position.play(mv));
                moves.push(mv);
            }
            _ => {}
        }
    }
    Ok(Game::from_legal(positions, moves))
}

/// Reads the moves of one line, and checks their numbers.
#[derive(Clone, Copy)]
pub(super) struct MoveReader<'a> {
    start: &'a Position,
    numbering: Numbering,
    /// Whether numbers must be right: in a variation they show its place, and after lost moves they show the loss.
    is_strict: bool,
    /// The wrong number of the last move, if the moves left no doubt.
    pub forgiven: Option<Slip>,
}

impl<'a> MoveReader<'a> {
    pub fn new(source: &Source, start: &'a Position) -> Self {
        let is_strict = source.all_unplayed_moves().next().is_some();
        Self { start, numbering: Numbering::default(), is_strict, forgiven: None }
    }

    pub fn for_a_variation(mut self) -> Self {
        self.numbering.forget_label();
        Self { is_strict: true, forgiven: None, ..self }
    }

    pub fn announce(&mut self, label: Label) {
        self.numbering.announce(label);
    }

    pub fn read(&mut self, position: &Position, text: &str) -> Result<Move, Cause> {
        let mv = if text.len() < 16 { position.parse_san(text) } else { position.parse_san(&excerpt(text)) };
        // A wrong number explains an illegal move, but not a word that is no move at all.
        if !matches!(mv, Err(MoveError::Malformed(_))) {
            self.check_number(position, text, mv.is_ok())?;
        }
        mv.map_err(|error| match (bad_move(position, text, error), self.numbering.open_slip().map(Slip::labels)) {
            (cause @ Cause::IllegalMove { .. }, Some([written, due])) => {
                Cause::AfterBadNumber { cause: Box::new(cause), written, due }
            }
            (cause, _) => cause,
        })
    }

    pub fn pass(&mut self, position: &Position, text: &str) -> Result<(), Cause> {
        self.check_number(position, text, false)?;
        if position.in_check() {
            Err(unplayable(position, &format!("{text} passes the turn while in check")))
        } else {
            Ok(())
        }
    }

    fn check_number(&mut self, position: &Position, text: &str, is_legal: bool) -> Result<(), Cause> {
        self.forgiven = self.numbering.check(position, self.start);
        let Some(slip) = self.forgiven else { return Ok(()) };
        let fits_the_other_side = || position.pass().is_some_and(|passed| passed.parse_san(text).is_ok());
        // A game's first move with a later number is a piece of another game.
        let is_doubtful =
            position == self.start || slip.begins_a_game() || (slip.is_for_the_other_side() && fits_the_other_side());
        if is_legal && !is_doubtful && !self.is_strict { Ok(()) } else { Err(bad_number(slip, text)) }
    }
}

pub(super) fn bad_number(slip: Slip, text: &str) -> Cause {
    let [written, due] = slip.labels();
    Cause::BadNumber { text: excerpt(&format!("{written} {text}")), due }
}

/// A quick look at a game without variations. If it says no, no move has a wrong number.
pub(super) fn may_be_misnumbered(source: &Source, start: &Position) -> bool {
    let mut plies = 2 * u64::from(start.move_number()) + start.turn().pick(0, 1);
    source.scan.movetext.iter().any(|token| match token.kind {
        Kind::Number(Label { number, dots }) => {
            number.is_some_and(|number| u64::from(number) != plies / 2) || (dots >= 2 && plies.is_multiple_of(2))
        }
        Kind::Word => {
            plies += u64::from(matches!(classify(&source.token_text(token)), Word::Move(_) | Word::Pass));
            false
        }
        _ => false,
    })
}

fn bad_move(position: &Position, text: &str, error: MoveError) -> Cause {
    let is_foreign = text.starts_with(|letter: char| letter.is_uppercase() && !"KQRBNPO".contains(letter));
    match error {
        MoveError::Malformed(_) if Score::parse(text).is_some() => Cause::OddResult(text.to_owned()),
        MoveError::Malformed(_) if is_foreign && looks_like_a_move(text) => {
            unplayable(position, &format!("{error}: the pieces' letters are the English K, Q, R, B and N"))
        }
        MoveError::Malformed(_) => unplayable(position, &error.to_string()),
        _ => Cause::IllegalMove { number: move_number(position), error },
    }
}

fn unplayable(position: &Position, reason: &str) -> Cause {
    Cause::BadMove { number: move_number(position), reason: reason.to_owned() }
}

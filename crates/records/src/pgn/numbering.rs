//! Move numbers. They are optional, but a wrong one may show a move that was lost or doubled.

use ettu_core::{Color, Position};

use super::signs::{ends_word, split_dots};

/// The number that goes before a move in this position: `12.` for White, and `12...` for Black.
pub fn move_number(position: &Position) -> String {
    format!("{}{}", position.move_number(), position.turn().pick(".", "..."))
}

/// What stands before a move: `12.`, `12...`, `12` or `...`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Label {
    pub number: Option<u32>,
    pub dots: u8,
}

impl Label {
    /// The label at the start of `text`, and its length.
    pub fn at(text: &[u8]) -> Option<(Self, usize)> {
        let (digits, rest) = text.split_at(text.iter().take_while(|byte| byte.is_ascii_digit()).count());
        let (dots, rest) = split_dots(rest);
        let append = |number: u32, digit: &u8| number.saturating_mul(10).saturating_add((digit - b'0').into());
        let number = (!digits.is_empty()).then(|| digits.iter().fold(0, append));
        let label = Self { number, dots: dots.min(3) as u8 };
        (dots > 0 || (number.is_some() && ends_word(rest))).then_some((label, text.len() - rest.len()))
    }

    /// Whether this is the `1.` with which a game begins.
    pub fn is_first(self) -> bool {
        self.number == Some(1) && self.dots < 2
    }
}

/// A label that is not the one that is due.
#[derive(Clone, Copy)]
pub(super) struct Slip {
    written: Label,
    due: i64,
    turn: Color,
}

impl Slip {
    /// Whether it calls the move the other side's.
    pub fn is_for_the_other_side(self) -> bool {
        (self.written.dots >= 2) == (self.turn == Color::White)
    }

    pub fn begins_a_game(self) -> bool {
        self.written.is_first()
    }

    /// The label that was written, and the one that was due.
    pub fn labels(self) -> [String; 2] {
        let Label { number, dots } = self.written;
        let written = number.map(|number| number.to_string()).unwrap_or_default() + if dots < 2 { "." } else { "..." };
        [written, format!("{}{}", self.due, self.turn.pick(".", "..."))]
    }
}

/// Follows the numbers of one line.
#[derive(Clone, Copy, Default)]
pub(super) struct Numbering {
    /// What was said of the next move.
    label: Label,
    /// How far the numbers run ahead of the position's, once the first has been seen.
    lead: Option<i64>,
    /// The latest slip, and the lead that it gave them, while they go on from it.
    strayed: Option<(Slip, i64)>,
}

impl Numbering {
    pub fn announce(&mut self, label: Label) {
        self.label = Label { number: label.number.or(self.label.number), ..label };
    }

    pub fn forget_label(&mut self) {
        self.label = Label::default();
    }

    pub fn open_slip(&self) -> Option<Slip> {
        self.strayed.map(|(slip, _)| slip)
    }

    /// Checks the label of a move in `position`. After a slip, the numbers may go on from it or come back.
    pub fn check(&mut self, position: &Position, start: &Position) -> Option<Slip> {
        let (written, counted) = (std::mem::take(&mut self.label), i64::from(position.move_number()));
        let slip = |lead: i64| Slip { written, due: counted + lead, turn: position.turn() };
        if let Some(lead) = written.number.map(|number| i64::from(number) - counted) {
            // A problem's moves often count from 1 whatever its FEN says, or from 30 where that says 1.
            let is_free = || lead != 0 && start.key() != Position::start(start.rules()).key();
            let usual = *self.lead.get_or_insert_with(|| if is_free() { lead } else { 0 });
            self.strayed.take_if(|_| lead == usual);
            if lead != usual && self.strayed.is_none_or(|(_, strayed)| strayed != lead) {
                self.strayed = Some((slip(usual), lead));
                return Some(slip(usual));
            }
        }
        (written.dots >= 2 && position.turn() == Color::White).then(|| slip(self.lead.unwrap_or(0)))
    }
}

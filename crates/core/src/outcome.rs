//! How a game ends.

use std::fmt;

use crate::{Bitboard, Color, Kind, Position};

/// The rule that ended a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ending {
    /// No legal move, in check.
    Checkmate,
    /// No legal move, not in check. The rules say whether it is a draw.
    Stalemate,
    /// Too little material for either side to win.
    DeadPosition,
    /// A hundred plies without a capture or a pawn move.
    FiftyMoves,
    /// The third occurrence of a position.
    Repetition,
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["checkmate", "stalemate", "dead position", "fifty moves", "repetition"][*self as usize])
    }
}

/// The end of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Outcome {
    /// Who won, or `None` for a draw.
    pub winner: Option<Color>,
    /// Why.
    pub ending: Ending,
}

impl Outcome {
    /// The result as PGN writes it: `1-0`, `0-1` or `1/2-1/2`.
    pub fn result(self) -> &'static str {
        self.winner.map_or("1/2-1/2", |winner| winner.pick("1-0", "0-1"))
    }

    pub(crate) const fn draw(ending: Ending) -> Self {
        Self { winner: None, ending }
    }
}

impl Position {
    /// The outcome, if the game ends here. Repetitions need a history: see [`Game::outcome`](crate::Game::outcome).
    pub fn outcome(&self) -> Option<Outcome> {
        if !self.has_legal_move() {
            let ending = if self.in_check() { Ending::Checkmate } else { Ending::Stalemate };
            Some(Outcome { winner: self.loses_without_a_move().then_some(!self.turn), ending })
        } else if self.is_dead() {
            Some(Outcome::draw(Ending::DeadPosition))
        } else {
            (self.halfmove_clock >= 100).then_some(Outcome::draw(Ending::FiftyMoves))
        }
    }

    /// Whether having no legal move would lose here, rather than draw.
    #[inline(always)]
    pub fn loses_without_a_move(&self) -> bool {
        self.in_check() || self.rules.stalemate_wins()
    }

    /// Whether the rules count the material as too little for any win.
    #[inline]
    pub fn is_dead(&self) -> bool {
        if (self.by_kind(Kind::Pawn) | self.straight_sliders()).any() {
            return false;
        }
        let (knights, bishops) = (self.by_kind(Kind::Knight), self.by_kind(Kind::Bishop));
        let leaper = self.leap_attacks(Color::White) || self.leap_attacks(Color::Black);
        if (knights | bishops).is_empty() {
            // A king that attacks its knight squares can stalemate the other on its own.
            return !(leaper && self.rules.stalemate_wins());
        }
        let one_knight = bishops.is_empty() && !knights.several();
        let one_shade = (bishops & Bitboard::DARK).is_empty() || (bishops & !Bitboard::DARK).is_empty();
        !leaper && !self.rules.stalemate_wins() && (one_knight || (knights.is_empty() && one_shade))
    }
}

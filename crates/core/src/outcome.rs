//! How a game ends.

use std::fmt;

use crate::{BareKing, Bitboard, Color, Kind, PieceSet, Position};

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
    /// A [move limit](crate::Rules::move_limit) of 100 plies, with no capture or pawn move.
    FiftyMoves,
    /// The third occurrence of a position.
    Repetition,
    /// One side has only its king. [`BareKing`] says whether it is a draw.
    BareKing,
    /// A move limit of 140 plies.
    SeventyMoves,
}

impl Ending {
    /// Whether players may play on past it, as they do where no one claims the draw.
    pub const fn needs_a_claim(self) -> bool {
        matches!(self, Self::FiftyMoves | Self::SeventyMoves | Self::Repetition)
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names =
            ["checkmate", "stalemate", "dead position", "fifty moves", "repetition", "bare king", "seventy moves"];
        f.pad(names[*self as usize])
    }
}

/// The end of a game.
///
/// ```
/// use ettu_core::{Ending, Position, Variant};
///
/// let stalemate = "7k/5Q2/6K1/8/8/8/8/8 b - -";
/// for (game, result) in [(Variant::Shatren, "1/2-1/2"), (Variant::Chadarangam, "1-0")] {
///     let outcome = Position::from_fen(game.into(), stalemate)?.outcome().expect("Black cannot move");
///     assert_eq!((outcome.ending, outcome.result()), (Ending::Stalemate, result));
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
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
        } else {
            let limit = if self.rules.move_limit() == 100 { Ending::FiftyMoves } else { Ending::SeventyMoves };
            self.outcome_by_material().or((self.plies_left() == 0).then_some(Outcome::draw(limit)))
        }
    }

    /// The outcome by a bare king or a dead position. It stands only if the side to move has a legal move.
    #[doc(hidden)]
    #[inline(always)]
    pub fn outcome_by_material(&self) -> Option<Outcome> {
        if self.rules.bare_king() != BareKing::None && self.is_bare(Color::White) != self.is_bare(Color::Black) {
            return self.outcome_of_one_bare_king();
        }
        self.is_dead().then_some(Outcome::draw(Ending::DeadPosition))
    }

    fn outcome_of_one_bare_king(&self) -> Option<Outcome> {
        let armed = if self.is_bare(Color::White) { Color::Black } else { Color::White };
        let men = self.men(armed);
        let can_even_up = || self.turn != armed && !men.several() && !self.moves_between(Bitboard::ALL, men).is_empty();
        match self.rules.bare_king() {
            BareKing::Loss if can_even_up() => None,
            rule => Some(Outcome { winner: rule.loses().then_some(armed), ending: Ending::BareKing }),
        }
    }

    /// Whether `side` has no man but its king.
    ///
    /// ```
    /// use ettu_core::{Color, Ending, Position, Variant};
    ///
    /// let position = Position::from_fen(Variant::Shatranj.into(), "7k/8/8/8/8/8/8/KQ6 b")?;
    /// assert!(position.is_bare(Color::Black));
    /// assert_eq!(position.outcome().map(|end| (end.ending, end.result())), Some((Ending::BareKing, "1-0")));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline(always)]
    pub fn is_bare(&self, side: Color) -> bool {
        !self.by_color(side).several()
    }

    /// Whether having no legal move would lose here, rather than draw.
    #[inline(always)]
    pub fn loses_without_a_move(&self) -> bool {
        self.in_check() || self.rules.stalemate_wins()
    }

    /// Whether the rules count the material as too little for any win.
    ///
    /// ```
    /// use ettu_core::{Position, Variant};
    ///
    /// // A lone knight is enough to mate with, if its king still leaps.
    /// assert!(Position::from_fen(Variant::Shatren.into(), "7k/8/8/8/8/8/8/KN6 w - -")?.is_dead());
    /// assert!(!Position::from_fen(Variant::Shatren.into(), "7k/8/8/8/8/8/8/KN6 w K -")?.is_dead());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn is_dead(&self) -> bool {
        if (self.by_kind(Kind::Pawn) | self.by_kind(Kind::Rook) | self.by_kind(Kind::Queen)).any() {
            return false;
        }
        let (knights, bishops) = (self.by_kind(Kind::Knight), self.by_kind(Kind::Bishop));
        let leaper = self.leap_attacks(Color::White) || self.leap_attacks(Color::Black);
        if (knights | bishops).is_empty() {
            // A king that attacks its knight squares can stalemate the other on its own.
            return !(leaper && self.rules.stalemate_wins() && self.rules.bare_king() == BareKing::None);
        }
        let is_won = self.rules.bare_king().loses() && (self.is_bare(Color::White) || self.is_bare(Color::Black));
        if self.rules.pieces() != PieceSet::Chess || is_won {
            return false;
        }
        let one_knight = bishops.is_empty() && !knights.several();
        !leaper && !self.rules.stalemate_wins() && (one_knight || (knights.is_empty() && is_one_shade(bishops)))
    }

    /// Whether `side` could still win, even with the other's help. If it could not, the other's loss on time is a draw.
    ///
    /// It goes by the men and the leap rights, so it says yes behind a wall of pawns, but never a wrong no.
    ///
    /// ```
    /// use ettu_core::{Color, Position};
    ///
    /// let fen = "k7/p7/8/8/8/8/8/4K3 w - -";
    /// assert!(!Position::from_fen("chess".parse()?, fen)?.can_win(Color::White));
    /// // A bare king can shut the other in front of its pawn, and here stalemate wins.
    /// assert!(Position::from_fen("chadarangam".parse()?, fen)?.can_win(Color::White));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn can_win(&self, side: Color) -> bool {
        match self.outcome() {
            Some(outcome) => outcome.winner == Some(side),
            // A bare king that the rules still let move can hope only for a draw, unless it leaps.
            None if self.rules.bare_king().loses() => !self.is_bare(side) || self.leap_attacks(side),
            None => self.could_mate(side) || (self.rules.stalemate_wins() && self.could_stalemate(side)),
        }
    }

    fn could_mate(&self, side: Color) -> bool {
        let (ours, theirs) = (self.men(side), self.men(!side));
        let stuck = self.by_kind(Kind::Pawn) & Bitboard::rank(side, 7);
        let bishops = self.by_kind(Kind::Bishop);
        if (ours & !stuck).is_empty() {
            // A king can check only one that has lost the leap.
            self.leap_attacks(side) && !self.leap_attacks(!side)
        } else if self.leap_attacks(side) {
            true
        } else if self.rules.pieces() == PieceSet::Shatranj {
            // Of single men only a rook mates, unless one of the king's own hems it in.
            ours.several() || self.pieces(side, Kind::Rook).any() || theirs.any()
        } else if ours == self.pieces(side, Kind::Knight) && !ours.several() {
            // The man that hems in the mated king must be unable to take the knight.
            (theirs & !self.by_kind(Kind::Queen)).any()
        } else if ours == self.pieces(side, Kind::Bishop) && is_one_shade(bishops) {
            // A rook or a queen beside the mated king could step between.
            (theirs & !self.straight_sliders() & !bishops).any()
        } else {
            true
        }
    }

    fn could_stalemate(&self, side: Color) -> bool {
        // A bare king pins nothing, and it takes a pawn or a crowd to wall pieces in. Eight alfils block one another.
        let crowd = if self.rules.pieces() == PieceSet::Chess { 17 } else { 9 };
        let can_be_walled_in = self.pieces(!side, Kind::Pawn).any() || self.by_color(!side).len() >= crowd;
        self.men(side).any() || self.leap_attacks(side) || can_be_walled_in
    }

    /// All that `side` has besides its king.
    fn men(&self, side: Color) -> Bitboard {
        self.by_color(side) & !self.by_kind(Kind::King)
    }
}

#[inline]
fn is_one_shade(squares: Bitboard) -> bool {
    (squares & Bitboard::DARK).is_empty() || (squares & !Bitboard::DARK).is_empty()
}

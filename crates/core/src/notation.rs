//! Moves as UCI writes them, and the errors of reading a move in any notation.

use crate::{Bitboard, Kind, Move, MoveList, Position, Refusal, Square, Variant};

/// Why text, or a [`Move`], is not a legal move. Each case holds the move as it was given.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// The text is not in the notation.
    #[error("'{0}' is not a move")]
    Malformed(String),
    /// The rules forbid it.
    #[error("{0} is illegal. {1}")]
    Illegal(String, Refusal),
    /// It fits several legal moves.
    #[error("{0} is ambiguous: it fits more than one legal move")]
    Ambiguous(String),
}

impl Position {
    /// A legal move in UCI's notation: `e1f3`, `a7a8r`, or `e7e8` for a pawn that stays.
    pub fn uci(&self, mv: Move) -> String {
        let to = if self.rules.variant() == Variant::Chess960 { mv.to() } else { mv.landing() };
        let mut text = format!("{}{to}", mv.from());
        text.extend(mv.promotion().map(Kind::letter));
        text
    }

    /// Reads a legal move in UCI's notation, in either letter case.
    ///
    /// The promotion's letter may be left out where there is no choice, a pawn that stays may have `p`, and castling
    /// may be written in the way of chess or of Chess960.
    ///
    /// ```
    /// use ettu_core::{Position, Variant};
    ///
    /// let position = Position::from_fen(Variant::Shatren.into(), "8/P3P3/7k/8/8/8/8/K7 w - -")?;
    /// assert_eq!(position.uci(position.parse_uci("a7a8")?), "a7a8r");
    /// assert_eq!(position.uci(position.parse_uci("e7e8p")?), "e7e8");
    /// assert!(position.parse_uci("a7a8q").is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn parse_uci(&self, text: &str) -> Result<Move, MoveError> {
        let parts = || -> Option<(Square, Square, Option<Kind>)> {
            let becomes = match *text.get(4..)?.as_bytes() {
                [] => None,
                [letter] => Some(Kind::from_letter(letter.into())?),
                _ => return None,
            };
            Some((text.get(..2)?.parse().ok()?, text.get(2..4)?.parse().ok()?, becomes))
        };
        let (from, to, becomes) = parts().ok_or_else(|| MoveError::Malformed(text.to_owned()))?;
        self.single_move(text, &self.moves_for_gesture(from, to), becomes, || self.refusal(from, to))
    }

    /// A legal move as XBoard's protocol writes it. A pawn that stays needs its letter too, or XBoard would make it a
    /// queen.
    #[doc(hidden)]
    pub fn xboard(&self, mv: Move) -> String {
        if mv.is_castling() && self.rules.variant() == Variant::Chess960 {
            return if mv.to() > mv.from() { "O-O" } else { "O-O-O" }.to_owned();
        }
        let mut text = self.uci(mv);
        text.extend(self.arrival(mv).filter(|&kind| kind == Kind::Pawn).map(Kind::letter));
        text
    }

    /// What a pawn is once this move has taken it to its last rank.
    #[doc(hidden)]
    pub fn arrival(&self, mv: Move) -> Option<Kind> {
        let arrives = self.moved(mv).kind == Kind::Pawn && Bitboard::rank(self.turn, 7).contains(mv.to());
        arrives.then(|| mv.promotion().unwrap_or(Kind::Pawn))
    }

    /// The legal moves that a person could mean by putting the piece of `from` on `to`.
    pub(crate) fn moves_for_gesture(&self, from: Square, to: Square) -> MoveList {
        let mut moves = self.moves_between(from.bitboard(), to.bitboard() | self.castling);
        // A king's single step is never castling, even where Chess960 castling would end on the same square.
        moves.retain(|mv| mv.to() == to || (mv.landing() == to && from.distance(to) > 1));
        moves
    }

    /// The one candidate that leaves the piece that the text named, or the error that says why there is none.
    pub(crate) fn single_move(
        &self,
        text: &str,
        candidates: &[Move],
        becomes: Option<Kind>,
        refusal: impl FnOnce() -> Option<Refusal>,
    ) -> Result<Move, MoveError> {
        let illegal = |refusal| Err(MoveError::Illegal(text.to_owned(), refusal));
        let mut fitting = candidates.iter().copied().filter(|&mv| becomes.is_none() || becomes == self.arrival(mv));
        match (fitting.next(), fitting.next(), candidates) {
            (Some(mv), None, _) => Ok(mv),
            (Some(mv), Some(other), _) if mv.from() != other.from() => Err(MoveError::Ambiguous(text.to_owned())),
            (None, _, []) => illegal(refusal().unwrap_or(Refusal::NoSuchMove)),
            (None, _, &[mv]) => {
                illegal(self.arrival(mv).map_or(Refusal::NotAPromotion, |kind| self.promotion_refusal(kind)))
            }
            _ => illegal(Refusal::ChoosePromotion),
        }
    }
}

//! Moves and their errors, as python-chess has them.

use ettu_core::{Bitboard, Kind, Move, MoveError, Position, Promotion, Refusal, Square};
use pyo3::import_exception;
use pyo3::prelude::*;

use crate::state::square;
use crate::value_error;

import_exception!(chess, AmbiguousMoveError);
import_exception!(chess, IllegalMoveError);
import_exception!(chess, InvalidMoveError);

/// What `chess.Move` is made from: two squares, and the type of the new piece.
pub type Parts = (usize, usize, Option<usize>);

pub fn parts(mv: Move) -> Parts {
    (mv.from().index(), mv.to().index(), mv.promotion().map(piece_type))
}

fn piece_type(kind: Kind) -> usize {
    kind.index() + 1
}

/// A `chess.Move`.
#[derive(FromPyObject)]
pub struct Request {
    from_square: u8,
    to_square: u8,
    promotion: Option<usize>,
    drop: Option<usize>,
}

impl Request {
    pub fn is_null(&self) -> bool {
        matches!(self, Self { from_square: 0, to_square: 0, promotion: None, drop: None })
    }

    pub fn find(&self, position: &Position) -> Option<Move> {
        let wanted = (self.from_square.into(), self.to_square.into(), self.promotion);
        position.legal_moves().iter().copied().find(|&mv| parts(mv) == wanted && self.drop.is_none())
    }

    /// The legal move, or the reason why there is none.
    pub fn legal(&self, position: &Position) -> PyResult<Move> {
        if let Some(mv) = self.find(position) {
            return Ok(mv);
        }
        if self.drop.is_some() {
            return Err(illegal("a drop", "This game has none.", position));
        }
        let mut text = format!("{}{}", square(self.from_square)?, square(self.to_square)?);
        if let Some(wanted) = self.promotion {
            let kind = Kind::ALL.into_iter().find(|&kind| piece_type(kind) == wanted);
            text.push(kind.ok_or_else(|| value_error(format!("{wanted} is not a piece type")))?.letter());
        }
        // Text may leave out a promotion's letter, and a `chess.Move` may not.
        let meant = position.parse_uci(&text).map_err(|error| raise(error, position))?;
        Err(illegal(&text, &format!("The move is {}.", position.uci(meant)), position))
    }
}

/// The moves from and to these squares that are legal, or would be but for the mover's king.
pub fn pseudo_legal(position: &Position, origins: Bitboard, targets: Bitboard) -> Vec<Parts> {
    use Refusal::{Attacked, AttackedByLeap, Pinned, StillInCheck};
    let mut moves = Vec::new();
    for from in origins & position.by_color(position.turn()) {
        for to in targets {
            if matches!(position.refusal(from, to), None | Some(Attacked | AttackedByLeap | Pinned | StillInCheck)) {
                moves.extend(promotions(position, from, to).into_iter().map(|kind| (from.index(), to.index(), kind)));
            }
        }
    }
    moves
}

fn promotions(position: &Position, from: Square, to: Square) -> Vec<Option<usize>> {
    let us = position.turn();
    if position.kind_at(from) != Some(Kind::Pawn) || !Bitboard::rank(us, 7).contains(to) {
        vec![None]
    } else if position.rules().promotion() == Promotion::Any {
        [Kind::Queen, Kind::Rook, Kind::Bishop, Kind::Knight].map(|kind| Some(piece_type(kind))).into()
    } else {
        vec![position.promotion_on(us, to.file()).map(piece_type)]
    }
}

pub fn illegal(mv: &str, reason: &str, position: &Position) -> PyErr {
    IllegalMoveError::new_err(format!("{mv} is illegal. {reason} (in {})", position.fen()))
}

pub fn raise(error: MoveError, position: &Position) -> PyErr {
    let message = format!("{error} (in {})", position.fen());
    match error {
        MoveError::Malformed(_) => InvalidMoveError::new_err(message),
        MoveError::Ambiguous(_) => AmbiguousMoveError::new_err(message),
        _ => IllegalMoveError::new_err(message),
    }
}

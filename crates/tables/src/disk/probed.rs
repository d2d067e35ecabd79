//! A position as `shakmaty-syzygy` takes it.
//!
//! Its probe plays every capture, and so needs the tables of fewer men too. Where three are left, this position tells it
//! that the game is over, with the result that Ettu solves for itself.

use std::num::NonZeroU32;

use ettu_core::{Piece, Variant};
use shakmaty::{
    Bitboard, Board, ByColor, ByRole, Castles, CastlingMode, Chess, Color, FromSetup, KnownOutcome, Move, MoveList,
    Outcome, Position, PositionError, RemainingChecks, Role, Setup, Square,
};
use shakmaty_syzygy::{Syzygy, TableType};

use crate::on_demand::{self, Patience, QUICK_MEN};
use crate::value::Distance;

#[derive(Clone)]
pub struct Probed {
    chess: Chess,
    patience: Patience,
    outcome: Outcome,
}

impl Probed {
    pub fn new(position: &ettu_core::Position, patience: Patience) -> Option<Self> {
        let side = |color: ettu_core::Color| color.pick(Color::White, Color::Black);
        let square = |square: ettu_core::Square| Square::new(square.index() as u32);
        let mut board = Board::empty();
        for occupied in position.occupied() {
            let piece = position.piece_at(occupied)?;
            board.set_piece_at(square(occupied), Role::ALL[piece.kind.index()].of(side(piece.color)));
        }
        let (turn, ep_square) = (side(position.turn()), position.en_passant().map(square));
        let setup = Setup { board, turn, ep_square, castling_rights: Bitboard::EMPTY, ..Setup::empty() };
        let chess = Chess::from_setup(setup, CastlingMode::Standard).or_else(PositionError::ignore_impossible_check);
        Some(Self { chess: chess.ok()?, patience, outcome: Outcome::Unknown })
    }

    /// No win of three men is too slow for the fifty-move rule, so an outcome says all.
    fn solve(&self) -> Option<KnownOutcome> {
        let side = |color: Color| color.fold_wb(ettu_core::Color::White, ettu_core::Color::Black);
        let (mut setup, turn) = (ettu_core::Setup::default(), self.turn());
        setup.turn = side(turn);
        for (square, piece) in self.board() {
            let kind = ettu_core::Kind::ALL[piece.role as usize - 1];
            setup.board[usize::from(square)] = Some(Piece { color: side(piece.color), kind });
        }
        let position = ettu_core::Position::from_setup(Variant::Chess.into(), &setup).ok()?;
        Some(match on_demand::value(&position, &|id| self.patience.slice(id))?.to_end {
            Distance::DRAW => KnownOutcome::Draw,
            distance => KnownOutcome::Decisive { winner: if distance.is_win() { turn } else { !turn } },
        })
    }
}

impl Position for Probed {
    fn play_unchecked(&mut self, mv: Move) {
        self.chess.play_unchecked(mv);
        let leaves_three = mv.is_capture() && self.board().occupied().count() == QUICK_MEN;
        self.outcome = leaves_three.then(|| self.solve()).flatten().map_or(Outcome::Unknown, Outcome::Known);
    }

    fn variant_outcome(&self) -> Outcome {
        self.outcome
    }

    fn is_variant_end(&self) -> bool {
        self.outcome.is_known()
    }

    fn board(&self) -> &Board {
        self.chess.board()
    }

    fn promoted(&self) -> Bitboard {
        self.chess.promoted()
    }

    fn pockets(&self) -> Option<&ByColor<ByRole<u8>>> {
        self.chess.pockets()
    }

    fn turn(&self) -> Color {
        self.chess.turn()
    }

    fn castles(&self) -> &Castles {
        self.chess.castles()
    }

    fn maybe_ep_square(&self) -> Option<Square> {
        self.chess.maybe_ep_square()
    }

    fn remaining_checks(&self) -> Option<&ByColor<RemainingChecks>> {
        self.chess.remaining_checks()
    }

    fn halfmoves(&self) -> u32 {
        self.chess.halfmoves()
    }

    fn fullmoves(&self) -> NonZeroU32 {
        self.chess.fullmoves()
    }

    fn legal_moves(&self) -> MoveList {
        self.chess.legal_moves()
    }

    fn has_insufficient_material(&self, color: Color) -> bool {
        self.chess.has_insufficient_material(color)
    }
}

impl Syzygy for Probed {
    const TBW: TableType = Chess::TBW;
    const TBZ: TableType = Chess::TBZ;
    const ONE_KING: bool = Chess::ONE_KING;
    const CONNECTED_KINGS: bool = Chess::CONNECTED_KINGS;
    const CAPTURES_COMPULSORY: bool = Chess::CAPTURES_COMPULSORY;
    const MAX_PIECES: usize = Chess::MAX_PIECES;
}

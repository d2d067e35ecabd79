//! The questions that a board asks of its rules.

use ettu_core::{Bitboard, Color, Ending, Kind, KingLeap, Position, Rules, Setup, Square, attacks};
use pyo3::prelude::*;

use crate::moves::{self, Parts, Request, parts};
use crate::state::{self, ByColor, State};
use crate::value_error;

/// A game other than chess, with its house rules.
#[pyclass(frozen, name = "Rules", module = "ettu._native")]
pub struct RuleSet(Rules);

#[pymethods]
impl RuleSet {
    #[new]
    fn new(text: &str) -> PyResult<Self> {
        match text.parse::<Rules>().map_err(value_error)? {
            rules if rules.is_chess() => Err(value_error(format!("{rules} is python-chess's own: use chess.Board"))),
            rules => Ok(Self(rules)),
        }
    }

    #[getter]
    fn name(&self) -> String {
        self.0.to_string()
    }

    #[getter]
    fn starting_fen(&self) -> String {
        Position::start(self.0).fen()
    }

    #[getter]
    fn move_limit(&self) -> u32 {
        self.0.move_limit()
    }

    #[getter]
    fn has_leap(&self) -> bool {
        self.0.king_leap() != KingLeap::None
    }

    #[getter]
    fn piece_names(&self) -> [&'static str; 6] {
        Kind::ALL.map(|kind| self.0.pieces().name_of(kind))
    }

    fn parse_fen(&self, fen: &str) -> PyResult<State> {
        let position = Position::from_fen(self.0, fen).map_err(|error| value_error(format!("{error}: {fen:?}")))?;
        Ok(State::from(&position))
    }

    fn accepts(&self, state: State) -> bool {
        state.position(self.0).is_ok()
    }

    fn leap_rights(&self, state: State) -> ByColor<bool> {
        let [white, black] = state.legal_setup(self.0).leap_rights;
        (black, white)
    }

    fn has_en_passant(&self, state: State) -> bool {
        state.legal_setup(self.0).en_passant.is_some()
    }

    fn attacks(&self, state: State, square: u8) -> PyResult<u64> {
        Ok(self.reach(&state.legal_setup(self.0), state::square(square)?, state.occupied()).0)
    }

    fn attackers(&self, state: State, squares: u64, square: u8, occupied: u64) -> PyResult<u64> {
        let (setup, target) = (state.legal_setup(self.0), state::square(square)?);
        let hits = |&from: &Square| self.reach(&setup, from, Bitboard(occupied)).contains(target);
        Ok(Bitboard(squares).into_iter().filter(hits).collect::<Bitboard>().0)
    }

    fn legal_moves(&self, state: State, origins: u64, targets: u64) -> PyResult<Vec<Parts>> {
        let mut moves = state.position(self.0)?.legal_moves();
        moves.retain(|mv| Bitboard(origins).contains(mv.from()) && Bitboard(targets).contains(mv.to()));
        Ok(moves.iter().copied().map(parts).collect())
    }

    fn pseudo_legal_moves(&self, state: State, origins: u64, targets: u64) -> PyResult<Vec<Parts>> {
        Ok(moves::pseudo_legal(&state.position(self.0)?, Bitboard(origins), Bitboard(targets)))
    }

    fn is_legal(&self, state: State, mv: Request) -> PyResult<bool> {
        Ok(mv.find(&state.position(self.0)?).is_some())
    }

    fn play(&self, state: State, mv: Request) -> PyResult<State> {
        let position = state.position(self.0)?;
        if !mv.is_null() {
            Ok(State::from(&position.play(mv.legal(&position)?)))
        } else if position.in_check() {
            Err(moves::illegal("a null move", "The king is in check.", &position))
        } else {
            Ok(state.passed())
        }
    }

    fn san(&self, state: State, mv: Request) -> PyResult<String> {
        let position = state.position(self.0)?;
        Ok(if mv.is_null() { "--".to_owned() } else { position.san(mv.legal(&position)?) })
    }

    fn parse_san(&self, state: State, text: &str) -> PyResult<Parts> {
        let position = state.position(self.0)?;
        position.parse_san(text).map(parts).map_err(|error| moves::raise(error, &position))
    }

    fn parse_uci(&self, state: State, text: &str) -> PyResult<Parts> {
        let position = state.position(self.0)?;
        position.parse_uci(text).map(parts).map_err(|error| moves::raise(error, &position))
    }

    /// 1, 0 or -1 for the side to move, if the game has ended in a way that chess does not know.
    fn variant_result(&self, state: State) -> PyResult<Option<i8>> {
        let position = state.position(self.0)?;
        Ok(position.outcome().and_then(|outcome| match (outcome.ending, outcome.winner) {
            (Ending::BareKing | Ending::Stalemate, Some(winner)) => {
                Some(if winner == position.turn() { 1 } else { -1 })
            }
            (Ending::BareKing, None) => Some(0),
            _ => None,
        }))
    }

    fn is_dead(&self, state: State) -> PyResult<bool> {
        Ok(state.position(self.0)?.is_dead())
    }

    fn lacks_material(&self, state: State, is_white: bool) -> PyResult<bool> {
        let mut setup = state.setup();
        setup.halfmove_clock = 0;
        let (position, side) = (Position::from_setup(self.0, &setup).map_err(value_error)?, state::color(is_white));
        // A side that is mated cannot win either, but not for want of men.
        let is_for_want = position.is_bare(side) || position.is_dead() || position.outcome().is_none();
        Ok(is_for_want && !position.can_win(side))
    }
}

impl RuleSet {
    /// What the piece on `from` attacks. It needs no legal position, so it serves a board that has no kings yet.
    fn reach(&self, setup: &Setup, from: Square, occupied: Bitboard) -> Bitboard {
        let Some(piece) = setup.board[from.index()] else { return Bitboard::EMPTY };
        let has_right = |side: Color| setup.leap_rights[side.index()];
        let leaps = piece.kind == Kind::King && self.0.king_leap().attacks() && has_right(piece.color);
        self.0.pieces().attacks(piece, from, occupied) | attacks::knight(from).when(leaps)
    }
}

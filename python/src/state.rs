//! A board as python-chess holds it. Users may edit any part, so every question brings the whole.

use ettu_core::{Bitboard, Color, Kind, KingLeap, Piece, Position, Rules, Setup, Square};
use pyo3::prelude::*;

use crate::value_error;

/// Black's first, since python-chess has `False` for Black.
pub type ByColor<T> = (T, T);

/// The pieces by kind and by colour, the turn, the leap rights, the en passant square and the two counters.
#[derive(IntoPyObject)]
pub struct State((u64, u64, u64, u64, u64, u64), ByColor<u64>, bool, ByColor<bool>, Option<u8>, u32, u32);

impl FromPyObject<'_, '_> for State {
    type Error = PyErr;

    fn extract(tuple: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let (kinds, sides, turn, leaps, en_passant, clock, number) = tuple.extract().map_err(|error| {
            value_error(format!("a board has masks of 64 bits, squares, and counters from 0 to {}: {error}", u32::MAX))
        })?;
        Ok(Self(kinds, sides, turn, leaps, en_passant, clock, number))
    }
}

impl State {
    pub fn position(&self, rules: Rules) -> PyResult<Position> {
        Position::from_setup(rules, &self.setup()).map_err(value_error)
    }

    /// The rights that can exist, as far as a board that is being edited lets one tell.
    pub fn legal_setup(&self, rules: Rules) -> Setup {
        let mut setup = self.setup();
        if let Ok(position) = Position::from_setup(rules, &setup) {
            return position.setup();
        }
        setup.leap_rights = setup.leap_rights.map(|right| right && rules.king_leap() != KingLeap::None);
        setup.en_passant = None;
        setup
    }

    pub fn occupied(&self) -> Bitboard {
        Bitboard(self.1.0 | self.1.1)
    }

    pub fn setup(&self) -> Setup {
        let &Self(kinds, (black, white), turn, leaps, en_passant, halfmove_clock, move_number) = self;
        let mut setup = Setup::default();
        for (kind, men) in Kind::ALL.into_iter().zip(<[u64; 6]>::from(kinds)) {
            for (color, side) in Color::ALL.into_iter().zip([white, black]) {
                for square in Bitboard(men & side) {
                    setup.board[square.index()] = Some(Piece { color, kind });
                }
            }
        }
        (setup.turn, setup.leap_rights) = (color(turn), [leaps.1, leaps.0]);
        setup.en_passant = en_passant.and_then(|index| square(index).ok());
        (setup.halfmove_clock, setup.move_number) = (halfmove_clock, move_number);
        setup
    }

    /// After a null move, which python-chess counts like any other.
    pub fn passed(&self) -> Self {
        let &Self(kinds, sides, turn, leaps, _, clock, number) = self;
        Self(kinds, sides, !turn, leaps, None, clock.saturating_add(1), number.saturating_add((!turn).into()))
    }
}

impl From<&Position> for State {
    fn from(position: &Position) -> Self {
        let sides = [Color::Black, Color::White];
        Self(
            Kind::ALL.map(|kind| position.by_kind(kind).0).into(),
            sides.map(|side| position.by_color(side).0).into(),
            position.turn() == Color::White,
            sides.map(|side| position.may_leap(side)).into(),
            position.en_passant().map(|square| square.index() as u8),
            position.halfmove_clock(),
            position.move_number(),
        )
    }
}

pub fn color(is_white: bool) -> Color {
    if is_white { Color::White } else { Color::Black }
}

pub fn square(index: u8) -> PyResult<Square> {
    let square = (index < 64).then(|| Square::from_index(index.into()));
    square.ok_or_else(|| value_error(format!("{index} is not a square, which is 0 to 63")))
}

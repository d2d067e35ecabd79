//! Ronald de Man's tables for chess, through `shakmaty-syzygy`.

use std::collections::HashMap;
use std::fmt;
use std::panic::AssertUnwindSafe;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use ettu_core::{Color, Position, Rules};
use shakmaty::{Bitboard, Board, CastlingMode, Chess, FromSetup, PositionError, Role, Setup, Square};
use shakmaty_syzygy::{Metric, SyzygyError, Tablebase, Wdl};

use crate::Error;
use crate::tables::Files;
use crate::value::{Distance, Value};

pub const EXTENSIONS: &[&str] = &["rtbw", "rtbz"];

/// Syzygy counts a win that the fifty-move rule cuts off as at least this many plies.
const CURSED: u32 = 101;

#[derive(Default)]
pub struct Syzygy {
    /// It is only read once it is shared.
    tables: AssertUnwindSafe<Tablebase<Chess>>,
    paths: Vec<PathBuf>,
    /// Each file that has failed, with its fault until that is taken.
    faults: Mutex<HashMap<PathBuf, Option<Error>>>,
}

impl Syzygy {
    pub fn add(&mut self, path: &Path) -> Result<(), Error> {
        self.tables.add_file(path).map_err(|error| Error::Refused(path.to_owned(), error.to_string()))?;
        self.paths.push(path.to_owned());
        Ok(())
    }

    fn probe(&self, position: &Chess, needs_reset: bool) -> Result<Value, SyzygyError> {
        let (distance, plies): (fn(u32) -> Distance, _) = match self.tables.probe_wdl_after_zeroing(position)? {
            Wdl::Win => (Distance::win, 1),
            Wdl::CursedWin => (Distance::win, CURSED),
            Wdl::Draw => return Ok(Value::DRAW),
            Wdl::BlessedLoss => (Distance::loss, CURSED),
            Wdl::Loss => (Distance::loss, 1),
        };
        let plies =
            if needs_reset { self.tables.probe_dtz(position)?.ignore_rounding().0.unsigned_abs() } else { plies };
        Ok(Value { to_end: distance(Distance::FAR), to_reset: distance(plies) })
    }

    fn note(&self, error: &SyzygyError) {
        let SyzygyError::ProbeFailed { metric, material, error } = error else { return };
        let (material, extension) = (material.to_string(), EXTENSIONS[usize::from(*metric == Metric::Dtz)]);
        let (first, second) = material.split_once('v').unwrap_or_default();
        let names = [format!("{material}.{extension}"), format!("{second}v{first}.{extension}")];
        for path in self.paths.iter().filter(|path| names.iter().any(|name| path.ends_with(name))) {
            let mut faults = self.faults.lock().unwrap_or_else(PoisonError::into_inner);
            faults.entry(path.clone()).or_insert_with(|| Some(Error::Refused(path.clone(), error.to_string())));
        }
    }
}

impl Files for Syzygy {
    fn count(&self, rules: Rules) -> usize {
        if rules.is_chess() { self.paths.len() } else { 0 }
    }

    fn max_men(&self, rules: Rules) -> usize {
        if rules.is_chess() { self.tables.max_pieces() } else { 0 }
    }

    fn value(&self, position: &Position, needs_reset: bool) -> Option<Value> {
        if position.occupied().len() > self.max_men(position.rules()) {
            return None;
        }
        if !position.has_legal_move() {
            return Some(Value::without_a_move(position));
        }
        self.probe(&convert(position)?, needs_reset).inspect_err(|error| self.note(error)).ok()
    }

    fn take_faults(&self) -> Vec<Error> {
        self.faults.lock().unwrap_or_else(PoisonError::into_inner).values_mut().filter_map(Option::take).collect()
    }
}

fn convert(position: &Position) -> Option<Chess> {
    let side = |color: Color| color.pick(shakmaty::Color::White, shakmaty::Color::Black);
    let square = |square: ettu_core::Square| Square::new(square.index() as u32);
    let mut board = Board::empty();
    for occupied in position.occupied() {
        let piece = position.piece_at(occupied)?;
        board.set_piece_at(square(occupied), Role::ALL[piece.kind.index()].of(side(piece.color)));
    }
    let (turn, ep_square) = (side(position.turn()), position.en_passant().map(square));
    let setup = Setup { board, turn, ep_square, castling_rights: Bitboard::EMPTY, ..Setup::empty() };
    Chess::from_setup(setup, CastlingMode::Standard).or_else(PositionError::ignore_impossible_check).ok()
}

impl fmt::Debug for Syzygy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} of Syzygy's tables", self.paths.len())
    }
}

//! One front for every kind of table.

use std::fmt::Debug;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

use ettu_core::{Color, Piece, Position, Rules};

use crate::endgame::Endgame;
use crate::lookup::{by_best_move, is_in_no_slice};
use crate::on_demand::{self, Patience, QUICK_MEN, Solver};
use crate::slice::SliceId;
use crate::value::{Distance, Value};
use crate::{Error, MAX_MEN, Material, Verdict};

/// With this many men or fewer, a game may be a capture or two from an ending that takes a second to solve.
const NEAR_MEN: usize = 6;

/// Some folders' files of one kind.
pub trait Files: Debug + Send + Sync + RefUnwindSafe {
    /// How many serve these rules.
    fn count(&self, rules: Rules) -> usize;

    fn max_men(&self, rules: Rules) -> usize;

    /// The value of a position, if a file has it. That for a search, which has a `patience`, need only hold at clock 0.
    fn find(&self, position: &Position, patience: Option<Patience>) -> Option<Found>;

    fn take_faults(&self) -> Vec<Error>;
}

/// The solved endings at hand: those that are solved on demand, Ettu's files and Syzygy's. Clones share them.
///
/// No table holds a position with castling rights.
///
/// ```
/// use ettu_core::{Position, Variant};
/// use ettu_tables::{Patience, Tables, Verdict};
///
/// let (tables, rules) = (Tables::new(), Variant::Shatren.into());
/// let knight = Position::from_fen(rules, "8/8/8/8/8/8/8/K3k2N w Kk -")?;
/// assert_eq!(tables.probe(&knight, Patience::Wait), Some(Verdict::Win(Some(41))));
/// assert_eq!(tables.probe(&Position::start(rules), Patience::Wait), None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Tables {
    pub(crate) own: Option<Arc<dyn Files>>,
    pub(crate) syzygy: Option<Arc<dyn Files>>,
    syzygy_limit: usize,
    syzygy_counts_moves: bool,
}

impl Default for Tables {
    fn default() -> Self {
        Self::new()
    }
}

impl Tables {
    /// The endings that need no files: up to three men, two minor pieces against a bare king, and a piece each where
    /// baring wins. Nothing is solved until it is asked for.
    pub fn new() -> Self {
        Self { own: None, syzygy: None, syzygy_limit: usize::MAX, syzygy_counts_moves: true }
    }

    /// Keeps Syzygy's tables to positions of at most this many men.
    pub fn set_syzygy_limit(&mut self, men: usize) {
        self.syzygy_limit = men;
    }

    /// Whether a result from Syzygy's tables that the fifty-move rule cuts off is a draw, as it is by default.
    pub fn set_syzygy_fifty_move_rule(&mut self, applies: bool) {
        self.syzygy_counts_moves = applies;
    }

    /// How many files of either kind serve these rules.
    pub fn file_count(&self, rules: Rules) -> usize {
        self.own.iter().chain(&self.syzygy).map(|files| files.count(rules)).sum()
    }

    /// No position with more men is in a table.
    pub fn max_men(&self, rules: Rules) -> usize {
        let syzygy = self.syzygy.as_ref().map_or(0, |files| files.max_men(rules).min(self.syzygy_limit));
        syzygy.max(self.max_men_without_syzygy(rules)).max(QUICK_MEN + 1)
    }

    /// With more men than this, only Syzygy's tables can answer a [`probe`](Self::probe).
    pub fn max_men_without_syzygy(&self, rules: Rules) -> usize {
        self.own.as_ref().map_or(0, |files| files.max_men(rules)).max(QUICK_MEN)
    }

    /// The files that probing has found damaged since the last call. They give no more answers.
    pub fn take_faults(&self) -> Vec<Error> {
        self.own.iter().chain(&self.syzygy).flat_map(|files| files.take_faults()).collect()
    }

    /// A quick answer for a search, under the move limit. Syzygy's tables give one only at clock 0.
    pub fn probe(&self, position: &Position, patience: Patience) -> Option<Verdict> {
        let found = self.find(position, Some(patience), &|id| patience.slice(id))?;
        Some(if found.counts_moves {
            Verdict::at_clock(found.value, position)
        } else {
            Verdict::from(found.value.to_end)
        })
    }

    /// Starts to solve in the background what a game may soon need, and would not have the time to wait for.
    pub fn anticipate(&self, root: &Position) {
        for color in Color::ALL.into_iter().filter(|_| root.occupied().len() <= NEAR_MEN) {
            let kinds = root.by_color(color).into_iter().filter_map(|square| root.kind_at(square));
            let minors = kinds.filter(|&kind| on_demand::is_minor(kind, root.rules()));
            let material = minors.fold(Material::KINGS, |all, kind| all.with(Piece { color: Color::White, kind }));
            let endgame = Endgame::new(material, root.rules());
            if material.men() == 4
                && endgame.has_table()
                && self.own.as_ref().is_none_or(|files| files.max_men(root.rules()) <= QUICK_MEN)
            {
                let rights = [color, !color].map(|color| root.may_leap(color));
                on_demand::if_ready(SliceId { endgame, pawns: Default::default(), rights });
            }
        }
    }

    /// The value of a position at any clock, solving what need be.
    pub(crate) fn look_up(&self, position: &Position) -> Option<Found> {
        self.find(position, None, &|id| Some(on_demand::now(id)))
    }

    /// The same, with the solving on another thread, so that the wait can end early.
    pub(crate) fn look_up_unless(&self, position: &Position, give_up: &dyn Fn() -> bool) -> Option<Found> {
        self.find(position, None, &|id| on_demand::wait_for(id, give_up).then(|| on_demand::now(id)))
    }

    /// Ettu's own values come first, since they have distances.
    fn find(&self, position: &Position, patience: Option<Patience>, solved: &Solver) -> Option<Found> {
        if position.has_castling_rights() {
            return None;
        }
        if let Some(value) = self.own_value(position, solved) {
            return Some(value.into());
        }
        let is_wanted =
            position.occupied().len() <= self.syzygy_limit && (patience.is_none() || position.halfmove_clock() == 0);
        let found = self.syzygy.as_ref().filter(|_| is_wanted)?.find(position, patience)?;
        Some(Found { counts_moves: self.syzygy_counts_moves, ..found })
    }

    fn own_value(&self, position: &Position, solved: &Solver) -> Option<Value> {
        if position.occupied().len() > MAX_MEN {
            return None;
        }
        if is_in_no_slice(position) {
            return by_best_move(position, |next| self.own_value(next, solved).ok_or(())).ok();
        }
        let stored = self.own.as_ref().and_then(|files| files.find(position, None));
        stored.map(|found| found.value).or_else(|| on_demand::value(position, solved))
    }
}

#[derive(Clone, Copy)]
pub struct Found {
    pub value: Value,
    /// Whether the move limit is to be applied to it.
    pub counts_moves: bool,
    /// How many plies more the way to the next reset may take.
    pub slack: u32,
}

impl From<Value> for Found {
    fn from(value: Value) -> Self {
        Self { value, counts_moves: true, slack: 0 }
    }
}

impl Found {
    /// Of a win or a loss: only Syzygy's have no distance to the end.
    pub fn is_from_syzygy(self) -> bool {
        self.value.to_end.plies() == Distance::FAR
    }

    /// Whether the plies to the next reset are known, at least to within one.
    pub fn has_distance(self) -> bool {
        self.slack <= 1
    }

    /// Who wins from the clock of the position that it was found for, with no distance. Only a draw is certain.
    pub fn result(self, position: &Position) -> Verdict {
        let is_cut_off = self.counts_moves && !self.value.to_reset.is_in_time(position);
        if is_cut_off { Verdict::Draw } else { Verdict::from(self.value.to_end).without_distance() }
    }
}

//! The endings that need no files: each slice is solved when it is first needed, and kept for the whole process.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, TryRecvError};
use std::sync::{Arc, LazyLock};
use std::thread;
use std::time::Duration;

use ettu_core::{Color, Kind, PieceSet, Position, Rules};

use crate::layout::Layout;
use crate::lookup::{CellCache, Cells, Source, cell_cache};
use crate::slice::SliceId;
use crate::solve::solve;
use crate::value::Value;
use crate::{Error, Material};

/// Endings of this many men are solved in a moment.
pub const QUICK_MEN: usize = 3;

/// All three-man endings of a game take 10 MiB, and one of four men up to 60 MiB.
static SOLVED: LazyLock<CellCache<SliceId>> = LazyLock::new(|| cell_cache(256 << 20));
static IS_BUSY: AtomicBool = AtomicBool::new(false);

/// Whether a probe may take the time to solve three men.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Patience {
    /// It may, so the same probes always get the same answers.
    Wait,
    /// It gives no answer instead, and starts a thread that solves them. This is for searches under a clock.
    Hurry,
}

impl Patience {
    pub(crate) fn slice(self, id: SliceId) -> Option<Cells> {
        match self {
            _ if id.endgame.material.men() > QUICK_MEN => None,
            Self::Wait => Some(now(id)),
            Self::Hurry => if_ready(id),
        }
    }
}

/// Some way to come by a slice.
pub type Solver<'a> = dyn Fn(SliceId) -> Option<Cells> + 'a;

/// The value of a position that has at most five men, and that a slice holds.
pub fn value(position: &Position, solved: &Solver) -> Option<Value> {
    let (id, view) =
        covers(Material::of(position).stronger_first(), position.rules()).then(|| SliceId::of(position))?;
    Some(solved(id)?[Layout::new(id.endgame.material).cell(position, view)].into())
}

/// Three men, and the shortest endings whose wins are too long for a search to find within the move limit: two minor
/// pieces against a bare king, or a piece each where baring wins.
fn covers(material: Material, rules: Rules) -> bool {
    let minors = material.pieces().filter(|piece| piece.color == Color::White && is_minor(piece.kind, rules));
    let is_duel = rules.bare_king().loses() && material.pawns() == 0 && material.men_of(Color::Black) == 2;
    material.men() <= QUICK_MEN || (material.men() == 4 && (minors.count() == 2 || is_duel))
}

/// Whether it is a piece that cannot mate alone.
pub fn is_minor(kind: Kind, rules: Rules) -> bool {
    matches!(kind, Kind::Knight | Kind::Bishop) || (kind == Kind::Queen && rules.pieces() == PieceSet::Shatranj)
}

struct OnDemand;

impl Source for OnDemand {
    fn slice(&self, id: SliceId) -> Result<Cells, Error> {
        SOLVED.get_or_insert_with(&id, || Ok(Arc::new(solve(id, self, false)?.cells)))
    }
}

/// Solves on the caller's thread, if need be.
pub fn now(id: SliceId) -> Cells {
    OnDemand.slice(id).expect("no file is read")
}

/// Never waits. If the slice is not there and no other is being solved this way, a thread starts on it.
pub fn if_ready(id: SliceId) -> Option<Cells> {
    let cells = SOLVED.get(&id);
    if cells.is_none() && !IS_BUSY.swap(true, Relaxed) {
        // Where there are no threads, the flag stays up and no more are tried.
        let _ = thread::Builder::new().spawn(move || {
            now(id);
            IS_BUSY.store(false, Relaxed);
        });
    }
    cells
}

/// Waits for a slice until `give_up` says otherwise, and tells whether it has come. The solving goes on regardless.
pub fn wait_for(id: SliceId, give_up: &dyn Fn() -> bool) -> bool {
    if SOLVED.contains_key(&id) {
        return true;
    }
    let (done, waiting) = mpsc::channel();
    if thread::Builder::new().spawn(move || done.send(now(id))).is_err() {
        now(id);
        return true;
    }
    while waiting.try_recv().is_err_and(|error| error == TryRecvError::Empty) {
        // On Windows a sleep keeps to the millisecond, where a timeout takes up to 16.
        thread::sleep(Duration::from_millis(1));
        if give_up() {
            return false;
        }
    }
    true
}

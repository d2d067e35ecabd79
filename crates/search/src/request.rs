//! One call to search, as each of its parts sees it.

use ettu_core::{Game, MoveList};
use ettu_tables::Tables;

use crate::time::Timer;
use crate::{Limits, Signals};

/// The nodes between two looks at the limits: about half a millisecond of search.
pub const POLL_NODES: u64 = 1024;

/// The search was cut short, and the result of the node in hand means nothing.
pub struct Stopped;

pub type Searched<T = i32> = Result<T, Stopped>;

#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub game: &'a Game,
    pub limits: &'a Limits,
    pub signals: &'a Signals,
    pub tables: &'a Tables,
    pub timer: Timer,
}

impl Request<'_> {
    /// The moves that may be played.
    pub fn moves(&self) -> MoveList {
        let legal = self.game.position().legal_moves();
        let named: MoveList = legal.iter().copied().filter(|mv| self.limits.search_moves.contains(mv)).collect();
        if named.is_empty() { legal } else { named }
    }

    /// How many nodes may follow the first `nodes` before the next look at the limits.
    pub fn allowance(&self, nodes: u64) -> Searched<u64> {
        let left = self.limits.nodes.unwrap_or(u64::MAX).saturating_sub(nodes);
        if left == 0 || self.is_over() { Err(Stopped) } else { Ok(left.min(POLL_NODES)) }
    }

    /// Whether it has been stopped, or its time is out.
    pub fn is_over(&self) -> bool {
        self.signals.is_stopped() || self.timer.is_out(self.signals)
    }
}

//! What a search is asked to do, and how it is stopped from outside.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use ettu_core::Move;

use crate::instant::Instant;

/// The deepest iteration. Larger depths mean this one.
pub const MAX_DEPTH: u32 = 120;
/// The longest win that can be asked for, in moves. Larger numbers mean this one.
pub const MAX_MATE: u32 = 255;
/// The skill level of full strength.
pub const MAX_SKILL: u8 = 20;

/// The clock of the side to move.
///
/// ```
/// use std::time::Duration;
///
/// use ettu_search::{Clock, Limits};
///
/// let (remaining, increment) = (Duration::from_secs(60), Duration::from_secs(1));
/// let mut limits = Limits::default();
/// limits.clock = Some(Clock { remaining, increment, moves_to_go: None });
/// assert!(limits.has_an_end());
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clock {
    /// The time left.
    pub remaining: Duration,
    /// The time added after each move.
    pub increment: Duration,
    /// The moves to make before more time is added, if there is such a control.
    pub moves_to_go: Option<u32>,
}

/// The bounds of one search. The tightest holds; by default there is none, and it runs until it is stopped.
///
/// ```
/// use ettu_core::{Game, Position, Variant};
/// use ettu_search::{Limits, Searcher, Signals};
///
/// let start = Position::start(Variant::Shatren.into());
/// let mut limits = Limits::default();
/// assert!(!limits.has_an_end());
/// limits.depth = Some(4);
/// limits.search_moves = vec![start.parse_san("Kd3")?, start.parse_san("Kf3")?];
/// let report = Searcher::new().search(&Game::new(start), &limits, &Signals::new(), |_| {});
/// assert!(report.best_move().is_some_and(|mv| start.is_leap(mv)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// Stop after this iteration.
    pub depth: Option<u32>,
    /// Stop after this many nodes.
    pub nodes: Option<u64>,
    /// Start no new iteration after this many nodes.
    pub soft_nodes: Option<u64>,
    /// Stop after this long.
    pub movetime: Option<Duration>,
    /// Spend a sensible share of this clock.
    pub clock: Option<Clock>,
    /// The time that each move loses on its way to the clock.
    pub move_overhead: Duration,
    /// Prove the shortest win within this many moves, or that there is none: see [`Proof`](crate::Proof). The lines are
    /// then as many of that win's first moves as `multi_pv` asks for.
    pub mate: Option<u32>,
    /// Consider only these moves. If none of them is legal, all moves are considered.
    pub search_moves: Vec<Move>,
    /// How many of the best lines to report.
    pub multi_pv: usize,
    /// From 0, which a beginner can beat, to [`MAX_SKILL`]. Below that, the choice of move is partly random, except
    /// against a bare king from level 7 up.
    pub skill: u8,
    /// Whether to use the tables of solved endings. Below full skill they serve only against a bare king.
    pub tables: bool,
    /// Syzygy's tables of the most men are read only where the search has this depth left.
    pub syzygy_depth: u32,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            depth: None,
            nodes: None,
            soft_nodes: None,
            movetime: None,
            clock: None,
            move_overhead: Duration::ZERO,
            mate: None,
            search_moves: Vec::new(),
            multi_pv: 1,
            skill: MAX_SKILL,
            tables: true,
            syzygy_depth: 1,
        }
    }
}

impl Limits {
    /// Whether a search would end without being stopped.
    pub fn has_an_end(&self) -> bool {
        self.depth.or(self.mate).is_some() || self.nodes.or(self.soft_nodes).is_some() || self.is_timed()
    }

    pub(crate) fn is_timed(&self) -> bool {
        self.movetime.is_some() || self.clock.is_some()
    }

    pub(crate) fn uses_tables(&self) -> bool {
        self.tables && self.skill >= MAX_SKILL
    }

    /// The deepest iteration to search.
    pub(crate) fn last_depth(&self) -> i32 {
        self.depth.unwrap_or(MAX_DEPTH).clamp(1, MAX_DEPTH) as i32
    }
}

/// The means by which another thread steers one search.
///
/// ```
/// use std::thread;
///
/// use ettu_core::{Game, Position, Variant};
/// use ettu_search::{Limits, Searcher, Signals};
///
/// let (game, signals) = (Game::new(Position::start(Variant::Shatren.into())), Signals::new());
/// thread::scope(|scope| {
///     let endless = scope.spawn(|| Searcher::new().search(&game, &Limits::default(), &signals, |_| {}));
///     signals.stop();
///     assert!(endless.join().is_ok_and(|report| report.best_move().is_some()));
/// });
/// ```
#[derive(Debug, Default)]
pub struct Signals {
    stopped: AtomicBool,
    ponders: bool,
    ponder_hit: OnceLock<Instant>,
}

impl Signals {
    /// For a search whose time runs from its start.
    pub fn new() -> Self {
        Self::default()
    }

    /// For a search on the opponent's time. Its own time does not run until [`Signals::ponder_hit`].
    pub fn pondering() -> Self {
        Self { ponders: true, ..Self::default() }
    }

    /// Ends the search within about a millisecond.
    pub fn stop(&self) {
        self.stopped.store(true, Ordering::Relaxed);
    }

    /// Whether [`Signals::stop`] has been called.
    pub fn is_stopped(&self) -> bool {
        self.stopped.load(Ordering::Relaxed)
    }

    /// Says that the opponent has played the expected move.
    pub fn ponder_hit(&self) {
        self.ponder_hit.get_or_init(Instant::now);
    }

    /// Whether the search is still on the opponent's time.
    pub fn is_pondering(&self) -> bool {
        self.ponders && self.ponder_hit.get().is_none()
    }

    /// When our own clock began to run, for a search that began at `start`.
    pub(crate) fn clock_start(&self, start: Instant) -> Option<Instant> {
        if self.ponders { self.ponder_hit.get().copied() } else { Some(start) }
    }
}

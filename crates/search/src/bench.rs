//! A fixed set of searches. Its node count is a signature of the search, and its speed a measure of the machine.

use std::time::Duration;

use ettu_core::{Game, Position};

use crate::{Limits, Searcher, Signals, report};

/// The depth of the standard bench.
pub const BENCH_DEPTH: u32 = 15;

/// One `rules;FEN` a line.
const POSITIONS: &str = include_str!("bench.txt");

/// The totals of a bench.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Bench {
    /// With one thread, the same on every machine.
    pub nodes: u64,
    /// The time spent searching.
    pub elapsed: Duration,
}

impl Bench {
    /// The speed.
    pub fn nodes_per_second(&self) -> u64 {
        report::per_second(self.nodes, self.elapsed)
    }
}

/// Searches openings, middlegames and endings of every variant to `depth`, each afresh and with no solved endings.
///
/// ```
/// use ettu_search::{Searcher, Signals, bench};
///
/// let [first, second] = [(); 2].map(|()| bench(&mut Searcher::new(), 3, &Signals::new()));
/// assert!(first.nodes > 0 && first.nodes == second.nodes);
/// ```
pub fn bench(searcher: &mut Searcher, depth: u32, signals: &Signals) -> Bench {
    let limits = Limits { depth: Some(depth), tables: false, ..Limits::default() };
    let mut total = Bench::default();
    for (rules, fen) in POSITIONS.lines().filter_map(|line| line.split_once(';')) {
        let position = Position::from_fen(rules.parse().expect("the rules are valid"), fen).expect("the FEN is valid");
        searcher.clear();
        let report = searcher.search(&Game::new(position), &limits, signals, |_| {});
        total.nodes += report.nodes;
        total.elapsed += report.elapsed;
    }
    total
}

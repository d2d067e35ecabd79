//! Perft and bench, in the words that scripts for other engines expect.

use ettu_core::{Position, perft_divide};
use ettu_search::{Searcher, Signals};
use rayon::ThreadPoolBuilder;

/// The deepest perft. Any tree that branches is out of reach long before.
pub const MAX_PERFT_DEPTH: u32 = 32;

/// A line `move: count` for each legal move, then `Nodes searched: TOTAL`. It is `None` if the count was stopped, or
/// its threads could not start. With 0 `threads` it uses every core.
pub fn perft_text(position: &Position, depth: u32, threads: usize, signals: &Signals) -> Option<String> {
    let pool = ThreadPoolBuilder::new().num_threads(threads).build().ok()?;
    let shares = pool.install(|| perft_divide(position, depth.min(MAX_PERFT_DEPTH), &|| signals.is_stopped()))?;
    let total: u64 = if depth == 0 { 1 } else { shares.iter().map(|share| share.1).sum() };
    let mut lines: Vec<String> = shares.iter().map(|&(mv, count)| format!("{}: {count}\n", position.uci(mv))).collect();
    lines.sort();
    Some(format!("{}\nNodes searched: {total}", lines.concat()))
}

/// Runs the bench, and gives its line `NODES nodes SPEED nps`.
pub fn bench_text(searcher: &mut Searcher, depth: u32, signals: &Signals) -> String {
    let bench = ettu_search::bench(searcher, depth, signals);
    format!("{} nodes {} nps", bench.nodes, bench.nodes_per_second())
}

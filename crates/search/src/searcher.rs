//! The searcher that others hold: its table, its threads, and one call to search.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use ettu_core::{Game, Rules};
use ettu_eval::Evaluation;
use rayon::{ThreadPool, ThreadPoolBuilder};
use sysinfo::System;

use crate::deepening::Listener;
use crate::root::Finding;
use crate::table::Table;
use crate::time::Timer;
use crate::worker::{Knowledge, Shared, Worker};
use crate::{Bound, Limits, MAX_SKILL, Report, Signals, skill, value};

/// The size of a new searcher's hash table.
pub const DEFAULT_HASH_MIB: usize = 16;
/// The largest hash table.
pub const MAX_HASH_MIB: usize = 1 << 20;
/// The most threads.
pub const MAX_THREADS: usize = 1024;

/// Why the machine cannot give what was asked. The searcher keeps what it had.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ResourceError {
    /// There is no room for a hash table of this many MiB.
    #[error("this machine cannot give a hash table of {0} MiB")]
    Memory(usize),
    /// This many threads cannot be started.
    #[error("this machine cannot start {0} threads")]
    Threads(usize),
}

/// Finds the best moves. It keeps what it learns from one search to the next, as long as the rules stay the same.
///
/// With one thread, the same calls give the same results on every machine, unless they are limited by time.
pub struct Searcher {
    table: Table,
    hash_mib: usize,
    evaluation: Evaluation,
    /// The calling thread's, then those of the helpers.
    knowledge: Vec<Knowledge>,
    helpers: Option<ThreadPool>,
    /// The rules of the searches that the tables remember, if there were any.
    learned_under: Option<Rules>,
}

impl Default for Searcher {
    fn default() -> Self {
        Self::new()
    }
}

impl Searcher {
    /// A searcher with one thread and the default evaluation.
    pub fn new() -> Self {
        let evaluation = Evaluation::default();
        Self {
            table: Table::reserve(DEFAULT_HASH_MIB << 20).expect("there is memory for the default hash table"),
            hash_mib: DEFAULT_HASH_MIB,
            knowledge: vec![Knowledge::new(&evaluation)],
            evaluation,
            helpers: None,
            learned_under: None,
        }
    }

    /// Replaces the hash table with an empty one of at least 1 MiB.
    pub fn set_hash(&mut self, mib: usize) -> Result<(), ResourceError> {
        let mib = mib.max(1);
        // Systems promise memory that they do not have, and kill the process when it comes to use it.
        let fits = mib <= self.hash_mib || (mib <= MAX_HASH_MIB && (mib - self.hash_mib) as u64 <= available_mib());
        let table = mib.checked_mul(1 << 20).filter(|_| fits).and_then(|bytes| Table::reserve(bytes).ok());
        (self.table, self.hash_mib) = (table.ok_or(ResourceError::Memory(mib))?, mib);
        // Touching the pages now keeps their cost off the clock.
        self.table.clear(self.helpers.as_ref());
        Ok(())
    }

    /// Sets the number of threads, which is at least one: the caller's.
    pub fn set_threads(&mut self, threads: usize) -> Result<(), ResourceError> {
        let pool = || ThreadPoolBuilder::new().num_threads(threads - 1).build().ok();
        self.helpers = match threads {
            0 | 1 => None,
            _ => Some((threads <= MAX_THREADS).then(pool).flatten().ok_or(ResourceError::Threads(threads))?),
        };
        self.knowledge.resize_with(threads.max(1), || Knowledge::new(&self.evaluation));
        Ok(())
    }

    /// The evaluation in use.
    pub fn evaluation(&self) -> &Evaluation {
        &self.evaluation
    }

    /// Changes the evaluation, and forgets what the old one said.
    pub fn set_evaluation(&mut self, evaluation: Evaluation) {
        self.knowledge.fill_with(|| Knowledge::new(&evaluation));
        self.evaluation = evaluation;
        self.clear();
    }

    /// Forgets all earlier searches, as for a new game.
    pub fn clear(&mut self) {
        self.table.clear(self.helpers.as_ref());
        for knows in &mut self.knowledge {
            knows.history.clear();
            knows.corrections.clear();
        }
        self.learned_under = None;
    }

    /// Forgets all earlier searches if they were under other rules. [`Searcher::search`] does that too, but on the
    /// clock, and a large table takes a while to clear.
    pub fn prepare_for(&mut self, rules: Rules) {
        if self.learned_under.is_some_and(|old| old != rules) {
            self.clear();
        }
    }

    /// Searches the game's last position until a limit is reached or a signal stops it.
    ///
    /// `progress` is called on this thread after each iteration. Its last call has the lines of the report that is
    /// returned, which holds a legal move whenever there is one.
    pub fn search(
        &mut self,
        game: &Game,
        limits: &Limits,
        signals: &Signals,
        mut progress: impl FnMut(&Report),
    ) -> Report {
        let timer = Timer::start(limits);
        self.prepare_for(game.position().rules());
        self.learned_under = Some(game.position().rules());
        self.table.begin_search();
        let shared = Shared {
            game,
            limits: &skill::weakened(limits),
            signals,
            table: &self.table,
            timer,
            nodes: AtomicU64::new(0),
            finished: AtomicBool::new(false),
        };
        let mut workers: Vec<Worker> = self.knowledge.iter_mut().map(|knows| Worker::new(&shared, knows)).collect();

        let mut last_reported = (Vec::new(), 0);
        let mut publish = |mut report: Report| {
            report.lines.truncate(limits.multi_pv.max(1));
            let is_news = (&report.lines, report.nodes) != (&last_reported.0, last_reported.1);
            if is_news {
                progress(&report);
                last_reported = (report.lines.clone(), report.nodes);
            }
            report
        };
        if workers[0].root.len() > 0 {
            run(&mut workers, self.helpers.as_ref(), &mut |report| drop(publish(report)));
        }
        let lines = conclusion(&mut workers);
        publish(workers[0].report(&lines))
    }
}

/// Lazy SMP: every thread searches the same root, and they help one another through the hash table alone.
/// The first to finish calls in the rest. The worker that is to answer ends up first in `workers`.
fn run(workers: &mut [Worker], pool: Option<&ThreadPool>, listener: &mut dyn FnMut(Report)) {
    let [main, helpers @ ..] = workers else { return };
    let Some(pool) = pool else { return work(main, Some(listener)) };
    pool.in_place_scope(|scope| {
        for helper in helpers {
            scope.spawn(|_| work(helper, None));
        }
        work(main, Some(listener));
    });
    workers.swap(0, workers.iter().position(Worker::has_searched_every_depth).unwrap_or(0));
}

fn work(worker: &mut Worker, listener: Listener) {
    // Being stopped is the usual way for a search to end, and each worker keeps what it had found by then.
    let _ = worker.deepen(listener);
    worker.shared.finished.store(true, Relaxed);
    worker.publish_nodes();
}

/// The lines to report at the end, with the one to play first.
fn conclusion(workers: &mut [Worker]) -> Vec<Finding> {
    let (limits, position) = (workers[0].shared.limits, workers[0].shared.game.position());
    let mut lines = workers[0].root.best_lines(limits.multi_pv.max(1));
    let Some(best) = lines.first() else {
        // There is no legal move, or there was no time to look at one.
        let moves = workers[0].root.any_move();
        let score =
            moves.map_or(value::without_a_move(position, 0), |_| workers[0].knows.evaluator.evaluate(0, position));
        return vec![Finding {
            score,
            bound: Bound::Exact,
            depth: 0,
            deepest_ply: 0,
            moves: moves.into_iter().collect(),
        }];
    };

    // An unfinished iteration counts only if it has found a better move.
    let whole = workers[0].root.whole_lines();
    if whole.first().is_some_and(|old| old.moves[0] == best.moves[0] && (best.bound != Bound::Exact || whole.len() > 1))
    {
        lines = whole.to_vec();
    }
    if limits.skill < MAX_SKILL {
        skill::choose(limits.skill, &mut lines);
    } else if lines.len() == 1 {
        for other in workers[1..].iter().filter_map(|helper| helper.root.whole_lines().first()) {
            if other.score > lines[0].score && (other.depth > lines[0].depth || value::is_win(other.score)) {
                lines[0] = other.clone();
            }
        }
    }
    lines
}

fn available_mib() -> u64 {
    let mut system = System::new();
    system.refresh_memory();
    let container = system.cgroup_limits().map_or(u64::MAX, |limits| limits.total_memory.saturating_sub(limits.rss));
    system.available_memory().min(container) >> 20
}

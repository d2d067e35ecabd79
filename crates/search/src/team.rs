//! The threads of the ordinary search, and which of them has the last word.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use rayon::ThreadPool;

use crate::deepening::Listener;
use crate::request::Request;
use crate::root::Finding;
use crate::table::Table;
use crate::worker::{Knowledge, Shared, Worker};
use crate::{Bound, MAX_SKILL, Report, skill, value, vote};

/// Lazy SMP: every thread searches the same root, and they help one another through the hash table alone.
pub struct Team {
    pub table: Table,
    /// The calling thread's, then those of the helpers.
    pub knowledge: Vec<Knowledge>,
    pub helpers: Option<ThreadPool>,
}

impl Team {
    pub fn search(&mut self, request: Request, listener: &mut dyn FnMut(Report)) -> Report {
        self.table.begin_search();
        let request = Request { limits: &skill::weakened(request.limits), ..request };
        let shared = Shared {
            request,
            table: &self.table,
            nodes: AtomicU64::new(0),
            table_hits: AtomicU64::new(0),
            finished: AtomicBool::new(false),
        };
        let moves = request.moves();
        let mut workers: Vec<Worker> =
            self.knowledge.iter_mut().map(|knows| Worker::new(&shared, knows, &moves)).collect();
        if !moves.is_empty() {
            run(&mut workers, self.helpers.as_ref(), listener);
        }
        let lines = conclusion(&mut workers);
        workers[0].report(lines)
    }
}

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
    let Request { game, limits, .. } = workers[0].shared.request;
    let mut lines = workers[0].root.conclusion();
    if lines.is_empty() {
        // There is no legal move, or there was no time to look at one.
        let (position, mv) = (game.position(), workers[0].root.moves().next());
        let score = mv.map_or(value::without_a_move(position, 0), |_| workers[0].knows.evaluator.evaluate(0, position));
        return vec![Finding { score, bound: Bound::Exact, depth: 0, deepest_ply: 0, moves: mv.into_iter().collect() }];
    }
    if limits.skill < MAX_SKILL {
        skill::choose(limits.skill, &mut lines);
    } else if lines.len() == 1 && !workers[0].has_searched_every_depth() {
        let others = workers[1..].iter().filter_map(|helper| helper.root.whole_lines().first());
        lines = vote::winner(&lines.iter().chain(others).collect::<Vec<_>>()).into_iter().cloned().collect();
    }
    lines
}

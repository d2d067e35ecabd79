//! The searcher that others hold: its table, its threads, and one call to search.

use ettu_core::{Game, Rules};
use ettu_eval::Evaluation;
use rayon::ThreadPoolBuilder;
use sysinfo::System;

use crate::request::Request;
use crate::table::Table;
use crate::team::Team;
use crate::time::Timer;
use crate::worker::Knowledge;
use crate::{Limits, Report, Signals, mate};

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
    team: Team,
    hash_mib: usize,
    evaluation: Evaluation,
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
        Self::with_evaluation(Evaluation::default())
    }

    /// A searcher with one thread and this evaluation.
    pub fn with_evaluation(evaluation: Evaluation) -> Self {
        let table = Table::reserve(DEFAULT_HASH_MIB << 20).expect("there is memory for the default hash table");
        let team = Team { table, knowledge: vec![Knowledge::new(&evaluation)], helpers: None };
        Self { team, hash_mib: DEFAULT_HASH_MIB, evaluation, learned_under: None }
    }

    /// Replaces the hash table with an empty one of at least 1 MiB.
    pub fn set_hash(&mut self, mib: usize) -> Result<(), ResourceError> {
        let mib = mib.max(1);
        // Systems promise memory that they do not have, and kill the process when it comes to use it.
        let fits = mib <= self.hash_mib || (mib <= MAX_HASH_MIB && (mib - self.hash_mib) as u64 <= available_mib());
        let table = mib.checked_mul(1 << 20).filter(|_| fits).and_then(|bytes| Table::reserve(bytes).ok());
        (self.team.table, self.hash_mib) = (table.ok_or(ResourceError::Memory(mib))?, mib);
        // Touching the pages now keeps their cost off the clock.
        self.team.table.clear(self.team.helpers.as_ref());
        Ok(())
    }

    /// Sets the number of threads, which is at least one: the caller's.
    pub fn set_threads(&mut self, threads: usize) -> Result<(), ResourceError> {
        let pool = || ThreadPoolBuilder::new().num_threads(threads - 1).build().ok();
        self.team.helpers = match threads {
            0 | 1 => None,
            _ => Some((threads <= MAX_THREADS).then(pool).flatten().ok_or(ResourceError::Threads(threads))?),
        };
        self.team.knowledge.resize_with(threads.max(1), || Knowledge::new(&self.evaluation));
        Ok(())
    }

    /// The evaluation in use.
    pub fn evaluation(&self) -> &Evaluation {
        &self.evaluation
    }

    /// Changes the evaluation, and forgets what the old one said.
    pub fn set_evaluation(&mut self, evaluation: Evaluation) {
        self.team.knowledge.fill_with(|| Knowledge::new(&evaluation));
        self.evaluation = evaluation;
        self.clear();
    }

    /// Forgets all earlier searches, as for a new game.
    pub fn clear(&mut self) {
        self.team.table.clear(self.team.helpers.as_ref());
        for knows in &mut self.team.knowledge {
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
        let request = Request { game, limits, signals, timer: Timer::start(limits) };
        self.prepare_for(game.position().rules());
        self.learned_under = Some(game.position().rules());
        let mut last_reported = None;
        let mut publish = |mut report: Report| {
            report.lines.truncate(limits.multi_pv.max(1));
            let news = Some((report.lines.clone(), report.nodes, report.proof));
            if news != last_reported {
                progress(&report);
                last_reported = news;
            }
            report
        };
        let listener = &mut |report| drop(publish(report));
        let report = match limits.mate {
            Some(moves) => mate::search(&mut self.team, request, moves, self.hash_mib, listener),
            None => self.team.search(request, listener),
        };
        publish(report)
    }
}

fn available_mib() -> u64 {
    let mut system = System::new();
    system.refresh_memory();
    let container = system.cgroup_limits().map_or(u64::MAX, |limits| limits.total_memory.saturating_sub(limits.rss));
    system.available_memory().min(container) >> 20
}

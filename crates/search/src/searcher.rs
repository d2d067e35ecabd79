//! The searcher that others hold: its table, its threads, and one call to search.

use ettu_core::{Game, Rules};
use ettu_eval::Evaluation;
use ettu_tables::Tables;
use rayon::ThreadPoolBuilder;

use crate::ending::Endings;
use crate::request::Request;
use crate::solved::Solved;
use crate::table::Table;
use crate::team::Team;
use crate::time::Timer;
use crate::worker::Knowledge;
use crate::{Limits, Report, Signals, mate, skill};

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
///
/// ```
/// use ettu_core::{Game, Position, Variant};
/// use ettu_search::{Limits, Searcher, Signals};
///
/// let mut searcher = Searcher::new();
/// searcher.set_hash(4)?;
/// let mut limits = Limits::default();
/// limits.nodes = Some(1000);
///
/// let mut game = Game::new(Position::start(Variant::Shatren.into()));
/// for _ in 0..6 {
///     let report = searcher.search(&game, &limits, &Signals::new(), |_| {});
///     game.play(report.best_move().expect("the game is not over"))?;
/// }
/// assert_eq!(game.position().move_number(), 4);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Searcher {
    team: Team,
    hash_mib: usize,
    evaluation: Evaluation,
    tables: Tables,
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
        Self { team, hash_mib: DEFAULT_HASH_MIB, evaluation, tables: Tables::new(), learned_under: None }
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

    /// The solved endings in use. At first they are those that need no files.
    pub fn tables(&self) -> &Tables {
        &self.tables
    }

    /// Changes the solved endings, and forgets what was found with the old ones.
    pub fn set_tables(&mut self, tables: Tables) {
        self.tables = tables;
        if self.learned_under.is_some() {
            self.clear();
        }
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
    ///
    /// ```
    /// use ettu_core::{Game, Position, Variant};
    /// use ettu_search::{Limits, Searcher, Signals};
    ///
    /// let game = Game::new(Position::start(Variant::Chadarangam.into()));
    /// let mut limits = Limits::default();
    /// limits.depth = Some(3);
    /// let mut depths = Vec::new();
    /// Searcher::new().search(&game, &limits, &Signals::new(), |report| depths.push(report.lines[0].depth));
    /// assert_eq!((depths.first(), depths.last()), (Some(&1), Some(&3)));
    /// ```
    pub fn search(
        &mut self,
        game: &Game,
        limits: &Limits,
        signals: &Signals,
        mut progress: impl FnMut(&Report),
    ) -> Report {
        let limits = &skill::suited(limits, game.position());
        let timer = Timer::start(limits);
        self.prepare_for(game.position().rules());
        self.learned_under = Some(game.position().rules());
        let mut request = Request { game, limits, signals, tables: &self.tables, timer };
        let solved = Solved::find(request);
        request.timer = timer.after_waiting();

        let (mut last_reported, mut endings) = (None, Endings::default());
        let mut publish = |mut report: Report| {
            report.lines.truncate(limits.multi_pv.max(1));
            report.lines.iter_mut().for_each(|line| endings.complete(&request, line));
            let news = Some((report.lines.clone(), report.nodes, report.proof));
            if news != last_reported {
                progress(&report);
                last_reported = news;
            }
            report
        };
        let listener = &mut |report| drop(publish(report));
        let report = match (limits.mate, solved) {
            (Some(moves), solved) => solved
                .and_then(|solved| solved.prove(moves))
                .unwrap_or_else(|| mate::search(&mut self.team, request, moves, self.hash_mib, listener)),
            (None, Some(solved)) => solved.search(&mut self.team, listener),
            (None, None) => self.team.search(request, listener),
        };
        publish(report)
    }
}

fn available_mib() -> u64 {
    cfg_select! {
        // There the allocation itself fails in good time.
        target_family = "wasm" => u64::MAX,
        _ => ettu_tables::free_memory() >> 20,
    }
}

//! Iterative deepening with aspiration windows.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use crate::node::Expect;
use crate::params::*;
use crate::request::{Request, Searched};
use crate::root::{Finding, ShortWin};
use crate::time::Trend;
use crate::value::{self, INFINITY, WIN, Window};
use crate::worker::Worker;
use crate::{Bound, Report};

/// A failed aspiration window is reported only in a search that is long enough for someone to be watching.
const REPORT_BOUNDS_AFTER: Duration = Duration::from_secs(3);

/// Receives the main thread's progress. The other threads have none, and only fill the hash table.
pub type Listener<'a> = Option<&'a mut dyn FnMut(Report)>;

impl Worker<'_> {
    /// Searches one ply deeper at a time until a limit is reached.
    pub fn deepen(&mut self, mut listener: Listener) -> Searched<()> {
        let limits = self.shared.request.limits;
        let mut trend = Trend::default();
        for depth in 1..=limits.last_depth() {
            self.iteration = depth;
            for _ in 0..limits.multi_pv.clamp(1, self.root.len()) {
                self.deepest_ply = 0;
                self.aspire(&mut listener)?;
                self.root.finish_line();
            }
            self.root.finish_iteration();
            if let Some(listener) = &mut listener {
                listener(self.report(self.root.whole_lines().to_vec()));
                if self.has_seen_enough(&mut trend) {
                    break;
                }
                self.look_for_short_win()?;
            }
            self.poll()?;
        }
        Ok(())
    }

    pub fn has_searched_every_depth(&self) -> bool {
        self.root.whole_lines().first().is_some_and(|line| line.depth == self.shared.request.limits.last_depth())
    }

    /// Searches the root in a narrow window round the last score, and widens it until the score lies inside.
    fn aspire(&mut self, listener: &mut Listener) -> Searched<()> {
        if let ShortWin::Proved(win) = &self.short_win
            && self.root.is_open(win.moves[0])
        {
            self.root.propose(Finding { depth: self.iteration, ..Finding::clone(win) });
            return Ok(());
        }
        let (mut window, mut width) = (Window { alpha: -INFINITY, beta: INFINITY }, aspiration_window());
        if let Some(&Finding { score, .. }) = self.root.expected().filter(|_| self.iteration >= aspiration_min_depth())
        {
            width += score * score / aspiration_score_divisor();
            window = Window { alpha: (score - width).max(-INFINITY), beta: (score + width).min(INFINITY) };
        }
        let mut depth = self.iteration;
        loop {
            let score = self.search(self.shared.request.game.position(), 0, depth, window, Expect::Pv)?;
            match Bound::of(score, window.alpha, window.beta) {
                Bound::Exact => return Ok(()),
                Bound::Upper => {
                    window =
                        Window { alpha: (score - width).max(-INFINITY), beta: (window.alpha + window.beta + 1) >> 1 };
                    depth = self.iteration;
                }
                // A move that is better than hoped needs less proof.
                Bound::Lower => {
                    window.beta = (score + width).min(INFINITY);
                    depth = (depth - i32::from(!value::is_forced(score)))
                        .max(self.iteration - aspiration_max_reduction())
                        .max(1);
                }
            }
            width += width * aspiration_growth_percent() / 100;
            if let Some(listener) = listener
                && self.shared.request.limits.multi_pv <= 1
                && self.shared.request.timer.elapsed() > REPORT_BOUNDS_AFTER
            {
                listener(self.report(self.root.best_line().into_iter().cloned().collect()));
            }
        }
    }

    fn has_seen_enough(&mut self, trend: &mut Trend) -> bool {
        let Request { limits, signals, timer, .. } = self.shared.request;
        let (nodes, best) = (self.publish_nodes(), &self.root.whole_lines()[0]);
        let (mv, plies_to_end) = (best.moves[0], WIN - best.score.abs());
        let is_obvious =
            self.root.len() == 1 || (value::is_forced(best.score) && self.iteration > 2 * plies_to_end + 4);
        let scale = if is_obvious { 0.0 } else { trend.time_scale(mv, best.score, self.root.effort(mv)) };
        limits.soft_nodes.is_some_and(|limit| nodes >= limit) || timer.has_had_its_share(signals, scale)
    }

    pub fn report(&mut self, lines: Vec<Finding>) -> Report {
        Report {
            nodes: self.publish_nodes(),
            elapsed: self.shared.request.timer.elapsed(),
            table_hits: self.shared.table_hits.load(Relaxed),
            hashfull: self.shared.table.fullness(),
            ..Report::of(lines.iter().map(Finding::line).collect())
        }
    }
}

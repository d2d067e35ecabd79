//! How long to think.

use std::time::Duration;

use ettu_core::Move;

use crate::instant::Instant;
use crate::params::*;
use crate::{Clock, Limits, Signals};

/// Longer clocks count as this long, which keeps the arithmetic in range.
const LONGEST_CLOCK: Duration = Duration::from_secs(365 * 24 * 60 * 60);

#[derive(Clone, Copy)]
pub struct Timer {
    start: Instant,
    /// No iteration starts after this, scaled by how hard the position seems.
    soft: Option<Duration>,
    /// The search stops here, wherever it is.
    hard: Option<Duration>,
    /// The time that went by before the thinking began.
    waited: Duration,
}

impl Timer {
    pub fn start(limits: &Limits) -> Self {
        let (soft, hard) = limits.clock.map(|clock| budget(clock, limits.move_overhead)).unzip();
        // The overhead takes at most half of a fixed time, so that a very short one still buys a search.
        let fixed = limits.movetime.map(|time| time - limits.move_overhead.min(time / 2));
        Self { start: Instant::now(), soft, hard: hard.into_iter().chain(fixed).min(), waited: Duration::ZERO }
    }

    /// A wait for the tables counts towards the hard limit, but the move still gets its share of thought.
    pub fn after_waiting(self) -> Self {
        Self { waited: self.elapsed(), ..self }
    }

    pub fn elapsed(&self) -> Duration {
        self.start.elapsed()
    }

    /// Only our own time counts here, not that spent pondering.
    pub fn is_out(&self, signals: &Signals) -> bool {
        self.hard.zip(signals.clock_start(self.start)).is_some_and(|(hard, start)| start.elapsed() >= hard)
    }

    pub fn is_half_out(&self, signals: &Signals) -> bool {
        Self { hard: self.hard.map(|hard| hard / 2), ..*self }.is_out(signals)
    }

    /// Pondering counts here: the move has had that thought.
    pub fn has_had_its_share(&self, signals: &Signals, scale: f64) -> bool {
        !signals.is_pondering() && self.soft.is_some_and(|soft| self.elapsed() >= self.waited + soft.mul_f64(scale))
    }
}

/// The soft and the hard limit for one move.
fn budget(clock: Clock, overhead: Duration) -> (Duration, Duration) {
    let [remaining, increment, overhead] =
        [clock.remaining, clock.increment, overhead].map(|time| time.min(LONGEST_CLOCK));
    let control = clock.moves_to_go.filter(|&moves| moves > 0);
    let horizon = moves_horizon() as u32;
    let moves = control.map_or(horizon, |moves| moves.min(2 * horizon));
    // Every move to come will pay the overhead too.
    let reserve = overhead * (moves + 1) + STALL_RESERVE;
    let pool = (remaining + increment * (moves - 1)).saturating_sub(reserve).max(remaining / 8);
    // An increment comes again, so more of it is spent than of the time that has to last.
    let renewed = increment.min(pool / moves);
    let soft =
        (pool / moves - renewed).mul_f64(percent(soft_percent())) + renewed.mul_f64(percent(increment_percent()));
    let owed_before_control = overhead.saturating_sub(increment) * control.map_or(0, |_| moves - 1);
    // Half stays on the clock even on a control's last move, since a GUI may charge for its own delays.
    let affordable = remaining.saturating_sub(overhead + owed_before_control) / 2;
    let hard = (soft * hard_multiple() as u32).min(affordable);
    (soft.min(hard), hard)
}

/// How the best move and its score have behaved over the iterations.
#[derive(Default)]
pub struct Trend {
    best: Option<Move>,
    stable_for: usize,
    /// How often the best move has changed. Each iteration halves the count so far.
    changes: f64,
    average_score: Option<i32>,
}

impl Trend {
    /// Takes in an iteration's result, and says what multiple of its usual time the move deserves: more if the best
    /// move keeps changing, if its score is falling, or if its rivals took much `effort` to refute.
    pub fn time_scale(&mut self, best: Move, score: i32, effort: f64) -> f64 {
        self.stable_for = if self.best.replace(best) == Some(best) { self.stable_for + 1 } else { 0 };
        self.changes = self.changes / 2.0 + f64::from(self.stable_for == 0 && self.average_score.is_some());
        let average = self.average_score.unwrap_or(score);
        self.average_score = Some((2 * average + score) / 3);
        let stability = [
            stability_0_percent(),
            stability_1_percent(),
            stability_2_percent(),
            stability_3_percent(),
            stability_4_percent(),
        ];
        let drop = 1.0 + f64::from(score_drop_permille() * (average - score)) / 1000.0;
        percent(stability.get(self.stable_for).copied().unwrap_or(stability_5_percent()))
            * (1.0 + percent(change_percent()) * self.changes)
            * drop.clamp(percent(score_drop_min_percent()), percent(score_drop_max_percent()))
            * (percent(effort_base_percent()) - percent(effort_slope_percent()) * effort)
    }
}

fn percent(hundredths: i32) -> f64 {
    f64::from(hundredths) / 100.0
}

#[cfg(test)]
mod tests {
    use super::*;

    const OVERHEAD: Duration = Duration::from_millis(10);

    /// Plays a long game in which every move takes its hard limit and the whole overhead.
    fn survives(base_ms: u64, increment_ms: u64, control: Option<u32>, moves: u32) -> bool {
        let (base, increment) = (Duration::from_millis(base_ms), Duration::from_millis(increment_ms));
        let after_move = |remaining: Duration, played: u32| {
            let moves_to_go = control.map(|control| control - played % control);
            let (_, hard) = budget(Clock { remaining, increment, moves_to_go }, OVERHEAD);
            let refill = if moves_to_go == Some(1) { base } else { Duration::ZERO };
            Some(remaining.checked_sub(hard + OVERHEAD)? + increment + refill)
        };
        (0..moves).try_fold(base, after_move).is_some()
    }

    #[test]
    fn the_slowest_play_never_loses_on_time() {
        assert!(survives(1000, 10, None, 1000));
        assert!(survives(100, 5000, None, 1000));
        assert!(survives(60_000, 0, Some(40), 1000));
        assert!(survives(1000, 0, Some(1), 1000));
        assert!(survives(60_000, 0, None, 50));
    }

    #[test]
    fn extreme_clocks_give_ordered_limits_within_half_the_time_left() {
        let times = [Duration::ZERO, Duration::from_millis(3), Duration::from_secs(60), Duration::MAX];
        for (remaining, increment) in times.into_iter().flat_map(|time| times.map(|other| (time, other))) {
            for moves_to_go in [None, Some(0), Some(1), Some(u32::MAX)] {
                let (soft, hard) = budget(Clock { remaining, increment, moves_to_go }, OVERHEAD);
                assert!(soft <= hard && hard <= remaining.saturating_sub(OVERHEAD) / 2);
            }
        }
    }
}

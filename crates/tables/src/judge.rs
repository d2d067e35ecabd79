//! How long a win takes in a real game.
//!
//! The distance to the next capture or pawn's move settles the *result* at any clock. The distance to the end holds as
//! it stands if it fits into what is left of the clock. If not, the winner must also reset the clock in time, against
//! every defence, and whether that costs any moves is searched for here.

use std::collections::HashMap;

use ettu_core::{Game, Position};

use crate::tables::Found;
use crate::value::Distance;
use crate::{Tables, Verdict};

/// The positions that one question may look up, which is a second's worth or two. The longest win of four men in
/// Chadarangam takes most of them.
const BUDGET: usize = 3_000_000;
/// What is left of that once one winning move has been measured, since the quickest is measured first.
const LATER_BUDGET: usize = 300_000;

pub struct Judge<'a> {
    tables: &'a Tables,
    give_up: &'a dyn Fn() -> bool,
    budget: usize,
    /// The positions that would end the game if they came again, and the least of their distances to the end.
    repeated: Vec<u64>,
    nearest_repeated: u32,
    /// For a position and the clock at which its game must be over: it is won in time from clocks below the first, and
    /// not from the second on.
    known: HashMap<(u64, u32), (u32, u32)>,
}

impl<'a> Judge<'a> {
    pub fn new(tables: &'a Tables, game: &Game, give_up: &'a dyn Fn() -> bool) -> Self {
        let repeated: Vec<_> = game.repeated().collect();
        let distances = repeated.iter().filter_map(|position| Some(tables.look_up(position)?.value.to_end.plies()));
        let nearest_repeated = distances.min().unwrap_or(u32::MAX);
        let repeated = repeated.iter().map(|position| position.key()).collect();
        Self { tables, give_up, budget: BUDGET, repeated, nearest_repeated, known: HashMap::new() }
    }

    /// The result, with its distance if that can be shown within the budget.
    pub fn verdict(&mut self, position: &Position, found: Found) -> Verdict {
        let (result, to_end) = (found.result(position), found.value.to_end);
        if result == Verdict::Draw || to_end.plies() == Distance::FAR {
            return result;
        }
        let mut plies = to_end.plies();
        while !self.ends_within(position, found, plies) {
            if self.is_spent() || self.repeated.contains(&position.key()) {
                return result;
            }
            plies += 2;
        }
        self.budget = self.budget.min(if to_end.is_loss() { LATER_BUDGET } else { BUDGET });
        Verdict::from(if to_end.is_win() { Distance::win(plies) } else { Distance::loss(plies) })
    }

    /// Whether the winner wins within `plies` against every defence. Once the budget is spent, only a yes is true.
    pub fn ends_within(&mut self, position: &Position, found: Found, plies: u32) -> bool {
        let (clock, to_end) = (position.halfmove_clock(), found.value.to_end);
        if to_end.plies() > plies || found.result(position) == Verdict::Draw {
            return false;
        }
        if !found.counts_moves || (to_end.is_in_time(position) && to_end.plies() < self.nearest_repeated) {
            return true;
        }
        let key = (position.key(), clock + plies);
        let (wins_below, fails_from) = self.known.get(&key).copied().unwrap_or((0, position.rules().move_limit()));
        if clock < wins_below || clock >= fails_from || self.is_spent() || self.repeated.contains(&position.key()) {
            return clock < wins_below;
        }
        let nexts: Vec<_> = position.legal_moves().into_iter().map(|mv| position.play(mv)).collect();
        let is_known_win = |next: &Position| {
            let clock = next.halfmove_clock();
            self.known.get(&(next.key(), clock + plies - 1)).is_some_and(|&(wins_below, _)| clock < wins_below)
        };
        let wins = if to_end.is_win() && nexts.iter().any(is_known_win) {
            true
        } else {
            let Some(steps) = self.steps(nexts) else { return false };
            let mut results = steps.iter().map(|(next, found)| {
                found.value.to_end.is_win() != to_end.is_win() && self.ends_within(next, *found, plies - 1)
            });
            if to_end.is_win() { results.any(|wins| wins) } else { results.all(|wins| wins) }
        };
        self.known.insert(key, if wins { (clock + 1, fails_from) } else { (wins_below, clock) });
        wins
    }

    /// The best moves come first: the quickest attack is the likeliest to do, and the longest defence covers the others.
    fn steps(&mut self, nexts: Vec<Position>) -> Option<Vec<(Position, Found)>> {
        let steps: Option<Vec<_>> = nexts.into_iter().map(|next| Some((next, self.tables.look_up(&next)?))).collect();
        self.budget = steps.as_ref().map_or(0, |steps| self.budget.saturating_sub(steps.len()));
        let mut steps = steps?;
        steps.sort_by_key(|(_, found)| found.value.to_end);
        Some(steps)
    }

    fn is_spent(&self) -> bool {
        self.budget == 0 || (self.give_up)()
    }
}

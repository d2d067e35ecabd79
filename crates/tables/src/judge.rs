//! Who wins a real game, and how long it takes.
//!
//! The distance to the next capture or pawn's move settles the *result* at any clock. The distance to the end holds as
//! it stands if it fits into what is left of the clock. If not, the winner must also reset the clock in time, against
//! every defence, and whether that costs any moves is searched for here.

use std::collections::HashMap;

use ettu_core::{Game, Position};

use crate::detours::{Detours, Goal};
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
    pub detours: Detours<'a>,
    /// For a position and the clock at which its game must be over: it is won in time from clocks below the first, and
    /// not from the second on.
    known: HashMap<(u64, u32), (u32, u32)>,
}

impl<'a> Judge<'a> {
    pub fn new(tables: &'a Tables, game: &Game, give_up: &'a dyn Fn() -> bool) -> Self {
        Self { tables, give_up, budget: BUDGET, detours: Detours::new(tables, game, give_up), known: HashMap::new() }
    }

    /// Who wins from the position's clock and the game's history, if that can be shown.
    pub fn result(&mut self, position: &Position, found: Found) -> Option<Verdict> {
        let result = found.result(position);
        if result == Verdict::Draw {
            return Some(result);
        }
        // With no clock to beat, a detour as long as a whole clock stands for one that never ends.
        let unhurried = found.value.to_reset.plies() + position.rules().move_limit();
        let plies = if found.counts_moves { position.plies_left() } else { unhurried };
        let wins = self.detours.is_within(position, found, Goal::Reset, plies)?;
        Some(if wins { result } else { Verdict::Draw })
    }

    /// The same, with its distance if that can be shown within the budget.
    pub fn verdict(&mut self, position: &Position, found: Found) -> Option<Verdict> {
        let (result, to_end) = (self.result(position, found)?, found.value.to_end);
        if result == Verdict::Draw || found.is_from_syzygy() {
            return Some(result);
        }
        let mut plies = to_end.plies();
        while !self.ends_within(position, found, plies) {
            if self.is_spent() {
                return Some(result);
            }
            plies += 2;
        }
        self.budget = self.budget.min(if to_end.is_loss() { LATER_BUDGET } else { BUDGET });
        Some(Verdict::from(if to_end.is_win() { Distance::win(plies) } else { Distance::loss(plies) }))
    }

    /// Whether the winner wins within `plies` against every defence. Once the budget is spent, only a yes is true.
    pub fn ends_within(&mut self, position: &Position, found: Found, plies: u32) -> bool {
        if found.value.to_end.plies() > plies {
            return false;
        }
        self.search(position, found, plies).unwrap_or_else(|| {
            self.budget = 0;
            false
        })
    }

    fn search(&mut self, position: &Position, found: Found, plies: u32) -> Option<bool> {
        let (clock, to_end) = (position.halfmove_clock(), found.value.to_end);
        let in_time = plies.min(position.plies_left());
        if self.detours.is_within(position, found, Goal::End, in_time)? {
            return Some(true);
        }
        if in_time == plies || self.result(position, found)? == Verdict::Draw {
            return Some(false);
        }
        let key = (position.key(), clock + plies);
        let (wins_below, fails_from) = self.known.get(&key).copied().unwrap_or((0, position.rules().move_limit()));
        if clock < wins_below || clock >= fails_from || self.is_spent() {
            return Some(clock < wins_below);
        }
        let nexts: Vec<_> = position.legal_moves().into_iter().map(|mv| position.play(mv)).collect();
        let is_known_win = |next: &Position| {
            let clock = next.halfmove_clock();
            self.known.get(&(next.key(), clock + plies - 1)).is_some_and(|&(wins_below, _)| clock < wins_below)
        };
        let wins = if to_end.is_win() && nexts.iter().any(is_known_win) {
            true
        } else {
            let steps = self.steps(nexts)?;
            let mut results = steps.iter().map(|(next, found)| {
                found.value.to_end.is_win() != to_end.is_win() && self.ends_within(next, *found, plies - 1)
            });
            if to_end.is_win() { results.any(|wins| wins) } else { results.all(|wins| wins) }
        };
        self.known.insert(key, if wins { (clock + 1, fails_from) } else { (wins_below, clock) });
        Some(wins)
    }

    /// The best moves come first: the quickest attack is the likeliest to do, and the longest defence covers the others.
    fn steps(&mut self, nexts: Vec<Position>) -> Option<Vec<(Position, Found)>> {
        let mut steps: Vec<_> =
            nexts.into_iter().map(|next| Some((next, self.tables.look_up(&next)?))).collect::<Option<_>>()?;
        self.budget = self.budget.saturating_sub(steps.len());
        steps.sort_by_key(|(_, found)| found.value.to_end);
        Some(steps)
    }

    fn is_spent(&self) -> bool {
        self.budget == 0 || (self.give_up)()
    }
}

//! How long a win takes in a real game.
//!
//! The distance to the next capture or pawn's move settles the *result* at any clock. The distance to the end holds as
//! it stands if it fits into what is left of the clock. If not, the winner must also reset the clock in time, against
//! every defence, and whether that costs any moves is searched for here.

use std::collections::HashMap;

use ettu_core::{Game, Position};

use crate::tables::Found;
use crate::value::{Distance, FIFTY_MOVES};
use crate::{Tables, Verdict};

/// The positions that one question may look up: about half a second's worth.
const BUDGET: usize = 1_000_000;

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
        let repeated: Vec<_> = since_reset(game).filter(|position| occurrences(game, position) > 1).collect();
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
        Verdict::from(if to_end.is_win() { Distance::win(plies) } else { Distance::loss(plies) })
    }

    /// Whether the winner wins within `plies` against every defence. Once the budget is spent, only a yes is true.
    fn ends_within(&mut self, position: &Position, found: Found, plies: u32) -> bool {
        let (clock, to_end) = (position.halfmove_clock(), found.value.to_end);
        if to_end.plies() > plies || found.result(position) == Verdict::Draw {
            return false;
        }
        if !found.counts_moves || (to_end.is_in_time(clock) && to_end.plies() < self.nearest_repeated) {
            return true;
        }
        let key = (position.key(), clock + plies);
        let (wins_below, fails_from) = self.known.get(&key).copied().unwrap_or((0, FIFTY_MOVES));
        if clock < wins_below || clock >= fails_from || self.is_spent() || self.repeated.contains(&position.key()) {
            return clock < wins_below;
        }
        let Some(mut steps) = self.steps(position) else { return false };
        let wins = if to_end.is_win() {
            // An attack that joins a known line needs no search of its own.
            steps.retain(|(_, found)| found.value.to_end.is_loss());
            steps.sort_by_key(|(next, found)| (!self.known.contains_key(&(next.key(), key.1)), found.value.to_end));
            steps.iter().any(|(next, found)| self.ends_within(next, *found, plies - 1))
        } else {
            steps.sort_by_key(|(_, found)| found.value.to_end);
            steps.iter().all(|(next, found)| self.ends_within(next, *found, plies - 1))
        };
        self.known.insert(key, if wins { (clock + 1, fails_from) } else { (wins_below, clock) });
        wins
    }

    fn steps(&mut self, position: &Position) -> Option<Vec<(Position, Found)>> {
        let nexts = position.legal_moves().into_iter().map(|mv| position.play(mv));
        let steps: Option<Vec<_>> = nexts.map(|next| Some((next, self.tables.look_up(&next)?))).collect();
        self.budget = steps.as_ref().map_or(0, |steps| self.budget.saturating_sub(steps.len()));
        steps
    }

    fn is_spent(&self) -> bool {
        self.budget == 0 || (self.give_up)()
    }
}

/// How often a position has stood on the board.
pub fn occurrences(game: &Game, position: &Position) -> usize {
    since_reset(game).filter(|earlier| earlier.key() == position.key()).count()
}

fn since_reset(game: &Game) -> impl Iterator<Item = &Position> {
    game.positions().iter().rev().take(game.position().halfmove_clock().min(FIFTY_MOVES) as usize + 1)
}

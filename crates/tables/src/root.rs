//! Perfect play in a real game, which has a fifty-move clock and a history.
//!
//! The distance to the next capture or pawn's move settles the *result* at any clock. The distance to the end holds as
//! it stands if it fits into what is left of the clock. If not, it holds only if the winner's quickest moves happen to
//! reset the clock in time against every defence, which is searched for here.

use std::cmp::Reverse;
use std::collections::HashMap;

use ettu_core::{Game, Move, Position};

use crate::tables::Found;
use crate::value::{Distance, FIFTY_MOVES};
use crate::{Tables, Verdict};

/// The positions that one question may look up to prove distances.
const PROOF_BUDGET: usize = 200_000;

/// A move, and how the game then ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RankedMove {
    /// The move.
    pub mv: Move,
    /// The result for the side that makes it, with the move counted in the distance.
    pub verdict: Verdict,
}

impl Tables {
    /// The result of a position, under the fifty-move rule from its own clock, or as if there were none. It waits for
    /// any solving.
    pub fn verdict(&self, position: &Position, fifty_moves: bool) -> Option<Verdict> {
        let found = self.look_up(position)?;
        let found = Found { counts_moves: fifty_moves && found.counts_moves, ..found };
        Some(Judge::new(self, &Game::new(*position), &|| false).verdict(position, found))
    }

    /// Every legal move, best first. Always to play the first is to win every game that can be won.
    ///
    /// There is no answer if a table is missing, or if `give_up` ends the wait for one that is being solved. Later it
    /// only ends the proof of long distances.
    pub fn rank(&self, game: &Game, give_up: &dyn Fn() -> bool) -> Option<Vec<RankedMove>> {
        self.look_up_unless(game.position(), give_up)?;
        let mut judge = Judge::new(self, game, give_up);
        let mut options = judge.options(game)?;
        // The proofs go to the quickest wins first.
        options.sort_by_key(|option| option.found.value.to_end);
        options.iter_mut().for_each(|option| judge.prove(option));
        options.sort_by_key(|option| Reverse(option.merit()));
        Some(options.iter().map(|option| RankedMove { mv: option.mv, verdict: option.verdict }).collect())
    }

    /// `first`, and then perfect play until the game ends, a table is missing or `give_up` says so.
    pub fn line(&self, game: &Game, first: Move, give_up: &dyn Fn() -> bool) -> Vec<Move> {
        let (mut judge, mut game, start) = (Judge::new(self, game, give_up), game.clone(), game.moves().len());
        let mut next = Some(first);
        while next.is_some_and(|mv| game.play(mv).is_ok()) && game.outcome().is_none() && !give_up() {
            next = self.look_up_unless(game.position(), give_up).and_then(|_| judge.best_move(&game));
        }
        game.moves()[start..].to_vec()
    }
}

/// A legal move, and the position that it leads to.
struct Choice {
    mv: Move,
    next: Position,
    found: Found,
    verdict: Verdict,
    /// How often `next` has stood on the board before.
    occurrences: usize,
}

impl Choice {
    /// Greater is better, and each way of breaking ties brings the game nearer to its end.
    fn merit(&self) -> (Verdict, i64, Reverse<Distance>, i64) {
        let (value, resets) = (self.found.value, self.next.halfmove_clock() == 0);
        let to_reset = if resets { 0 } else { i64::from(value.to_reset.plies()) + 1 };
        let (first, last) = match self.verdict {
            Verdict::Win(None) => (-to_reset, 0),
            Verdict::Win(Some(_)) => (0, -to_reset),
            Verdict::Loss(_) => (0, to_reset),
            Verdict::Draw => (0, (64 - self.next.occupied().len() as i64) * 4 + self.occurrences as i64),
        };
        (self.verdict, first, Reverse(value.to_end), last)
    }
}

struct Judge<'a> {
    tables: &'a Tables,
    give_up: &'a dyn Fn() -> bool,
    budget: usize,
    /// The positions that would end the game if they came again, and the least of their distances to the end.
    repeated: Vec<u64>,
    nearest_repeated: u32,
    /// For each position, the clocks below the first keep its distance, and those from the second on were not shown to.
    known: HashMap<u64, (u32, u32)>,
}

impl<'a> Judge<'a> {
    fn new(tables: &'a Tables, game: &Game, give_up: &'a dyn Fn() -> bool) -> Self {
        let repeated: Vec<_> = since_reset(game).filter(|position| occurrences(game, position) > 1).collect();
        let distances = repeated.iter().filter_map(|position| Some(tables.look_up(position)?.value.to_end.plies()));
        let nearest_repeated = distances.min().unwrap_or(u32::MAX);
        let repeated = repeated.iter().map(|position| position.key()).collect();
        Self { tables, give_up, budget: PROOF_BUDGET, repeated, nearest_repeated, known: HashMap::new() }
    }

    /// Each move with its result, and as yet with no distance.
    fn options(&self, game: &Game) -> Option<Vec<Choice>> {
        let position = *game.position();
        let choice = |mv| {
            let next = position.play(mv);
            let (found, occurrences) = (self.tables.look_up(&next)?, occurrences(game, &next));
            let result = Self::result(&next, found).before();
            let can_repeat = || {
                let mut replies = next.legal_moves().into_iter();
                replies.any(|reply| self::occurrences(game, &next.play(reply)) > 1)
            };
            let is_repetition = occurrences > 1 || (result > Verdict::Draw && can_repeat());
            Some(Choice { mv, next, found, verdict: if is_repetition { Verdict::Draw } else { result }, occurrences })
        };
        position.legal_moves().into_iter().map(choice).collect()
    }

    fn best_move(&mut self, game: &Game) -> Option<Move> {
        let mut options = self.options(game)?;
        options.sort_by_key(|option| option.found.value.to_end);
        for option in options.iter_mut().filter(|option| option.verdict > Verdict::Draw) {
            self.prove(option);
            if option.verdict != Verdict::Win(None) {
                return Some(option.mv);
            }
        }
        options.iter().min_by_key(|option| Reverse(option.merit())).map(|option| option.mv)
    }

    fn prove(&mut self, choice: &mut Choice) {
        if choice.verdict != Verdict::Draw {
            choice.verdict = self.verdict(&choice.next, choice.found).before();
        }
    }

    fn result(position: &Position, found: Found) -> Verdict {
        let is_cut_off = found.counts_moves && !found.value.to_reset.is_in_time(position.halfmove_clock());
        if is_cut_off { Verdict::Draw } else { Verdict::from(found.value.to_end).without_distance() }
    }

    fn verdict(&mut self, position: &Position, found: Found) -> Verdict {
        let (result, exact) = (Self::result(position, found), Verdict::from(found.value.to_end));
        let is_exact = result != Verdict::Draw && exact != result && self.keeps_distance(position, found);
        if is_exact { exact } else { result }
    }

    /// Whether the winner can keep to its quickest moves against every defence, and not run into a draw.
    fn keeps_distance(&mut self, position: &Position, found: Found) -> bool {
        let (clock, distance) = (position.halfmove_clock(), found.value.to_end);
        if !found.counts_moves || (distance.is_in_time(clock) && distance.plies() < self.nearest_repeated) {
            return true;
        }
        if !found.value.to_reset.is_in_time(clock) || self.repeated.contains(&position.key()) {
            return false;
        }
        let (keeps_below, fails_from) = self.known.get(&position.key()).copied().unwrap_or((0, FIFTY_MOVES));
        if clock < keeps_below || clock >= fails_from || self.budget == 0 || (self.give_up)() {
            return clock < keeps_below;
        }
        let moves = position.legal_moves();
        self.budget = self.budget.saturating_sub(moves.len());
        let mut keeps_after = |mv: &Move| {
            let next = position.play(*mv);
            self.tables.look_up(&next).is_some_and(|found| {
                let is_quickest = found.value.before(false).to_end == distance;
                (distance.is_loss() || is_quickest) && self.keeps_distance(&next, found)
            })
        };
        let keeps = if distance.is_win() { moves.iter().any(&mut keeps_after) } else { moves.iter().all(keeps_after) };
        self.known.insert(position.key(), if keeps { (clock + 1, fails_from) } else { (keeps_below, clock) });
        keeps
    }
}

fn since_reset(game: &Game) -> impl Iterator<Item = &Position> {
    game.positions().iter().rev().take(game.position().halfmove_clock().min(FIFTY_MOVES) as usize + 1)
}

fn occurrences(game: &Game, position: &Position) -> usize {
    since_reset(game).filter(|earlier| earlier.key() == position.key()).count()
}

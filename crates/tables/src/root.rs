//! Perfect play in a real game, which has a fifty-move clock and a history.

use std::cmp::Reverse;

use ettu_core::{Game, Move, Position};

use crate::judge::Judge;
use crate::tables::Found;
use crate::value::{Distance, Value};
use crate::{Tables, Verdict};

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
    ///
    /// ```
    /// use ettu_core::{Position, Variant};
    /// use ettu_tables::{Tables, Verdict};
    ///
    /// let late = Position::from_fen(Variant::Chess.into(), "8/8/8/8/8/2k5/1R6/K7 w - - 90 80")?;
    /// assert_eq!(Tables::new().verdict(&late, false), Some(Verdict::Win(Some(31))));
    /// assert_eq!(Tables::new().verdict(&late, true), Some(Verdict::Draw));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn verdict(&self, position: &Position, fifty_moves: bool) -> Option<Verdict> {
        let found = self.look_up(position)?;
        // Syzygy's distances may be one ply short, so they cannot judge the very last ply of the clock.
        let (clock, Value { to_end, to_reset }) = (position.halfmove_clock(), found.value);
        if fifty_moves && to_end.plies() == Distance::FAR && clock > 0 && to_reset.plies() == position.plies_left() {
            return None;
        }
        let found = Found { counts_moves: fifty_moves && found.counts_moves, ..found };
        Some(Judge::new(self, &Game::new(*position), &|| false).verdict(position, found))
    }

    /// Every legal move, best first. Always to play the first is to win every game that can be won.
    ///
    /// There is no answer if a table is missing, or if `give_up` ends the wait for one that is being solved. Later it
    /// only ends the proof of long distances.
    ///
    /// ```
    /// use ettu_core::{Game, Variant};
    /// use ettu_tables::{Tables, Verdict};
    ///
    /// let game = Game::from_fen(Variant::Chess.into(), "7k/8/6K1/8/8/8/8/R7 w - -")?;
    /// let moves = Tables::new().rank(&game, &|| false).expect("three men are always covered");
    /// assert_eq!((game.position().san(moves[0].mv), moves[0].verdict), ("Ra8#".into(), Verdict::Win(Some(1))));
    /// assert_eq!(moves.len(), game.position().legal_moves().len());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn rank(&self, game: &Game, give_up: &dyn Fn() -> bool) -> Option<Vec<RankedMove>> {
        self.look_up_unless(game.position(), give_up)?;
        let (mut choices, mut judge) = (choices(self, game)?, Judge::new(self, game, give_up));
        for choice in choices.iter_mut().filter(|choice| choice.verdict != Verdict::Draw) {
            choice.verdict = judge.verdict(&choice.next, choice.found).before();
        }
        choices.sort_by_key(|choice| Reverse(choice.merit()));
        Some(choices.iter().map(|choice| RankedMove { mv: choice.mv, verdict: choice.verdict }).collect())
    }

    /// `first`, and then perfect play until the game ends, a table is missing or `give_up` says so.
    pub fn line(&self, game: &Game, first: Move, give_up: &dyn Fn() -> bool) -> Vec<Move> {
        let (mut judge, mut game, start) = (Judge::new(self, game, give_up), game.clone(), game.moves().len());
        let (mut next, mut plies_left) = (Some(first), None);
        while next.is_some_and(|mv| game.play(mv).is_ok()) && game.outcome().is_none() && !give_up() {
            let Some(found) = self.look_up_unless(game.position(), give_up) else { break };
            let measure = || judge.verdict(game.position(), found).plies();
            plies_left = plies_left.and_then(|plies: u32| plies.checked_sub(1)).or_else(measure);
            next = best_move(self, &game, &mut judge, plies_left);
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

/// Each move with its result and as yet no distance, the quickest first by the table.
fn choices(tables: &Tables, game: &Game) -> Option<Vec<Choice>> {
    let position = game.position();
    let choice = |mv| {
        let next = position.play(mv);
        let (found, seen) = (tables.look_up(&next)?, game.occurrences(&next));
        let result = found.result(&next).before();
        let can_repeat = || next.legal_moves().into_iter().any(|reply| game.would_draw(&next.play(reply)));
        let is_repetition = game.would_draw(&next) || (result > Verdict::Draw && can_repeat());
        Some(Choice { mv, next, found, verdict: if is_repetition { Verdict::Draw } else { result }, occurrences: seen })
    };
    let mut choices: Vec<_> = position.legal_moves().into_iter().map(choice).collect::<Option<_>>()?;
    choices.sort_by_key(|choice| choice.found.value.to_end);
    Some(choices)
}

/// Where the plies to the end are known, the first move that keeps to them.
fn best_move(tables: &Tables, game: &Game, judge: &mut Judge, plies_left: Option<u32>) -> Option<Move> {
    let choices = choices(tables, game)?;
    let best = choices.iter().min_by_key(|choice| Reverse(choice.merit()))?;
    let mut keeps_to = |choice: &Choice, plies: u32| match choice.verdict {
        Verdict::Win(_) => judge.ends_within(&choice.next, choice.found, plies.saturating_sub(1)),
        Verdict::Loss(_) => plies < 3 || !judge.ends_within(&choice.next, choice.found, plies - 3),
        Verdict::Draw => false,
    };
    let mut rivals = choices.iter().filter(|choice| choice.verdict == best.verdict);
    Some(plies_left.and_then(|plies| rivals.find(|choice| keeps_to(choice, plies))).unwrap_or(best).mv)
}

//! Perfect play in a real game, which has a move limit and a history.

use std::cmp::Reverse;

use ettu_core::{Game, Move, Position};

use crate::judge::Judge;
use crate::tables::Found;
use crate::value::Distance;
use crate::{Tables, Verdict};

/// A move, and how the game then ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RankedMove {
    /// The move.
    pub mv: Move,
    /// The result for the side that makes it, with the move counted in the distance.
    pub verdict: Verdict,
    /// Whether the result holds at the game's clock and for its history. If that could not be shown, it is the one
    /// that the position has afresh, and may now be a draw.
    pub is_certain: bool,
    /// Whether the tables know how near the move brings that result. Syzygy's do not without their `.rtbz` files, and
    /// then a search must choose among the moves that keep it.
    pub is_measured: bool,
}

impl Tables {
    /// The result of a position, under the move limit from its own clock, or as if there were none. It waits for
    /// any solving, and gives none that is not certain.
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
        if !fifty_moves {
            return Some(Verdict::from(found.value.to_end));
        }
        Judge::new(self, &Game::new(*position), &|| false).verdict(position, found)
    }

    /// Every legal move, best first. Always to play the first, if it is measured, is to win every game that can be won.
    ///
    /// There is no answer if a table is missing, or if `give_up` ends the wait for one that is being solved. Later it
    /// only ends the proof of long distances, and of long ways round a repetition.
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
        let mut judge = Judge::new(self, game, give_up);
        let mut choices = choices(self, game, &mut judge)?;
        for Choice { ranked, next, found, .. } in choices.iter_mut().filter(|choice| choice.ranked.is_certain) {
            ranked.verdict = judge.verdict(next, *found).map_or(ranked.verdict, Verdict::before);
        }
        choices.sort_by_key(|choice| Reverse(choice.merit()));
        Some(choices.iter().map(|choice| choice.ranked).collect())
    }

    /// `first`, and then perfect play until the game ends, the best move is not certain or `give_up` says so.
    pub fn line(&self, game: &Game, first: Move, give_up: &dyn Fn() -> bool) -> Vec<Move> {
        let (mut judge, mut game, start) = (Judge::new(self, game, give_up), game.clone(), game.moves().len());
        let (mut next, mut plies_left) = (Some(first), None);
        while next.is_some_and(|mv| game.play(mv).is_ok()) && game.outcome().is_none() && !give_up() {
            let Some(found) = self.look_up_unless(game.position(), give_up) else { break };
            let measure = || judge.verdict(game.position(), found)?.plies();
            plies_left = plies_left.and_then(|plies: u32| plies.checked_sub(1)).or_else(measure);
            next = best_move(self, &game, &mut judge, plies_left);
        }
        game.moves()[start..].to_vec()
    }
}

/// A legal move, and the position that it leads to.
struct Choice {
    ranked: RankedMove,
    next: Position,
    found: Found,
    /// The least plies to the next reset, with the move counted unless it is one.
    to_reset: u32,
    /// How often `next` has stood on the board before.
    occurrences: usize,
}

impl Choice {
    /// Greater is better: a win that is certain, a loss that is not, and then what brings the game nearer to its end.
    fn merit(&self) -> (Verdict, bool, i64, Reverse<Distance>, i64) {
        let (RankedMove { verdict, is_certain, .. }, to_reset) = (self.ranked, i64::from(self.to_reset));
        let (first, last) = match verdict {
            Verdict::Win(None) => (-to_reset, 0),
            Verdict::Win(Some(_)) => (0, -to_reset),
            Verdict::Loss(_) => (0, to_reset),
            Verdict::Draw => (0, (64 - self.next.occupied().len() as i64) * 4 + self.occurrences as i64),
        };
        (verdict, is_certain == (verdict > Verdict::Draw), first, Reverse(self.found.value.to_end), last)
    }
}

/// Each move with its result and as yet no distance, the quickest first by the table.
fn choices(tables: &Tables, game: &Game, judge: &mut Judge) -> Option<Vec<Choice>> {
    let position = game.position();
    let step = |mv| Some((mv, tables.look_up(&position.play(mv))?));
    let mut steps: Vec<_> = position.legal_moves().into_iter().map(step).collect::<Option<_>>()?;
    steps.sort_by_key(|(_, found)| (found.value.to_end, found.value.to_reset));
    let choice = |(mv, found): (Move, Found)| {
        let next = position.play(mv);
        let result = judge.result(&next, found);
        let (verdict, is_certain) = (result.unwrap_or(found.result(&next)).before(), result.is_some());
        if is_certain && verdict > Verdict::Draw {
            judge.detours.note_a_win(&next, found);
        }
        let ranked = RankedMove { mv, verdict, is_certain, is_measured: is_certain || found.has_distance() };
        let to_reset = if next.halfmove_clock() == 0 { 0 } else { judge.detours.least_to_reset(&next, found) + 1 };
        Choice { ranked, next, found, to_reset, occurrences: game.occurrences(&next) }
    };
    Some(steps.into_iter().map(choice).collect())
}

/// Where the plies to the end are known, the first move that keeps to them.
fn best_move(tables: &Tables, game: &Game, judge: &mut Judge, plies_left: Option<u32>) -> Option<Move> {
    let choices = choices(tables, game, judge)?;
    let best = choices.iter().min_by_key(|choice| Reverse(choice.merit()))?.ranked;
    let mut keeps_to = |choice: &Choice, plies: u32| match best.verdict {
        Verdict::Win(_) => judge.ends_within(&choice.next, choice.found, plies.saturating_sub(1)),
        Verdict::Loss(_) => plies < 3 || !judge.ends_within(&choice.next, choice.found, plies - 3),
        Verdict::Draw => false,
    };
    let mut rivals = choices.iter().filter(|choice| choice.ranked.verdict == best.verdict);
    let keeper = plies_left.and_then(|plies| rivals.find(|choice| keeps_to(choice, plies)));
    keeper.map(|choice| choice.ranked.mv).or(best.is_certain.then_some(best.mv))
}

//! How far off a win is in one game, where a table's own distance cannot be taken on trust.
//!
//! That is so for two reasons. A position that has stood twice is now a draw, and the winner must go round it. And
//! Syzygy's distances may be a ply short. Either way the table gives a lower bound, which a search raises until it is
//! exact. The quickest win passes through no position twice, so no other repetition matters, and no distance depends on
//! the line that led to it.

use std::collections::HashMap;
use std::ops::Range;

use ettu_core::{Bitboard, Color, Game, Kind, Move, Position};

use crate::on_demand::QUICK_MEN;
use crate::tables::Found;
use crate::value::Distance;
use crate::{Tables, Verdict};

/// The positions that may be looked up, in about a second. No ending of three men has so many.
const BUDGET: usize = 1_000_000;
/// How many of them a position in Syzygy's tables counts for.
const SYZYGY_COST: usize = 40;
/// What a larger ending has left for slower wins, once one is certain.
const LATER_BUDGET: usize = 40_000;
const NEVER: u32 = Distance::DRAW.plies();

/// What a distance leads to.
#[derive(Clone, Copy)]
pub enum Goal {
    /// The end of the game.
    End,
    /// That, or a capture or pawn's move that keeps the win.
    Reset,
}

/// What is known of the plies to one goal.
#[derive(Clone, Copy)]
struct Bounds {
    least: u32,
    most: u32,
}

impl Bounds {
    const NEVER: Self = Self { least: NEVER, most: NEVER };

    fn is_within(self, plies: u32) -> Option<bool> {
        (self.most <= plies || self.least > plies).then_some(self.most <= plies)
    }
}

struct Node {
    found: Found,
    bounds: [Bounds; 2],
    /// Its part of `Detours::moves`, once it has been searched.
    moves: Option<Range<usize>>,
}

pub struct Detours<'a> {
    tables: &'a Tables,
    give_up: &'a dyn Fn() -> bool,
    budget: usize,
    /// The positions that are drawn if they come again, with their plies to each goal.
    repeated: Vec<(Position, [u32; 2])>,
    stage: Stage,
    nodes: Vec<Node>,
    /// A position's node, by its key and whether the clock has just been reset.
    places: HashMap<(u64, bool), usize>,
    /// Each move that keeps the table's result, with the node that it leads to.
    moves: Vec<(Move, u32)>,
}

/// What no move can bring back once it has changed.
#[derive(PartialEq)]
struct Stage {
    pawns: Bitboard,
    men: usize,
    rights: [bool; 2],
}

impl Stage {
    fn of(position: &Position) -> Self {
        let rights = Color::ALL.map(|color| position.may_leap(color));
        Self { pawns: position.by_kind(Kind::Pawn), men: position.occupied().len(), rights }
    }
}

impl<'a> Detours<'a> {
    pub fn new(tables: &'a Tables, game: &Game, give_up: &'a dyn Fn() -> bool) -> Self {
        let (stage, mut repeated) = (Stage::of(game.position()), Vec::<(Position, _)>::new());
        for position in game.repeated().filter(|position| Stage::of(position) == stage) {
            if repeated.iter().all(|(known, _)| known.key() != position.key()) {
                let plies = tables.look_up(position).map(|Found { value, .. }| [value.to_end, value.to_reset]);
                repeated.push((*position, plies.map_or([0; 2], |plies| plies.map(Distance::plies))));
            }
        }
        let (nodes, places, moves) = Default::default();
        Self { tables, give_up, budget: BUDGET, repeated, stage, nodes, places, moves }
    }

    /// Whether the table's winner reaches `goal` within `plies` against every defence, if the budget can tell.
    pub fn is_within(&mut self, position: &Position, found: Found, goal: Goal, plies: u32) -> Option<bool> {
        self.first_bounds(position, found)[goal as usize].is_within(plies).or_else(|| {
            let node = self.place(position).unwrap_or_else(|| self.add(position, found));
            self.settle(node, position, goal, plies)
        })
    }

    /// The move to `next` wins, so the others are worth less work. Its length is sought while the budget is whole.
    pub fn note_a_win(&mut self, next: &Position, found: Found) {
        if self.stage.men > QUICK_MEN && self.budget > LATER_BUDGET {
            self.is_within(next, found, Goal::End, next.plies_left());
            self.budget = self.budget.min(LATER_BUDGET);
        }
    }

    /// The least that the plies to the next reset can be, as far as they have been searched.
    pub fn least_to_reset(&self, position: &Position, found: Found) -> u32 {
        let searched = self.place(position).map(|node| self.nodes[node].bounds[Goal::Reset as usize].least);
        searched.unwrap_or(found.value.to_reset.plies())
    }

    /// What the table shows without a search.
    fn first_bounds(&self, position: &Position, found: Found) -> [Bounds; 2] {
        let (to_end, to_reset) = (found.value.to_end.plies(), found.value.to_reset.plies());
        let mut bounds =
            [Bounds { least: to_end, most: to_end }, Bounds { least: to_reset, most: to_reset + found.slack }];
        if position.halfmove_clock() == 0 {
            let is_drawn = found.result(position) == Verdict::Draw;
            bounds[Goal::Reset as usize] = if is_drawn { Bounds::NEVER } else { Bounds { least: 0, most: 0 } };
        } else if !self.repeated.is_empty() && Stage::of(position) == self.stage {
            for (repeated, distances) in &self.repeated {
                let is_it = |position: Position| position.key() == repeated.key();
                let gap = least_plies_between(position, repeated).max(1);
                let loser_repeats = || position.legal_moves().iter().any(|&mv| is_it(position.play(mv)));
                if is_it(*position) || (gap == 1 && found.value.to_end.is_loss() && loser_repeats()) {
                    return [Bounds::NEVER; 2];
                }
                // The table's win comes a ply nearer with every ply, so it may have no time to pass through there.
                for (bounds, distance) in bounds.iter_mut().zip(distances) {
                    bounds.most = if bounds.most < distance + gap { bounds.most } else { NEVER };
                }
            }
        }
        bounds
    }

    fn settle(&mut self, node: usize, position: &Position, goal: Goal, plies: u32) -> Option<bool> {
        loop {
            if let Some(is_within) = self.nodes[node].bounds[goal as usize].is_within(plies) {
                return Some(is_within);
            }
            self.nodes[node].bounds[goal as usize] = self.tighten(node, position, goal, plies)?;
        }
    }

    /// Either shows that the node takes no more than its lower bound, or raises that.
    fn tighten(&mut self, node: usize, position: &Position, goal: Goal, plies: u32) -> Option<Bounds> {
        let Node { found, bounds, .. } = self.nodes[node];
        if !found.has_distance() || (self.give_up)() {
            return None;
        }
        let (Bounds { least, most }, wins) = (bounds[goal as usize], found.value.to_end.is_win());
        // Only a search to the very end settles a rounded ply, so it is granted while there is one to spare.
        let aim = plies.min(least + found.slack);
        // The winner needs one move that is quick enough, and the loser one that is not.
        let mut quickest = NEVER;
        for at in self.moves_of(node, position)? {
            let (mv, next) = (self.moves[at].0, self.moves[at].1 as usize);
            let is_known = self.nodes[next].bounds[goal as usize].is_within(aim - 1);
            let is_within = is_known.or_else(|| self.settle(next, &position.play(mv), goal, aim - 1))?;
            let takes = self.nodes[next].bounds[goal as usize].least + 1;
            match (wins, is_within) {
                (true, true) => return Some(Bounds { least, most: aim }),
                (false, false) => return Some(Bounds { least: takes, most }),
                _ => quickest = quickest.min(takes),
            }
        }
        Some(if wins { Bounds { least: quickest, most } } else { Bounds { least, most: aim } })
    }

    fn moves_of(&mut self, node: usize, position: &Position) -> Option<Range<usize>> {
        if self.nodes[node].moves.is_none() {
            let (first, to_end) = (self.moves.len(), self.nodes[node].found.value.to_end);
            let cost = if self.nodes[node].found.is_from_syzygy() { SYZYGY_COST } else { 1 };
            for mv in position.legal_moves() {
                let after = position.play(mv);
                let next = self.place(&after).or_else(|| {
                    self.budget = self.budget.checked_sub(cost)?;
                    Some(self.add(&after, self.tables.look_up(&after)?))
                })?;
                if to_end.is_loss() || self.nodes[next].found.value.to_end.is_loss() {
                    self.moves.push((mv, next as u32));
                }
            }
            self.nodes[node].moves = Some(first..self.moves.len());
        }
        self.nodes[node].moves.clone()
    }

    fn place(&self, position: &Position) -> Option<usize> {
        self.places.get(&(position.key(), position.halfmove_clock() == 0)).copied()
    }

    fn add(&mut self, position: &Position, found: Found) -> usize {
        self.places.insert((position.key(), position.halfmove_clock() == 0), self.nodes.len());
        self.nodes.push(Node { found, bounds: self.first_bounds(position, found), moves: None });
        self.nodes.len() - 1
    }
}

/// The kings must walk, and each other man that stands elsewhere must move at least once.
fn least_plies_between(from: &Position, to: &Position) -> u32 {
    let plies = |color: Color| {
        let stride = 1 + u8::from(from.may_leap(color));
        let walk = from.king(color).distance(to.king(color)).div_ceil(stride);
        let men = from.by_color(color) & !from.by_kind(Kind::King);
        let moves = u32::from(walk) + (men & !to.by_color(color)).len() as u32;
        (2 * moves).saturating_sub(u32::from(color == from.turn()))
    };
    plies(Color::White).max(plies(Color::Black))
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use ettu_core::Rules;

    use super::*;
    use crate::layout::Layout;
    use crate::slice::SliceId;
    use crate::tables::Files;
    use crate::value::Value;
    use crate::{Error, Patience, on_demand};

    /// Any ending as Syzygy would hold it: its plies to the next reset are exact, rounded or missing, by this slack.
    #[derive(Debug)]
    struct Blurred(u32);

    impl Files for Blurred {
        fn count(&self, _: Rules) -> usize {
            1
        }

        fn max_men(&self, _: Rules) -> usize {
            4
        }

        fn find(&self, position: &Position, _: Option<Patience>) -> Option<Found> {
            let (id, view) = SliceId::of(position);
            let value = Value::from(on_demand::now(id)[Layout::new(id.endgame.material).cell(position, view)]);
            let plies = value.to_reset.plies();
            if plies == 0 || plies == NEVER {
                return Some(value.into());
            }
            let distance = if value.to_end.is_win() { Distance::win } else { Distance::loss };
            let value =
                Value { to_end: distance(Distance::FAR), to_reset: distance(plies - (plies - 1) % (self.0 + 1)) };
            Some(Found { slack: self.0, ..value.into() })
        }

        fn take_faults(&self) -> Vec<Error> {
            Vec::new()
        }
    }

    fn tables(slack: u32) -> Tables {
        let mut tables = Tables::new();
        tables.syzygy = Some(Arc::new(Blurred(slack)));
        tables
    }

    fn game(board: &str, clock: u32) -> Game {
        Game::from_fen(Rules::default(), &format!("{board} - - {clock} 90")).unwrap()
    }

    #[test]
    fn a_rounded_distance_is_made_exact_on_the_last_ply_of_the_clock() {
        let board = "8/8/8/8/5K2/6Rk/3n4/8 b";
        for (clock, result) in [(80, Verdict::Loss(None)), (81, Verdict::Draw)] {
            for tables in [tables(0), tables(1)] {
                let best = tables.rank(&game(board, clock), &|| false).unwrap()[0];
                assert_eq!((best.verdict, best.is_certain), (result, true));
                assert_eq!(tables.verdict(game(board, clock).position(), true), Some(result));
            }
        }
    }

    #[test]
    fn results_alone_find_the_only_win_and_claim_no_more_than_they_know() {
        let (board, tables) = ("6k1/2K5/7R/8/8/8/8/3n4 w", tables(99));
        let start = game(board, 0);
        let ranked = tables.rank(&start, &|| false).unwrap();
        assert_eq!(start.position().san(ranked[0].mv), "Rh3");
        assert_eq!([ranked[0].verdict, ranked[1].verdict], [Verdict::Win(None), Verdict::Draw]);
        assert!(!ranked[0].is_measured && !ranked[0].is_certain && ranked[1].is_certain);
        assert_eq!(tables.line(&start, ranked[0].mv, &|| false), [ranked[0].mv]);
        let verdicts = [0, 90].map(|clock| tables.verdict(game(board, clock).position(), true));
        assert_eq!(verdicts, [Some(Verdict::Win(None)), None]);
    }
}

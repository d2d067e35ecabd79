//! What is known about one node before its moves are searched.

use ettu_core::{BareKing, Color, Kind, Move, Position};
use ettu_eval::moves_only_its_king;

use crate::history::Context;
use crate::table::Entry;
use crate::threats::Threats;
use crate::value::{self, Window};
use crate::worker::Worker;

/// The kind of node, as far as it can be told in advance.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Expect {
    /// It may be on the best line, so its exact score is wanted.
    Pv,
    /// One move should refute the move before.
    Cutoff,
    /// No move should be good enough.
    FailLow,
}

impl Expect {
    /// What to expect after a move, in a search with a null window.
    pub fn opposite(self) -> Self {
        if self == Self::FailLow || self == Self::Pv { Self::Cutoff } else { Self::FailLow }
    }
}

#[derive(Clone, Copy)]
pub struct Node<'a> {
    pub position: &'a Position,
    pub ply: usize,
    pub depth: i32,
    pub window: Window,
    pub expect: Expect,
    /// A move to leave out, while testing whether it is the only good one.
    pub excluded: Option<Move>,
    pub entry: Option<Entry>,
    pub hash_move: Option<Move>,
    /// Whether this node is on the best line, or was in an earlier search.
    pub was_on_pv: bool,
    /// The corrected evaluation. There is none in check.
    pub static_eval: Option<i32>,
    /// How far the evaluation was corrected. Where it has erred before, it deserves less trust.
    pub doubt: i32,
    /// Whether the evaluation has risen since our last move.
    pub improving: bool,
    pub context: Context,
}

impl Node<'_> {
    pub fn is_pv(&self) -> bool {
        self.expect == Expect::Pv
    }
}

impl Worker<'_> {
    /// What the hash table knows of a node.
    #[inline(always)]
    pub fn recall(&self, position: &Position, ply: usize) -> Option<Entry> {
        self.frames[ply].place.probe(position, ply)
    }

    /// The corrected evaluation, and the size of the correction. There is none in check.
    #[inline(always)]
    pub fn corrected_eval(&mut self, position: &Position, ply: usize) -> (Option<i32>, i32) {
        if position.in_check() {
            return (None, 0);
        }
        let raw_eval = self.frames[ply].place.evaluation(
            #[inline(always)]
            || self.knows.evaluator.score(ply, position),
        );
        let (eval, doubt) = self.knows.corrections.apply(position, self.frames[ply].slots, raw_eval);
        (Some(eval), doubt)
    }

    #[inline(always)]
    pub fn open_node<'p>(
        &mut self,
        position: &'p Position,
        ply: usize,
        depth: i32,
        window: Window,
        expect: Expect,
        entry: Option<Entry>,
    ) -> Node<'p> {
        let (static_eval, doubt) = self.corrected_eval(position, ply);
        self.frames[ply].static_eval = static_eval;
        self.frames[ply + 2].cutoffs = 0;
        let before = [2, 4].into_iter().find_map(|back| self.frames[ply.checked_sub(back)?].static_eval);
        Node {
            position,
            ply,
            depth,
            window,
            expect,
            excluded: None,
            entry,
            hash_move: if ply == 0 { self.root.hash_move() } else { entry.and_then(|entry| entry.best) },
            was_on_pv: expect == Expect::Pv || entry.is_some_and(|entry| entry.was_on_pv),
            static_eval,
            doubt,
            improving: static_eval > before,
            context: Context { threats: Threats::NONE, recent: self.frames[ply].recent },
        }
    }
}

/// The evaluation, or the table's score where that is known to be nearer the truth.
#[inline(always)]
pub fn best_guess(static_eval: i32, entry: Option<Entry>) -> i32 {
    let score = entry.and_then(|entry| entry.score_against(static_eval));
    score.filter(|&score| !value::is_forced(score)).unwrap_or(static_eval)
}

/// Whether `color` could soon lose by stalemate, which no margin of material foresees: the rules make it a loss, and
/// that side is down to its king and pawns that can hardly move.
#[inline(always)]
pub fn risks_stalemate(position: &Position, color: Color) -> bool {
    let pawns = position.pieces(color, Kind::Pawn);
    position.rules().stalemate_wins()
        && !(position.by_color(color) ^ pawns).several()
        && !(pawns.forward(color) & !position.occupied()).several()
}

/// Whether the side to move has a bare king. One step to a corner, or one capture, can then turn a known loss into a
/// draw, so no margin holds.
#[inline(always)]
pub fn is_hunted(position: &Position) -> bool {
    moves_only_its_king(position, position.turn())
}

/// Whether one capture could leave a king bare, where that ends the game. No margin of material foresees it.
#[inline(always)]
pub fn baring_in_reach(position: &Position) -> bool {
    position.rules().bare_king() != BareKing::None && Color::ALL.iter().any(|&side| position.by_color(side).len() <= 2)
}

/// Whether even a quiet move might win on the spot.
#[inline(always)]
pub fn stalemate_in_reach(position: &Position) -> bool {
    risks_stalemate(position, !position.turn())
}

/// Whether a check would cost the opponent its leap right, and so gain something even if it is easily met.
#[inline(always)]
pub fn leap_right_at_stake(position: &Position) -> bool {
    position.may_leap(!position.turn()) && position.rules().king_leap().lost_by_check()
}

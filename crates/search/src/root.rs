//! The moves at the root, and what is known about each.

use std::cmp::Reverse;

use ettu_core::{Move, MoveList, Position};
use ettu_eval::quickest_wins;

use crate::node::Window;
use crate::worker::{Variation, Worker};
use crate::{Bound, Limits, Line, Score};

/// What the search of one root move found.
#[derive(Clone)]
pub struct Finding {
    pub score: i32,
    pub bound: Bound,
    pub depth: i32,
    pub deepest_ply: usize,
    pub moves: Variation,
}

impl Finding {
    pub fn line(&self) -> Line {
        Line {
            score: Score::from_value(self.score),
            bound: self.bound,
            depth: self.depth as u32,
            selective_depth: self.deepest_ply.max(self.moves.len()) as u32,
            moves: self.moves.to_vec(),
        }
    }
}

/// The search finds the best line, then the best of the other moves, and so on for as many lines as are wanted.
pub struct RootMoves {
    /// Each move that may be played, with the nodes spent on it.
    efforts: Vec<(Move, u64)>,
    is_restricted: bool,
    /// The lines that this iteration has finished.
    finished: Vec<Finding>,
    /// The best so far in the line being searched.
    pending: Option<Finding>,
    /// The lines of the last whole iteration, best first.
    previous: Vec<Finding>,
}

impl RootMoves {
    pub fn new(position: &Position, limits: &Limits) -> Self {
        let legal = position.legal_moves();
        let mut moves: MoveList = legal.iter().copied().filter(|mv| limits.search_moves.contains(mv)).collect();
        if moves.is_empty() {
            // Lines of unequal depth blur a table's distances, and a long win has few moves to spare.
            moves = quickest_wins(position).filter(|_| limits.multi_pv <= 1).unwrap_or_else(|| legal.clone());
        }
        let is_restricted = moves.len() < legal.len();
        let efforts = moves.into_iter().map(|mv| (mv, 0)).collect();
        Self { efforts, is_restricted, finished: Vec::new(), pending: None, previous: Vec::new() }
    }

    pub fn len(&self) -> usize {
        self.efforts.len()
    }

    pub fn any_move(&self) -> Option<Move> {
        self.efforts.first().map(|&(mv, _)| mv)
    }

    /// Whether the move may be played, and has no line yet in this iteration.
    pub fn is_open(&self, mv: Move) -> bool {
        self.efforts.iter().any(|effort| effort.0 == mv) && self.finished.iter().all(|line| line.moves[0] != mv)
    }

    /// Whether every legal move is open, so that the root's score is the position's.
    pub fn is_whole_position(&self) -> bool {
        !self.is_restricted && self.finished.is_empty()
    }

    /// The likeliest candidate for the line being searched.
    pub fn expected(&self) -> Option<&Finding> {
        self.pending.as_ref().or_else(|| self.previous.iter().find(|line| self.is_open(line.moves[0])))
    }

    pub fn hash_move(&self) -> Option<Move> {
        self.expected().map(|line| line.moves[0])
    }

    pub fn finish_line(&mut self) {
        self.finished.extend(self.pending.take());
        self.finished.sort_by_key(|line| Reverse(line.score));
    }

    pub fn finish_iteration(&mut self) {
        self.previous = std::mem::take(&mut self.finished);
    }

    /// The freshest knowledge of the best `count` moves, also in the middle of an iteration.
    pub fn best_lines(&self, count: usize) -> Vec<Finding> {
        let mut lines: Vec<Finding> = Vec::new();
        for line in self.finished.iter().chain(&self.pending).chain(&self.previous) {
            if lines.len() < count && lines.iter().all(|fresher| fresher.moves[0] != line.moves[0]) {
                lines.push(line.clone());
            }
        }
        lines
    }

    /// The last whole iteration's lines, which all have the same depth and exact scores.
    pub fn whole_lines(&self) -> &[Finding] {
        &self.previous
    }

    /// The share of all nodes that went into one move.
    pub fn effort(&self, mv: Move) -> f64 {
        let total: u64 = self.efforts.iter().map(|effort| effort.1).sum();
        self.efforts.iter().find(|effort| effort.0 == mv).map_or(0.0, |effort| effort.1 as f64 / total.max(1) as f64)
    }
}

impl Worker<'_> {
    pub fn record_root_move(&mut self, mv: Move, score: i32, window: Window, is_first: bool, nodes: u64) {
        if let Some(effort) = self.root.efforts.iter_mut().find(|effort| effort.0 == mv) {
            effort.1 += nodes;
        }
        if !is_first && score <= window.alpha {
            return;
        }
        let bound = Bound::of(score, window.alpha, window.beta);
        self.extend_variation(0, mv);
        // A search that ends outside its window leaves no line, so the move keeps the one that it had.
        let known = self.root.expected().filter(|line| bound != Bound::Exact && line.moves[0] == mv);
        self.root.pending = Some(Finding {
            score: score.clamp(window.alpha, window.beta),
            bound,
            depth: self.iteration,
            deepest_ply: self.deepest_ply,
            moves: known.map_or(&self.frames[0].variation, |line| &line.moves).clone(),
        });
    }
}

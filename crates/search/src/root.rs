//! The moves at the root, and what is known about each.

use std::cmp::Reverse;

use arrayvec::ArrayVec;
use ettu_core::{Move, Position};

use crate::value::MAX_PLY;
use crate::{Bound, Line, Score};

pub type Variation = ArrayVec<Move, MAX_PLY>;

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
            is_solved: false,
        }
    }
}

/// What has been proved of the shortest win.
pub enum ShortWin {
    NotWithin(u8),
    Proved(Box<Finding>),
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
    pub fn new(position: &Position, moves: &[Move]) -> Self {
        let is_restricted = moves.len() < position.legal_moves().len();
        let efforts = moves.iter().map(|&mv| (mv, 0)).collect();
        Self { efforts, is_restricted, finished: Vec::new(), pending: None, previous: Vec::new() }
    }

    pub fn len(&self) -> usize {
        self.efforts.len()
    }

    pub fn moves(&self) -> impl Iterator<Item = Move> {
        self.efforts.iter().map(|&(mv, _)| mv)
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

    pub fn add_effort(&mut self, mv: Move, nodes: u64) {
        if let Some(effort) = self.efforts.iter_mut().find(|effort| effort.0 == mv) {
            effort.1 += nodes;
        }
    }

    /// Makes this the best so far in the line being searched.
    pub fn propose(&mut self, mut finding: Finding) {
        // A search that ends outside its window leaves no line, so the move keeps the one that it had.
        if let Some(known) =
            self.expected().filter(|line| finding.bound != Bound::Exact && line.moves[0] == finding.moves[0])
        {
            finding.moves = known.moves.clone();
        }
        self.pending = Some(finding);
    }

    pub fn finish_line(&mut self) {
        self.finished.extend(self.pending.take());
        self.finished.sort_by_key(|line| Reverse(line.score));
    }

    pub fn finish_iteration(&mut self) {
        self.previous = std::mem::take(&mut self.finished);
    }

    /// The freshest knowledge of the best move, also in the middle of an iteration.
    pub fn best_line(&self) -> Option<&Finding> {
        self.finished.first().or(self.pending.as_ref()).or(self.previous.first())
    }

    /// What a search that ends now has to show, best first. Scores of different depths cannot be ranked, so an
    /// unfinished iteration counts only if it is the first, or has a single line with a new move or an exact score.
    pub fn conclusion(&self) -> Vec<Finding> {
        match (&self.previous[..], self.best_line()) {
            ([], _) if !self.finished.is_empty() => self.finished.clone(),
            ([], best) => best.into_iter().cloned().collect(),
            ([old], Some(new)) if new.moves[0] != old.moves[0] || new.bound == Bound::Exact => vec![new.clone()],
            (whole, _) => whole.to_vec(),
        }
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

//! The moves of a PGN by position, under one rule set, and which of them are fit to play.

use std::cmp::Reverse;
use std::collections::HashMap;

use ettu_core::{Game, Move, Position};
use ettu_records::pgn::Record;
use ettu_search::Score;

use crate::notation::{each_move, read_score};

/// The centipawns that a side may give up against the book's best moves, in all its moves of a game together.
pub const MARGIN: u32 = 20;

/// What a move gives up if it lets a forced win go, delays it, or walks into one.
const DECISIVE: u32 = 100_000;
/// `?`, `??` and `?!`.
const BAD_MARKS: [u8; 3] = [2, 4, 6];

/// A move, and what a book says of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BookMove {
    /// It is legal.
    pub mv: Move,
    /// For the side that plays it. A book that Ettu has grown always has one, and a Polyglot book never.
    pub score: Option<Score>,
    /// How often it is chosen, beside others as good. In PGN that is how often it occurs, or 0 if it is marked as bad.
    pub weight: u32,
}

#[derive(Default)]
pub(crate) struct Tree(HashMap<u64, Vec<BookMove>>);

impl Tree {
    /// Returns what is wrong with the scores that cannot be read.
    pub fn add(&mut self, record: &Record) -> Vec<String> {
        let mut faults = Vec::new();
        each_move(&record.line, record.start(), &mut |position, mv, node| {
            let score = read_score(position, mv, node).map_err(|fault| faults.push(fault)).unwrap_or_default();
            let is_bad = node.nags.iter().any(|nag| BAD_MARKS.contains(nag));
            let moves = self.0.entry(position.key()).or_insert_with(|| Vec::with_capacity(1));
            match moves.iter_mut().find(|known| known.mv == mv) {
                Some(known) => {
                    known.score = known.score.or(score);
                    known.weight = if is_bad || known.weight == 0 { 0 } else { known.weight + 1 };
                }
                None => moves.push(BookMove { mv, score, weight: (!is_bad).into() }),
            }
        });
        faults
    }

    pub fn moves(&self, position: &Position) -> Vec<BookMove> {
        let mut moves = self.0.get(&position.key()).cloned().unwrap_or_default();
        // Two positions may share a key.
        moves.retain(|known| position.is_legal(known.mv));
        moves.sort_by_key(|known| Reverse((known.score, known.weight)));
        moves
    }

    /// The moves that fit in what the side to move has left of its [`MARGIN`].
    pub fn sound_moves(&self, game: &Game) -> Vec<BookMove> {
        let own_moves = game.positions().iter().zip(game.moves()).rev().skip(1).step_by(2);
        let left = own_moves.fold(MARGIN, |left, (position, &mv)| left.saturating_sub(self.loss(position, mv)));
        let mut moves = self.moves(game.position());
        moves.retain(|known| self.loss(game.position(), known.mv) <= left);
        moves
    }

    /// What a move gives up, as far as the book knows.
    fn loss(&self, position: &Position, mv: Move) -> u32 {
        let moves = self.0.get(&position.key()).map_or(&[][..], Vec::as_slice);
        let best = moves.iter().filter_map(|known| known.score).max();
        let own = moves.iter().find(|known| known.mv == mv).and_then(|known| known.score);
        best.zip(own).map_or(0, |(best, own)| shortfall(best, own))
    }
}

/// In centipawns.
pub(crate) fn shortfall(best: Score, score: Score) -> u32 {
    match (best, score) {
        (Score::Centipawns(best), Score::Centipawns(score)) => best.abs_diff(score).min(DECISIVE),
        _ if best == score => 0,
        _ => DECISIVE,
    }
}

/// Whether a move neither repeats a position nor ends the game.
pub(crate) fn is_onward(game: &Game, mv: Move) -> bool {
    let after = game.position().play(mv);
    after.outcome().is_none() && game.positions().iter().all(|earlier| earlier.key() != after.key())
}

//! Working back from the end, a ply at a time.
//!
//! A position is won as soon as one of its options is seen to win, and lost when the last is seen to lose. Within a
//! slice a move is taken back just as it is made, so this needs the geometry of the pieces and no rule. Each block
//! fetches what the others settled a ply earlier and writes only to itself, so threads share nothing that changes.

use arrayvec::ArrayVec;
use ettu_core::{Bitboard, Color, PieceSet, Square, attacks, cpu};
use rayon::prelude::*;

use super::agenda::{Agenda, Fate, Group};
use super::counts::Counts;
use super::survey::Survey;
use crate::layout::Layout;
use crate::slice::SliceId;
use crate::symmetry::Symmetry;
use crate::value::Entry;

/// The positions of one block that were settled at one ply, by their fate.
type Frontier = [Vec<Group>; 2];

/// The moves within one slice.
pub struct Retreat<'a> {
    layout: &'a Layout,
    pieces: PieceSet,
    links: Vec<Links>,
    black_king_reach: [Bitboard; 64],
    in_parallel: bool,
}

/// Where the moves of one block lead.
struct Links {
    turn: Color,
    /// The pawns and White's king.
    fixed: Bitboard,
    /// After any move but one of White's king.
    same_king: usize,
    after_king_moves: ArrayVec<(usize, Symmetry), 16>,
}

/// What is still to be settled in one block.
struct Progress<'a> {
    agenda: &'a Agenda,
    open: Vec<Bitboard>,
    options: Vec<Counts>,
    /// Gathers what is settled at this ply, so that a row goes back as one group.
    fresh: Vec<Bitboard>,
    fresh_rows: Vec<usize>,
    cells: &'a mut [Entry],
}

impl<'a> Retreat<'a> {
    pub fn new(id: SliceId, layout: &'a Layout, in_parallel: bool) -> Self {
        let king_reach = |color: Color, from: Square| {
            let leaps_again = id.rights[color.index()] && !id.endgame.rules.king_leap().lost_by_leaping();
            attacks::king(from) | attacks::knight(from).when(leaps_again)
        };
        let links = (0..layout.blocks()).map(|block| {
            let (turn, king) = layout.describe(block);
            let targets = king_reach(Color::White, king).when(turn == Color::White);
            Links {
                turn,
                fixed: id.pawns[0] | id.pawns[1] | king.bitboard(),
                same_king: layout.block(!turn, king).0,
                after_king_moves: targets.into_iter().map(|to| layout.block(!turn, to)).collect(),
            }
        });
        let black_king_reach = std::array::from_fn(|from| king_reach(Color::Black, Square::from_index(from)));
        Self { layout, pieces: id.endgame.rules.pieces(), links: links.collect(), black_king_reach, in_parallel }
    }

    /// Calls `record` with each cell that is won or lost within `limit` plies, and its distance.
    pub fn run<'s>(
        &self,
        blocks: impl Iterator<Item = (&'s Survey, &'s Agenda)>,
        limit: u32,
        cells: &'s mut [Entry],
        record: impl Fn(&mut Entry, u32) + Sync,
    ) {
        let blocks = blocks.zip(cells.chunks_mut(self.layout.rows() * 64)).map(|((survey, agenda), cells)| Progress {
            agenda,
            open: survey.open.clone(),
            options: survey.options.clone(),
            fresh: vec![Bitboard::EMPTY; self.layout.rows()],
            fresh_rows: Vec::new(),
            cells,
        });
        let mut blocks: Vec<_> = blocks.collect();
        let [mut earlier, mut now] = [0; 2].map(|_| vec![Frontier::default(); blocks.len()]);
        for ply in 0..=limit {
            let step = |((block, settled), links): ((&mut Progress, &mut Frontier), &Links)| {
                cpu::tuned(
                    #[inline(always)]
                    || {
                        self.step_back(block, links, &earlier, ply, Fate::Win);
                        block.collect(&mut settled[Fate::Win as usize], |cell| record(cell, ply));
                        self.step_back(block, links, &earlier, ply, Fate::Loss);
                        block.collect(&mut settled[Fate::Loss as usize], |cell| record(cell, ply));
                    },
                );
            };
            if self.in_parallel {
                blocks.par_iter_mut().zip(&mut now).zip(&self.links).with_max_len(1).for_each(step);
            } else {
                blocks.iter_mut().zip(&mut now).zip(&self.links).for_each(step);
            }
            if now.iter().flatten().all(Vec::is_empty) && !blocks.iter().any(|block| block.agenda.has_more_after(ply)) {
                break;
            }
            std::mem::swap(&mut earlier, &mut now);
        }
    }

    /// Finds the options of one block that win, or those that lose, in exactly `ply` plies.
    #[inline(always)]
    fn step_back(&self, block: &mut Progress, links: &Links, earlier: &[Frontier], ply: u32, fate: Fate) {
        let theirs = 1 - fate as usize;
        for group in block.agenda.due(ply, fate) {
            block.learn(group.row, group.cells, fate);
        }
        for &Group { row, cells } in &earlier[links.same_king][theirs] {
            self.take_back_piece_moves(block, links, row, cells, fate);
            if links.turn == Color::Black {
                for king in cells {
                    block.learn(row, self.black_king_reach[king.index()], fate);
                }
            }
        }
        for &(source, symmetry) in &links.after_king_moves {
            for &Group { row, cells } in &earlier[source][theirs] {
                let [first, second, third] = Layout::squares(row);
                let turned = || self.layout.row([symmetry.undo(first), symmetry.undo(second), symmetry.undo(third)]);
                block.learn(if symmetry.is_identity() { row } else { turned() }, symmetry.undo_all(cells), fate);
            }
        }
    }

    #[inline(always)]
    fn take_back_piece_moves(&self, block: &mut Progress, links: &Links, row: usize, cells: Bitboard, fate: Fate) {
        let (squares, pieces) = (Layout::squares(row), &self.layout.pieces);
        let occupied = squares[..pieces.len()].iter().fold(links.fixed, |all, square| all | square.bitboard());
        for (index, &piece) in pieces.iter().enumerate().filter(|(_, piece)| piece.color == links.turn) {
            let (to, mut before) = (squares[index], squares);
            for from in self.pieces.attacks(piece, to, occupied) & !occupied {
                before[index] = from;
                // Black's king is in the way in just those cells that lie on the path.
                block.learn(self.layout.row(before), cells & !self.pieces.way(piece.kind, to, from), fate);
            }
        }
    }
}

impl Progress<'_> {
    /// One option of each of these cells has turned out to win, or to lose.
    #[inline(always)]
    fn learn(&mut self, row: usize, cells: Bitboard, fate: Fate) {
        let mut settled = cells & self.open[row];
        if fate == Fate::Loss && settled.any() {
            settled = self.options[row].count_down(settled);
        }
        if settled.any() {
            self.open[row] ^= settled;
            if self.fresh[row].is_empty() {
                self.fresh_rows.push(row);
            }
            self.fresh[row] |= settled;
        }
    }

    #[inline(always)]
    fn collect(&mut self, settled: &mut Vec<Group>, record: impl Fn(&mut Entry)) {
        settled.clear();
        for &row in &self.fresh_rows {
            let cells = std::mem::take(&mut self.fresh[row]);
            for cell in cells {
                record(&mut self.cells[row * 64 + cell.index()]);
            }
            settled.push(Group { row, cells });
        }
        self.fresh_rows.clear();
    }
}

//! The figures of an ending, which are counted as it is solved and kept in its file.

use ettu_core::{Bitboard, Color, Square};
use serde::{Deserialize, Serialize};

use crate::endgame::mirror;
use crate::layout::Layout;
use crate::slice::SliceId;
use crate::solve::Solved;

/// The figures of one ending, in which White is the side that its name gives first.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Summary {
    /// By White's leap right, Black's, and the side to move.
    tallies: [[[Tally; 2]; 2]; 2],
}

/// The legal positions with one side to move and certain leap rights. None has a pawn on its last rank or a capture en
/// passant.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Tally {
    /// Those that the side to move wins, if there is no move limit.
    pub wins: u64,
    /// Those that nobody wins.
    pub draws: u64,
    /// Those that the side to move loses.
    pub losses: u64,
    /// Those of the wins that the move limit turns into draws, even from clock 0.
    pub late_wins: u64,
    /// The plies of the longest win, and a FEN that takes as many.
    pub longest_win: Option<(u32, String)>,
}

impl Summary {
    /// The figures for some leap rights, White's first, and a side to move. Rights that the rules lack have no positions.
    pub fn tally(&self, rights: [bool; 2], turn: Color) -> &Tally {
        &self.tallies[usize::from(rights[0])][usize::from(rights[1])][turn.index()]
    }

    pub(crate) fn of_slice(id: SliceId, solved: &Solved) -> Self {
        let (mut summary, layout) = (Self::default(), Layout::new(id.endgame.material));
        if Color::ALL.into_iter().any(|color| (id.pawns[color.index()] & Bitboard::rank(color, 7)).any()) {
            return summary;
        }
        let blocks = solved.cells.chunks(layout.rows() * 64).zip(solved.legal.chunks(layout.rows()));
        for (block, (cells, legal)) in blocks.enumerate() {
            let (turn, king) = layout.describe(block);
            let (mut counts, mut longest) = ([0; 4], (0, 0));
            for (row, legal) in legal.iter().enumerate() {
                for cell in legal.into_iter().map(|square| row * 64 + square.index()) {
                    let (to_end, to_reset) = (cells[cell].to_end, cells[cell].to_reset);
                    let is_win = to_end != 0 && to_end % 2 == 0;
                    counts[if is_win { 2 + usize::from(to_reset == 0) } else { usize::from(to_end % 2) }] += 1;
                    longest = if is_win && to_end > longest.0 { (to_end, cell) } else { longest };
                }
            }
            // Each cell stands for all the positions that symmetry has folded into it.
            let images = match layout.is_folded {
                true if king.file() == king.rank() => 4,
                true => 8,
                false => 1 + u64::from(id.endgame.is_mirrored() && mirror(id.pawns) != id.pawns),
            };
            let [draws, losses, wins, late_wins] = counts.map(|count: u64| count * images);
            let tally = &mut summary.tallies[usize::from(id.rights[0])][usize::from(id.rights[1])][turn.index()];
            let is_longer = u32::from(longest.0) > tally.longest_win.as_ref().map_or(0, |(plies, _)| plies + 1);
            let longest_win = is_longer.then(|| (u32::from(longest.0) - 1, fen(id, &layout, block, longest.1)));
            tally.add(Tally { wins: wins + late_wins, draws, losses, late_wins, longest_win });
        }
        summary
    }

    pub(crate) fn add(&mut self, other: Self) {
        let own = self.tallies.as_flattened_mut().as_flattened_mut();
        own.iter_mut().zip(other.tallies.into_iter().flatten().flatten()).for_each(|(own, other)| own.add(other));
    }
}

impl Tally {
    /// How many positions there are.
    pub fn positions(&self) -> u64 {
        self.wins + self.draws + self.losses
    }

    fn add(&mut self, other: Self) {
        self.wins += other.wins;
        self.draws += other.draws;
        self.losses += other.losses;
        self.late_wins += other.late_wins;
        self.longest_win = self.longest_win.take().max(other.longest_win);
    }
}

fn fen(id: SliceId, layout: &Layout, block: usize, cell: usize) -> String {
    let placement = layout.placement(id, block, cell / 64);
    placement.and_then(|men| men.with_black_king(Square::from_index(cell))).expect("the cell is legal").fen()
}

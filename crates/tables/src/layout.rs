//! Where each position of a slice lies.
//!
//! A *block* holds the positions with one side to move and White's king on one square. A *row* of it fixes the pieces
//! too, and leaves 64 *cells* for Black's king, so a set of positions in one row is a bitboard. Without pawns, symmetry
//! keeps White's king to ten squares. Of two like pieces, the first has the lower square.

use arrayvec::ArrayVec;
use ettu_core::{Color, Kind, Piece, Placement, Position, Square};

use crate::slice::{SliceId, View};
use crate::symmetry::{Symmetry, TRIANGLE};
use crate::{MAX_MEN, Material};

const MAX_PIECES: usize = MAX_MEN - 2;

/// The squares of a layout's pieces, in their order. The rest is unused.
pub type Squares = [Square; MAX_PIECES];

#[derive(Clone)]
pub struct Layout {
    /// The men other than kings and pawns.
    pub pieces: ArrayVec<Piece, MAX_PIECES>,
    pub is_folded: bool,
    /// Whether a piece is like the one after it.
    twins: [bool; MAX_PIECES - 1],
}

impl Layout {
    pub fn new(material: Material) -> Self {
        let pieces: ArrayVec<_, _> = material.pieces().filter(|piece| piece.kind != Kind::Pawn).collect();
        let twins = [0, 1].map(|first| first + 1 < pieces.len() && pieces[first] == pieces[first + 1]);
        Self { pieces, is_folded: material.pawns() == 0, twins }
    }

    #[inline(always)]
    pub fn blocks(&self) -> usize {
        2 * if self.is_folded { TRIANGLE.len() } else { 64 }
    }

    /// The rows of one block.
    #[inline(always)]
    pub fn rows(&self) -> usize {
        1 << (6 * self.pieces.len())
    }

    /// The cells of the whole slice.
    pub fn cells(&self) -> usize {
        self.blocks() * self.rows() * 64
    }

    /// The block for White's king on a square, and how the other men must be turned to be found in it.
    #[inline(always)]
    pub fn block(&self, turn: Color, white_king: Square) -> (usize, Symmetry) {
        let (symmetry, place) =
            if self.is_folded { Symmetry::folding(white_king) } else { (Symmetry::default(), white_king.index()) };
        (turn.index() * self.blocks() / 2 + place, symmetry)
    }

    /// The side to move and White's king.
    pub fn describe(&self, block: usize) -> (Color, Square) {
        let (turn, place) = (block / (self.blocks() / 2), block % (self.blocks() / 2));
        (Color::ALL[turn], Square::from_index(if self.is_folded { TRIANGLE[place].into() } else { place }))
    }

    #[inline(always)]
    pub fn row(&self, mut squares: Squares) -> usize {
        if self.twins != [false; 2] {
            for first in [0, 1, 0] {
                if self.twins[first] && squares[first] > squares[first + 1] {
                    squares.swap(first, first + 1);
                }
            }
        }
        (squares[0].index() | squares[1].index() << 6 | squares[2].index() << 12) & (self.rows() - 1)
    }

    #[inline(always)]
    pub fn squares(row: usize) -> Squares {
        [Square::from_index(row), Square::from_index(row >> 6), Square::from_index(row >> 12)]
    }

    #[inline(always)]
    pub fn cell(&self, position: &Position, view: View) -> usize {
        let (block, symmetry) = self.block(view.color(position.turn()), view.square(position.king(view.white)));
        let (mut squares, mut left) = (Self::squares(0), position.occupied());
        for (square, piece) in squares.iter_mut().zip(&self.pieces) {
            if let Some(found) = (position.pieces(view.color(piece.color), piece.kind) & left).first() {
                left ^= found.bitboard();
                *square = symmetry.apply(view.square(found));
            }
        }
        let black_king = symmetry.apply(view.square(position.king(!view.white)));
        (block * self.rows() + self.row(squares)) * 64 + black_king.index()
    }

    /// The rows of a block that can hold a position, each with all its men but Black's king.
    pub fn placements(&self, id: SliceId, block: usize) -> impl Iterator<Item = (usize, Placement)> {
        let rows = (0..self.rows()).filter(|&row| self.row(Self::squares(row)) == row);
        rows.filter_map(move |row| Some((row, self.placement(id, block, row)?)))
    }

    /// There is none if two men share a square.
    pub fn placement(&self, id: SliceId, block: usize, row: usize) -> Option<Placement> {
        let (turn, white_king) = self.describe(block);
        let pawns = Color::ALL.into_iter().flat_map(|color| {
            id.pawns[color.index()].into_iter().map(move |square| (Piece { color, kind: Kind::Pawn }, square))
        });
        let king = (Piece { color: Color::White, kind: Kind::King }, white_king);
        let mut men = pawns.chain([king]).chain(self.pieces.iter().copied().zip(Self::squares(row)));
        men.try_fold(Placement::new(id.endgame.rules, turn, id.rights), |all, (piece, square)| all.with(piece, square))
    }
}

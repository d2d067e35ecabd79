//! An ending is cut into slices, by where its pawns stand and who may leap.
//!
//! Every move either stays within its slice, where it is a piece's step that could be taken back, or leaves it for
//! good: by a capture, a pawn's move or the loss of a right. So slices are solved one at a time, each from those that
//! it leads to, and all that is particular to a game lies in the moves that leave, which the core plays.

use ettu_core::{Bitboard, Color, Kind, Position, Square};

use crate::Material;
use crate::endgame::{Endgame, Pawns, mirror};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SliceId {
    pub endgame: Endgame,
    pub pawns: Pawns,
    pub rights: [bool; 2],
}

/// How a position is turned to be found in its slice.
#[derive(Clone, Copy)]
pub struct View {
    /// The side that is White in the table.
    pub white: Color,
    flip: usize,
}

impl View {
    #[inline(always)]
    pub fn color(self, color: Color) -> Color {
        color.pick(self.white, !self.white)
    }

    #[inline(always)]
    pub fn square(self, square: Square) -> Square {
        Square::from_index(square.index() ^ self.flip)
    }
}

impl SliceId {
    pub fn of(position: &Position) -> (Self, View) {
        let material = Material::of(position);
        let endgame = Endgame::new(material, position.rules());
        let white = if endgame.material == material { Color::White } else { Color::Black };
        let mut view = View { white, flip: white.pick(0, 56) };
        let mut pawns = [white, !white].map(|color| {
            position.pieces(color, Kind::Pawn).into_iter().map(|pawn| view.square(pawn)).collect::<Bitboard>()
        });
        if endgame.mirrors(pawns) {
            (pawns, view.flip) = (mirror(pawns), view.flip ^ 7);
        }
        (Self { endgame, pawns, rights: [white, !white].map(|color| position.may_leap(color)) }, view)
    }
}

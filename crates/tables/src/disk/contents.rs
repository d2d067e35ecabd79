//! The slices that a whole table holds, their order, and the tables that it depends on.

use ettu_core::{Bitboard, Color, Kind, KingLeap, Piece, Promotion};

use super::block;
use crate::endgame::{Endgame, Pawns};
use crate::layout::Layout;
use crate::material::KINDS;
use crate::slice::SliceId;

/// The order of an ending's slices and blocks in its file.
pub struct Contents {
    pub endgame: Endgame,
    pub placements: Vec<Pawns>,
    pub slice_cells: usize,
}

impl Contents {
    pub fn new(endgame: Endgame) -> Self {
        Self { endgame, placements: endgame.pawn_placements(), slice_cells: Layout::new(endgame.material).cells() }
    }

    pub fn slices(&self) -> usize {
        self.placements.len() * self.endgame.rights().len()
    }

    pub fn slice(&self, number: usize) -> SliceId {
        let (endgame, rights) = (self.endgame, self.endgame.rights());
        SliceId { endgame, pawns: self.placements[number / rights.len()], rights: rights[number % rights.len()] }
    }

    pub fn number(&self, id: SliceId) -> usize {
        let order = placement_order(id.pawns);
        let placement = self.placements.partition_point(|&pawns| placement_order(pawns) < order);
        placement * self.endgame.rights().len() + usize::from(id.rights[0]) + 2 * usize::from(id.rights[1])
    }

    pub fn blocks_per_slice(&self) -> usize {
        self.slice_cells.div_ceil(block::CELLS)
    }

    pub fn block_cells(&self) -> usize {
        self.slice_cells.min(block::CELLS)
    }
}

impl Endgame {
    /// The leap rights that a position can have, each after those that it can turn into.
    pub fn rights(self) -> &'static [[bool; 2]] {
        const ALL: &[[bool; 2]] = &[[false, false], [true, false], [false, true], [true, true]];
        if self.rules.king_leap() == KingLeap::None { &ALL[..1] } else { ALL }
    }

    /// Every way that the pawns can stand, mirror images aside, in the order of a file.
    pub fn pawn_placements(self) -> Vec<Pawns> {
        let mut placements = vec![[Bitboard::EMPTY; 2]];
        for Piece { color, .. } in self.material.pieces().filter(|piece| piece.kind == Kind::Pawn) {
            let barred = Bitboard::rank(color, 0) | Bitboard::rank(color, 7).when(!self.rules.unpromotable_stays());
            let add = |pawns: Pawns| {
                (!(barred | pawns[0] | pawns[1])).into_iter().map(move |square| {
                    Color::ALL.map(|side| pawns[side.index()] | square.bitboard().when(side == color))
                })
            };
            placements = placements.into_iter().flat_map(add).collect();
        }
        placements.retain(|&pawns| !self.mirrors(pawns));
        placements.sort_unstable_by_key(|&pawns| placement_order(pawns));
        placements.dedup();
        placements
    }

    /// The endings that one move can lead to.
    pub fn successors(self) -> Vec<Self> {
        let material = self.material;
        let mut next: Vec<_> = material.pieces().map(|piece| material.without(piece)).collect();
        for pawn in material.pieces().filter(|piece| piece.kind == Kind::Pawn) {
            let count = |kind| material.count(pawn.color, kind);
            let is_offered = |&kind: &Kind| (0..8).any(|file| self.rules.promotion_on(file, count) == Some(kind));
            let kinds = KINDS[..4].iter().filter(|kind| self.rules.promotion() == Promotion::Any || is_offered(kind));
            for &kind in kinds {
                let promoted = material.without(pawn).with(Piece { kind, ..pawn });
                let victims = material.pieces().filter(|victim| victim.color != pawn.color);
                next.extend(victims.map(|victim| promoted.without(victim)).chain([promoted]));
            }
        }
        next.sort_unstable();
        next.dedup();
        next.into_iter().map(|material| Self::new(material, self.rules)).filter(|next| next.has_table()).collect()
    }
}

/// A pawn's move leads to a placement that is earlier in this order, by its first number.
pub fn placement_order(pawns: Pawns) -> (u8, [u64; 2]) {
    let steps_left =
        |color: Color| pawns[color.index()].into_iter().map(move |pawn| 7 - pawn.relative_to(color).rank());
    (Color::ALL.into_iter().flat_map(steps_left).sum(), pawns.map(|side| side.0))
}

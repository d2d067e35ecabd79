//! Castling, in the general form that Chess960 needs.

use crate::{Bitboard, Color, Move, Position, Square, attacks};

/// Where the king and the rook end up.
#[inline(always)]
pub(crate) fn destinations(king: Square, rook: Square) -> (Square, Square) {
    let (king_file, rook_file) = if rook > king { (6, 5) } else { (2, 3) };
    (Square::new(king_file, king.rank()), Square::new(rook_file, king.rank()))
}

/// The squares that a piece enters on its way.
#[inline(always)]
pub(crate) fn path(from: Square, to: Square) -> Bitboard {
    attacks::between(from, to) | to.bitboard()
}

impl Move {
    /// Where the moving piece ends up. Only in castling does that differ from [`Move::to`].
    #[inline(always)]
    pub fn landing(self) -> Square {
        if self.is_castling() { destinations(self.from(), self.to()).0 } else { self.to() }
    }
}

impl Position {
    /// The rooks with which `us`, to move and not in check, could castle if no square were attacked.
    #[inline(always)]
    pub(crate) fn unobstructed_castling(&self, us: Color, king: Square) -> Bitboard {
        let mut rooks = Bitboard::EMPTY;
        // In Chess960 the rook may be all that stands between its king and a slider on the first rank.
        for rook in self.castling & self.by_color(us) & !self.pinned {
            let others = self.occupied() ^ king.bitboard() ^ rook.bitboard();
            if (attacks::between(king, rook) & others).is_empty() {
                let (king_to, rook_to) = destinations(king, rook);
                rooks |= rook.bitboard().when(((path(king, king_to) | path(rook, rook_to)) & others).is_empty());
            }
        }
        rooks
    }
}

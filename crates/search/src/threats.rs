//! Where the opponent could capture, and with how cheap a piece.

use ettu_core::{Bitboard, Kind, Position, attacks};

#[derive(Clone, Copy)]
pub struct Threats {
    /// Every square that the opponent attacks.
    pub all: Bitboard,
    /// Those that its pawns attack; its pawns and minor pieces; and those and its rooks.
    by_cheaper: [Bitboard; 3],
}

impl Threats {
    pub const NONE: Self = Self { all: Bitboard::EMPTY, by_cheaper: [Bitboard::EMPTY; 3] };

    #[inline(always)]
    pub fn new(position: &Position) -> Self {
        let (them, occupied) = (!position.turn(), position.occupied());
        let by_pawns = attacks::pawns(them, position.pieces(them, Kind::Pawn));
        let mut all = by_pawns;
        for from in position.pieces(them, Kind::Knight) {
            all |= attacks::knight(from);
        }
        for from in position.pieces(them, Kind::Bishop) {
            all |= attacks::bishop(from, occupied);
        }
        let by_minors = all;
        for from in position.pieces(them, Kind::Rook) {
            all |= attacks::rook(from, occupied);
        }
        let by_rooks = all;
        for from in position.pieces(them, Kind::Queen) {
            all |= attacks::bishop(from, occupied) | attacks::rook(from, occupied);
        }
        let king = position.king(them);
        all |= attacks::king(king) | attacks::knight(king).when(position.leap_attacks(them));
        Self { all, by_cheaper: [by_pawns, by_minors, by_rooks] }
    }

    /// For each kind of piece, the squares where a cheaper one could take it.
    #[inline(always)]
    pub fn by_cheaper(&self) -> [Bitboard; 6] {
        let [by_pawns, by_minors, by_rooks] = self.by_cheaper;
        [Bitboard::EMPTY, by_pawns, by_pawns, by_minors, by_rooks, Bitboard::EMPTY]
    }
}

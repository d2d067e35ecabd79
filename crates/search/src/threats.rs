//! Where the opponent could capture, and with how cheap a piece.

use ettu_core::{Bitboard, Kind, Piece, PieceSet, Position, attacks};

#[derive(Clone, Copy)]
pub struct Threats {
    /// Every square that the opponent attacks.
    pub all: Bitboard,
    /// Those that its pawns attack, and with them each dearer class of piece but the dearest: the minor pieces and the
    /// rooks, or the alfils and ferzes and the knights.
    by_cheaper: [Bitboard; 3],
}

impl Threats {
    pub const NONE: Self = Self { all: Bitboard::EMPTY, by_cheaper: [Bitboard::EMPTY; 3] };

    #[inline(always)]
    pub fn new(position: &Position) -> Self {
        match position.rules().pieces() {
            PieceSet::Chess => {
                Self::in_order(position, PieceSet::Chess, [Kind::Knight, Kind::Bishop, Kind::Rook, Kind::Queen])
            }
            PieceSet::Shatranj => {
                Self::in_order(position, PieceSet::Shatranj, [Kind::Bishop, Kind::Queen, Kind::Knight, Kind::Rook])
            }
        }
    }

    /// The kinds come cheapest first, and the first two are of one class.
    #[inline(always)]
    fn in_order(position: &Position, pieces: PieceSet, kinds: [Kind; 4]) -> Self {
        let (them, king) = (!position.turn(), position.king(!position.turn()));
        let by_pawns = attacks::pawns(them, position.pieces(them, Kind::Pawn));
        let by_light = by_pawns | reach(position, pieces, kinds[0]) | reach(position, pieces, kinds[1]);
        let by_middling = by_light | reach(position, pieces, kinds[2]);
        let by_king = attacks::king(king) | attacks::knight(king).when(position.leap_attacks(them));
        Self {
            all: by_middling | reach(position, pieces, kinds[3]) | by_king,
            by_cheaper: [by_pawns, by_light, by_middling],
        }
    }

    /// For each kind of piece, the squares where a cheaper one could take it.
    #[inline(always)]
    pub fn by_cheaper(&self, pieces: PieceSet) -> [Bitboard; 6] {
        let ([by_pawns, by_light, by_middling], none) = (self.by_cheaper, Bitboard::EMPTY);
        match pieces {
            PieceSet::Chess => [none, by_pawns, by_pawns, by_light, by_middling, none],
            PieceSet::Shatranj => [none, by_light, by_pawns, by_middling, by_pawns, none],
        }
    }
}

/// What the opponent's pieces of one kind attack.
#[inline(always)]
fn reach(position: &Position, pieces: PieceSet, kind: Kind) -> Bitboard {
    let (piece, mut all) = (Piece { color: !position.turn(), kind }, Bitboard::EMPTY);
    for from in position.pieces(piece.color, kind) {
        all |= pieces.attacks(piece, from, position.occupied());
    }
    all
}

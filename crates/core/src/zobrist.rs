//! The random keys whose exclusive-or is a position's hash.

use crate::{Bitboard, Color, Piece, Square};

static PIECES: [[u64; 64]; 12] = {
    let mut table = [[0; 64]; 12];
    let mut piece = 0;
    while piece < 12 {
        table[piece] = row(piece as u64);
        piece += 1;
    }
    table
};
static CASTLING: [u64; 64] = row(12);
static EN_PASSANT: [u64; 64] = row(13);
static LEAP: [u64; 64] = row(14);
pub const BLACK_TO_MOVE: u64 = row(15)[0];

/// Sixty-four outputs of the SplitMix64 generator.
const fn row(number: u64) -> [u64; 64] {
    let mut keys = [0; 64];
    let mut index = 0;
    while index < 64 {
        let mut key = (number * 64 + index as u64 + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        key = (key ^ key >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        key = (key ^ key >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        keys[index] = key ^ key >> 31;
        index += 1;
    }
    keys
}

#[inline(always)]
pub fn piece(piece: Piece, square: Square) -> u64 {
    PIECES[piece.index()][square.index()]
}

#[inline(always)]
pub fn castling(rooks: Bitboard) -> u64 {
    rooks.into_iter().fold(0, |key, rook| key ^ CASTLING[rook.index()])
}

#[inline(always)]
pub fn en_passant(square: Square) -> u64 {
    EN_PASSANT[square.index()]
}

#[inline(always)]
pub fn leap(color: Color) -> u64 {
    LEAP[color.index()]
}

//! What a pawn can hope to become.

use ettu_core::{Bitboard, Color, Kind, Position, Promotion, Rules, Square};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prospect {
    /// The best piece on offer, whatever its file.
    Choice,
    /// Its file's piece.
    Ready,
    /// Its file's piece, once one of those has been captured.
    Waiting,
    /// Nothing, unless it captures onto another file.
    Nothing,
}

impl Prospect {
    /// `barred` is the answer of [`barred_files`] for the pawn's side.
    #[inline(always)]
    pub fn of(pawn: Square, rules: Rules, barred: Bitboard) -> Self {
        match rules.promotes_by_file() {
            false => Self::Choice,
            true if !barred.contains(pawn) => Self::Ready,
            true if hopeless_files(rules).contains(pawn) => Self::Nothing,
            true => Self::Waiting,
        }
    }
}

/// The files on which no pawn is ever promoted.
#[inline(always)]
pub fn hopeless_files(rules: Rules) -> Bitboard {
    Bitboard::file(4).when(rules.promotes_by_file() && !rules.king_file_queens())
}

/// The files on which a pawn of `color` would not be promoted now.
#[inline(always)]
pub fn barred_files(position: &Position, color: Color) -> Bitboard {
    let rules = position.rules();
    if rules.promotion() != Promotion::FileIfCaptured {
        return hopeless_files(rules);
    }
    let barred = |file| Bitboard::file(file).when(position.promotion_on(color, file).is_none());
    let queen_side = barred(0) | barred(1) | barred(2);
    // The rook, knight and bishop files come in mirrored pairs.
    queen_side | Bitboard(queen_side.0.reverse_bits()) | barred(3) | barred(4)
}

/// The files from which a pawn of `color` captures onto one that would make it a queen now, where files differ.
#[inline(always)]
pub fn beside_queen_files(position: &Position, color: Color) -> Bitboard {
    let queens = |file| Bitboard::file(file).when(position.promotion_on(color, file) == Some(Kind::Queen));
    let files = (queens(3) | queens(4)).when(position.rules().promotes_by_file());
    files.east() | files.west()
}

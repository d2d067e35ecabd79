//! The handcrafted evaluation. It is modest on purpose: it is the yardstick for networks, and can teach a first one.

use ettu_core::{Bitboard, Color, Kind, Piece, PieceSet, Position, Square, attacks, cpu};

use crate::prospect::{Prospect, barred_files};
use crate::tapered::{Tapered, phase};

const TEMPO: i32 = 12;

/// What differs between the sets of pieces.
struct Worth {
    material: [Tapered; 5],
    /// For each step towards the centre, from the knight to the queen.
    centrality: [Tapered; 4],
    /// For each safe square beyond the usual number, from the knight to the queen.
    mobility: [(Tapered, i32); 4],
    /// For each rank that a queen has advanced, up to the sixth.
    queen_advance: Tapered,
    /// What a pawn's best promotion is worth, in sixteenths of a queen's.
    best_hope: i32,
}

const WORTH: [Worth; 2] = [
    Worth {
        material: [Tapered(80, 105), Tapered(325, 305), Tapered(335, 320), Tapered(460, 545), Tapered(980, 1000)],
        centrality: [Tapered(9, 8), Tapered(3, 3), Tapered(2, 0), Tapered(0, 6)],
        mobility: [(Tapered(6, 5), 4), (Tapered(5, 5), 6), (Tapered(3, 4), 6), (Tapered(2, 3), 12)],
        queen_advance: Tapered(0, 0),
        best_hope: 16,
    },
    Worth {
        material: [Tapered(90, 140), Tapered(370, 390), Tapered(130, 125), Tapered(590, 680), Tapered(165, 180)],
        centrality: [Tapered(9, 8), Tapered(6, 4), Tapered(2, 0), Tapered(7, 7)],
        mobility: [(Tapered(6, 5), 4), (Tapered(4, 4), 2), (Tapered(4, 4), 6), (Tapered(3, 3), 3)],
        queen_advance: Tapered(5, 1),
        best_hope: 4,
    },
];

#[inline(always)]
fn worth(position: &Position) -> &'static Worth {
    &WORTH[position.rules().pieces().index()]
}

const UNDEVELOPED_MINOR: Tapered = Tapered(-12, -4);
const BISHOP_PAIR: Tapered = Tapered(25, 50);
const ROOK_WITHOUT_OWN_PAWN: Tapered = Tapered(22, 8);
const ATTACKED_BY_PAWN: Tapered = Tapered(-45, -30);

const CENTRE_PAWN: Tapered = Tapered(14, 0);
const SUPPORTED_PAWN: Tapered = Tapered(8, 7);
const ISOLATED_PAWN: Tapered = Tapered(-9, -11);
const DOUBLED_PAWN: Tapered = Tapered(-8, -18);
/// By rank, for a pawn that will become a queen.
const PASSED_PAWN: [Tapered; 8] = [
    Tapered(0, 0),
    Tapered(0, 8),
    Tapered(0, 14),
    Tapered(8, 34),
    Tapered(24, 62),
    Tapered(55, 115),
    Tapered(95, 180),
    Tapered(0, 0),
];
/// What each file's promotion is worth, in sixteenths of a queen's.
const FILE_HOPE: [i32; 8] = [12, 7, 7, 16, 16, 7, 7, 12];

const KING_CENTRALITY: Tapered = Tapered(-12, 11);
const KING_ADVANCE: Tapered = Tapered(-22, 3);
const SHELTER_PAWN: Tapered = Tapered(13, 0);
const ATTACKING_LEAP: Tapered = Tapered(45, 110);
const ESCAPING_LEAP: Tapered = Tapered(30, 18);

pub fn evaluate(position: &Position) -> i32 {
    cpu::tuned(
        #[inline(always)]
        || {
            let us = position.turn();
            let score = (side(position, us) - side(position, !us)).at(phase(position));
            let leader = if score > 0 { us } else { !us };
            score / drawishness(position, leader) + TEMPO
        },
    )
}

#[inline(always)]
fn side(position: &Position, us: Color) -> Tapered {
    pawns(position, us) + pieces(position, us) + king(position, us)
}

/// From 0 in a corner to 6 in the centre.
#[inline(always)]
pub fn centrality(square: Square) -> i32 {
    i32::from(square.file().min(7 - square.file()) + square.rank().min(7 - square.rank()))
}

/// The pawns that can still move. One that has stayed on its last rank is only an obstacle.
#[inline(always)]
pub fn live_pawns(position: &Position, color: Color) -> Bitboard {
    position.pieces(color, Kind::Pawn) & !Bitboard::rank(color, 7)
}

/// The pawns on the three squares in front of the king.
#[inline(always)]
pub fn shelter(position: &Position, color: Color) -> Bitboard {
    with_neighbours(position.pieces(color, Kind::King).forward(color)) & live_pawns(position, color)
}

#[inline(always)]
fn with_neighbours(squares: Bitboard) -> Bitboard {
    squares | squares.east() | squares.west()
}

#[inline(always)]
fn ahead_of(square: Square, color: Color) -> Bitboard {
    let (file, bit) = (Bitboard::file(square.file()), square.bitboard().0);
    file & Bitboard(color.pick(!(bit | (bit - 1)), bit - 1))
}

#[inline(always)]
fn pawns(position: &Position, us: Color) -> Tapered {
    let (own, theirs, barred) = (live_pawns(position, us), live_pawns(position, !us), barred_files(position, us));
    let mut score = SUPPORTED_PAWN * (own & (attacks::pawns(us, own) | own.east())).len() as i32;
    for pawn in own {
        let (file, ahead) = (Bitboard::file(pawn.file()), ahead_of(pawn, us));
        let hope = match Prospect::of(pawn, position.rules(), barred) {
            Prospect::Choice => worth(position).best_hope,
            Prospect::Ready => FILE_HOPE[usize::from(pawn.file())],
            Prospect::Waiting => FILE_HOPE[usize::from(pawn.file())] * 2 / 3,
            Prospect::Nothing => 1,
        };
        score += worth(position).material[0] + Tapered(1, 3) * (hope - 16);
        score += CENTRE_PAWN * (centrality(pawn) - 4).max(0);
        score += ISOLATED_PAWN * i32::from((own & (file.east() | file.west())).is_empty());
        if (own & ahead).any() {
            score += DOUBLED_PAWN;
        } else if (theirs & with_neighbours(ahead)).is_empty() {
            let bonus = passed_pawn(position, us, pawn) * hope;
            score += Tapered(bonus.0 / 16, bonus.1 / 16);
        }
    }
    score
}

#[inline(always)]
fn passed_pawn(position: &Position, us: Color, pawn: Square) -> Tapered {
    let rank = pawn.relative_to(us).rank();
    let next = Square::new(pawn.file(), rank + 1).relative_to(us);
    let distance = |color| i32::from(position.king(color).distance(next));
    let escort = 4 * distance(!us) - 2 * distance(us) - 10 * i32::from(position.occupied().contains(next));
    PASSED_PAWN[usize::from(rank)] + Tapered(0, escort * (i32::from(rank) - 2).max(0))
}

#[inline(always)]
fn pieces(position: &Position, us: Color) -> Tapered {
    let (own_pawns, unsafe_squares) = (live_pawns(position, us), attacks::pawns(!us, live_pawns(position, !us)));
    let (king_zone, set, worth) = (attacks::king(position.king(!us)), position.rules().pieces(), worth(position));
    let (mut score, mut pressure) = (Tapered::default(), 0);
    for kind in [Kind::Knight, Kind::Bishop, Kind::Rook, Kind::Queen] {
        let (per_square, usual) = worth.mobility[kind.index() - 1];
        for square in position.pieces(us, kind) {
            let reach = set.attacks(Piece { color: us, kind }, square, position.occupied());
            score += worth.material[kind.index()] + worth.centrality[kind.index() - 1] * (centrality(square) - 3);
            score += per_square * ((reach & !unsafe_squares & !own_pawns).len() as i32 - usual);
            score += ATTACKED_BY_PAWN * i32::from(unsafe_squares.contains(square));
            if kind == Kind::Queen {
                score += worth.queen_advance * i32::from(square.relative_to(us).rank().min(5));
            }
            if kind == Kind::Rook && (own_pawns & Bitboard::file(square.file())).is_empty() {
                score += ROOK_WITHOUT_OWN_PAWN;
            }
            pressure += (reach & king_zone).len() as i32 + i32::from((reach & king_zone).any());
        }
    }
    let bishops = position.pieces(us, Kind::Bishop);
    score += BISHOP_PAIR * i32::from(set == PieceSet::Chess && has_both_shades(bishops));
    score += UNDEVELOPED_MINOR * ((bishops | position.pieces(us, Kind::Knight)) & Bitboard::rank(us, 0)).len() as i32;
    let danger = (pressure * pressure).min(250);
    let has_queen = set == PieceSet::Chess && position.pieces(us, Kind::Queen).any();
    score + Tapered(if has_queen { 2 * danger } else { danger / 2 }, 0)
}

#[inline(always)]
pub fn has_both_shades(squares: Bitboard) -> bool {
    (squares & Bitboard::DARK).any() && (squares & !Bitboard::DARK).any()
}

#[inline(always)]
fn king(position: &Position, us: Color) -> Tapered {
    let square = position.king(us);
    let leap = if position.leap_attacks(us) { ATTACKING_LEAP } else { ESCAPING_LEAP };
    KING_CENTRALITY * centrality(square).max(1)
        + KING_ADVANCE * i32::from(square.relative_to(us).rank().min(4))
        + SHELTER_PAWN * shelter(position, us).len() as i32
        + leap * i32::from(position.may_leap(us))
}

/// A divisor for leads that seldom win: without pawns, a minor piece more is not enough, unless stalemate or
/// baring wins or the king leaps.
#[inline(always)]
fn drawishness(position: &Position, leader: Color) -> i32 {
    if live_pawns(position, leader).any() || position.leap_attacks(leader) || position.rules().bare_king().loses() {
        return 1;
    }
    let material = worth(position).material;
    let force = |color| (1..5).map(move |kind| material[kind].1 * position.pieces(color, Kind::ALL[kind]).len() as i32);
    match force(leader).sum::<i32>() - force(!leader).sum::<i32>() {
        400.. => 1,
        _ if position.rules().stalemate_wins() => 2,
        _ => 6,
    }
}

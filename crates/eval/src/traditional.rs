//! The values of the Chadarangam tradition and of Shatranj's masters, with just enough else to give the moves a purpose.

use ettu_core::{Color, Kind, Position};

use crate::endgame;
use crate::handcrafted::{centrality, live_pawns, shelter};

const PAWN: i32 = 100;
/// By the set of pieces. The Arab masters counted a rook as a dirham, a knight as two thirds, a ferz as a third, an alfil
/// as a quarter and a pawn as about a sixth.
const PIECES: [[(Kind, i32); 4]; 2] = [
    [(Kind::Knight, 300), (Kind::Bishop, 300), (Kind::Rook, 600), (Kind::Queen, 1300)],
    [(Kind::Knight, 400), (Kind::Bishop, 150), (Kind::Rook, 600), (Kind::Queen, 200)],
];
/// In Chadarangam, two pawns in front of the king pay for a knight or a bishop.
const SHELTER_PAWN: [i32; 2] = [160, PAWN];

pub fn evaluate(position: &Position) -> i32 {
    let us = position.turn();
    side(position, us) - side(position, !us)
}

fn side(position: &Position, us: Color) -> i32 {
    let pawns = live_pawns(position, us);
    let (values, shelter_pawn) =
        (PIECES[position.rules().pieces().index()], SHELTER_PAWN[position.rules().pieces().index()]);
    let material = values.iter().map(|&(kind, value)| value * position.pieces(us, kind).len() as i32).sum::<i32>()
        + PAWN * pawns.len() as i32
        + (shelter_pawn - PAWN) * shelter(position, us).len() as i32;
    let pieces = position.by_color(us) & !position.by_kind(Kind::Pawn) & !position.by_kind(Kind::King);
    let activity = pieces.into_iter().map(centrality).sum::<i32>()
        + pawns.into_iter().map(|pawn| i32::from(pawn.relative_to(us).rank()) - 1).sum::<i32>();
    let hunt = if material > 0 && endgame::moves_only_its_king(position, !us) {
        endgame::cornering(position, us) / 4
    } else {
        0
    };
    material + activity + hunt
}

//! The values of the Chadarangam tradition, with just enough else to give the moves a purpose.

use ettu_core::{Color, Kind, Position};

use crate::endgame;
use crate::handcrafted::{centrality, live_pawns, shelter};

const PAWN: i32 = 100;
const PIECES: [(Kind, i32); 4] = [(Kind::Knight, 300), (Kind::Bishop, 300), (Kind::Rook, 600), (Kind::Queen, 1300)];
/// Two pawns in front of the king pay for a knight or a bishop.
const SHELTER_PAWN: i32 = 160;

pub fn evaluate(position: &Position) -> i32 {
    let us = position.turn();
    side(position, us) - side(position, !us)
}

fn side(position: &Position, us: Color) -> i32 {
    let pawns = live_pawns(position, us);
    let material = PIECES.iter().map(|&(kind, value)| value * position.pieces(us, kind).len() as i32).sum::<i32>()
        + PAWN * pawns.len() as i32
        + (SHELTER_PAWN - PAWN) * shelter(position, us).len() as i32;
    let pieces = position.by_color(us) & !position.by_kind(Kind::Pawn) & !position.by_kind(Kind::King);
    let activity = pieces.into_iter().map(centrality).sum::<i32>()
        + pawns.into_iter().map(|pawn| i32::from(pawn.relative_to(us).rank()) - 1).sum::<i32>();
    let hunt = if material > 0 && endgame::is_bare(position, !us) { endgame::cornering(position, us) / 4 } else { 0 };
    material + activity + hunt
}

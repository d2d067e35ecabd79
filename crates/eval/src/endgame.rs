//! Hunting a bare king. Every such position is simply "won" to a general evaluation, which shows no way forward.

use ettu_core::{Bitboard, Color, Kind, Position};

use crate::handcrafted::{centrality, has_both_shades, live_pawns};
use crate::two_knights;

/// Above any ordinary advantage, so that the search heads for these endings.
const KNOWN_WIN: i32 = 2500;
/// More than a leap out of the corner wins back, or the hunter would never force it.
const SPENT_LEAP: i32 = 300;
/// A win from the table, less so much for each move that it takes: enough to show through the fifty-move fade.
const SOLVED_WIN: i32 = 5700;
const SOLVED_MOVE: i32 = 100;
const MATERIAL: [i32; 5] = [100, 300, 300, 500, 900];

/// Replaces or sharpens `score`, which is for the side to move, if one king is bare.
#[inline(always)]
pub fn refine(position: &Position, score: i32) -> i32 {
    let white_is_bare = is_bare(position, Color::White);
    if white_is_bare == is_bare(position, Color::Black) {
        return score;
    }
    let hunter = if white_is_bare { Color::Black } else { Color::White };
    let sign = if hunter == position.turn() { 1 } else { -1 };
    sign * hunt(position, hunter, sign * score)
}

/// Whether `color` has nothing left to move but its king.
#[inline(always)]
pub fn is_bare(position: &Position, color: Color) -> bool {
    !(position.by_color(color) & !(position.by_kind(Kind::Pawn) & Bitboard::rank(color, 7))).several()
}

fn hunt(position: &Position, hunter: Color, score: i32) -> i32 {
    let pawns = live_pawns(position, hunter);
    if two_knights::covers(position, hunter) {
        two_knights::moves_to_win(position, hunter).map_or(0, |moves| SOLVED_WIN - SOLVED_MOVE * i32::from(moves))
    } else if forces_a_win(position, hunter) {
        let pieces = (1..5).map(|kind| MATERIAL[kind] * position.pieces(hunter, Kind::ALL[kind]).len() as i32);
        let pawns = pawns.into_iter().map(|pawn| MATERIAL[0] + 10 * i32::from(pawn.relative_to(hunter).rank()));
        let spent_leap = if position.may_leap(!hunter) { 0 } else { SPENT_LEAP };
        KNOWN_WIN + pieces.chain(pawns).sum::<i32>() + cornering(position, hunter) + spent_leap
    } else if pawns.any() {
        score.max(0)
    } else if position.rules().stalemate_wins() || position.leap_attacks(hunter) {
        // A lone minor piece wins here only against a king that is already short of room.
        score.max(0) + cornering(position, hunter) / 4
    } else {
        0
    }
}

fn forces_a_win(position: &Position, hunter: Color) -> bool {
    let (knights, bishops) = (position.pieces(hunter, Kind::Knight), position.pieces(hunter, Kind::Bishop));
    (position.straight_sliders() & position.by_color(hunter)).any()
        || has_both_shades(bishops)
        || (bishops.any() && knights.any())
        || knights.len() > 2
        || (position.rules().stalemate_wins() && (knights | bishops).several())
}

/// Grows as the bare king nears a corner, and the hunting king nears it.
pub fn cornering(position: &Position, hunter: Color) -> i32 {
    let (king, prey) = (position.king(hunter), position.king(!hunter));
    let gap = i32::from(king.file().abs_diff(prey.file()) + king.rank().abs_diff(prey.rank()));
    let knights = position.pieces(hunter, Kind::Knight).into_iter();
    let stragglers: i32 = knights.map(|knight| i32::from(knight.distance(prey))).sum();
    let progress = 30 * (6 - centrality(prey)) + 12 * (14 - gap) - 3 * stragglers;

    let bishops = position.pieces(hunter, Kind::Bishop);
    let heavy = (position.straight_sliders() & position.by_color(hunter)).any();
    if heavy || bishops.is_empty() || has_both_shades(bishops) || position.rules().stalemate_wins() {
        return progress;
    }
    // One bishop mates only in a corner of its own colour: a1 and h8 are dark.
    let file = if (bishops & Bitboard::DARK).any() { 7 - prey.file() } else { prey.file() };
    progress + 60 * i32::from(file.abs_diff(prey.rank()))
}

//! Hunting a bare king. Every such position is simply "won" to a general evaluation, which shows no way forward.
//!
//! Each rule here has been held against the tables, and `tests/rules_of_thumb.rs` keeps it so.

use ettu_core::{BareKing, Bitboard, Color, Kind, PieceSet, Position, Square};

use crate::handcrafted::{centrality, has_both_shades, live_pawns};

/// Above any ordinary advantage, so that the search heads for these endings.
const KNOWN_WIN: i32 = 2500;
/// More than a leap out of the corner wins back, or the hunter would never force it.
const SPENT_LEAP: i32 = 300;
/// The most that is claimed where the tables show many draws.
const UNSURE_WIN: i32 = 1000;
const MATERIAL: [i32; 5] = [100, 300, 300, 500, 900];

/// Replaces or sharpens `score`, which is for the side to move, if one king is bare.
#[inline(always)]
pub fn refine(position: &Position, score: i32) -> i32 {
    let white_is_bare = moves_only_its_king(position, Color::White);
    if white_is_bare == moves_only_its_king(position, Color::Black) {
        return score;
    }
    let hunter = if white_is_bare { Color::Black } else { Color::White };
    let sign = if hunter == position.turn() { 1 } else { -1 };
    sign * match (position.rules().bare_king(), position.rules().pieces()) {
        (BareKing::None, PieceSet::Chess) => hunt(position, hunter, sign * score),
        (BareKing::None, PieceSet::Shatranj) => hunt_at_short_range(position, hunter, sign * score),
        // The game ends within a move, or the last man is a pawn that stayed, and the hunt is for that.
        _ => sign * score,
    }
}

/// Whether `color` has nothing left to move but its king.
#[inline(always)]
pub fn moves_only_its_king(position: &Position, color: Color) -> bool {
    !(position.by_color(color) & !(position.by_kind(Kind::Pawn) & Bitboard::rank(color, 7))).several()
}

fn hunt(position: &Position, hunter: Color, score: i32) -> i32 {
    let (pawns, army) = (live_pawns(position, hunter), Army::on_board(position, hunter));
    // A leaping king is a piece: it helps a lone minor to mate, and a bare one checks and forks until it is checked.
    let (hunter_leaps, prey_leaps) = (position.leap_attacks(hunter), position.leap_attacks(!hunter));
    let (stalemates, unsure) = (position.rules().stalemate_wins(), score.clamp(0, UNSURE_WIN));
    let is_enough = army.mates() || (hunter_leaps && army.minors() > 0) || (stalemates && army.minors() > 1);
    if is_enough && (hunter_leaps || !prey_leaps) {
        let pieces = (1..5).map(|kind| MATERIAL[kind] * position.pieces(hunter, Kind::ALL[kind]).len() as i32);
        let pawns = pawns.into_iter().map(|pawn| MATERIAL[0] + 10 * i32::from(pawn.relative_to(hunter).rank()));
        let spent_leap = if position.may_leap(!hunter) { 0 } else { SPENT_LEAP };
        KNOWN_WIN + pieces.chain(pawns).sum::<i32>() + cornering(position, hunter) + spent_leap
    } else if stalemates || hunter_leaps {
        unsure + if pawns.any() { 0 } else { cornering(position, hunter) / 4 }
    } else if holds_the_corner(position, hunter, army) {
        0
    } else if army.with_promotions(position, hunter).mates() {
        unsure
    } else {
        // Now and then a pawn helps to mate before it promotes.
        if pawns.any() { unsure / 8 } else { 0 }
    }
}

/// With a ferz for a queen and an alfil for a bishop, only a rook is sure to win.
fn hunt_at_short_range(position: &Position, hunter: Color, score: i32) -> i32 {
    let count = |kind| position.pieces(hunter, kind).len() as i32;
    let men = position.by_color(hunter).len() as i32 - 1;
    let advance: i32 =
        live_pawns(position, hunter).into_iter().map(|pawn| i32::from(pawn.relative_to(hunter).rank())).sum();
    if count(Kind::Rook) > 0 {
        KNOWN_WIN + 400 * count(Kind::Rook) + 200 * men + cornering(position, hunter)
    } else if men > 1 {
        score.clamp(0, UNSURE_WIN) + 4 * advance + cornering(position, hunter) / 2
    } else if position.rules().stalemate_wins() {
        cornering(position, hunter) / 8
    } else {
        0
    }
}

/// The hunter's pieces, as far as they matter to a mate.
#[derive(Clone, Copy, Default)]
struct Army {
    is_heavy: bool,
    knights: usize,
    bishops: Bitboard,
}

impl Army {
    fn on_board(position: &Position, hunter: Color) -> Self {
        let is_heavy = (position.straight_sliders() & position.by_color(hunter)).any();
        let [knights, bishops] = [Kind::Knight, Kind::Bishop].map(|kind| position.pieces(hunter, kind));
        Self { is_heavy, knights: knights.len(), bishops }
    }

    /// With nothing to capture, each pawn keeps to its file.
    fn with_promotions(mut self, position: &Position, hunter: Color) -> Self {
        for goal in goals(position, hunter) {
            match position.promotion_on(hunter, goal.file()) {
                Some(Kind::Knight) => self.knights += 1,
                Some(Kind::Bishop) => self.bishops |= goal.bitboard(),
                Some(_) => self.is_heavy = true,
                None => {}
            }
        }
        self
    }

    fn minors(self) -> usize {
        self.knights + self.bishops.len()
    }

    /// Whether it mates a king that only steps.
    fn mates(self) -> bool {
        self.is_heavy || has_both_shades(self.bishops) || (self.bishops.any() && self.knights > 0) || self.knights > 2
    }
}

/// The square where each pawn would promote.
fn goals(position: &Position, hunter: Color) -> impl Iterator<Item = Square> {
    live_pawns(position, hunter).into_iter().map(move |pawn| Square::new(pawn.file(), 7).relative_to(hunter))
}

/// Rook's pawns never pass a king that no piece can drive out of their corner.
fn holds_the_corner(position: &Position, hunter: Color, army: Army) -> bool {
    let goals: Bitboard = goals(position, hunter).collect();
    let is_corner = |goal: &Square| !goals.several() && matches!(goal.file(), 0 | 7);
    goals.first().filter(is_corner).is_some_and(|goal| {
        let shade = if Bitboard::DARK.contains(goal) { Bitboard::DARK } else { !Bitboard::DARK };
        let is_out_of_reach = !army.is_heavy && army.knights == 0 && (army.bishops & shade).is_empty();
        is_out_of_reach && position.king(!hunter).distance(goal) <= 1
    })
}

/// Grows as the bare king nears a corner, and the hunting king nears it.
pub fn cornering(position: &Position, hunter: Color) -> i32 {
    let (king, prey) = (position.king(hunter), position.king(!hunter));
    let gap = i32::from(king.file().abs_diff(prey.file()) + king.rank().abs_diff(prey.rank()));
    let knights = position.pieces(hunter, Kind::Knight).into_iter();
    let stragglers: i32 = knights.map(|knight| i32::from(knight.distance(prey))).sum();
    let progress = 30 * (6 - centrality(prey)) + 12 * (14 - gap) - 3 * stragglers;

    let bishops = position.pieces(hunter, Kind::Bishop) & position.diagonal_sliders();
    let heavy = (position.straight_sliders() & position.by_color(hunter)).any();
    if heavy || bishops.is_empty() || has_both_shades(bishops) || position.rules().stalemate_wins() {
        return progress;
    }
    // One bishop mates only in a corner of its own colour: a1 and h8 are dark.
    let file = if (bishops & Bitboard::DARK).any() { 7 - prey.file() } else { prey.file() };
    progress + 60 * i32::from(file.abs_diff(prey.rank()))
}

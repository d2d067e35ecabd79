//! Static exchange evaluation: what a move wins once all the captures on its square are played out.

use ettu_core::{Bitboard, Color, Kind, Move, PieceSet, Position, Square, attacks, cpu};

use crate::params::EXCHANGE_VALUES;

const END_RANKS: Bitboard = Bitboard(0xFF00_0000_0000_00FF);
/// By the set of pieces, and then off the end ranks and on them.
static WORTH: [[[i32; 6]; 2]; 2] = [with_end_ranks(EXCHANGE_VALUES[0]), with_end_ranks(EXCHANGE_VALUES[1])];

const fn with_end_ranks(values: [i32; 6]) -> [[i32; 6]; 2] {
    let mut on_end_rank = values;
    on_end_rank[Kind::Pawn.index()] = 0;
    [values, on_end_rank]
}

/// What each kind of piece is worth.
#[inline(always)]
fn values(position: &Position) -> &'static [i32; 6] {
    &WORTH[position.rules().pieces().index()][0]
}

/// The same on `square`. A pawn that stayed on its last rank will never move again.
#[inline(always)]
fn worth_on(position: &Position, square: Square) -> &'static [i32; 6] {
    &WORTH[position.rules().pieces().index()][usize::from(END_RANKS.contains(square))]
}

/// What a move wins at once, by capture and by what its pawn turns into.
#[inline(always)]
pub fn gain(position: &Position, mv: Move) -> i32 {
    let (worth, moved) = (worth_on(position, mv.to()), position.moved(mv).kind);
    let arrived = worth[mv.promotion().unwrap_or(moved).index()];
    position.captured(mv).map_or(0, |victim| worth[victim.index()]) + arrived - values(position)[moved.index()]
}

/// Whether the exchange that `mv` starts wins at least `threshold`. Pins are ignored.
#[inline(always)]
pub fn wins_at_least(position: &Position, mv: Move, threshold: i32) -> bool {
    wins_at_least_given(Bitboard::ALL, position, mv, threshold)
}

/// The same, and quicker, for a caller who knows that the opponent attacks no square outside `threats`.
#[inline(always)]
pub fn wins_at_least_given(threats: Bitboard, position: &Position, mv: Move, threshold: i32) -> bool {
    let target = mv.promotion().unwrap_or(position.moved(mv).kind);
    let balance = gain(position, mv) - threshold;
    // Leaving an attacked square can uncover an attack on the new one.
    let is_safe = (threats & (mv.from().bitboard() | mv.to().bitboard())).is_empty() & !mv.is_en_passant();
    let can_afford_it = (balance >= values(position)[target.index()]) & !END_RANKS.contains(mv.to());
    if (balance < 0) | is_safe | can_afford_it | (target == Kind::King) {
        return balance >= 0;
    }
    cpu::tuned(
        #[inline(always)]
        move || play_out(position, mv, target, balance),
    )
}

/// Whether `balance` is still at least zero once the captures of `target` and its takers are over.
#[inline(always)]
fn play_out(position: &Position, mv: Move, mut target: Kind, balance: i32) -> bool {
    let (us, to, worth) = (position.turn(), mv.to(), worth_on(position, mv.to()));
    let mut occupied = position.occupied() ^ mv.from().bitboard();
    if mv.is_en_passant() {
        occupied ^= to.bitboard().forward(!us);
    }
    // The side to capture is behind, and loses the exchange unless its capture wins back what it needs.
    let (mut side, mut needed, mut checked) = (!us, balance + 1, Bitboard::EMPTY);
    loop {
        // A knight here checks a king that could have leapt at it, and so ends the right.
        checked |= (attacks::knight(to) & position.pieces(side, Kind::King)).when(target == Kind::Knight);
        let Some((from, kind, becomes)) = cheapest_capture(position, side, to, occupied, checked) else {
            return side != us;
        };
        let surplus = worth[target.index()] + worth[becomes.index()] - values(position)[kind.index()] - needed;
        let can_afford_it = (surplus >= values(position)[becomes.index()]) & !END_RANKS.contains(to);
        if (surplus < 0) | can_afford_it {
            return (side == us) == can_afford_it;
        }
        occupied ^= from.bitboard();
        (side, target, needed) = (!side, becomes, surplus + 1);
    }
}

/// Where `side`'s least valuable capturer stands, what it is, and what it is once it has arrived. Only the pieces on
/// `occupied` take part, and of those no king on `checked`.
#[inline(always)]
fn cheapest_capture(
    position: &Position,
    side: Color,
    to: Square,
    occupied: Bitboard,
    checked: Bitboard,
) -> Option<(Square, Kind, Kind)> {
    let own = position.by_color(side) & occupied;
    let find = |kind, reach: Bitboard| (reach & own & position.by_kind(kind)).first().map(|from| (from, kind, kind));
    if let Some((from, pawn, _)) = find(Kind::Pawn, attacks::pawn(!side, to))
        && let Some(becomes) = pawn_becomes(position, side, to)
    {
        return Some((from, pawn, becomes));
    }
    match position.rules().pieces() {
        PieceSet::Chess => {
            if let Some(knight) = find(Kind::Knight, attacks::knight(to)) {
                return Some(knight);
            }
            let diagonal = attacks::bishop(to, occupied);
            if let Some(bishop) = find(Kind::Bishop, diagonal) {
                return Some(bishop);
            }
            let straight = attacks::rook(to, occupied);
            if let Some(heavy) = find(Kind::Rook, straight).or(find(Kind::Queen, diagonal | straight)) {
                return Some(heavy);
            }
        }
        PieceSet::Shatranj => {
            if let Some(light) = find(Kind::Bishop, attacks::alfil(to)).or(find(Kind::Queen, attacks::ferz(to))) {
                return Some(light);
            }
            if let Some(heavy) =
                find(Kind::Knight, attacks::knight(to)).or(find(Kind::Rook, attacks::rook(to, occupied)))
            {
                return Some(heavy);
            }
        }
    }
    let leaps = attacks::knight(to).when(position.leap_attacks(side));
    let king = find(Kind::King, attacks::king(to) | leaps & !checked)?;
    let guards = position.attackers(to, occupied) & position.by_color(!side) & occupied & !checked;
    guards.is_empty().then_some(king)
}

/// What a pawn of `side` is once it has captured on `to`, if it may.
#[inline(always)]
fn pawn_becomes(position: &Position, side: Color, to: Square) -> Option<Kind> {
    if !END_RANKS.contains(to) {
        return Some(Kind::Pawn);
    }
    position.promotion_on(side, to.file()).or(position.rules().unpromotable_stays().then_some(Kind::Pawn))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn assert_exchange(rules: &str, fen: &str, mv: &str, value: i32) {
        let position = Position::from_fen(rules.parse().unwrap(), fen).unwrap();
        let mv = position.parse_uci(mv).unwrap();
        assert_eq!((-2000..2000).rfind(|&threshold| wins_at_least(&position, mv, threshold)), Some(value));
    }

    #[test]
    fn batteries_and_en_passant() {
        assert_exchange("chess", "3r3k/8/8/3p4/8/8/3R4/K7 w - -", "d2d5", -400);
        assert_exchange("chess", "3r3k/8/8/3p4/8/8/3R4/K2R4 w - -", "d2d5", 100);
        assert_exchange("chess", "7k/8/8/3pP3/8/8/K7/3r4 w - d6", "e5d6", 0);
    }

    #[test]
    fn an_alfil_and_a_ferz_capture_before_a_knight_and_do_not_slide() {
        assert_exchange("shatranj", "7k/1b6/8/3p4/8/8/8/K2R4 w", "d1d5", 100 - 620);
        assert_exchange("shatranj", "b2q3k/8/8/3p4/8/8/8/K2R4 w", "d1d5", 100);
        assert_exchange("shatranj", "7k/8/4qn2/3n4/8/4N3/8/K2R4 w", "e3d5", 0);
        assert_exchange("shatranj", "7k/8/5n2/3p4/2Q5/8/8/K2R4 w", "c4d5", 100);
        assert_exchange("shatranj", "7k/1P5p/8/8/8/8/8/K7 w", "b7b8q", 70);
    }

    #[test]
    fn a_leaping_king_recaptures() {
        let fen = "4k3/8/3p4/8/8/8/8/K2R4 w k -";
        assert_exchange("shatren", fen, "d1d6", -400);
        assert_exchange("shatren", &fen.replace(" k ", " - "), "d1d6", 100);
        assert_exchange("chadarangam", fen, "d1d6", 100);
        assert_exchange("shatren", "4k3/8/3p4/8/8/8/3R4/K2R4 w k -", "d2d6", 100);
    }

    #[test]
    fn a_knight_checks_the_leaper_before_it_can_recapture() {
        assert_exchange("shatren", "4k3/8/3p4/8/4N3/8/8/K7 w k -", "e4d6", 100);
    }

    #[test]
    fn the_last_rank_pays_what_the_rules_say() {
        let fen = "7k/1P6/8/8/8/8/8/K7 w - -";
        assert_exchange("chess", fen, "b7b8q", 850);
        assert_exchange("chadarangam", fen, "b7b8", 220);
        assert_exchange("shatren", "7k/4P3/8/8/8/8/8/K7 w - -", "e7e8", -100);

        let fen = "4N2k/3P4/8/8/K7/8/8/4r3 b - -";
        assert_exchange("chadarangam", fen, "e1e8", 320 - 500 - 850);
        assert_exchange("shatren", fen, "e1e8", 320 - 500 + 100);
        assert_exchange("shatren,Unpromotable=blocked", fen, "e1e8", 320);
    }
}

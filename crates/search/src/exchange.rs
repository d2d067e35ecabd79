//! Static exchange evaluation: what a move wins once all the captures on its square are played out.

use ettu_core::{Bitboard, Color, Kind, Move, Position, Square, attacks, cpu};

/// A king captures only where nothing can take it back, so it is never at stake.
const VALUES: [i32; 6] = [100, 320, 330, 500, 950, 0];
const END_RANKS: Bitboard = Bitboard(0xFF00_0000_0000_00FF);

/// What a piece on `square` is worth. A pawn that stayed on its last rank will never move again.
#[inline(always)]
fn worth(kind: Kind, square: Square) -> i32 {
    VALUES[kind.index()] * i32::from((kind != Kind::Pawn) | !END_RANKS.contains(square))
}

/// What a move wins at once, by capture and by what its pawn turns into.
#[inline(always)]
pub fn gain(position: &Position, mv: Move) -> i32 {
    let (to, moved) = (mv.to(), position.moved(mv).kind);
    let arrived = worth(mv.promotion().unwrap_or(moved), to);
    position.captured(mv).map_or(0, |victim| worth(victim, to)) + arrived - VALUES[moved.index()]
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
    let can_afford_it = (balance >= VALUES[target.index()]) & !END_RANKS.contains(mv.to());
    if (balance < 0) | is_safe | can_afford_it | (target == Kind::King) {
        return balance >= 0;
    }
    cpu::tuned(
        #[inline(always)]
        || play_out(position, mv, target, balance),
    )
}

/// Whether `balance` is still at least zero once the captures of `target` and its takers are over.
#[inline(always)]
fn play_out(position: &Position, mv: Move, mut target: Kind, mut balance: i32) -> bool {
    let (us, to) = (position.turn(), mv.to());
    let passed_pawn = to.bitboard().forward(!us).when(mv.is_en_passant());
    let mut occupied = position.occupied() ^ mv.from().bitboard() ^ passed_pawn;
    let mut attackers = position.attackers(to, occupied) & occupied;
    let mut side = !us;
    // Each side captures only while it is behind, and gives up if the capture leaves it so.
    while (balance >= 0) != (side == us) {
        // A knight here checks a king that could have leapt at it, and so ends the right.
        attackers &= !(attacks::knight(to) & position.pieces(side, Kind::King)).when(target == Kind::Knight);
        let Some((from, kind, becomes)) = cheapest_capture(position, side, to, attackers) else { break };
        let swing = worth(target, to) + worth(becomes, to) - VALUES[kind.index()];
        balance += if side == us { swing } else { -swing };
        occupied ^= from.bitboard();
        attackers |= attacks::bishop(to, occupied) & position.diagonal_sliders()
            | attacks::rook(to, occupied) & position.straight_sliders();
        attackers &= occupied;
        (target, side) = (becomes, !side);
    }
    balance >= 0
}

/// Where `side`'s least valuable capturer stands, what it is, and what it is once it has arrived.
#[inline(always)]
fn cheapest_capture(position: &Position, side: Color, to: Square, attackers: Bitboard) -> Option<(Square, Kind, Kind)> {
    let pawn_becomes = if END_RANKS.contains(to) {
        position.promotion_on(side, to.file()).or(position.rules().unpromotable_stays().then_some(Kind::Pawn))
    } else {
        Some(Kind::Pawn)
    };
    let own = attackers & position.by_color(side);
    let barred = position.by_kind(Kind::Pawn).when(pawn_becomes.is_none())
        | position.by_kind(Kind::King).when((attackers & !own).any());
    let able = own & !barred;
    // Counting the kinds that come before the first capturer takes no branch.
    let (mut seen, mut cheaper) = (Bitboard::EMPTY, 0);
    for kind in &Kind::ALL[..5] {
        seen |= position.by_kind(*kind);
        cheaper += usize::from((able & seen).is_empty());
    }
    let kind = Kind::ALL[cheaper];
    let from = (able & position.by_kind(kind)).first()?;
    Some((from, kind, pawn_becomes.filter(|_| kind == Kind::Pawn).unwrap_or(kind)))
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

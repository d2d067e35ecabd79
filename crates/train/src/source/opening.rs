//! Where training games start. They should vary far more than the openings of a match.

use ettu_core::{Bitboard, Color, Kind, PieceSet, Position, Rules, Square, Switch, Variant};
use fastrand::Rng;

/// `rules` with one or two of the switches that their network sees set at random.
pub fn with_random_house_rules(rules: Rules, rng: &mut Rng) -> Rules {
    let is_seen = |&switch: &Switch| switch != Switch::BareKing || rules.pieces() == PieceSet::Shatranj;
    let switches: Vec<Switch> = rules.variant().switches().filter(is_seen).collect();
    (0..2).fold(rules, |rules, _| {
        let change = rng.choice(&switches).and_then(|&switch| Some((switch, rng.choice(switch.values())?)));
        change.and_then(|(switch, value)| rules.with(switch, value).ok()).unwrap_or(rules)
    })
}

/// A random position in which the game goes on.
pub fn random(rules: Rules, rng: &mut Rng) -> Position {
    loop {
        let start = match rules.variant() {
            Variant::Chess960 => Position::chess960(rng.u32(..960)),
            _ => Position::start(rules),
        };
        let opening = wander(start, rng.usize(7..=12), rng);
        // Endings decide these games, and games from the start reach too few of them.
        let position = match rng.u32(..100) {
            ..45 => opening,
            45..60 => opening.and_then(|full| deal_leap_rights(&full, rng)),
            share => (opening.and_then(|full| thin_out(&full, rng)))
                .and_then(|thin| if share < 82 { Some(thin) } else { (0..8).find_map(|_| advance(&thin, rng)) })
                .and_then(|thin| wander(thin, rng.usize(..12), rng)),
        };
        if let Some(position) = position.filter(|position| position.outcome().is_none()) {
            return position;
        }
    }
}

fn wander(start: Position, plies: usize, rng: &mut Rng) -> Option<Position> {
    (0..plies).try_fold(start, |position, _| {
        let moves = position.legal_moves();
        // A random king move would throw away its rights, or its shelter, in most games.
        let calm: Vec<_> = moves.iter().copied().filter(|&mv| position.moved(mv).kind != Kind::King).collect();
        let choices = if calm.is_empty() || rng.u32(..4) == 0 { &moves[..] } else { &calm };
        rng.choice(choices).map(|&mv| position.play(mv))
    })
}

/// Ends each leap right by the toss of a coin, so that a right's worth shows against a king without one.
fn deal_leap_rights(position: &Position, rng: &mut Rng) -> Option<Position> {
    let mut setup = position.setup();
    setup.leap_rights = setup.leap_rights.map(|right| right && rng.bool());
    Position::from_setup(position.rules(), &setup).ok()
}

/// Sends pawns up their files and kings anywhere, which puts promotions at stake.
fn advance(position: &Position, rng: &mut Rng) -> Option<Position> {
    let mut setup = position.setup();
    let mut squares: Vec<Square> = (position.by_kind(Kind::Pawn) | position.by_kind(Kind::King)).into_iter().collect();
    rng.shuffle(&mut squares);
    for from in squares {
        let piece = position.piece_at(from)?;
        let rank = from.relative_to(piece.color).rank();
        let to = match piece.kind {
            Kind::Pawn => Square::new(from.file(), (rank + rng.u8(..=5)).min(6)),
            _ => Square::new(rng.u8(..8), rng.u8(..5)),
        };
        if setup.board[to.relative_to(piece.color).index()].is_none() {
            setup.board.swap(from.index(), to.relative_to(piece.color).index());
        }
    }
    Position::from_setup(position.rules(), &setup).ok()
}

/// Takes pieces off the board, mostly in equal pairs, and ends some of the rights that a real game would have lost.
fn thin_out(position: &Position, rng: &mut Rng) -> Option<Position> {
    let mut setup = position.setup();
    let share = 0.2 + 0.7 * rng.f32();
    for kind in [Kind::Pawn, Kind::Knight, Kind::Bishop, Kind::Rook, Kind::Queen] {
        let pairs = (0..position.by_kind(kind).len() / 2).filter(|_| rng.f32() < share).count();
        for color in Color::ALL {
            let mut squares: Vec<Square> = position.pieces(color, kind).into_iter().collect();
            rng.shuffle(&mut squares);
            let extra = rng.u32(..if kind == Kind::Pawn { 3 } else { 12 }) == 0;
            for square in squares.into_iter().take(pairs + usize::from(extra)) {
                setup.board[square.index()] = None;
            }
        }
    }
    setup.castling = Bitboard::EMPTY;
    deal_leap_rights(&Position::from_setup(position.rules(), &setup).ok()?, rng)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn many_starts_put_a_leap_right_or_a_promotion_at_stake() {
        let mut rng = Rng::with_seed(1);
        let starts: Vec<Position> = (0..1000).map(|_| random(Variant::Shatren.into(), &mut rng)).collect();
        let share = |holds: fn(&Position) -> bool| starts.iter().filter(|start| holds(start)).count();
        assert!(share(|start| start.may_leap(Color::White) != start.may_leap(Color::Black)) > 200);
        assert!(share(|start| (start.pieces(Color::White, Kind::Pawn) & Bitboard::rank(Color::White, 5)).any()) > 50);
        assert!(share(|start| start.occupied().len() >= 28) > 500);
    }
}

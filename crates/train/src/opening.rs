//! Where training games start. They should vary far more than the openings of a match.

use ettu_core::{Bitboard, Color, Kind, Position, Rules, Square, Switch, Variant};
use fastrand::Rng;

/// `rules` with one or two switches set at random.
pub fn with_random_house_rules(rules: Rules, rng: &mut Rng) -> Rules {
    (0..2).fold(rules, |rules, _| {
        let switch = Switch::ALL[rng.usize(..Switch::ALL.len())];
        rules.with(switch, switch.values()[rng.usize(..switch.values().len())]).unwrap_or(rules)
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
            ..65 => opening,
            _ => opening.and_then(|full| thin_out(&full, rng)).and_then(|thin| wander(thin, rng.usize(..12), rng)),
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
    setup.leap_rights = setup.leap_rights.map(|right| right && rng.bool());
    Position::from_setup(position.rules(), &setup).ok()
}

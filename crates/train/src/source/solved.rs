//! Solved endings as a source: short random walks through the tables, with the exact value of every position.

use ettu_core::{BareKing, Color, Kind, Move, Piece, PieceSet, Position, Rules, Setup, Square, Switch};
use ettu_tables::{Patience, Tables, Verdict};
use fastrand::Rng;

use super::author::Author;
use crate::error::Error;
use crate::game::ScoredGame;

/// These endings, of a king and one man a side, are never sampled. They show what a network has understood, as opposed
/// to what it has learned by heart. Shatranj's pieces are too unlike one another for that.
const HELD_OUT: [[Kind; 2]; 4] = {
    use Kind::{Bishop, Knight, Pawn, Queen, Rook};
    [[Bishop, Pawn], [Bishop, Knight], [Rook, Bishop], [Queen, Knight]]
};
/// Neighbours lie in the same blocks of a file, so a walk is cheaper than as many leaps in the dark.
const PLIES: usize = 8;
/// A win is worth this much, less something for each ply that it takes: from 99% of a point down to 95%.
const WIN_SCORE: i16 = 1000;
const PLY_SCORE: i16 = 4;
const LONG_WIN: u32 = 100;
const KINDS: [Kind; 8] = {
    use Kind::{Bishop, Knight, Pawn, Queen, Rook};
    [Pawn, Pawn, Pawn, Knight, Bishop, Rook, Queen, Pawn]
};

/// Whether a position is of an ending that is kept out of the samples, for both colours.
pub fn is_held_out(position: &Position) -> bool {
    let has = |color: Color, [ours, theirs]: [Kind; 2]| {
        position.pieces(color, ours).any() && position.pieces(!color, theirs).any()
    };
    position.occupied().len() == 4
        && position.rules().pieces() == PieceSet::Chess
        && HELD_OUT.into_iter().any(|men| has(Color::White, men) || has(Color::Black, men))
}

/// What is certain of a position without solving more than three men.
pub fn verdict(tables: &Tables, position: &Position) -> Option<Verdict> {
    // Syzygy's tables answer a quick probe only at clock 0.
    let from_syzygy = || tables.verdict(position, true);
    let may_be_in_syzygy = position.rules().is_chess() && tables.file_count(position.rules()) > 0;
    tables.probe(position, Patience::Wait).or_else(|| may_be_in_syzygy.then(from_syzygy).flatten())
}

/// A damaged table gives no answers, which must not pass for an ending that is not there.
pub fn check(tables: &Tables) -> Result<(), Error> {
    tables.take_faults().first().map_or(Ok(()), |fault| Err(Error::Request(fault.to_string())))
}

/// Refuses rules under which the tables have nothing to draw from: where baring ends the game, three men are too few.
pub fn check_for(tables: &Tables, rules: Rules) -> Result<(), Error> {
    let fault = || Error::Request(format!("{rules} needs tables of four men, since baring a king ends its games"));
    (rules.bare_king() == BareKing::None || tables.max_men_without_syzygy(rules) > 3).then_some(()).ok_or_else(fault)
}

/// A random position that the tables know, and in which the game goes on. Pawns are commoner than pieces.
pub fn random_position(tables: &Tables, rules: Rules, rng: &mut Rng) -> (Position, Verdict) {
    let most = tables.max_men(rules);
    loop {
        let mut setup = Setup::default();
        (setup.turn, setup.leap_rights) = (Color::ALL[rng.usize(..2)], [(); 2].map(|()| rng.u8(..3) == 0));
        for man in 0..rng.usize(3..=most).max(rng.usize(3..=most)) {
            let color = Color::ALL[if man < 2 { man } else { rng.usize(..2) }];
            let kind = if man < 2 { Kind::King } else { KINDS[rng.usize(..KINDS.len())] };
            setup.board[rng.usize(..64)] = Some(Piece { color, kind });
        }
        let position = Position::from_setup(rules, &setup).ok().filter(|position| position.outcome().is_none());
        if let Some(found) = position.and_then(|position| Some((position, verdict(tables, &position)?))) {
            return found;
        }
    }
}

/// The points of the side to move, times two.
pub fn half_points(verdict: Verdict) -> u8 {
    (verdict.cmp(&Verdict::Draw) as i8 + 1) as u8
}

/// A capture or a promotion that does as well as any move. With one, the position is the search's business.
///
/// A pawn's capture onto the last rank does not count, since only its file says whether it wins a piece or a game.
pub fn noisy_best(tables: &Tables, position: &Position, value: Verdict) -> Option<Move> {
    let keeps_value = |&mv: &Move| {
        verdict(tables, &position.play(mv)).is_none_or(|after| half_points(after) + half_points(value) == 2)
    };
    let noisy = position.legal_moves().into_iter().filter(|&mv| position.is_noisy(mv) && !is_crowning(position, mv));
    noisy.filter(|_| value >= Verdict::Draw).find(keeps_value)
}

fn is_crowning(position: &Position, mv: Move) -> bool {
    position.moved(mv).kind == Kind::Pawn && position.captured(mv).is_some() && matches!(mv.to().rank(), 0 | 7)
}

/// Moves a pawn to where it can capture onto the last rank, and an enemy piece there. Chance alone seldom does.
fn with_crowning(position: &Position, rng: &mut Rng) -> Option<Position> {
    let (us, mut setup, file) = (position.turn(), position.setup(), rng.u8(..7));
    let pawn = position.pieces(us, Kind::Pawn).first()?;
    let victim = (position.by_color(!us) & !position.by_kind(Kind::Pawn) & !position.by_kind(Kind::King)).first()?;
    let files = if rng.bool() { [file, file + 1] } else { [file + 1, file] };
    for (from, to) in [(pawn, Square::new(files[0], 6)), (victim, Square::new(files[1], 7))] {
        setup.board.swap(from.index(), to.relative_to(us).index());
    }
    Position::from_setup(position.rules(), &setup).ok().filter(|position| position.outcome().is_none())
}

fn score(verdict: Verdict) -> i16 {
    let win = |plies: Option<u32>| WIN_SCORE - PLY_SCORE * plies.unwrap_or(LONG_WIN / 2).min(LONG_WIN) as i16;
    match verdict {
        Verdict::Win(plies) => win(plies),
        Verdict::Loss(plies) => -win(plies),
        _ => 0,
    }
}

pub struct Sampler<'a>(pub &'a Tables);

impl Author for Sampler<'_> {
    fn game(&mut self, number: u64, rules: Rules, rng: &mut Rng) -> Result<ScoredGame, Error> {
        // Random house rules seldom have files.
        let rules = check_for(self.0, rules).map_or(rules.with(Switch::BareKing, "none").unwrap_or(rules), |()| rules);
        let (start, value) = std::iter::repeat_with(|| random_position(self.0, rules, rng))
            .find(|(position, _)| !is_held_out(position))
            .expect("there is no end to them");
        let crowning = with_crowning(&start, rng).and_then(|other| Some((other, verdict(self.0, &other)?)));
        let (start, value) = crowning.unwrap_or((start, value));
        let (mut moves, mut next) = (Vec::new(), Some((start, value)));
        while let Some((position, value)) = next.filter(|_| moves.len() < PLIES) {
            let mut others = position.legal_moves();
            rng.shuffle(&mut others);
            let other = others.into_iter().min_by_key(|&mv| is_crowning(&position, mv));
            let mv = noisy_best(self.0, &position, value).or(other).expect("a game that goes on has a move");
            moves.push((mv, score(value)));
            let after = Some(position.play(mv)).filter(|after| after.outcome().is_none() && !is_held_out(after));
            next = after.and_then(|after| Some((after, verdict(self.0, &after)?)));
        }
        check(self.0).map(|()| ScoredGame { number, start, moves, result: None })
    }
}

#[cfg(test)]
mod tests {
    use ettu_core::Variant;

    use super::*;

    #[test]
    fn every_position_of_a_walk_has_its_exact_result() {
        let (tables, mut rng, mut seen) = (Tables::new(), Rng::with_seed(1), [0; 3]);
        for number in 0..200 {
            let game = Sampler(&tables).game(number, Variant::Chess.into(), &mut rng).unwrap();
            for (position, _, score) in game.plies() {
                let truth = half_points(tables.verdict(&position, true).unwrap());
                assert!(score.signum() + 1 == i16::from(truth) && (score == 0 || score.abs() >= 600), "{position:?}");
                seen[usize::from(truth)] += 1;
            }
        }
        assert!(seen.iter().all(|&count| count > 100), "{seen:?}");
    }

    #[test]
    fn an_ending_is_held_out_for_both_colours() {
        let held_out = |white: &str, black: &str| {
            let fen = format!("k7/8/8/{black}/{white}/8/8/7K w - -");
            is_held_out(&Position::from_fen(Variant::Chadarangam.into(), &fen).unwrap())
        };
        assert!(held_out("1R6", "2b5") && held_out("1B6", "2r5"));
        assert!(!held_out("1R6", "2n5") && !held_out("1RB5", "8") && !held_out("1RP5", "2b5"));
    }
}

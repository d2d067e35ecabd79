//! A game from a random opening to its end, or to where the rest would teach nothing.

use ettu_core::{Color, Game, Move, Position, Rules};
use ettu_search::Score;
use ettu_tables::Tables;
use fastrand::Rng;

use super::author::Author;
use super::{opening, solved};
use crate::error::Error;
use crate::game::{ScoredGame, WIN, result_for};

const MAX_PLIES: usize = 400;
/// An opening that is already this lopsided teaches little.
const MAX_OPENING_SCORE: i16 = 600;
/// The most men that any table has, Syzygy's included.
const MAX_SOLVED_MEN: usize = 7;
const RESIGN_SCORE: i16 = 1200;
const RESIGN_PLIES: usize = 4;
const DRAW_SCORE: i16 = 8;
const DRAW_PLIES: usize = 12;
const FIRST_DRAW_PLY: usize = 50;
/// A game that is no contest ends early, since aimless endings would crowd out all else.
const MAX_AIMLESS_PLIES: usize = 64;
const MAX_IDLE_PLIES: u32 = 16;

/// Whatever chooses and scores the moves.
pub trait Labeller {
    /// Whether it plays in earnest, so that a game's result means something.
    const IS_CONTEST: bool = true;

    /// A position of a real game to start from, in place of a random opening.
    fn branch(&self, _: Rules, _: &mut Rng) -> Option<Position> {
        None
    }

    /// Forgets all earlier games, so that a game depends on its number alone.
    fn new_game(&mut self, game: &Game) -> Result<(), Error>;
    fn best_move(&mut self, game: &Game) -> Result<(Move, i16), Error>;
}

/// A search's score as a game records it.
pub fn recorded(score: Score) -> i16 {
    match score {
        Score::Centipawns(centipawns) => centipawns.clamp((-WIN).into(), WIN.into()) as i16,
        Score::Mate(moves) if moves > 0 => WIN,
        Score::Mate(_) => -WIN,
    }
}

pub struct Playout<'a, L> {
    pub labeller: L,
    pub tables: Option<&'a Tables>,
}

impl<L> Playout<'_, L> {
    /// The winner, or `Some(None)` for a draw, if the tables know it.
    fn look_up(&self, position: &Position) -> Option<Option<Color>> {
        let tables = self.tables.filter(|_| position.occupied().len() <= MAX_SOLVED_MEN)?;
        let half_points = solved::half_points(solved::verdict(tables, position)?);
        Some([Some(!position.turn()), None, Some(position.turn())][usize::from(half_points)])
    }
}

impl<L: Labeller> Author for Playout<'_, L> {
    fn game(&mut self, number: u64, rules: Rules, rng: &mut Rng) -> Result<ScoredGame, Error> {
        let mut tolerance = MAX_OPENING_SCORE;
        let (mut game, mut moves) = loop {
            let game = Game::new(self.labeller.branch(rules, rng).unwrap_or_else(|| opening::random(rules, rng)));
            if self.look_up(game.position()).is_some() {
                continue;
            }
            self.labeller.new_game(&game)?;
            let first = self.labeller.best_move(&game)?;
            if first.1.abs() <= tolerance {
                break (game, vec![first]);
            }
            // Even a player that finds every opening lopsided must get to play.
            tolerance = tolerance.saturating_add(tolerance / 16);
        };
        loop {
            let mover = game.position().turn();
            game.play(moves[moves.len() - 1].0).expect("labellers give legal moves");
            let winner = game.outcome().map(|outcome| outcome.winner).or_else(|| self.look_up(game.position()));
            let winner = winner.or_else(|| adjudicate(&moves, mover));
            let drags = moves.len() >= MAX_AIMLESS_PLIES || game.position().halfmove_clock() >= MAX_IDLE_PLIES;
            if winner.is_some() || (drags && !L::IS_CONTEST) {
                let result = winner.filter(|_| L::IS_CONTEST).map(result_for);
                self.tables.map_or(Ok(()), solved::check)?;
                return Ok(ScoredGame { number, start: *game.start(), moves, result });
            }
            moves.push(self.labeller.best_move(&game)?);
        }
    }
}

/// The winner, or `Some(None)` for a draw, once both sides have agreed on it for a while. `mover` made the last move.
fn adjudicate(moves: &[(Move, i16)], mover: Color) -> Option<Option<Color>> {
    let lately = |plies: usize, holds: fn(i16) -> bool| {
        let for_mover = moves.iter().rev().zip([1, -1].into_iter().cycle()).map(|(&(_, score), sign)| score * sign);
        moves.len() >= plies && for_mover.take(plies).all(holds)
    };
    if lately(RESIGN_PLIES, |score| score >= RESIGN_SCORE) {
        return Some(Some(mover));
    }
    let level = moves.len() >= FIRST_DRAW_PLY && lately(DRAW_PLIES, |score| score.abs() <= DRAW_SCORE);
    (level || moves.len() >= MAX_PLIES).then_some(None)
}

#[cfg(test)]
mod tests {
    use ettu_core::Variant;
    use ettu_tables::Verdict;

    use super::*;

    /// Takes whatever it can, and thinks that no one is ever near a win or a draw.
    struct Glutton(Rng);

    impl Labeller for Glutton {
        fn new_game(&mut self, _: &Game) -> Result<(), Error> {
            Ok(())
        }

        fn best_move(&mut self, game: &Game) -> Result<(Move, i16), Error> {
            let (position, moves) = (game.position(), game.position().legal_moves());
            let capture = moves.iter().copied().find(|&mv| position.is_noisy(mv));
            Ok((capture.unwrap_or(moves[self.0.usize(..moves.len())]), 100))
        }
    }

    #[test]
    fn a_game_stops_at_the_first_table_position_and_takes_its_result() {
        let (tables, mut results) = (Tables::new(), [0; 3]);
        let mut playout = Playout { labeller: Glutton(Rng::with_seed(1)), tables: Some(&tables) };
        for number in 0..200 {
            let game = playout.game(number, Variant::Chess.into(), &mut Rng::with_seed(number)).unwrap();
            assert!(game.plies().all(|(position, ..)| position.occupied().len() > 3));
            let end = game.plies().last().map(|(position, mv, _)| position.play(mv)).unwrap();
            if end.occupied().len() == 3 {
                let winner = match tables.verdict(&end, true).unwrap() {
                    Verdict::Win(_) => Some(end.turn()),
                    Verdict::Loss(_) => Some(!end.turn()),
                    _ => None,
                };
                assert_eq!(game.result, Some(result_for(winner)), "{end:?}");
                results[usize::from(result_for(winner))] += 1;
            }
        }
        assert!(results.iter().all(|&count| count > 5), "{results:?}");
    }
}

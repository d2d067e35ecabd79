//! How the games went: their lengths, and the part that the Indian games' own rules played.

use std::collections::BTreeMap;

use ettu_core::{Color, Ending, Game, Position};
use serde::Serialize;

/// How many games had each number of plies.
#[derive(Default)]
pub(crate) struct Lengths(BTreeMap<usize, u64>);

#[derive(Serialize)]
pub(crate) struct Spread {
    pub mean: f64,
    pub shortest: usize,
    pub lower_quartile: usize,
    pub median: usize,
    pub upper_quartile: usize,
    pub longest: usize,
}

impl Lengths {
    pub fn add(&mut self, game: &Game) {
        *self.0.entry(game.moves().len()).or_default() += 1;
    }

    pub fn spread(&self) -> Spread {
        let games: u64 = self.0.values().sum();
        let total: u64 = self.0.iter().map(|(&plies, count)| plies as u64 * count).sum();
        let [shortest, lower_quartile, median, upper_quartile, longest] = [0, 1, 2, 3, 4].map(|quarters| {
            let mut so_far = 0;
            let mut reached = self.0.iter().filter(|&(_, count)| {
                so_far += count;
                so_far * 4 >= games * quarters
            });
            reached.next().map_or(0, |(&plies, _)| plies)
        });
        Spread { mean: total as f64 / games as f64, shortest, lower_quartile, median, upper_quartile, longest }
    }
}

/// Counts of games.
#[derive(Default, Serialize)]
pub(crate) struct Leaps {
    /// A king leapt.
    pub played: u64,
    /// The mate or winning stalemate was a leap, or would be none without the winner's right to leap.
    pub won: u64,
    /// A leap was the only legal move, and its player did not lose.
    pub saved: u64,
}

impl Leaps {
    pub fn add(&mut self, game: &Game, half_points: usize) {
        let steps = game.positions().iter().zip(game.moves());
        let leaps = steps.filter(|&(position, &mv)| position.is_leap(mv)).map(|(position, _)| position);
        let has_lost = |side: Color| half_points == side.pick(0, 2);
        let is_cornered = |position: &Position| position.legal_moves().iter().all(|&mv| position.is_leap(mv));
        self.played += u64::from(leaps.clone().next().is_some());
        self.saved += u64::from(leaps.clone().any(|position| !has_lost(position.turn()) && is_cornered(position)));
        self.won += u64::from(is_won_by_the_leap(game));
    }
}

fn is_won_by_the_leap(game: &Game) -> bool {
    let end = game.position();
    let Some(winner) = end.outcome().and_then(|outcome| outcome.winner) else { return false };
    let mut setup = end.setup();
    setup.leap_rights[winner.index()] = false;
    let stands_without =
        || Position::from_setup(end.rules(), &setup).is_ok_and(|it| it.outcome().is_some_and(|it| it.winner.is_some()));
    let last_step = game.positions().iter().zip(game.moves()).next_back();
    last_step.is_some_and(|(position, &mv)| position.is_leap(mv)) || (end.leap_attacks(winner) && !stands_without())
}

pub(crate) fn is_won_by_stalemate(game: &Game) -> bool {
    game.position().outcome().is_some_and(|outcome| outcome.ending == Ending::Stalemate && outcome.winner.is_some())
}

//! How often a network alone, with no search and no rule of thumb, knows the result of a solved ending.

use std::sync::Arc;

use ettu_core::{PieceSet, Rules};
use ettu_eval::Network;
use ettu_eval::network::{Accumulators, Instructions};
use ettu_tables::Tables;
use fastrand::Rng;

use super::VARIANTS;
use crate::error::Error;
use crate::source::solved;

const POSITIONS: usize = 20_000;
/// The score at which a network expects three quarters of a point: half way from a draw to a win.
const CLAIMS_A_WIN: i32 = 220;

#[derive(Clone, Copy, Default)]
struct Tally {
    right: u32,
    all: u32,
}

impl Tally {
    fn text(self, endings: &str) -> Option<String> {
        let share = 100.0 * f64::from(self.right) / f64::from(self.all);
        (self.all > 0).then(|| format!("in {share:.1}% of {} in {endings}", self.all))
    }
}

/// The games that a network for these pieces is judged in.
pub fn games_of(pieces: PieceSet) -> Vec<Rules> {
    VARIANTS.into_iter().map(Rules::from).filter(|rules| rules.pieces() == pieces).collect()
}

/// A line for each of its games, over the same random quiet positions for every network.
pub fn judge_endings(network: &Arc<Network>, tables: &Tables) -> Result<String, Error> {
    let mut accumulators = Accumulators::new(Arc::clone(network), 0, Instructions::chosen());
    let lines = games_of(network.pieces()).into_iter().map(|rules| {
        solved::check_for(tables, rules)?;
        let (mut rng, mut tallies) = (Rng::with_seed(1), [Tally::default(); 2]);
        for _ in 0..POSITIONS {
            let (position, value) = solved::random_position(tables, rules, &mut rng);
            if !position.in_check() && solved::noisy_best(tables, &position, value).is_none() {
                accumulators.follow(None, 0, &position);
                let claim = (accumulators.score(0, &position) / CLAIMS_A_WIN).signum() + 1;
                let tally = &mut tallies[usize::from(solved::is_held_out(&position))];
                tally.right += u32::from(claim == i32::from(solved::half_points(value)));
                tally.all += 1;
            }
        }
        let shares = [tallies[0].text("sampled endings"), tallies[1].text("held-out ones")];
        Ok(format!(
            "{rules}: the result is right {}\n",
            shares.into_iter().flatten().collect::<Vec<_>>().join(", and ")
        ))
    });
    let text = lines.collect::<Result<String, Error>>()?;
    solved::check(tables).map(|()| text)
}

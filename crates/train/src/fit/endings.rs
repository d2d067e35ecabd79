//! How often a network alone, with no search and no rule of thumb, knows the result of a solved ending.

use std::fmt;
use std::sync::Arc;

use ettu_core::{Rules, Variant};
use ettu_eval::Network;
use ettu_eval::network::{Accumulators, Instructions};
use ettu_tables::Tables;
use fastrand::Rng;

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

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.all {
            0 => write!(f, "no positions"),
            all => write!(f, "{:.1}% of {all}", 100.0 * f64::from(self.right) / f64::from(all)),
        }
    }
}

/// A line for each variant, over the same random quiet positions for every network.
pub fn judge_endings(network: &Arc<Network>, tables: &Tables) -> Result<String, Error> {
    let mut accumulators = Accumulators::new(Arc::clone(network), 0, Instructions::chosen());
    let lines = [Variant::Shatren, Variant::Chadarangam, Variant::Chess].map(|variant| {
        let (mut rng, mut tallies) = (Rng::with_seed(1), [Tally::default(); 2]);
        for _ in 0..POSITIONS {
            let (position, value) = solved::random_position(tables, Rules::from(variant), &mut rng);
            if !position.in_check() && solved::noisy_best(tables, &position, value).is_none() {
                accumulators.follow(None, 0, &position);
                let claim = (accumulators.score(0, &position) / CLAIMS_A_WIN).signum() + 1;
                let tally = &mut tallies[usize::from(solved::is_held_out(&position))];
                tally.right += u32::from(claim == i32::from(solved::half_points(value)));
                tally.all += 1;
            }
        }
        format!(
            "{variant}: the result is right in {} in sampled endings, and in {} in held-out ones\n",
            tallies[0], tallies[1]
        )
    });
    solved::check(tables).map(|()| lines.concat())
}

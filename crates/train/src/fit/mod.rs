//! What the games say: the values of the pieces, and the chances that a score stands for.

mod chances;
mod endings;
mod values;

use std::fmt::Write;
use std::path::PathBuf;

use ettu_core::Variant;

use self::chances::Results;
pub use self::endings::judge_endings;
use self::values::Material;
use crate::data::for_each_game;
use crate::error::Error;

const VARIANTS: [Variant; 3] = [Variant::Shatren, Variant::Chadarangam, Variant::Chess];
/// Below this a fit says nothing.
const MIN_GAMES: usize = 1000;

/// Fits each variant's games, leaving out those with house rules or no result, and returns the tables as text.
pub fn fit(paths: &[PathBuf]) -> Result<String, Error> {
    let mut tallies = VARIANTS.map(|variant| (variant, 0, Material::default(), Results::default()));
    for_each_game(paths, |game| {
        if let Some(result) = game.result
            && let Some((_, games, material, results)) =
                tallies.iter_mut().find(|tally| game.start.rules() == tally.0.into())
        {
            material.add(game, result, *games);
            results.add(game, result);
            *games += 1;
        }
    })?;
    let mut text = String::new();
    for (variant, games, material, results) in tallies.iter().filter(|tally| tally.1 >= MIN_GAMES) {
        let model = results.fit();
        let _ = writeln!(text, "{variant}, {games} games\n{}", material.table());
        let _ = writeln!(text, "  chances: midpoint {:.0?}, spread {:.0?}\n", model.midpoint, model.spread);
    }
    let too_few = || Error::Request(format!("a fit needs {MIN_GAMES} games of one variant without house rules"));
    (!text.is_empty()).then_some(text).ok_or_else(too_few)
}

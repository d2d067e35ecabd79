//! What the games say: the values of the pieces, and the chances that a score stands for.

mod chances;
mod endings;
mod refereed;
mod values;

use std::fmt::Write;
use std::path::PathBuf;

use ettu_core::Variant;
use ettu_eval::ChancesModel;

use self::chances::Results;
pub use self::endings::judge_endings;
use self::values::Material;
use crate::data::for_each_game;
use crate::error::Error;
use crate::game::ScoredGame;

const VARIANTS: [Variant; 3] = [Variant::Shatren, Variant::Chadarangam, Variant::Chess];
/// With fewer games a fit says nothing.
const GAMES_FOR_CHANCES: usize = 200;
const GAMES_FOR_VALUES: usize = 1000;
/// One pair of games in so many is kept from the fit of the chances, to test it.
const HOLD_OUT: usize = 4;

#[derive(Default)]
struct Tally {
    games: usize,
    material: Material,
    fitted: Results,
    held_out: Results,
}

/// Fits each variant's games, leaving out those with house rules or no result, and returns the tables as text.
///
/// A file is from `ettu datagen`, or is a tournament's `.pgn`.
pub fn fit(paths: &[PathBuf]) -> Result<String, Error> {
    let mut tallies = VARIANTS.map(|variant| (variant, Tally::default()));
    let mut count = |game: &ScoredGame| {
        if let Some(result) = game.result
            && let Some((_, tally)) = tallies.iter_mut().find(|tally| game.start.rules() == tally.0.into())
        {
            tally.material.add(game, result, tally.games);
            let is_held_out = (tally.games / 2).is_multiple_of(HOLD_OUT);
            (if is_held_out { &mut tally.held_out } else { &mut tally.fitted }).add(game, result);
            tally.games += 1;
        }
    };
    for path in paths {
        if refereed::is_pgn(path) {
            refereed::for_each_game(path, &mut count)?;
        } else {
            for_each_game(std::slice::from_ref(path), &mut count)?;
        }
    }
    let mut text = String::new();
    for (variant, tally) in tallies.iter().filter(|tally| tally.1.games >= GAMES_FOR_CHANCES) {
        let values = if tally.games >= GAMES_FOR_VALUES { tally.material.table() } else { String::new() };
        let (model, built_in) = (tally.fitted.fit(), ChancesModel::of((*variant).into()));
        let _ = writeln!(text, "{variant}, {} games\n{values}", tally.games);
        let _ = writeln!(text, "  chances: midpoint {:.0?}, spread {:.0?}\n", model.midpoint, model.spread);
        let _ = writeln!(text, "{}", tally.held_out.calibration([model, built_in]));
    }
    let too_few = || format!("a fit needs {GAMES_FOR_CHANCES} games of one variant without house rules");
    (!text.is_empty()).then_some(text).ok_or_else(|| Error::Request(too_few()))
}

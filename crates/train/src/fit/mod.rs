//! What the games say: the values of the pieces, and the chances that a score stands for.

mod chances;
mod endings;
mod error;
mod values;

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ettu_core::{Rules, Variant};
use ettu_eval::{ChancesModel, Network};

use self::chances::Results;
pub use self::endings::{games_of, judge_endings};
use self::error::Errors;
use self::values::Material;
use crate::error::Error;
use crate::game::ScoredGame;
use crate::games::{for_each_game, is_pgn};
use crate::source::Oracle;

/// The games that the networks are taught, and judged in.
const VARIANTS: [Variant; 5] =
    [Variant::Shatren, Variant::Chadarangam, Variant::Chess, Variant::Shatranj, Variant::Chaturanga];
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
        let mut has_scores = false;
        for_each_game(path, |game| {
            if game.has_scores() {
                has_scores = true;
                count(game);
            }
        })?;
        if !has_scores && is_pgn(path) {
            return Err(Error::BadFile(
                path.clone(),
                "no move has a comment with a score, such as {+0.31/12}".to_owned(),
            ));
        }
    }
    let mut text = String::new();
    for (variant, tally) in tallies.iter().filter(|tally| tally.1.games >= GAMES_FOR_CHANCES) {
        let values = if tally.games >= GAMES_FOR_VALUES {
            tally.material.table(Rules::from(*variant).pieces())
        } else {
            String::new()
        };
        let (model, built_in) = (tally.fitted.fit(), ChancesModel::of((*variant).into()));
        let _ = writeln!(text, "{variant}, {} games\n{values}", tally.games);
        let ChancesModel { midpoint, spread, power } = model;
        let _ = writeln!(text, "  chances: midpoint {midpoint:.0?}, spread {spread:.0?}, power {power:.2}\n");
        let _ = writeln!(text, "{}", tally.held_out.calibration([model, built_in]));
    }
    let too_few = || format!("a fit needs {GAMES_FOR_CHANCES} games of one variant without house rules");
    (!text.is_empty()).then_some(text).ok_or_else(|| Error::Request(too_few()))
}

/// The root mean square of a network's error against the `oracle`'s, over the quiet and level positions of chess games.
pub fn judge_error(paths: &[PathBuf], oracle: &Path, network: Arc<Network>) -> Result<String, Error> {
    let fits = network.check_for(Variant::Chess.into());
    fits.map_err(|error| Error::Request(format!("the network is refused: {error}")))?;
    let oracle = Oracle::load(oracle)?;
    let mut errors = Errors::new(&oracle, network);
    paths.iter().try_for_each(|path| for_each_game(path, |game| errors.add(game)))?;
    errors.report().ok_or_else(|| Error::Request("the games hold no quiet and level position of chess".to_owned()))
}

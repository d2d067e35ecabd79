//! The puzzles that come with Ettu, which `ettu puzzles` has found.

use ettu_core::{Rules, Variant};

use crate::import::{self, Titled};
use crate::refused::Refused;

static SETS: [(Variant, &[u8]); 3] = [
    (Variant::Shatren, include_bytes!("../puzzles/shatren.pgn")),
    (Variant::Chadarangam, include_bytes!("../puzzles/chadarangam.pgn")),
    (Variant::Shatranj, include_bytes!("../puzzles/shatranj.pgn")),
];

pub(crate) fn games() -> impl Iterator<Item = Variant> {
    SETS.into_iter().map(|(variant, _)| variant)
}

/// House rules have none, since a solution holds only under the rules that it was found for.
pub(crate) fn of(rules: Rules) -> Result<Vec<Titled>, Refused> {
    let set = SETS.into_iter().find(|&(variant, _)| rules == variant.into());
    set.map_or(Ok(Vec::new()), |(_, pgn)| import::every_game(pgn, rules))
}

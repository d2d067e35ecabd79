//! All that the page needs to know of a rule set, so that it keeps no list of games or switches.

use std::collections::BTreeMap;

use ettu_core::{Kind, Position, Rules, Switch, Variant};
use serde::Serialize;

use crate::practice::{Drill, Problem};
use crate::puzzles;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct RuleSet {
    text: String,
    variant: &'static str,
    variants: Vec<&'static str>,
    castling: bool,
    adjustable: bool,
    /// The FEN of the start, where there is only one.
    start: Option<String>,
    switches: Vec<SwitchView>,
    pieces: &'static str,
    piece_names: BTreeMap<char, &'static str>,
    move_limit: u32,
    drills: Vec<Drill>,
    problems: Vec<Problem>,
    /// The games for which Ettu has puzzles.
    puzzle_sets: Vec<&'static str>,
}

#[derive(Serialize)]
struct SwitchView {
    name: &'static str,
    value: &'static str,
    preset: &'static str,
    values: &'static [&'static str],
    /// Whether it is a house rule of this game.
    applies: bool,
}

impl RuleSet {
    pub(crate) fn new(rules: Rules) -> Self {
        let variant = rules.variant();
        let view = |&switch: &Switch| SwitchView {
            name: switch.name(),
            value: rules.get(switch),
            preset: Rules::from(variant).get(switch),
            values: switch.values(),
            applies: switch.applies_to(variant),
        };
        Self {
            text: rules.to_string(),
            variant: variant.name(),
            variants: Variant::ALL.iter().map(|variant| variant.name()).collect(),
            castling: rules.has_castling(),
            adjustable: variant.has_house_rules(),
            start: (variant != Variant::Chess960).then(|| Position::start(rules).fen()),
            switches: Switch::ALL.iter().map(view).collect(),
            pieces: rules.pieces().name(),
            piece_names: Kind::ALL.map(|kind| (kind.letter(), rules.pieces().name_of(kind))).into(),
            move_limit: rules.move_limit(),
            drills: Drill::all(rules),
            problems: Problem::all(rules),
            puzzle_sets: puzzles::games().map(Variant::name).collect(),
        }
    }
}

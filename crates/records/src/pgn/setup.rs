//! The tags that give a game's rules and first position.

use ettu_core::{Position, Rules, Variant};

use super::Tags;
use crate::error::Cause;

/// The rules that the tags name, if they name any.
pub(super) fn rules(tags: &Tags) -> Result<Option<Rules>, Cause> {
    let variant = match known(tags, "Variant") {
        None => None,
        Some(name) if name.eq_ignore_ascii_case("From Position") => Some(Variant::Chess),
        Some(name) => Some(name.parse().map_err(bad_tag("Variant"))?),
    };
    let Some(house_rules) = known(tags, "Rules") else { return Ok(variant.map(Rules::from)) };
    let whole_rule_set = house_rules.parse().ok().filter(|rules: &Rules| variant.is_none_or(|v| v == rules.variant()));
    let rules = whole_rule_set.map_or_else(|| format!("{},{house_rules}", variant.unwrap_or_default()).parse(), Ok);
    rules.map(Some).map_err(bad_tag("Rules"))
}

pub(super) fn start(tags: &Tags, rules: Rules) -> Result<Position, Cause> {
    known(tags, "FEN").map_or(Ok(Position::start(rules)), |fen| Position::from_fen(rules, fen).map_err(bad_tag("FEN")))
}

/// Makes the tags name `wanted`, and leaves them as they are if they do.
pub(super) fn describe_rules(tags: &mut Tags, wanted: Rules) {
    if rules(tags).is_ok_and(|named| named.unwrap_or_default() == wanted) {
        return;
    }
    tags.set("Variant", wanted.variant().name());
    match wanted.to_string().split_once(',') {
        Some((_, house_rules)) => tags.set("Rules", house_rules),
        None => tags.remove("Rules"),
    }
}

fn known<'a>(tags: &'a Tags, name: &str) -> Option<&'a str> {
    tags.get(name).map(str::trim).filter(|value| !matches!(*value, "" | "?" | "-"))
}

fn bad_tag<E: ToString>(name: &'static str) -> impl Fn(E) -> Cause {
    move |error| Cause::BadTag { name, reason: error.to_string() }
}

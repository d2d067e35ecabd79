//! The tags that give a game's rules and first position.

use ettu_core::{Bitboard, Color, FenError, Position, Rules, Variant};

use super::Tags;
use crate::error::Cause;

impl Tags {
    /// The rules that they name, or what is wrong with them, for tags that come from no file.
    #[doc(hidden)]
    pub fn rules(&self) -> Result<Option<Rules>, String> {
        rules(self).map_err(|cause| cause.to_string())
    }
}

/// The rules that the tags name, if they name any.
pub(super) fn rules(tags: &Tags) -> Result<Option<Rules>, Cause> {
    let variant = match known(tags, "Variant") {
        None => None,
        Some(name) => Some(name.parse().or_else(|error| other_name(name).ok_or(error)).map_err(bad_tag("Variant"))?),
    };
    let Some(house_rules) = known(tags, "Rules") else { return Ok(variant.map(Rules::from)) };
    if is_prose(house_rules) && variant.is_none_or(|variant| Rules::from(variant).is_chess()) {
        return Ok(variant.or_else(|| other_name(house_rules)).map(Rules::from));
    }
    let whole_rule_set = house_rules.parse().ok().filter(|rules: &Rules| variant.is_none_or(|v| v == rules.variant()));
    let rules = whole_rule_set.map_or_else(|| format!("{},{house_rules}", variant.unwrap_or_default()).parse(), Ok);
    rules.map(Some).map_err(bad_tag("Rules"))
}

/// In chess, other programs use the `Rules` tag for words such as `FIDE`.
fn is_prose(text: &str) -> bool {
    !text.contains('=') && text.parse::<Rules>().is_err()
}

/// A `Rules` tag that was passed over, and may name another game.
pub(super) fn foreign_rules(tags: &Tags) -> Option<&str> {
    let is_federation = |word: &str| ["FIDE", "USCF", "ICCF", "ECF"].iter().any(|name| name.eq_ignore_ascii_case(word));
    let is_usual = |text: &str| other_name(text).is_some() || text.split([' ', '-', ',']).any(is_federation);
    known(tags, "Rules").filter(|text| is_prose(text) && !is_usual(text))
}

/// The names that sites and databases have for chess and Chess960.
fn other_name(name: &str) -> Option<Variant> {
    match name.to_ascii_lowercase().replace([' ', '-', '_'], "").trim_start_matches("chess").trim_end_matches("chess") {
        "classical" | "classic" | "orthodox" | "regular" | "standard" | "normal" | "fromposition" => {
            Some(Variant::Chess)
        }
        "rapid" | "blitz" | "bullet" | "correspondence" => Some(Variant::Chess),
        "960" | "frc" | "dfrc" | "fischerandom" | "fischerrandom" | "freestyle" => Some(Variant::Chess960),
        _ => None,
    }
}

pub(super) fn start(tags: &Tags, rules: Rules) -> Result<Position, Cause> {
    known(tags, "FEN")
        .map_or_else(|| Ok(Position::start(rules)), |fen| Position::from_fen(rules, fen).map_err(Cause::BadFen))
}

/// The start of a game that names no rules. Castling rights that only Chess960 has may be just a careless `KQkq`, so
/// the pieces or the moves must bear them out.
pub(super) fn start_of_chess(tags: &Tags, moves_fit: impl Fn(Position) -> bool) -> Result<Position, Cause> {
    let orthodox = start(tags, Variant::Chess.into());
    let Some(Ok(shuffled)) = known(tags, "FEN").map(|_| start(tags, Variant::Chess960.into())) else { return orthodox };
    let is_shuffled = match &orthodox {
        Ok(orthodox) if orthodox.key() == shuffled.key() => false,
        Ok(orthodox) => looks_shuffled(&shuffled) || (!moves_fit(*orthodox) && moves_fit(shuffled)),
        Err(cause) => matches!(cause, Cause::BadFen(FenError::NeedsChess960(_))),
    };
    if is_shuffled { Ok(shuffled) } else { orthodox }
}

/// Whether all four rights are there, with every piece at home or with kings and rooks that face their like.
fn looks_shuffled(position: &Position) -> bool {
    let castlers =
        position.setup().castling | position.king(Color::White).bitboard() | position.king(Color::Black).bitboard();
    let homes = Bitboard::rank(Color::White, 0) | Bitboard::rank(Color::Black, 0);
    let face_their_like = castlers.into_iter().all(|square| castlers.contains(square.relative_to(Color::Black)));
    castlers.len() == 6 && (face_their_like || position.occupied() & homes == homes)
}

pub(super) fn describe_position(tags: &mut Tags, start: &Position) {
    tags.set("SetUp", "1");
    tags.set("FEN", start.fen());
}

/// Makes the tags name the rules of `start`, and leaves them as they are if they do.
pub(super) fn describe_rules(tags: &mut Tags, start: &Position) {
    let wanted = start.rules();
    if rules(tags).is_ok_and(|named| named.unwrap_or_default() == wanted) {
        return;
    }
    // Cute Chess and XBoard know Chess960 by this name alone, and want a FEN even for the position of chess.
    let is_shuffled = wanted.variant() == Variant::Chess960;
    tags.set("Variant", if is_shuffled { "fischerandom" } else { wanted.variant().name() });
    if is_shuffled && known(tags, "FEN").is_none() {
        describe_position(tags, start);
    }
    match wanted.to_string().split_once(',') {
        Some((_, house_rules)) => tags.set("Rules", house_rules),
        None if rules(tags).is_ok_and(|named| named == Some(wanted)) => {}
        None => tags.remove("Rules"),
    }
}

fn known<'a>(tags: &'a Tags, name: &str) -> Option<&'a str> {
    tags.get(name).map(str::trim).filter(|value| !matches!(*value, "" | "?" | "-"))
}

fn bad_tag<E: ToString>(name: &'static str) -> impl Fn(E) -> Cause {
    move |error| Cause::BadTag { name, reason: error.to_string() }
}

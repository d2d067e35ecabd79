//! OpenBench's command for the openings of a data generation run.

use std::io::Write;
use std::path::Path;

use ettu_command::{Completion, Error, usage};
use ettu_core::{Position, Rules, Variant};
use ettu_records::{epd, pgn};

use crate::Book;
use crate::config::BookFormat;

const FORM: &str = "genfens N seed S book None|FILE [variant RULES] [plies N] [margin CP]";
/// How many of a book's positions are looked at for its rules.
const SAMPLE: usize = 100;

/// Answers `genfens N seed S book None|FILE` with N lines of `info string genfens FEN`.
///
/// `variant RULES`, `plies N` and `margin CP` may follow, with the meanings that they have for a [`Book`].
pub fn genfens(command: &str, out: &mut dyn Write) -> Result<Completion, Error> {
    let words: Vec<_> = command.split_whitespace().collect();
    let (settings, []) = words.as_chunks::<2>() else { return usage(format!("expected {FORM}")) };
    let (mut count, mut seed, mut file, mut rules) = (0, 0, None, None);
    let (mut plies, mut margin) = (Book::DEFAULT_PLIES, Book::DEFAULT_MARGIN);
    for &[key, value] in settings {
        match key {
            "genfens" => count = parse(key, value)?,
            "seed" => seed = parse(key, value)?,
            "book" => file = Some(Path::new(value)).filter(|_| !value.eq_ignore_ascii_case("None")),
            "variant" => rules = Some(parse(key, value)?),
            "plies" => plies = parse(key, value)?,
            "margin" => margin = parse(key, value)?,
            _ => return usage(format!("genfens has no setting '{key}': expected {FORM}")),
        }
    }
    let rules = rules.or_else(|| rules_of_book(file?)).unwrap_or_default();
    let book = Book::new(rules, seed).with_plies(plies).with_margin(margin);
    let book = if let Some(path) = file { book.starting_from(path)? } else { book };
    book.write_as(count, out, |opening| format!("info string genfens {}\n", opening.fen()))
}

/// OpenBench names no variant for a book of Chess960. In EPD it shows by castling rights that chess cannot have, in
/// more positions than a careless `KQkq` explains.
fn rules_of_book(path: &Path) -> Option<Rules> {
    // A pipe can be read only once.
    if !path.is_file() {
        return None;
    }
    if BookFormat::of(path) == BookFormat::Pgn {
        let mut entries = pgn::Reader::open(path).ok()?.take(SAMPLE).flatten();
        return entries.find_map(|entry| Some(entry.game(None).ok()?.start().rules()));
    }
    let entries = epd::Reader::open(path, Variant::Chess960.into()).ok()?.take(SAMPLE).flatten();
    let castlers = entries.map(|entry| *entry.position()).filter(Position::has_castling_rights);
    let is_orthodox = |position: &Position| {
        Position::from_fen(Variant::Chess.into(), &position.fen()).is_ok_and(|it| it.key() == position.key())
    };
    let (orthodox, shuffled): (Vec<_>, Vec<_>) = castlers.partition(is_orthodox);
    (shuffled.len() >= orthodox.len().max(1)).then_some(Variant::Chess960.into())
}

fn parse<T: std::str::FromStr<Err: std::fmt::Display>>(key: &str, value: &str) -> Result<T, Error> {
    value.parse().or_else(|error| usage(format!("{key} {value}: {error}")))
}

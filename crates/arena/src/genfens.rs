//! OpenBench's command for the openings of a data generation run.

use std::io::Write;
use std::path::Path;

use ettu_command::{Completion, Error, usage};
use ettu_core::Rules;

use crate::Book;

const FORM: &str = "genfens N seed S book None|FILE [variant RULES] [plies N] [margin CP]";

/// Answers `genfens N seed S book None|FILE` with N lines of `info string genfens FEN`.
///
/// `variant RULES`, `plies N` and `margin CP` may follow, with the meanings that they have for a [`Book`].
pub fn genfens(command: &str, out: &mut dyn Write) -> Result<Completion, Error> {
    let words: Vec<_> = command.split_whitespace().collect();
    let (settings, []) = words.as_chunks::<2>() else { return usage(format!("expected {FORM}")) };
    let (mut count, mut seed, mut file, mut rules) = (0, 0, None, Rules::default());
    let (mut plies, mut margin) = (Book::DEFAULT_PLIES, Book::DEFAULT_MARGIN);
    for &[key, value] in settings {
        match key {
            "genfens" => count = parse(key, value)?,
            "seed" => seed = parse(key, value)?,
            "book" => file = Some(Path::new(value)).filter(|_| !value.eq_ignore_ascii_case("None")),
            "variant" => rules = parse(key, value)?,
            "plies" => plies = parse(key, value)?,
            "margin" => margin = parse(key, value)?,
            _ => return usage(format!("genfens has no setting '{key}': expected {FORM}")),
        }
    }
    let book = Book::new(rules, seed).with_plies(plies).with_margin(margin);
    let book = if let Some(path) = file { book.starting_from(path)? } else { book };
    book.write_lines("info string genfens ", count, out)
}

fn parse<T: std::str::FromStr<Err: std::fmt::Display>>(key: &str, value: &str) -> Result<T, Error> {
    value.parse().or_else(|error| usage(format!("{key} {value}: {error}")))
}

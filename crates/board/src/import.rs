//! Reads the games of a PGN text.

use ettu_core::Rules;
use ettu_records::pgn::{Entry, Reader};
use serde::Serialize;

use crate::refused::Refused;
use crate::sheet::Sheet;
use crate::warning::{Warning, warnings};

const MAX_GAMES: usize = 20_000;
const MAX_GAMES_AT_ONCE: usize = 2000;

/// One game, and the titles of all.
#[derive(Serialize)]
pub(crate) struct Import {
    titles: Vec<String>,
    /// A bad game leaves the others to be chosen.
    #[serde(flatten)]
    game: Chosen,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Chosen {
    Sheet(Sheet),
    Error(String),
}

impl From<Result<Sheet, Refused>> for Chosen {
    fn from(game: Result<Sheet, Refused>) -> Self {
        game.map_or_else(|error| Self::Error(error.to_string()), Self::Sheet)
    }
}

#[derive(Serialize)]
pub(crate) struct Titled {
    title: String,
    #[serde(flatten)]
    game: Chosen,
}

impl Import {
    pub(crate) fn read(text: &[u8], index: usize, rules: Rules) -> Result<Self, Refused> {
        let (mut titles, mut game) = (Vec::new(), Err(Refused::NoGame));
        for entry in Reader::new(text, "PGN") {
            let entry = entry?;
            match titles.len() {
                MAX_GAMES => return Err(Refused::Limit(MAX_GAMES, "games in a file")),
                count if count == index => game = sheet(&entry, rules),
                _ => {}
            }
            titles.push(title(&entry));
        }
        Ok(Self { titles, game: game.into() })
    }
}

pub(crate) fn every_game(text: &[u8], rules: Rules) -> Result<Vec<Titled>, Refused> {
    let entries = Reader::new(text, "PGN").take(MAX_GAMES_AT_ONCE + 1).collect::<Result<Vec<_>, _>>()?;
    match entries.len() {
        0 => Err(Refused::NoGame),
        1..=MAX_GAMES_AT_ONCE => {
            Ok(entries.iter().map(|entry| Titled { title: title(entry), game: sheet(entry, rules).into() }).collect())
        }
        _ => Err(Refused::Limit(MAX_GAMES_AT_ONCE, "games of a file at once")),
    }
}

/// Bare moves are read under the board's `rules`. A game with tags says its own, and is chess if they are silent.
fn sheet(entry: &Entry, rules: Rules) -> Result<Sheet, Refused> {
    let is_bare = entry.tags().iter().next().is_none();
    let is_silent = !is_bare && entry.rules()?.is_none();
    let refusal = |error: ettu_records::Error| {
        let may_surprise = is_silent && rules != Rules::default() && error.depends_on_rules();
        if may_surprise { Refused::NotChess(error) } else { Refused::Pgn(error) }
    };
    let (record, faults) = entry.mended_record(is_bare.then_some(rules)).map_err(refusal)?;
    let mut warnings = warnings(entry.tags().get("FEN").unwrap_or_default(), record.start());
    warnings.extend(faults.into_iter().map(Warning::from));
    Sheet::new(record, warnings)
}

/// A study's chapter has a name and no players.
fn title(entry: &Entry) -> String {
    let tag = |name| entry.tags().get(name).filter(|value| !matches!(value.trim(), "" | "?"));
    let (white, black) = (tag("White"), tag("Black"));
    let players = format!("{} – {}", white.unwrap_or("?"), black.unwrap_or("?"));
    let event = tag("Event").filter(|_| white.or(black).is_none());
    format!("{}, {}", tag("Title").or(tag("ChapterName")).or(event).unwrap_or(&players), entry.result())
}

//! Reads one game of a PGN text, and lists them all.

use ettu_core::Rules;
use ettu_records::pgn::{Entry, Reader};
use serde::Serialize;

use crate::refused::Refused;
use crate::sheet::Sheet;

const MAX_GAMES: usize = 20_000;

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

impl Import {
    /// Bare moves are read under the board's `rules`. A game with tags says its own, and is chess if they are silent.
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
        Ok(Self { titles, game: game.map_or_else(|error| Chosen::Error(error.to_string()), Chosen::Sheet) })
    }
}

fn sheet(entry: &Entry, rules: Rules) -> Result<Sheet, Refused> {
    let is_bare = entry.tags().iter().next().is_none();
    let is_silent = !is_bare && entry.rules()?.is_none();
    let record = entry.record(is_bare.then_some(rules));
    Sheet::new(record.map_err(if is_silent && rules != Rules::default() { Refused::NotChess } else { Refused::Pgn })?)
}

fn title(entry: &Entry) -> String {
    let tag = |name| entry.tags().get(name).unwrap_or("?");
    format!("{} – {}, {}", tag("White"), tag("Black"), entry.result())
}

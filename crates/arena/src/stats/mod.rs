//! Tournament tables, from games as PGN describes them.

mod elo;
mod report;
mod sprt;
mod standings;

use std::io::{self, Write};
use std::path::Path;

use ettu_core::{Game, Position, Rules};
use ettu_records::pgn::{Entry, GameResult, Reader, Tags};

pub(crate) use self::elo::Sample;
pub(crate) use self::report::{Report, count};
pub(crate) use self::sprt::Model;
pub use self::sprt::Sprt;
use self::standings::Score;
pub(crate) use self::standings::Standings;
use crate::config::usage;
use crate::error::warn;
use crate::stamp::Stamp;
use crate::{Completion, Error};

/// The `Termination` tags that blame the loser.
const FORFEITS: [&str; 5] = ["abandoned", "illegal move", "rules infraction", "stalled connection", "time forfeit"];

/// The tables for a set of PGN files, one for each rule set in them.
#[derive(Default)]
pub struct Stats {
    sections: Vec<Section>,
    unfinished: u64,
    faults: u64,
}

struct Section {
    rules: Rules,
    standings: Standings,
    /// The engine that came first on the command line, where a game tells.
    first: Option<usize>,
}

impl Stats {
    /// Adds the games of a file, or of standard input for `-`. What is bad is reported on standard error and skipped.
    pub fn read(&mut self, path: &Path) {
        let reader = if path == "-" { Ok(Reader::new(io::stdin(), "standard input")) } else { Reader::open(path) };
        match reader {
            Ok(reader) => reader.for_each(|entry| {
                let fault = entry.map_err(|error| error.to_string()).and_then(|entry| self.add(&entry, path)).err();
                fault.into_iter().for_each(|fault| self.skip(fault));
            }),
            Err(error) => self.skip(error.to_string()),
        }
    }

    fn skip(&mut self, fault: String) {
        warn(fault);
        self.faults += 1;
    }

    fn add(&mut self, entry: &Entry, path: &Path) -> Result<(), String> {
        let (game, stamp) = (entry.game(None).map_err(|error| error.to_string())?, Stamp::read(entry.tags()));
        if stamp.is_some() && !entry.is_whole() {
            return Err(format!("{}:{}: this game was cut off", path.display(), entry.line()));
        }
        if entry.result() == GameResult::Unknown {
            self.unfinished += 1;
            return Ok(());
        }
        let section = self.section(game.start().rules());
        let places = section.standings.add_game(entry.tags(), &game, entry.result());
        let first = stamp.map(|Stamp { engines: [white, black], .. }| places[usize::from(black < white)]);
        section.first = section.first.or(first);
        Ok(())
    }

    fn section(&mut self, rules: Rules) -> &mut Section {
        match self.sections.iter().position(|section| section.rules == rules) {
            Some(index) => &mut self.sections[index],
            None => self.sections.push_mut(Section { rules, standings: Standings::default(), first: None }),
        }
    }

    /// Writes the tables. With two players, Elo and any SPRT are those of `first`, or else of the first engine.
    pub fn write(&self, first: Option<&str>, sprt: Option<Sprt>, out: &mut dyn Write) -> Result<Completion, Error> {
        if self.sections.is_empty() {
            return usage("there is no finished game to count");
        }
        let reports: Vec<_> = self.sections.iter().map(|it| it.report(first, sprt)).collect::<Result<_, _>>()?;
        let mut paragraphs: Vec<_> = reports.iter().map(Report::to_string).collect();
        if self.unfinished > 0 {
            paragraphs.push(format!("Left out: {} without a result\n", count(self.unfinished, "game")));
        }
        out.write_all(paragraphs.join("\n").as_bytes()).map_err(Error::Output)?;
        Ok(if self.faults > 0 { Completion::SkippedBadInput } else { Completion::Whole })
    }
}

impl Section {
    fn report(&self, first: Option<&str>, sprt: Option<Sprt>) -> Result<Report<'_>, Error> {
        let Self { rules, standings, .. } = self;
        if sprt.is_some() && standings.players.len() != 2 {
            return usage(format!("an SPRT compares two players, and {rules} has {}", standings.players.len()));
        }
        let first = match first.map(|name| (name, standings.players.iter().position(|player| player.name == name))) {
            Some((name, None)) => return usage(format!("no game of {rules} has the player '{name}'")),
            Some((_, place)) => place,
            None => self.first,
        };
        Ok(Report::new(*rules, standings, first.unwrap_or(0), sprt))
    }
}

impl Standings {
    /// Counts a game that has a result, and returns White's and Black's places.
    pub fn add_game(&mut self, tags: &Tags, game: &Game, result: GameResult) -> [usize; 2] {
        let mut names = ["White", "Black"].map(|tag| printable(tags.get(tag).unwrap_or("?")));
        if names[0] == names[1] {
            names = [format!("{} (White)", names[0]), format!("{} (Black)", names[1])];
        }
        let (half_points, loser) = match result {
            GameResult::WhiteWins => (2, Some(&*names[1])),
            GameResult::BlackWins => (0, Some(&*names[0])),
            _ => (1, None),
        };
        let (ending, pair) = (ending(tags, game, result, loser), pair(tags, game));
        self.add(Score { players: [&names[0], &names[1]], half_points, ending, pair })
    }
}

fn printable(text: &str) -> String {
    text.trim().replace(char::is_control, "?")
}

fn ending(tags: &Tags, game: &Game, result: GameResult, loser: Option<&str>) -> String {
    let termination = printable(tags.get("Termination").unwrap_or_default()).to_lowercase();
    let outcome = game.outcome().filter(|outcome| GameResult::from_winner(outcome.winner) == result);
    match (outcome, termination.as_str(), loser) {
        (Some(outcome), ..) => outcome.ending.to_string(),
        (_, forfeit, Some(loser)) if FORFEITS.contains(&forfeit) => format!("{forfeit} by {loser}"),
        (_, other, _) if other == "adjudication" || FORFEITS.contains(&other) => termination,
        (_, _, Some(_)) => "resignation, or not stated".to_owned(),
        (_, _, None) => "agreement, or not stated".to_owned(),
    }
}

/// What the two games of a pair have in common. Other programs give them the same round and first position.
fn pair(tags: &Tags, game: &Game) -> String {
    match Stamp::read(tags) {
        Some(stamp) => format!("{:x} {}", stamp.tournament, stamp.pair),
        None => {
            let round = tags.get("Round").and_then(|round| round.trim().split('.').next()).unwrap_or_default();
            // Cute Chess's `-repeat` without `-games 2` spreads a pair over two rounds; then the position must tell.
            let is_from_book = *game.start() != Position::start(game.start().rules());
            let number = round.parse::<u64>().ok().filter(|_| is_from_book);
            let round = number.map_or(round.to_owned(), |number| number.div_ceil(2).to_string());
            format!("{}\n{round}\n{:x}", tags.get("Event").unwrap_or_default(), game.start().key())
        }
    }
}

//! The summary for each player.

use std::collections::BTreeMap;
use std::fmt;

use ettu_core::Color;
use ettu_records::pgn::Tags;
use ettu_search::Score;

use super::output::printable;
use super::review::Review;

/// Players beyond these share one row, so that memory does not grow with the file.
const MAX_PLAYERS: usize = 10_000;
const MAX_NAME_LENGTH: usize = 60;
/// A larger lead, or a forced win, counts as this: one move in a decided game must not swamp the average.
const DECISIVE_CENTIPAWNS: i32 = 1000;

#[derive(Default)]
pub(crate) struct Summary {
    games: u64,
    pub moves: u64,
    /// Inaccuracies, mistakes and blunders.
    pub faults: [u64; 3],
    centipawns_lost: u64,
}

impl Summary {
    pub fn add_game(&mut self, color: Color, reviews: &[Review]) {
        let worth = |score| match score {
            Score::Centipawns(lead) => lead.clamp(-DECISIVE_CENTIPAWNS, DECISIVE_CENTIPAWNS),
            Score::Mate(1..) => DECISIVE_CENTIPAWNS,
            Score::Mate(_) => -DECISIVE_CENTIPAWNS,
        };
        self.games += 1;
        for review in reviews.iter().filter(|review| review.position().turn() == color && review.played.is_some()) {
            let best = &review.before[0];
            self.moves += 1;
            if best.moves.first().copied() != review.played {
                self.centipawns_lost += u64::try_from(worth(best.score) + worth(review.after.score)).unwrap_or(0);
            }
            if let Some(fault) = review.fault {
                self.faults[fault as usize] += 1;
            }
        }
    }

    pub fn average_loss(&self) -> u64 {
        (self.centipawns_lost + self.moves / 2) / self.moves.max(1)
    }
}

/// A player's name, or for one without, the colour.
pub(crate) fn name(tags: &Tags, color: Color) -> &str {
    let side = color.pick("White", "Black");
    tags.get(side).map(str::trim).filter(|name| !matches!(*name, "" | "?")).unwrap_or(side)
}

/// `Display` prints the table, in the order in which the players appeared.
#[derive(Default)]
pub(crate) struct Players(BTreeMap<String, (usize, Summary)>);

impl Players {
    pub fn add(&mut self, tags: &Tags, reviews: &[Review]) {
        for color in Color::ALL {
            let name: String = printable(name(tags, color)).chars().take(MAX_NAME_LENGTH).collect();
            let place = self.0.len();
            let name = if place < MAX_PLAYERS || self.0.contains_key(&name) { name } else { "(others)".to_owned() };
            self.0.entry(name).or_insert((place, Summary::default())).1.add_game(color, reviews);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl fmt::Display for Players {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = self.0.keys().map(|name| name.chars().count()).fold("player".len(), usize::max);
        let mut rows: Vec<_> = self.0.iter().collect();
        rows.sort_by_key(|(_, (place, _))| place);
        write!(f, "{:width$}  games  moves  inaccuracies  mistakes  blunders  average loss", "player")?;
        for (name, (_, summary)) in rows {
            let Summary { games, moves, faults: [inaccuracies, mistakes, blunders], .. } = summary;
            let loss = summary.average_loss();
            write!(f, "\n{name:width$} {games:6} {moves:6} {inaccuracies:13} {mistakes:9} {blunders:9} {loss:10} cp")?;
        }
        Ok(())
    }
}

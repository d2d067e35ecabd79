//! `-resume`: finds which games a PGN file already holds.

use std::collections::HashMap;

use ettu_records::pgn::{Entry, GameResult};

use crate::config::usage;
use crate::error::warn;
use crate::journal::Journal;
use crate::stamp::Stamp;
use crate::stats::Standings;
use crate::{Error, Tournament};

const OTHER_TOURNAMENT: &str = "-resume found only games of another tournament: the rules, engine names, options, \
    limits, schedule or openings differ. Use the first command's flags, or leave out -resume to add a new tournament";

impl Tournament {
    /// Adds this shard's games in the file to the standings, and returns their numbers.
    pub(crate) fn count_earlier_games(
        &self,
        journal: &Journal,
        id: u64,
        standings: &mut Standings,
    ) -> Result<Numbers, Error> {
        let (mut done, mut has_ours, mut has_others) = (Numbers::default(), false, false);
        let aside = journal.recover(|entry| match Stamp::read(entry.tags()) {
            Some(stamp) if stamp.tournament == id => {
                has_ours = true;
                if !done.contains(stamp.game) && self.count_game(entry, stamp.game, standings) {
                    done.insert(stamp.game);
                }
            }
            Some(_) => has_others = true,
            None => {}
        })?;
        if let Some(aside) = aside {
            warn(format_args!("the PGN ended in half a game, which is now in {}", aside.display()));
        }
        if has_others && !has_ours { usage(OTHER_TOURNAMENT) } else { Ok(done) }
    }

    /// Counts a game if it is sound, finished and part of this run.
    fn count_game(&self, entry: &Entry, number: u64, standings: &mut Standings) -> bool {
        let fixture = (number < self.schedule.len()).then(|| self.schedule.fixture(number));
        let Some(fixture) = fixture.filter(|fixture| self.shard().holds(fixture)) else { return false };
        match entry.game(Some(self.options.rules)) {
            Ok(game) if entry.is_whole() && entry.result() != GameResult::Unknown => {
                // Names come from the schedule, in case those in the file have been edited.
                let mut tags = entry.tags().clone();
                for (side, engine) in ["White", "Black"].into_iter().zip(fixture.engines) {
                    tags.set(side, &standings.players[engine].name);
                }
                standings.add_game(&tags, &game, entry.result());
                true
            }
            Ok(_) => false,
            Err(error) => {
                warn(format_args!("{error}; this game does not count"));
                false
            }
        }
    }
}

/// A set of game numbers, at a few bits each.
#[derive(Default)]
pub(crate) struct Numbers(HashMap<u64, u64>);

impl Numbers {
    pub fn contains(&self, number: u64) -> bool {
        self.0.get(&(number / 64)).is_some_and(|bits| bits >> (number % 64) & 1 == 1)
    }

    fn insert(&mut self, number: u64) {
        *self.0.entry(number / 64).or_default() |= 1 << (number % 64);
    }
}

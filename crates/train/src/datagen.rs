//! Playing the games that a network learns from.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Mutex;

use ettu_core::Rules;
use ettu_tables::Tables;

use crate::data::Writer;
use crate::error::Error;
use crate::progress;
use crate::source::{Player, Series, Source, solved};

/// A run of `ettu datagen`. The same settings always give the same games.
#[derive(Clone, Debug)]
pub struct Datagen {
    /// The file to write, or to resume.
    pub output: PathBuf,
    /// The rule sets, which take turns.
    pub rules: Vec<Rules>,
    /// The percentage of games that get random house rules on top.
    pub house_rules: u8,
    /// Who plays.
    pub player: Player,
    /// Games stop at a position that these know, and take its result.
    pub tables: Option<Tables>,
    /// The number of games, over all shards.
    pub games: u64,
    /// The seed of all randomness.
    pub seed: u64,
    /// Which share of the games to play, from 1, and out of how many.
    pub shard: (u64, u64),
    /// How many games to play at once, or 0 for one on every core.
    pub threads: usize,
}

impl Datagen {
    /// Plays the games that the file lacks, and returns how many games and positions it then holds.
    pub fn run(&self) -> Result<(u64, u64), Error> {
        self.check()?;
        Error::guard(&self.output, self.player.files())?;
        let source = self.player.source(self.tables.as_ref())?;
        // A player that cannot start should leave no file behind.
        source.author()?;
        let (mut finished, mut positions) = (HashSet::new(), 0);
        let writer = Writer::open(&self.output, &self.recipe(&source), |game| {
            finished.insert(game.number);
            positions += game.moves.len() as u64;
        })?;
        let share = (self.shard.0 - 1..self.games).step_by(self.shard.1 as usize);
        let done = finished.iter().filter(|&&number| number < self.games).count();
        let progress = progress::bar(share.size_hint().0 as u64, "games").with_position(done as u64);
        let missing = Mutex::new(share.filter(|number| !finished.contains(number)));
        let output = Mutex::new((writer, finished.len() as u64, positions));
        let series = Series { rules: &self.rules, house_rules: self.house_rules, seed: self.seed };
        let next_number = || missing.lock().unwrap().next();
        let work = || {
            let mut author = source.author()?;
            while let Some(number) = next_number() {
                let game = series.game(number, author.as_mut())?;
                let (writer, games, positions) = &mut *output.lock().unwrap();
                writer.append(&game)?;
                *games += 1;
                *positions += game.moves.len() as u64;
                progress.inc(1);
            }
            Ok(())
        };
        let threads =
            if self.threads == 0 { std::thread::available_parallelism().map_or(1, usize::from) } else { self.threads };
        std::thread::scope(|scope| {
            let workers: Vec<_> = (0..threads).map(|_| scope.spawn(work)).collect();
            workers.into_iter().try_for_each(|worker| worker.join().unwrap())
        })?;
        progress.finish_and_clear();
        let (_, games, positions) = output.into_inner().unwrap();
        Ok((games, positions))
    }

    fn check(&self) -> Result<(), Error> {
        if !(1..=self.shard.1).contains(&self.shard.0) {
            return Err(Error::Request("a shard is I/N, with I from 1 to N".to_owned()));
        }
        if matches!(self.player, Player::Solved) {
            let tables = self.tables.clone().unwrap_or_default();
            self.rules.iter().try_for_each(|&rules| solved::check_for(&tables, rules))?;
        }
        self.player.check(&self.rules)
    }

    /// All that decides what the games are, as the file records it.
    fn recipe(&self, player: &Source) -> String {
        let rules: Vec<String> = self.rules.iter().map(Rules::to_string).collect();
        let (rules, (shard, shards)) = (rules.join(" "), self.shard);
        let count = |tables: &Tables| self.rules.iter().map(|&rules| tables.file_count(rules)).collect::<Vec<_>>();
        let tables = self.tables.as_ref().map(|tables| format!(", {:?} tables", count(tables))).unwrap_or_default();
        format!(
            "{rules}, {}% house rules, {player}{tables}, seed {}, shard {shard}/{shards}",
            self.house_rules, self.seed
        )
    }
}

//! Playing the games that a network learns from.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Mutex;

use ettu_core::{Color, Game, Move, Rules};
use fastrand::Rng;

use crate::data::{ScoredGame, Writer};
use crate::player::{Labeller, Player, Source};
use crate::{Error, opening, progress_bar};

const MAX_RULE_SETS: usize = 100;
const MAX_PLIES: usize = 400;
/// An opening that is already this lopsided teaches little.
const MAX_OPENING_SCORE: i16 = 600;
const RESIGN_SCORE: i16 = 1200;
const RESIGN_PLIES: usize = 4;
const DRAW_SCORE: i16 = 8;
const DRAW_PLIES: usize = 12;
const FIRST_DRAW_PLY: usize = 50;
/// A game that is no contest ends early, since aimless endings would crowd out all else.
const MAX_AIMLESS_PLIES: usize = 64;
const MAX_IDLE_PLIES: u32 = 16;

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
        let source = self.player.source()?;
        // A player that cannot start should leave no file behind.
        source.labeller()?;
        let (mut finished, mut positions) = (HashSet::new(), 0);
        let writer = Writer::open(&self.output, &self.recipe(&source), |game| {
            finished.insert(game.number);
            positions += game.moves.len() as u64;
        })?;
        let share = (self.shard.0 - 1..self.games).step_by(self.shard.1 as usize);
        let progress = progress_bar(share.size_hint().0 as u64, "games").with_position(finished.len() as u64);
        let missing = Mutex::new(share.filter(|number| !finished.contains(number)));
        let output = Mutex::new((writer, positions));
        let work = || {
            let mut labeller = source.labeller()?;
            while let Some(number) = { missing.lock().unwrap().next() } {
                let game = self.play(number, labeller.as_mut())?;
                let (writer, positions) = &mut *output.lock().unwrap();
                writer.append(&game)?;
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
        Ok((progress.position(), output.into_inner().unwrap().1))
    }

    fn check(&self) -> Result<(), Error> {
        let teaches_a_variant =
            !matches!(self.player, Player::Ettu { .. }) && self.rules.iter().any(|rules| !rules.has_castling());
        let fault = if !(1..=self.shard.1).contains(&self.shard.0) {
            "a shard is I/N, with I from 1 to N"
        } else if !(1..=MAX_RULE_SETS).contains(&self.rules.len()) {
            "a run takes 1 to 100 rule sets"
        } else if teaches_a_variant {
            "a teacher knows only chess and chess960"
        } else {
            return Ok(());
        };
        Err(Error::Request(fault.to_owned()))
    }

    /// All that decides what the games are, as the file records it.
    fn recipe(&self, player: &Source) -> String {
        let rules: Vec<String> = self.rules.iter().map(Rules::to_string).collect();
        let (rules, (shard, shards)) = (rules.join(" "), self.shard);
        format!("{rules}, {}% house rules, {player}, seed {}, shard {shard}/{shards}", self.house_rules, self.seed)
    }

    fn play(&self, number: u64, labeller: &mut dyn Labeller) -> Result<ScoredGame, Error> {
        let mut rng = Rng::with_seed(Rng::with_seed(self.seed).u64(..) ^ Rng::with_seed(!number).u64(..));
        let mut rules = self.rules[number as usize % self.rules.len()];
        if rng.u8(..100) < self.house_rules {
            rules = opening::with_random_house_rules(rules, &mut rng);
        }
        let mut tolerance = MAX_OPENING_SCORE;
        let (mut game, mut moves) = loop {
            let game = Game::new(opening::random(rules, &mut rng));
            labeller.new_game(&game)?;
            let first = labeller.best_move(&game)?;
            if first.1.abs() <= tolerance {
                break (game, vec![first]);
            }
            // Even a player that finds every opening lopsided must get to play.
            tolerance = tolerance.saturating_add(tolerance / 16);
        };
        let is_contest = !matches!(self.player, Player::Distilled(_));
        loop {
            let mover = game.position().turn();
            game.play(moves[moves.len() - 1].0).expect("labellers give legal moves");
            let winner = game.outcome().map(|outcome| outcome.winner).or_else(|| adjudicate(&moves, mover));
            let drags = moves.len() >= MAX_AIMLESS_PLIES || game.position().halfmove_clock() >= MAX_IDLE_PLIES;
            if winner.is_some() || (drags && !is_contest) {
                let result = winner.filter(|_| is_contest).map(|winner| winner.map_or(1, |winner| winner.pick(2, 0)));
                return Ok(ScoredGame { number, start: *game.start(), moves, result });
            }
            moves.push(labeller.best_move(&game)?);
        }
    }
}

/// The winner, or `Some(None)` for a draw, once both sides have agreed on it for a while. `mover` made the last move.
fn adjudicate(moves: &[(Move, i16)], mover: Color) -> Option<Option<Color>> {
    let lately = |plies: usize, holds: fn(i16) -> bool| {
        let for_mover = moves.iter().rev().zip([1, -1].into_iter().cycle()).map(|(&(_, score), sign)| score * sign);
        moves.len() >= plies && for_mover.take(plies).all(holds)
    };
    if lately(RESIGN_PLIES, |score| score >= RESIGN_SCORE) {
        return Some(Some(mover));
    }
    let level = moves.len() >= FIRST_DRAW_PLY && lately(DRAW_PLIES, |score| score.abs() <= DRAW_SCORE);
    (level || moves.len() >= MAX_PLIES).then_some(None)
}

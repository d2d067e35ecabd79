//! Who plays and scores the games of `ettu datagen`.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ettu_core::{PieceSet, Rules};
use ettu_eval::{Evaluation, Network};
use ettu_tables::Tables;

use super::author::Author;
use super::distil::{Distiller, Oracle};
use super::playout::Playout;
use super::selfplay::SelfPlay;
use super::solved::Sampler;
use super::starts::Starts;
use super::teacher::Teacher;
use crate::error::Error;
use crate::game::share_pieces;

const MAX_RULE_SETS: usize = 100;

/// Who plays both sides.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Player {
    /// Ettu itself.
    Ettu {
        /// How it judges positions.
        evaluation: Evaluation,
        /// It starts no new iteration after this many nodes.
        nodes: u64,
    },
    /// Another UCI engine, for chess alone.
    Teacher {
        /// The engine.
        program: PathBuf,
        /// How deep it searches each move.
        depth: u32,
    },
    /// No one in earnest: the file of a Stockfish network scores games that are played at a glance.
    Distilled {
        /// That file.
        oracle: PathBuf,
        /// It chooses the moves, and says what other rules than those of chess change.
        network: Arc<Network>,
        /// Files of games, from whose positions a third of these start.
        starts: Vec<PathBuf>,
    },
    /// No one: the tables score random positions of solved endings.
    Solved,
}

impl Player {
    /// Refuses rule sets that it cannot play, or that no one network could learn.
    pub(crate) fn check(&self, rule_sets: &[Rules]) -> Result<(), Error> {
        if !(1..=MAX_RULE_SETS).contains(&rule_sets.len()) {
            return Err(Error::Request(format!("a run takes 1 to {MAX_RULE_SETS} rule sets")));
        }
        let check = |&rules: &Rules| match self {
            Self::Teacher { .. } if !rules.is_chess() => Err("a teacher knows only chess and chess960".to_owned()),
            Self::Distilled { .. } if rules.pieces() != PieceSet::Chess => {
                Err(format!("Stockfish's network does not know the pieces of {}", rules.variant()))
            }
            Self::Distilled { network, .. } | Self::Ettu { evaluation: Evaluation::Network(network), .. } => {
                network.check_for(rules).map_err(|error| format!("the network is refused: {error}"))
            }
            _ => Ok(()),
        };
        let shared = rule_sets.iter().try_for_each(|&rules| share_pieces(rule_sets[0], rules));
        shared.and_then(|()| rule_sets.iter().try_for_each(check)).map_err(Error::Request)
    }

    /// With `tables`, games stop where those know the result.
    pub(crate) fn source<'a>(&'a self, tables: Option<&'a Tables>) -> Result<Source<'a>, Error> {
        let loaded = match self {
            Self::Ettu { evaluation, nodes } => Loaded::Ettu(evaluation, *nodes),
            Self::Teacher { program, depth } => Loaded::Teacher(program, *depth),
            Self::Distilled { oracle, network, starts } => {
                Loaded::Oracle(Box::new(Oracle::load(oracle)?), network, Starts::load(starts)?)
            }
            Self::Solved => Loaded::Solved(tables.cloned().unwrap_or_default()),
        };
        Ok(Source { loaded, tables })
    }

    /// The files that it reads or runs.
    pub(crate) fn files(&self) -> Vec<&Path> {
        match self {
            Self::Teacher { program, .. } => vec![program],
            Self::Distilled { oracle, starts, .. } => starts.iter().chain([oracle]).map(PathBuf::as_path).collect(),
            _ => Vec::new(),
        }
    }
}

/// A [`Player`] with what all threads share loaded. Its text is all about it that decides the games.
pub struct Source<'a> {
    loaded: Loaded<'a>,
    tables: Option<&'a Tables>,
}

enum Loaded<'a> {
    Ettu(&'a Evaluation, u64),
    Teacher(&'a Path, u32),
    Oracle(Box<Oracle>, &'a Arc<Network>, Starts),
    Solved(Tables),
}

impl Source<'_> {
    pub fn author(&self) -> Result<Box<dyn Author + '_>, Error> {
        let tables = self.tables;
        Ok(match &self.loaded {
            &Loaded::Ettu(evaluation, nodes) => {
                Box::new(Playout { labeller: SelfPlay::new(evaluation.clone(), nodes, tables)?, tables })
            }
            &Loaded::Teacher(program, depth) => Box::new(Playout { labeller: Teacher::start(program, depth)?, tables }),
            Loaded::Oracle(oracle, network, starts) => {
                Box::new(Playout { labeller: Distiller::new(oracle, network, starts), tables })
            }
            Loaded::Solved(tables) => Box::new(Sampler(tables)),
        })
    }
}

impl fmt::Display for Source<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.loaded {
            Loaded::Ettu(Evaluation::Network(network), nodes) => {
                write!(f, "network {:08x}, {nodes} nodes", network.fingerprint())
            }
            Loaded::Ettu(Evaluation::BuiltIn(_), nodes) => {
                let [chess, shatranj] = PieceSet::ALL.map(|pieces| Network::built_in_for(pieces).fingerprint());
                write!(f, "networks {chess:08x} and {shatranj:08x}, {nodes} nodes")
            }
            Loaded::Ettu(evaluation, nodes) => write!(f, "{}, {nodes} nodes", format!("{evaluation:?}").to_lowercase()),
            Loaded::Teacher(program, depth) => {
                write!(f, "teacher {}, depth {depth}", program.file_name().unwrap_or_default().display())
            }
            Loaded::Oracle(oracle, network, starts) => {
                write!(f, "network {:08x}, scored by {:08x}", network.fingerprint(), oracle.checksum)?;
                if starts.checksum == 0 { Ok(()) } else { write!(f, ", branching from {:08x}", starts.checksum) }
            }
            Loaded::Solved(_) => write!(f, "solved endings"),
        }
    }
}

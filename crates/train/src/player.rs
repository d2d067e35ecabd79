//! Who plays and scores the games of `ettu datagen`.

use std::fmt;
use std::path::{Path, PathBuf};

use ettu_core::{Game, Move};
use ettu_eval::Evaluation;

use crate::Error;
use crate::distil::{Distiller, Oracle};
use crate::selfplay::SelfPlay;
use crate::teacher::Teacher;

/// The score that stands for a forced win.
pub const WIN: i16 = 30_000;

/// Whatever chooses and scores the moves.
pub trait Labeller {
    /// Forgets all earlier games, so that a game depends on its number alone.
    fn new_game(&mut self, game: &Game) -> Result<(), Error>;
    fn best_move(&mut self, game: &Game) -> Result<(Move, i16), Error>;
}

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
    /// No one in earnest: the file of a Stockfish network scores games that are played at a glance. For chess alone.
    Distilled(PathBuf),
}

impl Player {
    pub(crate) fn source(&self) -> Result<Source<'_>, Error> {
        Ok(match self {
            Self::Ettu { evaluation, nodes } => Source::Ettu(evaluation, *nodes),
            Self::Teacher { program, depth } => Source::Teacher(program, *depth),
            Self::Distilled(path) => Source::Oracle(Box::new(Oracle::load(path)?)),
        })
    }
}

/// A [`Player`] with what all threads share loaded. Its text is all about it that decides the games.
pub enum Source<'a> {
    Ettu(&'a Evaluation, u64),
    Teacher(&'a Path, u32),
    Oracle(Box<Oracle>),
}

impl Source<'_> {
    pub fn labeller(&self) -> Result<Box<dyn Labeller + '_>, Error> {
        Ok(match self {
            &Self::Ettu(evaluation, nodes) => Box::new(SelfPlay::new(evaluation.clone(), nodes)?),
            &Self::Teacher(program, depth) => Box::new(Teacher::start(program, depth)?),
            Self::Oracle(oracle) => Box::new(Distiller::new(oracle)),
        })
    }
}

impl fmt::Display for Source<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |evaluation: &Evaluation| match evaluation {
            Evaluation::Network(network) => {
                let bytes = network.to_bytes();
                format!("network {:08x}", crc32fast::hash(&bytes[..bytes.len() - 4]))
            }
            _ => format!("{evaluation:?}").to_lowercase(),
        };
        match self {
            Self::Ettu(evaluation, nodes) => write!(f, "{}, {nodes} nodes", name(evaluation)),
            Self::Teacher(program, depth) => {
                write!(f, "teacher {}, depth {depth}", program.file_name().unwrap_or_default().display())
            }
            Self::Oracle(oracle) => write!(f, "{}, scored by {:08x}", name(&Evaluation::default()), oracle.checksum),
        }
    }
}

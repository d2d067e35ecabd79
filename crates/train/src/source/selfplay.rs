//! Ettu's own search as the source of labels.

use ettu_core::{Game, Move};
use ettu_eval::Evaluation;
use ettu_search::{Limits, Searcher, Signals};
use ettu_tables::Tables;

use super::playout::{Labeller, recorded};
use crate::error::Error;

/// Small enough to clear before every game, and to stay in the cache.
const HASH_MIB: usize = 1;
/// An iteration that runs this many times over the node limit is cut off.
const OVERRUN: u64 = 16;

pub struct SelfPlay {
    searcher: Searcher,
    limits: Limits,
}

impl SelfPlay {
    pub fn new(evaluation: Evaluation, nodes: u64, tables: Option<&Tables>) -> Result<Self, Error> {
        let (mut searcher, mut limits) = (Searcher::new(), Limits::default());
        searcher.set_hash(HASH_MIB).map_err(|error| Error::Request(error.to_string()))?;
        searcher.set_evaluation(evaluation);
        searcher.set_tables(tables.cloned().unwrap_or_default());
        (limits.soft_nodes, limits.nodes) = (Some(nodes), Some(nodes.saturating_mul(OVERRUN)));
        Ok(Self { searcher, limits })
    }
}

impl Labeller for SelfPlay {
    fn new_game(&mut self, _: &Game) -> Result<(), Error> {
        self.searcher.clear();
        Ok(())
    }

    fn best_move(&mut self, game: &Game) -> Result<(Move, i16), Error> {
        let report = self.searcher.search(game, &self.limits, &Signals::new(), |_| {});
        Ok((report.best_move().expect("a game that goes on has a move"), recorded(report.score())))
    }
}

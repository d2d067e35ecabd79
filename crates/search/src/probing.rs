//! Looking up the solved endings that a search comes to.

use ettu_core::Position;
use ettu_tables::{Patience, Tables, Verdict};

use crate::request::Request;

#[derive(Clone, Copy)]
pub struct Prober<'a> {
    tables: &'a Tables,
    patience: Patience,
    /// The most men in any table, and in those that are cheap enough to read at every node.
    most_men: usize,
    cheap_men: usize,
    syzygy_depth: i32,
}

impl<'a> Prober<'a> {
    /// Only a search against time goes on without an ending that is still being solved, so the others are repeatable.
    pub fn new(&Request { game, limits, tables, .. }: &Request<'a>) -> Self {
        let rules = game.position().rules();
        let men = |men| if limits.uses_tables() { men } else { 0 };
        // Without threads nothing could be solved in the meantime.
        let hurries = limits.is_timed() && !cfg!(target_family = "wasm");
        Self {
            tables,
            patience: if hurries { Patience::Hurry } else { Patience::Wait },
            most_men: men(tables.max_men(rules)),
            cheap_men: men(tables.max_men_without_syzygy(rules)),
            syzygy_depth: limits.syzygy_depth.try_into().unwrap_or(i32::MAX),
        }
    }

    /// The result of a position that would otherwise be searched to `depth`.
    #[inline(always)]
    pub fn probe(&self, position: &Position, depth: i32) -> Option<Verdict> {
        let men = position.occupied().len();
        if men > self.most_men {
            return None;
        }
        let least_depth = if men < self.most_men { 1 } else { self.syzygy_depth };
        (men <= self.cheap_men || depth >= least_depth).then(|| self.tables.probe(position, self.patience))?
    }
}

//! Looking positions up in whole slices that are held in memory.

use std::sync::Arc;

use ettu_core::{BareKing, Color, Kind, Position};
use quick_cache::sync::{Cache, DefaultLifecycle};
use quick_cache::{DefaultHashBuilder, OptionsBuilder, Weighter};

use crate::endgame::Pawns;
use crate::layout::Layout;
use crate::slice::{SliceId, View};
use crate::value::{Entry, Value};
use crate::{Error, Material};

/// The cells of a slice, or of a part of one. Those that hold no position mean nothing.
pub type Cells = Arc<Vec<Entry>>;

pub type CellCache<K> = Cache<K, Cells, ByBytes>;

#[derive(Clone)]
pub struct ByBytes;

impl<K> Weighter<K, Cells> for ByBytes {
    fn weight(&self, _: &K, cells: &Cells) -> u64 {
        size_of_val(cells.as_slice()) as u64
    }
}

/// It has one shard, since a single slice may take a good part of it.
pub fn cell_cache<K: Clone + Eq + std::hash::Hash>(bytes: u64) -> CellCache<K> {
    let options = OptionsBuilder::new().shards(1).estimated_items_capacity(4096).weight_capacity(bytes).build();
    Cache::with_options(
        options.expect("all is set"),
        ByBytes,
        DefaultHashBuilder::default(),
        DefaultLifecycle::default(),
    )
}

/// Where solved slices come from.
pub trait Source: Sync {
    fn slice(&self, id: SliceId) -> Result<Cells, Error>;
}

/// What tells slices apart under one rule set, and is quick to take from a position.
#[derive(PartialEq)]
struct Signature(Pawns, Material, [bool; 2]);

/// Remembers the few slices that the moves of one slice lead to.
pub struct Reader<'a> {
    source: &'a dyn Source,
    met: Vec<(Signature, View, Layout, Cells)>,
}

impl<'a> Reader<'a> {
    pub fn new(source: &'a dyn Source) -> Self {
        Self { source, met: Vec::new() }
    }

    #[inline(always)]
    pub fn value(&mut self, position: &Position) -> Result<Value, Error> {
        if is_in_no_slice(position) {
            return self.look_ahead(position);
        }
        let pawns = [position.pieces(Color::White, Kind::Pawn), position.pieces(Color::Black, Kind::Pawn)];
        let rights = [position.may_leap(Color::White), position.may_leap(Color::Black)];
        let signature = Signature(pawns, Material::of(position), rights);
        let place = match self.met.iter().position(|(known, ..)| *known == signature) {
            Some(place) => place,
            None => self.meet(signature, position)?,
        };
        let (_, view, layout, cells) = &self.met[place];
        Ok(cells[layout.cell(position, *view)].into())
    }

    #[inline(never)]
    fn look_ahead(&mut self, position: &Position) -> Result<Value, Error> {
        by_best_move(position, |next| self.value(next))
    }

    #[cold]
    fn meet(&mut self, signature: Signature, position: &Position) -> Result<usize, Error> {
        let (id, view) = SliceId::of(position);
        self.met.push((signature, view, Layout::new(id.endgame.material), self.source.slice(id)?));
        Ok(self.met.len() - 1)
    }
}

/// Whether it has a capture en passant, or a bare king that ends the game within a move.
#[inline(always)]
pub fn is_in_no_slice(position: &Position) -> bool {
    let has_bare_king = || position.is_bare(Color::White) || position.is_bare(Color::Black);
    position.en_passant().is_some() || (position.rules().bare_king() != BareKing::None && has_bare_king())
}

/// A position's value from those after its moves. Positions that no slice holds have no other.
#[inline(always)]
pub fn by_best_move<E>(position: &Position, mut value: impl FnMut(&Position) -> Result<Value, E>) -> Result<Value, E> {
    let moves = position.legal_moves();
    if moves.is_empty() {
        return Ok(Value::without_a_move(position));
    }
    if let Some(outcome) = position.outcome_by_material() {
        return Ok(Value::at_the_end(position, outcome));
    }
    let mut best = Value::LOST;
    for &mv in &moves {
        let next = position.play(mv);
        best = best.or(value(&next)?.before(&next));
    }
    Ok(best)
}

//! Solving one slice by retrograde analysis, in two stages.
//!
//! The *survey* shows every position to the core, which counts its moves and plays those that leave the slice. The
//! *retreat* then works back from the end a ply at a time, once for each of the two distances.

mod agenda;
mod counts;
mod retreat;
mod survey;

use ettu_core::Bitboard;
use rayon::prelude::*;

use crate::Error;
use crate::layout::Layout;
use crate::lookup::{Reader, Source};
use crate::slice::SliceId;
use crate::value::Entry;
use retreat::Retreat;

pub struct Solved {
    pub cells: Vec<Entry>,
    /// For each row, the cells that hold a position.
    #[cfg_attr(target_family = "wasm", expect(dead_code, reason = "only files need it"))]
    pub legal: Vec<Bitboard>,
}

/// Solves a slice, on all of rayon's threads or on the caller's alone.
pub fn solve(id: SliceId, source: &dyn Source, in_parallel: bool) -> Result<Solved, Error> {
    let layout = Layout::new(id.endgame.material);
    let surveys: Vec<_> = if in_parallel {
        let blocks = (0..layout.blocks()).into_par_iter().with_max_len(1);
        blocks.map(|block| survey::block(id, &layout, block, &mut Reader::new(source))).collect::<Result<_, _>>()?
    } else {
        let mut reader = Reader::new(source);
        (0..layout.blocks()).map(|block| survey::block(id, &layout, block, &mut reader)).collect::<Result<_, _>>()?
    };

    let (retreat, mut cells) = (Retreat::new(id, &layout, in_parallel), vec![Entry::default(); layout.cells()]);
    let to_end = surveys.iter().map(|survey| (survey, &survey.to_end));
    retreat.run(to_end, u32::from(u16::MAX - 1), &mut cells, |cell, ply| cell.to_end = ply as u16 + 1);
    let to_reset = surveys.iter().map(|survey| (survey, &survey.to_reset));
    retreat.run(to_reset, id.endgame.rules.move_limit(), &mut cells, |cell, ply| cell.to_reset = ply as u8 + 1);
    Ok(Solved { cells, legal: surveys.into_iter().flat_map(|survey| survey.legal).collect() })
}

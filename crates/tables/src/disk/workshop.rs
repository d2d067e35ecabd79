//! Building one table from those that it depends on.

use std::collections::HashMap;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use indicatif::ProgressBar;
use rayon::prelude::*;

use super::block;
use super::contents::{Contents, placement_order};
use super::file::{self, TableFile};
use super::summary::Summary;
use crate::Error;
use crate::endgame::Endgame;
use crate::layout::Layout;
use crate::lookup::{CellCache, Cells, Source, cell_cache};
use crate::slice::SliceId;
use crate::solve::solve;
use crate::value::Entry;

/// Slices with more cells than this are taken one at a time by all threads, to bound the memory.
const LARGE_SLICE: usize = 1 << 22;
/// What solving takes for each cell of a slice: the cell, its counts twice, the agendas and the frontiers.
const WORKING_BYTES: u64 = 9;
/// Freed slices are not all given back to the system at once.
const ALLOCATOR_SLACK: u64 = 192 << 20;

/// The slices that one ending's moves can reach, unpacked as they are needed.
pub struct Shelf {
    files: HashMap<Endgame, TableFile>,
    cache: CellCache<SliceId>,
}

impl Shelf {
    /// Opens the files of `endgames`, for work on `endgame`.
    pub fn open(folder: &Path, endgame: Endgame, endgames: Vec<Endgame>) -> Result<Self, Error> {
        let open = |endgame| Ok((endgame, TableFile::open(&folder.join(file::name(endgame)))?));
        Ok(Self {
            files: endgames.into_iter().map(open).collect::<Result<_, _>>()?,
            cache: cell_cache(cache_bytes(endgame)),
        })
    }
}

impl Source for Shelf {
    fn slice(&self, id: SliceId) -> Result<Cells, Error> {
        self.cache.get_or_insert_with(&id, || self.files[&id.endgame].read_slice(id).map(Arc::new))
    }
}

/// Enough for all that the moves of one slice reach: the three with fewer rights, or the four of a promotion.
fn cache_bytes(endgame: Endgame) -> u64 {
    let bytes = |endgame: Endgame| (Layout::new(endgame.material).cells() * size_of::<Entry>()) as u64;
    let own = bytes(endgame) * if endgame.material.pawns() > 0 { 12 } else { endgame.rights().len() as u64 - 1 };
    let largest_successor = endgame.successors().into_iter().map(bytes).max().unwrap_or(0);
    (64 << 20) + own + own / 16 + 5 * largest_successor
}

/// The most memory that the slices of an ending take at once.
pub fn working_bytes(endgame: Endgame) -> u64 {
    let cells = Layout::new(endgame.material).cells();
    let at_once = if is_large(cells) { 1 } else { rayon::current_num_threads() };
    ALLOCATOR_SLACK + cache_bytes(endgame) + WORKING_BYTES * (cells * at_once) as u64
}

pub fn is_large(slice_cells: usize) -> bool {
    slice_cells > LARGE_SLICE
}

/// A table in the making, which is a source for its own later slices.
struct Workshop {
    contents: Contents,
    shelf: Shelf,
    packed: Vec<OnceLock<(Vec<Vec<u8>>, Summary)>>,
}

/// Solves an ending whose successors are in `folder`, and writes its file there.
pub fn build(folder: &Path, endgame: Endgame, progress: &ProgressBar) -> Result<(), Error> {
    let contents = Contents::new(endgame);
    let packed = (0..contents.slices()).map(|_| OnceLock::new()).collect();
    let workshop = Workshop { contents, shelf: Shelf::open(folder, endgame, endgame.successors())?, packed };

    // Placements whose pawns have equally far to go cannot lead to one another.
    for stage in workshop.contents.placements.chunk_by(|&a, &b| placement_order(a).0 == placement_order(b).0) {
        let is_shared = is_large(workshop.contents.slice_cells);
        let in_parallel = is_shared || stage.len() < rayon::current_num_threads();
        let solve_all_rights = |&pawns| {
            endgame.rights().iter().try_for_each(|&rights| {
                workshop.solve(SliceId { endgame, pawns, rights }, in_parallel)?;
                progress.inc(workshop.contents.slice_cells as u64);
                Ok(())
            })
        };
        if is_shared {
            stage.iter().try_for_each(solve_all_rights)
        } else {
            stage.par_iter().try_for_each(solve_all_rights)
        }?;
    }

    let (mut blocks, mut summary) = (Vec::new(), Summary::default());
    for (packed, part) in workshop.packed.iter().filter_map(OnceLock::get) {
        blocks.extend(packed.iter().map(Vec::as_slice));
        summary.add(part.clone());
    }
    let path = folder.join(file::name(endgame));
    file::write(&path, endgame, summary, &blocks).map_err(|error| Error::Io(path, error))
}

impl Workshop {
    fn solve(&self, id: SliceId, in_parallel: bool) -> Result<(), Error> {
        let solved = solve(id, self, in_parallel)?;
        let pieces: Vec<_> = solved.cells.chunks(block::CELLS).zip(solved.legal.chunks(block::CELLS / 64)).collect();
        let (pack, count) = (|&(cells, legal)| block::pack(cells, legal), || Summary::of_slice(id, &solved));
        // A thread that waited for others would start on a further slice meanwhile, and take memory for it.
        let (summary, packed) = if in_parallel {
            rayon::join(count, || pieces.par_iter().map(pack).collect())
        } else {
            (count(), pieces.iter().map(pack).collect())
        };
        self.packed[self.contents.number(id)].get_or_init(|| (packed, summary));
        self.shelf.cache.insert(id, Arc::new(solved.cells));
        Ok(())
    }
}

impl Source for Workshop {
    fn slice(&self, id: SliceId) -> Result<Cells, Error> {
        if id.endgame != self.contents.endgame {
            return self.shelf.slice(id);
        }
        self.shelf.cache.get_or_insert_with(&id, || {
            let (blocks, _) = self.packed[self.contents.number(id)].get().expect("slices are solved in order");
            let mut cells = Vec::with_capacity(self.contents.slice_cells);
            for packed in blocks {
                block::unpack(packed, self.contents.block_cells(), &mut cells).expect("it was packed just now");
            }
            Ok(Arc::new(cells))
        })
    }
}

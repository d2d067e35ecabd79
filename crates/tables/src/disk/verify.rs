//! Holding a file to the rules. If each value follows from those after its moves, all are true.

use std::path::Path;

use ettu_core::cpu;
use indicatif::ProgressBar;
use rayon::prelude::*;

use super::contents::Contents;
use super::file;
use super::workshop::{Shelf, is_large};
use crate::Error;
use crate::endgame::Endgame;
use crate::layout::Layout;
use crate::lookup::{Reader, by_best_move};
use crate::slice::SliceId;

/// Plays every legal move of every position, with none of the solver's shortcuts.
pub fn verify(folder: &Path, endgame: Endgame, progress: &ProgressBar) -> Result<(), Error> {
    let shelf = Shelf::open(folder, endgame, endgame.successors().into_iter().chain([endgame]).collect())?;
    let (contents, layout, path) =
        (Contents::new(endgame), Layout::new(endgame.material), folder.join(file::name(endgame)));
    let verify_slice = |number| {
        (0..layout.blocks()).into_par_iter().try_for_each_init(
            || Reader::new(&shelf),
            |reader, block| {
                verify_block(&path, contents.slice(number), &layout, block, reader)?;
                progress.inc(layout.rows() as u64 * 64);
                Ok(())
            },
        )
    };
    let mut slices = 0..contents.slices();
    if is_large(contents.slice_cells) {
        slices.try_for_each(verify_slice)
    } else {
        slices.into_par_iter().try_for_each(verify_slice)
    }
}

fn verify_block(path: &Path, id: SliceId, layout: &Layout, block: usize, reader: &mut Reader) -> Result<(), Error> {
    cpu::tuned(
        #[inline(always)]
        || {
            for (_, placement) in layout.placements(id, block) {
                for cell in placement.free_squares() {
                    let Some(position) = &placement.with_black_king(cell) else { continue };
                    let expected = by_best_move(
                        position,
                        #[inline(always)]
                        |next| reader.value(next),
                    )?;
                    if reader.value(position)? != expected {
                        let reason = format!("its value for {} does not follow from the moves", position.fen());
                        return Err(Error::Refused(path.to_owned(), reason));
                    }
                }
            }
            Ok(())
        },
    )
}

#[cfg(test)]
mod tests {
    use ettu_core::{Bitboard, Variant};

    use super::*;
    use crate::Plan;
    use crate::disk::block;
    use crate::disk::file::TableFile;

    #[test]
    fn one_wrong_distance_of_either_kind_is_found_though_the_checksums_hold() {
        let (folder, material) = (tempfile::tempdir().unwrap(), "KQvK".parse().unwrap());
        let endgame = Endgame::new(material, Variant::Chess.into());
        Plan::new(folder.path(), endgame.rules, &[material]).unwrap().build().unwrap();
        let table = TableFile::open(&folder.path().join(file::name(endgame))).unwrap();
        let sound = table.read_slice(table.contents().slice(0)).unwrap();
        let layout = Layout::new(material);
        let (row, men) = layout.placements(table.contents().slice(0), 0).nth(16).unwrap();
        let cell =
            row * 64 + men.free_squares().into_iter().find(|&it| men.with_black_king(it).is_some()).unwrap().index();
        let (path, summary) = (table.path.clone(), table.summary.clone());
        // Windows does not replace a file that is open.
        drop(table);

        for (more_to_end, more_to_reset, is_sound) in [(0, 0, true), (2, 0, false), (0, 2, false)] {
            let mut cells = sound.clone();
            cells[cell].to_end += more_to_end;
            cells[cell].to_reset += more_to_reset;
            let blocks: Vec<_> = cells.chunks(block::CELLS).map(|it| block::pack(it, &[Bitboard::ALL; 1024])).collect();
            let blocks: Vec<_> = blocks.iter().map(Vec::as_slice).collect();
            file::write(&path, endgame, summary.clone(), &blocks).unwrap();
            assert_eq!(verify(folder.path(), endgame, &ProgressBar::hidden()).is_ok(), is_sound);
        }
    }
}

//! Probing Ettu's own files, through a cache of unpacked blocks.

use std::collections::HashMap;
use std::fmt;
use std::panic::AssertUnwindSafe;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};

use ettu_core::{Position, Rules};

use super::block;
use super::file::TableFile;
use crate::endgame::Endgame;
use crate::layout::Layout;
use crate::lookup::{CellCache, cell_cache};
use crate::slice::SliceId;
use crate::tables::{Files, Found};
use crate::value::Value;
use crate::{Error, Patience};

const CACHE_BYTES: u64 = 128 << 20;

pub struct Folders {
    /// Each file, and whether it has been found damaged.
    files: HashMap<Endgame, (TableFile, AtomicBool)>,
    /// A block is whole or absent, whatever may panic.
    blocks: AssertUnwindSafe<CellCache<(Endgame, usize)>>,
    faults: Mutex<Vec<Error>>,
}

impl Default for Folders {
    fn default() -> Self {
        Self { files: HashMap::new(), blocks: AssertUnwindSafe(cell_cache(CACHE_BYTES)), faults: Mutex::default() }
    }
}

impl Folders {
    pub fn is_empty(&self) -> bool {
        self.files.is_empty()
    }

    pub fn add(&mut self, path: &Path) -> Result<(), Error> {
        let file = TableFile::open(path)?;
        self.files.entry(file.endgame).or_insert((file, AtomicBool::new(false)));
        Ok(())
    }

    fn serving(&self, rules: Rules) -> impl Iterator<Item = Endgame> {
        self.files.keys().copied().filter(move |&endgame| endgame == Endgame::new(endgame.material, rules))
    }
}

impl Files for Folders {
    fn count(&self, rules: Rules) -> usize {
        self.serving(rules).count()
    }

    fn max_men(&self, rules: Rules) -> usize {
        self.serving(rules).map(|endgame| endgame.material.men()).max().unwrap_or(0)
    }

    fn find(&self, position: &Position, _: Option<Patience>) -> Option<Found> {
        let (id, view) = SliceId::of(position);
        let (file, is_damaged) = self.files.get(&id.endgame).filter(|(_, is_damaged)| !is_damaged.load(Relaxed))?;
        let (contents, cell) = (file.contents(), Layout::new(id.endgame.material).cell(position, view));
        let number = contents.number(id) * contents.blocks_per_slice() + cell / block::CELLS;
        let read = || {
            let mut cells = Vec::new();
            file.read_block(number, &mut cells).map(|()| Arc::new(cells))
        };
        match self.blocks.get_or_insert_with(&(id.endgame, number), read) {
            Ok(cells) => Some(Value::from(cells[cell % block::CELLS]).into()),
            Err(fault) => {
                let is_news = !is_damaged.swap(true, Relaxed);
                self.faults.lock().unwrap_or_else(PoisonError::into_inner).extend(is_news.then_some(fault));
                None
            }
        }
    }

    fn take_faults(&self) -> Vec<Error> {
        std::mem::take(&mut self.faults.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

impl fmt::Debug for Folders {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} of Ettu's tables", self.files.len())
    }
}

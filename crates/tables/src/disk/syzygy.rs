//! Ronald de Man's tables for chess, through `shakmaty-syzygy`.

use std::collections::HashMap;
use std::panic::AssertUnwindSafe;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::{fmt, io};

use ettu_core::{Position, Rules};
use shakmaty_syzygy::{MaybeRounded, Metric, SyzygyError, Tablebase, Wdl};

use super::handle::Handles;
use super::probed::Probed;
use crate::tables::{Files, Found};
use crate::value::{Distance, Value};
use crate::{Error, Patience};

pub const EXTENSIONS: &[&str] = &["rtbw", "rtbz"];

/// Syzygy counts a win that the fifty-move rule cuts off as at least this many plies.
const CURSED: u32 = 101;

pub struct Syzygy {
    /// It is only read once it is shared.
    tables: AssertUnwindSafe<Tablebase<Probed>>,
    paths: Vec<PathBuf>,
    /// Each file that has failed, with its fault until that is taken.
    faults: Mutex<HashMap<PathBuf, Option<Error>>>,
}

impl Default for Syzygy {
    fn default() -> Self {
        let tables = AssertUnwindSafe(Tablebase::with_filesystem(Arc::new(Handles)));
        Self { tables, paths: Vec::new(), faults: Mutex::default() }
    }
}

impl Syzygy {
    pub fn is_empty(&self) -> bool {
        self.paths.is_empty()
    }

    /// Passes over a file whose name is no ending's, such as a second download's `KQvK (1).rtbw`.
    pub fn add(&mut self, path: &Path) -> Result<(), Error> {
        match self.tables.add_file(path) {
            Ok(()) => self.paths.push(path.to_owned()),
            Err(error) if error.kind() == io::ErrorKind::InvalidInput => {}
            Err(error) => return Err(Error::Refused(path.to_owned(), error.to_string())),
        }
        Ok(())
    }

    fn probe(&self, position: &Probed, wants_distance: bool) -> Option<Found> {
        let wdl = self.tables.probe_wdl_after_zeroing(position).inspect_err(|error| self.note(error)).ok()?;
        let (distance, least): (fn(u32) -> Distance, _) = match wdl {
            Wdl::Win => (Distance::win, 1),
            Wdl::CursedWin => (Distance::win, CURSED),
            Wdl::Draw => return Some(Value::DRAW.into()),
            Wdl::BlessedLoss => (Distance::loss, CURSED),
            Wdl::Loss => (Distance::loss, 1),
        };
        let dtz = wants_distance.then(|| self.tables.probe_dtz(position).inspect_err(|error| self.note(error)).ok());
        let (plies, slack) = match dtz.flatten() {
            Some(MaybeRounded::Precise(dtz)) => (dtz.0.unsigned_abs(), 0),
            Some(MaybeRounded::Rounded(dtz)) => (dtz.0.unsigned_abs(), 1),
            None => (least, CURSED - 2),
        };
        Some(Found { slack, ..Value { to_end: distance(Distance::FAR), to_reset: distance(plies) }.into() })
    }

    fn note(&self, error: &SyzygyError) {
        let SyzygyError::ProbeFailed { metric, material, error } = error else { return };
        let (material, extension) = (material.to_string(), EXTENSIONS[usize::from(*metric == Metric::Dtz)]);
        let (first, second) = material.split_once('v').unwrap_or_default();
        let names = [format!("{material}.{extension}"), format!("{second}v{first}.{extension}")];
        for path in self.paths.iter().filter(|path| names.iter().any(|name| path.ends_with(name))) {
            let mut faults = self.faults.lock().unwrap_or_else(PoisonError::into_inner);
            faults.entry(path.clone()).or_insert_with(|| Some(Error::Refused(path.clone(), error.to_string())));
        }
    }
}

impl Files for Syzygy {
    fn count(&self, rules: Rules) -> usize {
        if rules.is_chess() { self.paths.len() } else { 0 }
    }

    fn max_men(&self, rules: Rules) -> usize {
        if rules.is_chess() { self.tables.max_pieces() } else { 0 }
    }

    fn find(&self, position: &Position, patience: Option<Patience>) -> Option<Found> {
        if position.occupied().len() > self.max_men(position.rules()) {
            return None;
        }
        if !position.has_legal_move() {
            return Some(Value::without_a_move(position).into());
        }
        self.probe(&Probed::new(position, patience.unwrap_or(Patience::Wait))?, patience.is_none())
    }

    fn take_faults(&self) -> Vec<Error> {
        self.faults.lock().unwrap_or_else(PoisonError::into_inner).values_mut().filter_map(Option::take).collect()
    }
}

impl fmt::Debug for Syzygy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} of Syzygy's tables", self.paths.len())
    }
}

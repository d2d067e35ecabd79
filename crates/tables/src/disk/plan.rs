//! Which tables to build, in what order, and whether the machine has room for them.

use std::fmt;
use std::path::{Path, PathBuf};

use ettu_core::{BareKing, Rules};
use indicatif::{HumanBytes, ProgressBar, ProgressStyle};
use sysinfo::System;

use super::contents::Contents;
use super::file::{self, TableFile};
use super::summary::Summary;
use super::{report, verify, workshop};
use crate::endgame::Endgame;
use crate::{Error, Material};

/// No table is known to pack fewer cells than this into a byte.
const CELLS_PER_BYTE: u64 = 2;

/// Some endings and all that they depend on, each after those that it needs. `Display` says what building takes.
///
/// ```
/// use ettu_core::{Color, Variant};
/// use ettu_tables::Plan;
///
/// let (folder, rook) = (tempfile::tempdir()?, "KRvK".parse()?);
/// let plan = Plan::new(folder.path(), Variant::Chess.into(), &[rook])?;
/// plan.build()?;
/// let summary = plan.summary(rook)?;
/// let (plies, _fen) = summary.tally([false; 2], Color::White).longest_win.as_ref().expect("a rook wins");
/// assert_eq!(*plies, 31);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Plan {
    folder: PathBuf,
    rules: Rules,
    steps: Vec<Step>,
}

#[derive(Debug)]
struct Step {
    endgame: Endgame,
    cells: u64,
    is_done: bool,
}

impl Plan {
    /// Looks at what `folder` holds already. A file there that is not the table of its name is an error.
    ///
    /// Where a bare king ends the game, its endings need no table, and are left out.
    pub fn new(folder: &Path, rules: Rules, endings: &[Material]) -> Result<Self, Error> {
        let mut plan = Self { folder: folder.to_owned(), rules, steps: Vec::new() };
        endings.iter().try_for_each(|&material| plan.add(Endgame::new(material, rules)))?;
        Ok(plan)
    }

    fn add(&mut self, endgame: Endgame) -> Result<(), Error> {
        if endgame.has_table() && self.steps.iter().all(|step| step.endgame != endgame) {
            endgame.successors().into_iter().try_for_each(|successor| self.add(successor))?;
            let (path, contents) = (self.folder.join(file::name(endgame)), Contents::new(endgame));
            let is_done = path.exists() && TableFile::open(&path).map(|_| true)?;
            self.steps.push(Step { endgame, cells: contents.slices() as u64 * contents.slice_cells as u64, is_done });
        }
        Ok(())
    }

    fn to_build(&self) -> impl Iterator<Item = &Step> {
        self.steps.iter().filter(|step| !step.is_done)
    }

    /// A table stays in memory, packed, until it is whole.
    fn memory(&self) -> u64 {
        let bytes = |step: &Step| workshop::working_bytes(step.endgame) + step.cells / CELLS_PER_BYTE;
        self.to_build().map(bytes).max().unwrap_or(0)
    }

    fn disk(&self) -> u64 {
        self.to_build().map(|step| step.cells / CELLS_PER_BYTE).sum()
    }

    /// Builds what is missing on every core, with a progress bar on a terminal. Each file appears whole or not at all.
    pub fn build(&self) -> Result<(), Error> {
        let unusable = |error| Error::Io(self.folder.clone(), error);
        fits("memory", self.memory(), free_memory())?;
        std::fs::create_dir_all(&self.folder).map_err(unusable)?;
        fits("disk", self.disk(), fs4::available_space(&self.folder).map_err(unusable)?)?;
        self.run("Solving", self.to_build().collect(), workshop::build)
    }

    /// Checks every value of every table in the plan against the values after its legal moves.
    pub fn verify(&self) -> Result<(), Error> {
        let memory = self.steps.iter().map(|step| workshop::working_bytes(step.endgame)).max();
        fits("memory", memory.unwrap_or(0), free_memory())?;
        self.run("Verifying", self.steps.iter().collect(), verify::verify)
    }

    /// The figures of an ending that has been built.
    pub fn summary(&self, material: Material) -> Result<Summary, Error> {
        Ok(TableFile::open(&self.folder.join(file::name(Endgame::new(material, self.rules))))?.summary)
    }

    /// The figures of some endings that have been built, as a table in Markdown.
    pub fn report(&self, endings: &[Material]) -> Result<String, Error> {
        let built = endings.iter().filter(|&&material| Endgame::new(material, self.rules).has_table());
        let summaries = built.map(|&material| Ok((material, self.summary(material)?)));
        Ok(report::report(&summaries.collect::<Result<Vec<_>, _>>()?))
    }

    fn run(&self, verb: &str, steps: Vec<&Step>, work: Work) -> Result<(), Error> {
        let style = ProgressStyle::with_template("{msg:18} {wide_bar} {percent:>3}%, {eta} left").expect("it is valid");
        let progress = ProgressBar::new(steps.iter().map(|step| step.cells).sum()).with_style(style);
        for step in steps {
            progress.set_message(format!("{verb} {}", step.endgame.material));
            work(&self.folder, step.endgame, &progress)?;
        }
        Ok(())
    }
}

type Work = fn(&Path, Endgame, &ProgressBar) -> Result<(), Error>;

impl fmt::Display for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (all, missing) = (self.steps.len(), self.to_build().count());
        write!(f, "{missing} of {all} tables for {} are still to build", self.rules)?;
        if missing > 0 {
            write!(f, ", in up to {} of memory and {} of disk", HumanBytes(self.memory()), HumanBytes(self.disk()))?;
        }
        if self.rules.bare_king() != BareKing::None {
            write!(f, ". An ending with a bare king needs none")?;
        }
        Ok(())
    }
}

fn fits(what: &str, needed: u64, free: u64) -> Result<(), Error> {
    let [needs, has] = [needed, free].map(HumanBytes);
    let refusal =
        || Error::DoesNotFit(format!("this needs up to {needs} of {what}, and {has} is free: name fewer endings"));
    if needed <= free { Ok(()) } else { Err(refusal()) }
}

/// The bytes that this process can still use, within its container's limit too.
#[doc(hidden)]
pub fn free_memory() -> u64 {
    let mut system = System::new();
    system.refresh_memory();
    let container = system.cgroup_limits().map_or(u64::MAX, |limits| limits.total_memory.saturating_sub(limits.rss));
    system.available_memory().min(container)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_does_not_fit_is_refused_before_anything_is_solved() {
        let folder = tempfile::tempdir().unwrap();
        let mut plan = Plan::new(folder.path(), Rules::default(), &["KRvK".parse().unwrap()]).unwrap();
        plan.steps[1].cells = 1 << 60;
        assert!(plan.build().unwrap_err().to_string().contains("PiB of memory"));
        assert_eq!(folder.path().read_dir().unwrap().count(), 0);
    }
}

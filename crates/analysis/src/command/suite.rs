//! Scores the positions of a test suite.

use std::fmt;

use ettu_core::Move;
use ettu_records::{Error, epd};
use ettu_search::Score;

use super::method::Task;
use super::output::printable;
use crate::Assessment;

/// The summary names this many failures. Each is marked in the list above it anyway.
const NAMED_FAILURES: usize = 200;

/// A position of a file.
pub(crate) struct Problem {
    pub entry: epd::Entry,
    pub goal: Option<Goal>,
}

impl Problem {
    pub fn new(entry: Result<epd::Entry, Error>) -> Result<Self, Error> {
        entry.and_then(|entry| Ok(Self { goal: Goal::of(&entry)?, entry }))
    }

    pub fn id(&self) -> Option<String> {
        self.entry.operands("id").map(|words| words.join(" "))
    }

    pub fn name(&self) -> String {
        self.id().map_or_else(|| format!("line {}", self.entry.line()), |id| printable(&id))
    }

    pub fn task(&self) -> Task {
        let mut task = Task::new(self.entry.game().clone());
        task.promised_win = self.goal.as_ref().and_then(Goal::win_within);
        task
    }
}

/// What a position's `bm`, `am`, `dm` and `bm #N` operations ask for. All that are given must hold.
pub(crate) struct Goal {
    best: Vec<Move>,
    avoid: Vec<Move>,
    /// A win in at most this many moves or, if negative, a loss.
    mate: Option<i32>,
    text: String,
}

impl Goal {
    pub fn of(entry: &epd::Entry) -> Result<Option<Self>, Error> {
        let (best, avoid, mate) = (entry.moves("bm")?, entry.moves("am")?, entry.mate()?);
        let spell = |opcode, moves: &[Move]| {
            let moves: Vec<_> = moves.iter().map(|&mv| entry.position().san(mv)).collect();
            (!moves.is_empty()).then(|| format!("{opcode} {}", moves.join(" ")))
        };
        let parts = [spell("bm", &best), spell("am", &avoid), mate.map(|moves| format!("dm {moves}"))];
        let text = parts.into_iter().flatten().collect::<Vec<_>>().join("; ");
        Ok((!text.is_empty()).then_some(Self { best, avoid, mate, text }))
    }

    /// The moves within which a win is asked for.
    pub fn win_within(&self) -> Option<u32> {
        self.mate.filter(|&moves| moves > 0).map(i32::unsigned_abs)
    }

    pub fn is_met_by(&self, found: &Assessment) -> bool {
        let is_among = |moves: &[Move]| found.moves.first().is_some_and(|mv| moves.contains(mv));
        let is_mate_in = |limit: i32| match found.score {
            Score::Mate(moves) if limit > 0 => (1..=limit).contains(&moves),
            Score::Mate(moves) => (limit..=0).contains(&moves),
            Score::Centipawns(_) => false,
        };
        (self.best.is_empty() || is_among(&self.best)) && !is_among(&self.avoid) && self.mate.is_none_or(is_mate_in)
    }
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

#[derive(Default)]
pub(crate) struct Tally {
    solved: usize,
    failed: usize,
    failures: Vec<String>,
}

impl Tally {
    pub fn add(&mut self, name: String, solved: bool) {
        self.solved += usize::from(solved);
        self.failed += usize::from(!solved);
        self.failures.extend((!solved && self.failed <= NAMED_FAILURES).then_some(name));
    }

    /// `None` if no position had a goal.
    pub fn summary(&self) -> Option<String> {
        let total = self.solved + self.failed;
        let mut text =
            format!("Solved {} of {total} ({:.1}%).", self.solved, 100.0 * self.solved as f64 / total as f64);
        if self.failed > 0 {
            text += &format!("\nFailed: {}", self.failures.join(", "));
        }
        if self.failed > NAMED_FAILURES {
            text += &format!(" and {} more", self.failed - NAMED_FAILURES);
        }
        (total > 0).then_some(text)
    }
}

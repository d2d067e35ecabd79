//! `-tb`: the result of a game that has reached a solved ending.

use std::path::PathBuf;

use ettu_command::{Error, warn};
use ettu_core::{Game, Rules};
use ettu_tables::{Tables, Verdict};

use crate::adjudication::Ruling;

/// `-tb` and the flags that narrow it.
#[derive(Clone, Debug, Default)]
pub(crate) struct EndingRule {
    pub folders: Vec<PathBuf>,
    pub max_men: Option<usize>,
    pub ignores_fifty_moves: bool,
    /// `Some(true)` for draws alone, and `Some(false)` for wins alone.
    pub only_draws: Option<bool>,
}

pub(crate) struct Endings<'a> {
    rule: &'a EndingRule,
    tables: Tables,
    max_men: usize,
    ground: &'static str,
}

impl<'a> Endings<'a> {
    pub fn open(rule: &'a EndingRule, rules: Rules) -> Result<Option<Self>, Error> {
        if rule.folders.is_empty() {
            return Ok(None);
        }
        // This names any fault but that a folder lacks one of the two kinds, which is all that is left below.
        for folder in &rule.folders {
            Tables::open(folder).map_err(|fault| Error::Usage(format!("-tb: {fault}")))?;
        }
        let mut tables = Tables::new();
        tables.set_syzygy_paths(&rule.folders);
        tables.set_syzygy_fifty_move_rule(!rule.ignores_fifty_moves);
        let ground = if tables.file_count(rules) > 0 { "SyzygyTB" } else { "tables" };
        tables.set_paths(&rule.folders);
        if tables.file_count(rules) == 0 {
            warn(format_args!("-tb has no tables for {rules}, so only the endings that need no files are adjudicated"));
        }
        let max_men = tables.max_men(rules).min(rule.max_men.unwrap_or(usize::MAX));
        Ok(Some(Self { rule, tables, max_men, ground }))
    }

    pub fn judge(&self, game: &Game) -> Option<Ruling> {
        if game.position().occupied().len() > self.max_men {
            return None;
        }
        let mut verdict = self.tables.verdict(game.position(), !self.rule.ignores_fifty_moves);
        // An opening's repetitions may bar the way to a win.
        if verdict != Some(Verdict::Draw) && game.repeated().next().is_some() {
            let best = self.tables.rank(game, &|| false).and_then(|moves| moves.first().copied());
            verdict = best.filter(|best| best.is_certain).map(|best| best.verdict);
        }
        self.tables.take_faults().into_iter().for_each(warn);
        let winner = match verdict? {
            Verdict::Win(_) => Some(game.position().turn()),
            Verdict::Loss(_) => Some(!game.position().turn()),
            _ => None,
        };
        let is_wanted = self.rule.only_draws.is_none_or(|only_draws| only_draws == winner.is_none());
        is_wanted.then_some(Ruling { winner, ground: Some(self.ground) })
    }
}

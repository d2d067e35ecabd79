//! How one position is searched.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};

use ettu_core::{Game, Move};
use ettu_search::{Limits, Proof, ResourceError, Score, Searcher, Signals, Tables};

use crate::{Assessment, recheck};

/// What one search found.
pub(crate) struct Findings {
    /// Best first, and at least one. For a game that is over it has no moves.
    pub lines: Vec<Assessment>,
    pub nodes: u64,
    /// What came of asking for a win within so many moves.
    pub proof: Option<(u32, Proof)>,
    /// In a game, the lines of the position before, as the move between is to be judged by them.
    pub lines_before: Vec<Assessment>,
}

impl Findings {
    /// The first moves of the shortest win, if one was asked for.
    pub fn keys(&self) -> impl Iterator<Item = Move> {
        let wins = self.lines.iter().filter(|_| matches!(self.proof, Some((_, Proof::Win))));
        wins.map(|line| line.moves[0])
    }

    pub fn best(&self) -> &Assessment {
        &self.lines[0]
    }
}

/// A position of a game, with its lines.
type Earlier = (Game, Vec<Assessment>);

/// A position to assess.
pub(crate) struct Task {
    pub game: Game,
    /// A suite says that there is a win within this many moves.
    pub promised_win: Option<u32>,
    /// The move that led here, and what the search before it found.
    earlier: Option<(Option<Move>, Receiver<Earlier>)>,
    /// The search after the next move. With one, a draw that no one claimed did not end the game.
    later: Option<Sender<Earlier>>,
}

impl Task {
    pub fn new(game: Game) -> Self {
        Self { game, promised_win: None, earlier: None, later: None }
    }

    /// The task for the position after `played`. It waits for this one, which must therefore be started first.
    pub fn then(&mut self, played: Option<Move>, game: Game) -> Self {
        let (sender, receiver) = channel();
        self.later = Some(sender);
        Self { earlier: Some((played, receiver)), ..Self::new(game) }
    }
}

/// How each position is searched.
#[derive(Clone, Default)]
pub(crate) struct Method {
    pub limits: Limits,
    /// The nodes that may go into proving a promised win that the search has missed.
    pub nodes_for_a_proof: Option<u64>,
    pub tables: Tables,
    pub signals: Arc<Signals>,
}

impl Method {
    /// The table is cleared for every position, so a short search gets a small one.
    pub fn searcher(&self) -> Result<Searcher, ResourceError> {
        let Limits { depth, nodes, movetime, .. } = self.limits;
        let by_depth = depth.map(|depth| 1 << (8 + depth.min(40) * 3 / 4));
        let by_time = movetime.map(|time| time.as_micros().min(1 << 40) as u64);
        let likely_nodes = [nodes, by_depth, by_time].into_iter().flatten().min().unwrap_or(u64::MAX);
        let mut searcher = Searcher::new();
        searcher.set_hash((likely_nodes >> 16).clamp(1, 64) as usize)?;
        searcher.set_tables(self.tables.clone());
        Ok(searcher)
    }

    /// Each task starts afresh, so that no result depends on which thread got which position.
    pub fn search(&self, searcher: &mut Searcher, task: &Task) -> Findings {
        searcher.clear();
        let mut findings = self.search_position(searcher, task);
        if let Some(later) = &task.later {
            // After a stop, no one listens.
            let _ = later.send((task.game.clone(), findings.lines.clone()));
        }
        if let Some((played, earlier)) = &task.earlier
            && let Ok((game, lines)) = earlier.recv()
        {
            let judge = |mv| recheck((searcher, &self.limits, &self.signals), &game, mv, &lines, findings.best());
            findings.lines_before = played.map(judge).unwrap_or(lines);
        }
        findings
    }

    fn search_position(&self, searcher: &mut Searcher, task: &Task) -> Findings {
        if let Some(end) = Assessment::of_end(&task.game).filter(|_| task.later.is_none()) {
            let proof = self.limits.mate.map(|moves| (moves, Proof::NoWin));
            return Findings { lines: vec![end], nodes: 0, proof, lines_before: Vec::new() };
        }
        let mut report = searcher.search(&task.game, &self.limits, &self.signals, |_| {});
        let proof = self.limits.mate.zip(report.proof);
        let missed_win = task.promised_win.filter(|&moves| report.score() < Score::Mate(moves as i32));
        if let Some((moves, nodes)) = missed_win.zip(self.nodes_for_a_proof) {
            let mut limits = Limits::default();
            (limits.mate, limits.nodes, limits.multi_pv) = (Some(moves), Some(nodes), self.limits.multi_pv);
            let second = searcher.search(&task.game, &limits, &self.signals, |_| {});
            report.nodes += second.nodes;
            if second.score() >= Score::Mate(moves as i32) {
                report.lines = second.lines;
            }
        }
        let lines = report.lines.iter().map(|line| Assessment::new(&task.game, line)).collect();
        Findings { lines, nodes: report.nodes, proof, lines_before: Vec::new() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_promised_win_that_the_search_misses_goes_to_the_prover() {
        let game = Game::from_fen(Default::default(), "kbK5/pp6/1P6/8/8/8/8/R7 w - -").unwrap();
        let (task, mut method) = (Task { promised_win: Some(2), ..Task::new(game) }, Method::default());
        method.limits.depth = Some(1);
        let score = |method: &Method| method.search(&mut Searcher::new(), &task).best().score;
        assert!(score(&method) < Score::Mate(2));
        method.nodes_for_a_proof = Some(100_000);
        assert_eq!(score(&method), Score::Mate(2));
    }
}

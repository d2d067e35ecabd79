//! Proving short wins at the root. Far ahead, the search prunes the quiet moves that they begin with, since a dozen
//! others gain more.

use crate::mate::prover::Prover;
use crate::request::Searched;
use crate::root::{Finding, ShortWin};
use crate::worker::Worker;
use crate::{Bound, value};

/// The nodes that a search has had before it looks for a win in one, two and three moves. A look for two takes some 600 of
/// the prover's nodes, which are far quicker than the search's.
const NODES_BEFORE: [u64; 3] = [1_500, 1_500, 25_000];
/// With a lower score a short win is rare, so the look comes that many times later.
const FAR_AHEAD: i32 = 200;
const PATIENCE_WHEN_LEVEL: u64 = 20;

impl Worker<'_> {
    /// After an iteration, goes as far as the search's size warrants.
    pub fn look_for_short_win(&mut self) -> Searched<()> {
        let score = self.root.whole_lines()[0].score;
        let patience = if score >= FAR_AHEAD { 1 } else { PATIENCE_WHEN_LEVEL };
        while let ShortWin::NotWithin(refuted) = self.short_win
            && NODES_BEFORE.get(usize::from(refuted)).is_some_and(|nodes| self.nodes >= nodes * patience)
            && score < value::win_at(2 * usize::from(refuted) + 1)
            && !value::is_loss(score)
        {
            let (mut prover, before) = (Prover::new(self.shared.request, 1), self.publish_nodes());
            prover.nodes = before;
            let found = self.prove(&mut prover, refuted + 1);
            self.nodes += prover.nodes - before;
            self.short_win = found?;
        }
        Ok(())
    }

    fn prove(&self, prover: &mut Prover, moves: u8) -> Searched<ShortWin> {
        let (root, plies) = (self.shared.request.game.position(), 2 * usize::from(moves) - 1);
        for mv in self.root.moves() {
            if let Some(line) = prover.winning_line(root, mv, moves)? {
                let (score, moves) = (value::win_at(plies), line.into_iter().collect());
                let win = Finding { score, bound: Bound::Exact, depth: self.iteration, deepest_ply: plies, moves };
                return Ok(ShortWin::Proved(win.into()));
            }
        }
        Ok(ShortWin::NotWithin(moves))
    }
}

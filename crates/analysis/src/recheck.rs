//! A move is blamed only once its rivals have had the same look.
//!
//! The move that was played is scored by a whole search of the position after it. The better moves come from the search
//! before it, which may not have seen that they lose too.

use std::cmp::Reverse;

use ettu_core::{Game, Move};
use ettu_search::{Limits, Proof, Score, Searcher, Signals};

use crate::fault::SHORT_WIN;
use crate::{Assessment, Fault};

/// The lines to judge `played` by. They are those `before` it in `game`, unless they make it a fault: then each that is
/// better is searched from its second move, within the `limits` that gave `after`.
pub fn recheck(
    (searcher, limits, signals): (&mut Searcher, &Limits, &Signals),
    game: &Game,
    played: Move,
    before: &[Assessment],
    after: &Assessment,
) -> Vec<Assessment> {
    if before.first().and_then(|best| Fault::of(played, best, after)).is_none() {
        return before.to_vec();
    }
    let mut search = |game: &Game| {
        let mut report = searcher.search(game, limits, signals, |_| {});
        // The search can miss a short win, and the same one may follow here.
        if let (Score::Mate(moves @ 1..=SHORT_WIN), Score::Centipawns(_)) = (after.score, report.score()) {
            let mut proving = Limits::default();
            proving.mate = Some(moves as u32);
            let proved = searcher.search(game, &proving, signals, |_| {});
            report = if proved.proof == Some(Proof::Win) { proved } else { report };
        }
        Assessment::new(game, &report.lines[0])
    };
    let deepen = |line: &Assessment| {
        let (mv, mut next) = (line.moves[0], game.clone());
        let is_settled = line.is_solved || matches!(line.score, Score::Mate(1..));
        if mv == played {
            after.before(game.position(), mv)
        } else if is_settled || line.score <= after.score.of_last_move() || next.play(mv).is_err() {
            line.clone()
        } else {
            Assessment::of_end(&next).unwrap_or_else(|| search(&next)).before(game.position(), mv)
        }
    };
    let mut lines: Vec<_> = before.iter().map(deepen).collect();
    lines.sort_by_key(|line| Reverse(line.score));
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The fault of `played` before and after the check, where a search that saw no mate has preferred `rival`.
    fn faults(fen: &str, played: &str, rival: &str) -> [Option<Fault>; 2] {
        let game = Game::from_fen(Default::default(), fen).unwrap();
        let [played, rival] = [played, rival].map(|san| game.position().parse_san(san).unwrap());
        let (mut searcher, mut limits, signals) = (Searcher::new(), Limits::default(), Signals::new());
        let next = Game::new(game.position().play(played));
        limits.mate = Some(2);
        let after = Assessment::new(&next, &searcher.search(&next, &limits, &signals, |_| {}).lines[0]);
        (limits.mate, limits.depth, limits.search_moves) = (None, Some(1), vec![rival]);
        let before = [Assessment::new(&game, &searcher.search(&game, &limits, &signals, |_| {}).lines[0])];
        let checked = recheck((&mut searcher, &limits, &signals), &game, played, &before, &after);
        [&before[0], &checked[0]].map(|best| Fault::of(played, best, &after))
    }

    #[test]
    fn a_fault_stands_only_if_the_better_move_does() {
        let [first, checked] = faults("5r2/6p1/bp5p/1pp4N/k2P1P2/2N1R2P/6P1/1R4K1 b - -", "Ka5", "Ka3");
        assert!(first.is_some() && checked.is_none());
        assert_eq!(faults("startpos moves e4 e5 Bc4 Nc6 Qh5", "Nf6", "g6"), [Some(Fault::Blunder); 2]);
    }
}

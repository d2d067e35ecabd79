//! Which thread's line to play, when they disagree.

use crate::root::Finding;
use crate::value;

/// What a vote counts for on top of its score, so that the lowest score still has one.
const LEAST_WEIGHT: i64 = 14;

/// Each line votes for its move, by its depth and its score. A forced result is a proof, so it needs no vote: the
/// quickest win stands, and a move that is known to lose is played only if all are.
pub fn winner<'a>(lines: &[&'a Finding]) -> Option<&'a Finding> {
    let loses = |line: &Finding| lines.iter().any(|it| it.moves[0] == line.moves[0] && value::is_loss(it.score));
    let lowest = lines.iter().filter(|line| !loses(line)).map(|line| line.score).min().unwrap_or(0);
    let weight = |line: &Finding| (i64::from(line.score - lowest) + LEAST_WEIGHT) * i64::from(line.depth);
    let votes = |line: &Finding| lines.iter().filter(|it| it.moves[0] == line.moves[0]).map(|it| weight(it)).sum();
    lines.iter().rev().copied().max_by_key(|line| match line.score {
        score if value::is_win(score) => (2, score.into(), 0),
        score if value::is_loss(score) => (0, line.depth.into(), 0),
        _ if loses(line) => (-1, 0, 0),
        _ => (1, votes(line), line.depth),
    })
}

#[cfg(test)]
mod tests {
    use ettu_core::{Position, Variant};

    use super::*;
    use crate::Bound;

    /// The place of the winner among lines that are a move's number, a score and a depth.
    fn elected(lines: &[(usize, i32, i32)]) -> usize {
        let moves = Position::start(Variant::Chess.into()).legal_moves();
        let finding = |(place, &(mv, score, depth)): (usize, &(usize, i32, i32))| {
            let moves = [moves[mv]].into_iter().collect();
            Finding { score, bound: Bound::Exact, depth, deepest_ply: place, moves }
        };
        let lines: Vec<_> = lines.iter().enumerate().map(finding).collect();
        winner(&lines.iter().collect::<Vec<_>>()).unwrap().deepest_ply
    }

    #[test]
    fn votes_decide_unless_a_result_is_forced() {
        assert_eq!(elected(&[(0, 30, 12), (0, 30, 12)]), 0);
        assert_eq!(elected(&[(0, 32, 12), (1, 30, 11), (1, 30, 12)]), 2);
        assert_eq!(elected(&[(0, 900, 20), (0, 900, 20), (1, value::win_at(9), 8), (2, value::win_at(7), 8)]), 3);
        assert_eq!(elected(&[(0, 50, 12), (0, 50, 12), (0, -value::win_at(8), 13), (1, -300, 9)]), 3);
        assert_eq!(elected(&[(0, 50, 12), (0, -value::win_at(8), 13)]), 1);
    }
}

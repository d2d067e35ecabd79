//! Counting the leaves of the move tree, to test and time the move generator.

use rayon::prelude::*;

use crate::movegen::{Count, Wanted};
use crate::{Color, Move, Position, cpu};

/// The number of legal move sequences of `depth` plies, on one thread and without a hash table. Draws are ignored.
pub fn perft(position: &Position, depth: u32) -> u64 {
    match (depth, position.turn) {
        (0, _) => 1,
        (1, _) => position.legal_moves().len() as u64,
        (2, Color::White) => last_two_plies::<true>(position),
        (2, Color::Black) => last_two_plies::<false>(position),
        _ => position.legal_moves().iter().map(|&mv| perft(&position.play(mv), depth - 1)).sum(),
    }
}

/// Each legal move with its share of [`perft`], counted in parallel on the current rayon pool.
///
/// `is_stopped` is asked every few milliseconds, and once it says yes the answer is `None`.
pub fn perft_divide(
    position: &Position,
    depth: u32,
    is_stopped: &(dyn Fn() -> bool + Sync),
) -> Option<Vec<(Move, u64)>> {
    let share = |&mv: &Move| {
        let (next, depth) = (position.play(mv), depth - 1);
        let leaves = match depth {
            _ if is_stopped() => return None,
            ..=4 => perft(&next, depth),
            _ => perft_divide(&next, depth, is_stopped)?.iter().map(|share| share.1).sum(),
        };
        Some((mv, leaves))
    };
    if depth == 0 { Some(Vec::new()) } else { position.legal_moves().par_iter().map(share).collect() }
}

/// Nearly all the time goes here, so each colour gets its own copy, and the last ply is counted but not played.
fn last_two_plies<const WHITE: bool>(position: &Position) -> u64 {
    let moves = position.legal_moves();
    cpu::tuned(
        #[inline(always)]
        || {
            let us = if WHITE { Color::White } else { Color::Black };
            let mut count = Count(0);
            for &mv in &moves {
                let mut next = *position;
                next.apply(us, mv);
                next.generate(!us, Wanted::ALL, &mut count);
            }
            count.0 as u64
        },
    )
}

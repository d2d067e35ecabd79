//! Counting the leaves of the move tree, to test and time the move generator.

use rayon::prelude::*;

use crate::movegen::{Count, Wanted};
use crate::{Color, Move, MoveList, Position, Rules, Variant, cpu};

/// The number of legal move sequences of `depth` plies, on one thread and without a hash table. Draws and bare
/// kings are ignored.
///
/// ```
/// use ettu_core::{Position, Variant, perft};
///
/// assert_eq!(perft(&Position::start(Variant::Chess.into()), 4), 197_281);
/// assert_eq!(perft(&Position::start(Variant::Shatren.into()), 4), 56_832);
/// ```
pub fn perft(position: &Position, depth: u32) -> u64 {
    match (depth, position.turn) {
        (0, _) => 1,
        (1, _) => position.legal_moves().len() as u64,
        (2, Color::White) => by_rules::<true>(position),
        (2, Color::Black) => by_rules::<false>(position),
        _ => position.legal_moves().iter().map(|&mv| perft(&position.play(mv), depth - 1)).sum(),
    }
}

/// Each legal move with its share of [`perft`], counted in parallel on the current rayon pool.
///
/// `is_stopped` is asked every few milliseconds, and once it says yes the answer is `None`.
///
/// ```
/// use ettu_core::{Position, Variant, perft_divide};
///
/// let shares = perft_divide(&Position::start(Variant::Chess.into()), 3, &|| false).expect("nothing stops it");
/// assert_eq!((shares.len(), shares.iter().map(|(_, count)| count).sum::<u64>()), (20, 8902));
/// ```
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

/// Nearly all the time goes into the last two plies, so they are compiled for each colour and each preset, with the
/// rules as constants. House rules share one more copy.
fn by_rules<const WHITE: bool>(position: &Position) -> u64 {
    match position.rules.variant() {
        variant if position.rules != variant.into() => last_two_plies::<WHITE>(position, || position.rules),
        Variant::Chess | Variant::Chess960 => last_two_plies::<WHITE>(position, || Variant::Chess.into()),
        Variant::Shatren => last_two_plies::<WHITE>(position, || Variant::Shatren.into()),
        Variant::Chadarangam => last_two_plies::<WHITE>(position, || Variant::Chadarangam.into()),
        Variant::Shatranj | Variant::Chaturanga => last_two_plies::<WHITE>(position, || Variant::Shatranj.into()),
    }
}

/// The last ply is counted, not played.
fn last_two_plies<const WHITE: bool>(position: &Position, rules: impl Fn() -> Rules) -> u64 {
    cpu::tuned(
        #[inline(always)]
        || {
            let us = if WHITE { Color::White } else { Color::Black };
            let mut moves = MoveList::new();
            position.generate(us, Wanted::ALL, &mut |mv| moves.push(mv));
            let mut count = Count(0);
            for &mv in &moves {
                let mut next = Position { rules: rules(), ..*position };
                next.apply(us, mv);
                next.generate(!us, Wanted::ALL, &mut count);
            }
            count.0 as u64
        },
    )
}

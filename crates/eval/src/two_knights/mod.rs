//! Two knights against a bare king, where stalemate wins, from a table that the build script solves.
//!
//! The win takes up to 36 of the 50 moves allowed, and a search that only drives the king to a corner runs out of them.

mod index;

use ettu_core::{Color, Kind, KingLeap, MoveList, Position};

/// The moves to a win with the hunter to move, or 0 if none is forced.
static TABLE: &[u8; index::ENTRIES] = include_bytes!(concat!(env!("OUT_DIR"), "/two_knights"));

/// With fewer plies than this to spare before the fifty-move rule, a sure win is better than the hope of a quicker one.
const SAFE_MARGIN: u32 = 20;

/// The table knows the leap that is made once. It does without the hunter's own leap, which can only help.
#[inline(always)]
pub fn covers(position: &Position, hunter: Color) -> bool {
    position.rules().stalemate_wins()
        && position.occupied().len() == 4
        && position.pieces(hunter, Kind::Knight).len() == 2
        && (!position.may_leap(!hunter) || position.rules().king_leap() == KingLeap::Once)
}

/// The moves that the hunter needs against the best defence, if it can keep both knights.
pub fn moves_to_win(position: &Position, hunter: Color) -> Option<u8> {
    if position.turn() != hunter {
        let after = |mv| moves_to_win(&position.play(mv), hunter);
        return position.legal_moves().into_iter().try_fold(0, |most, mv| Some(after(mv)?.max(most)));
    }
    let mut knights = position.pieces(hunter, Kind::Knight).into_iter();
    let squares = [position.king(hunter), knights.next()?, knights.next()?, position.king(!hunter)];
    let moves = TABLE[index::index(squares.map(|square| square.index()), position.may_leap(!hunter))];
    (moves > 0).then_some(moves)
}

/// The moves that lose no time, if the side to move has a solved win and need not look at the others.
pub fn quickest_wins(position: &Position) -> Option<MoveList> {
    let hunter = position.turn();
    let needed = covers(position, hunter).then(|| moves_to_win(position, hunter))??;
    let plies_to_spare = (101 - 2 * u32::from(needed)).checked_sub(position.halfmove_clock())?;
    // The hunter's own leap may give a far quicker win than the table's.
    if position.may_leap(hunter) && plies_to_spare >= SAFE_MARGIN {
        return None;
    }
    let mut moves = position.legal_moves();
    moves.retain(|mv| moves_to_win(&position.play(*mv), hunter).is_some_and(|left| left < needed));
    Some(moves)
}

#[cfg(test)]
mod tests {
    use ettu_core::{Piece, Setup, Variant};
    use fastrand::Rng;

    use super::*;

    /// The build script has its own idea of the moves, which this holds to the real one.
    #[test]
    fn each_distance_is_one_more_than_after_the_best_move() {
        let (mut rng, mut longest) = (Rng::with_seed(1), 0);
        for _ in 0..3000 {
            let (mut setup, hunter) = (Setup::default(), Color::ALL[rng.usize(..2)]);
            (setup.turn, setup.leap_rights[(!hunter).index()]) = (hunter, rng.bool());
            for (color, kind) in
                [(hunter, Kind::King), (hunter, Kind::Knight), (hunter, Kind::Knight), (!hunter, Kind::King)]
            {
                setup.board[rng.usize(..64)] = Some(Piece { color, kind });
            }
            let position = Position::from_setup(Variant::Chadarangam.into(), &setup).ok();
            let Some(position) = position.filter(|position| covers(position, hunter)) else { continue };
            let best = position.legal_moves().iter().filter_map(|&mv| moves_to_win(&position.play(mv), hunter)).min();
            assert_eq!(moves_to_win(&position, hunter), best.map(|moves| moves + 1), "{position:?}");
            longest = longest.max(best.unwrap_or(0));
        }
        assert!(longest > 30);
    }
}

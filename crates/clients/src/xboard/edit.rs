//! `edit`, for an engine without `setboard`. It gives only the men: the engine takes any king and rook at home to be
//! unmoved, and knows of no capture en passant. Where that is wrong, it gets an earlier position and the moves from it.

use std::collections::{BTreeMap, HashSet};

use ettu_core::{Bitboard, Color, Game, Kind, Move, Piece, Position, Square};

/// How many positions are looked behind before the search gives up.
const MAX_POSITIONS: usize = 2_000;
const FULL_ARMY: usize = 16;

/// Leaves the side to move as it was.
pub(super) fn command(position: &Position) -> String {
    let men = |side| -> String {
        let man = |square| Some(format!("{}{square}\n", position.kind_at(square)?.letter().to_ascii_uppercase()));
        position.by_color(side).into_iter().filter_map(man).collect()
    };
    format!("edit\n#\n{}c\n{}.", men(Color::White), men(Color::Black))
}

/// A game that `edit` can begin, and that ends in `target`.
pub(super) fn way_to(target: &Position) -> Option<Game> {
    // Those that the engine would misread least come first, and among them the nearest.
    let mut queue = BTreeMap::from([((0, 0), (*target, Vec::new()))]);
    let mut seen = HashSet::from([target.key()]);
    for _ in 0..MAX_POSITIONS {
        let (_, (position, moves)) = queue.pop_first()?;
        if misread_rights(&position) == 0 {
            let mut game = Game::new(position);
            return moves.iter().rev().try_for_each(|&mv| game.play(mv)).ok().map(|()| game);
        }
        for (before, mv) in steps_back(&position, moves.is_empty()) {
            if seen.insert(before.key()) {
                queue.insert((misread_rights(&before), seen.len()), (before, [&moves[..], &[mv]].concat()));
            }
        }
    }
    None
}

fn misread_rights(position: &Position) -> usize {
    let (actual, usual) = (position.setup(), Position::start(position.rules()));
    let is_home = |square| position.piece_at(square) == usual.piece_at(square);
    let castles = |&rook: &Square| is_home(rook) && is_home(Square::new(4, rook.rank()));
    let assumed: Bitboard = usual.setup().castling.into_iter().filter(castles).collect();
    let others = [actual.en_passant.is_some(), actual.leap_rights != usual.setup().leap_rights];
    (assumed ^ actual.castling).len() + others.into_iter().filter(|&is_misread| is_misread).count()
}

/// The positions with the same rights from which one move leads here.
fn steps_back(position: &Position, is_last: bool) -> impl Iterator<Item = (Position, Move)> {
    let mover = !position.turn();
    let origins = move |to| (!position.occupied()).into_iter().map(move |from| Move::plain(from, to));
    let mut setup = position.setup();
    (setup.turn, setup.en_passant, setup.halfmove_clock) = (mover, None, 0);
    // The way must not bring the engine nearer to claiming a draw, so where there is room it ends in a capture.
    let has_room = is_last && position.by_color(!mover).len() < FULL_ARMY;
    position.by_color(mover).into_iter().flat_map(origins).filter_map(move |mv| {
        let (mut setup, man) = (setup.clone(), position.piece_at(mv.to())?);
        setup.board[mv.from().index()] = Some(man);
        setup.board[mv.to().index()] =
            (has_room && man.kind != Kind::Pawn).then_some(Piece { color: !mover, kind: Kind::Knight });
        let before = Position::from_setup(position.rules(), &setup).ok()?;
        let leads_here = before.legal_moves().contains(&mv) && before.play(mv).key() == position.key();
        leads_here.then_some((before, mv))
    })
}

#[cfg(test)]
mod tests {
    use ettu_core::Variant;

    use super::*;

    fn way(fen: &str) -> Option<Game> {
        let target = Position::from_fen(Variant::Chess.into(), fen).unwrap();
        way_to(&target).inspect(|game| assert_eq!(game.position().key(), target.key()))
    }

    #[test]
    fn lost_rights_and_en_passant_come_by_the_fewest_moves() {
        for (fen, plies) in [
            ("r3k2r/8/8/8/8/8/8/4K2R w Kkq -", 0),
            ("r3k2r/pppppppp/8/8/8/8/PPPPPPPP/4K2R w - -", 2),
            ("r3k2r/8/8/8/8/8/8/R3K2R b Qkq -", 1),
            ("r3k2r/8/8/3pP3/8/8/8/R3K2R w KQkq d6", 1),
            ("r3k2r/8/8/3pP3/8/8/8/R3K2R w - d6", 3),
            ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w Qkq -", 4),
        ] {
            let game = way(fen).unwrap();
            assert_eq!((game.moves().len(), misread_rights(game.start())), (plies, 0), "{fen}");
        }
        assert!(way("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - -").is_some());
    }

    #[test]
    fn the_way_does_not_count_toward_the_move_limit() {
        assert_eq!(way("r3k2r/8/8/8/8/8/8/4K2R w - -").unwrap().position().halfmove_clock(), 0);
    }

    #[test]
    fn a_position_that_no_move_leads_to_has_none() {
        assert!(way("4k3/8/8/8/8/8/2PPPPPP/3BKBBR b - -").is_none());
    }
}

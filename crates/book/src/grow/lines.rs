//! A grown book's lines, as the openings of a tournament.

use std::collections::HashSet;

use ettu_core::Game;
use ettu_records::pgn::Record;

use crate::tree::{Tree, is_onward};

/// It bounds the recursion. No line of a grown book comes near it.
const MAX_PLIES: usize = 200;

/// The lines that two players could take from the book, each to its end or for `plies`, and each to another position.
///
/// The best line is first, and the moves of each position take turns, so that any few in a row differ early. A stored
/// tournament depends on this list: for the same file it must never change.
pub fn openings(book: &Record, plies: usize) -> Vec<Game> {
    let mut tree = Tree::default();
    tree.add(book);
    lines(&tree, &mut Game::new(*book.start()), plies.min(MAX_PLIES), &mut HashSet::new())
}

fn lines(tree: &Tree, game: &mut Game, plies: usize, seen: &mut HashSet<u64>) -> Vec<Game> {
    if !seen.insert(game.position().key()) {
        return Vec::new();
    }
    let mut moves = tree.sound_moves(game);
    moves.retain(|known| known.weight > 0 && is_onward(game, known.mv));
    if moves.is_empty() || game.moves().len() == plies {
        return vec![game.clone()];
    }
    let mut turns = Vec::new();
    for known in moves {
        game.play(known.mv).expect("a book's moves are legal");
        turns.extend(lines(tree, game, plies, seen).into_iter().enumerate());
        game.undo();
    }
    turns.sort_by_key(|&(turn, _)| turn);
    turns.into_iter().map(|(_, line)| line).collect()
}

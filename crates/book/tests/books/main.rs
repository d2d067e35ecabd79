//! The books that ship, books from files, and books as they grow.

mod built_in;
mod files;
mod growing;

use std::collections::HashSet;

use ettu_book::Book;
use ettu_core::{Game, Rules};

fn after(rules: Rules, moves: &str) -> Game {
    Game::from_fen(rules, &format!("startpos moves {moves}")).unwrap()
}

fn with(game: &Game, mv: ettu_core::Move) -> Game {
    let mut game = game.clone();
    game.play(mv).unwrap();
    game
}

/// A game for each position that the book has moves for.
fn positions(book: &Book, rules: Rules) -> Vec<Game> {
    let (mut waiting, mut seen, mut found) = (vec![after(rules, "")], HashSet::new(), Vec::new());
    while let Some(game) = waiting.pop() {
        let moves = book.moves(&game);
        if !moves.is_empty() && seen.insert(game.position().key()) {
            waiting.extend(moves.iter().map(|known| with(&game, known.mv)));
            found.push(game);
        }
    }
    found
}

/// Each score is that of the best reply, and each position has a move out of the book to speak for those that it lacks.
fn assert_backed_up(book: &Book, rules: Rules) {
    for game in positions(book, rules) {
        let moves = book.moves(&game);
        let mut has_a_way_out = moves.len() == game.position().legal_moves().len();
        for known in moves {
            assert_eq!(known.weight, 1, "a position is written out once");
            match book.moves(&with(&game, known.mv)).first() {
                Some(reply) => assert_eq!(known.score.unwrap(), reply.score.unwrap().of_last_move()),
                None => has_a_way_out = true,
            }
        }
        assert!(has_a_way_out, "{}", game.position().fen());
    }
}

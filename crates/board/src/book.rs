//! What the built-in book has for a position.

use ettu_analysis::Eval;
use ettu_book::{Book, BookMove};
use ettu_core::Game;
use serde::Serialize;

use crate::view::MoveView;

#[derive(Serialize)]
pub(crate) struct KnownMove {
    #[serde(flatten)]
    mv: MoveView,
    /// Its score, from White's side.
    text: String,
}

/// Best first.
pub(crate) fn moves(game: &Game) -> Vec<KnownMove> {
    let position = game.position();
    let view = |BookMove { mv, score, .. }| {
        Some(KnownMove { mv: MoveView::new(position, mv), text: Eval::new(score?, position.turn()).to_string() })
    };
    Book::built_in(position.rules()).into_iter().flat_map(|book| book.moves(game)).filter_map(view).collect()
}

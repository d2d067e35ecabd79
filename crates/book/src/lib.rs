//! Opening books: those that ship with Ettu, those in PGN or Polyglot files, and how one is grown.
//!
//! ```
//! use ettu_book::Book;
//! use ettu_core::{Game, Position, Variant};
//!
//! let rules = Variant::Shatren.into();
//! let book = Book::built_in(rules).expect("Shatren has a book");
//! let mut game = Game::new(Position::start(rules));
//! assert!(book.moves(&game).is_sorted_by(|first, second| first.score >= second.score));
//! while let Some(mv) = book.choose(&game, 7) {
//!     game.play(mv)?;
//! }
//! assert!(!game.moves().is_empty());
//! assert!(Book::built_in("shatren,KingLeap=none".parse()?).is_none());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod book;
mod built_in;
#[cfg(not(target_family = "wasm"))]
mod file;
#[cfg(not(target_family = "wasm"))]
mod grow;
mod notation;
#[cfg(not(target_family = "wasm"))]
mod polyglot;
mod tree;

pub use book::Book;
#[cfg(not(target_family = "wasm"))]
pub use file::{Loaded, load};
#[cfg(not(target_family = "wasm"))]
pub use grow::{Grown, Growth, is_grown, openings};
pub use tree::{BookMove, MARGIN};

//! Analysis of positions and games.
//!
//! An [`Assessment`] puts a line of the search as people read it, from White's side, and a [`Fault`] is what two of
//! them say about the move in between. [`analyse`] is the whole of `ettu analyse`.
//!
//! ```
//! use ettu_analysis::{Assessment, Fault};
//! use ettu_core::{Game, Position, Variant};
//! use ettu_search::{Limits, Searcher, Signals};
//!
//! let mut limits = Limits::default();
//! limits.depth = Some(4);
//! let assess = |game: &Game| {
//!     let report = Searcher::new().search(game, &limits, &Signals::new(), |_| {});
//!     Assessment::of_end(game).unwrap_or_else(|| Assessment::new(game, &report.lines[0]))
//! };
//!
//! let mut game = Game::new(Position::from_fen(Variant::Chess.into(), "7k/8/6K1/8/8/8/8/5Q2 w - - 0 1")?);
//! let before = assess(&game);
//! assert_eq!((before.eval.to_string(), before.numbered_san()), ("#1".into(), "1. Qf8#".into()));
//!
//! let stalemate = game.position().parse_san("Qf7")?;
//! game.play(stalemate)?;
//! assert_eq!(Fault::of(stalemate, &before, &assess(&game)), Some(Fault::Blunder));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod annotate;
mod assessment;
#[cfg(not(target_family = "wasm"))]
mod command;
mod earlier;
mod fault;
#[cfg(not(target_family = "wasm"))]
mod puzzle;
mod recheck;

#[doc(hidden)]
pub use annotate::{add_notes, is_signed, notes, sign};
pub use assessment::{Assessment, Eval};
#[cfg(not(target_family = "wasm"))]
pub use command::{Error, Options, Status, analyse};
pub use fault::Fault;
#[doc(hidden)]
pub use recheck::recheck;
#[cfg(not(target_family = "wasm"))]
#[doc(hidden)]
pub use {command::find_puzzles, puzzle::Theme};

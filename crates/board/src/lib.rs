//! The requests of Ettu's board, whatever carries them: `ettu serve` over HTTP, or the static site to a worker.
//!
//! A [`Board`] holds the rules and no game: every request names its position. `docs/site.md` lists the routes. This
//! crate serves those two transports, and is not a stable interface.
//!
//! ```
//! use ettu_board::{Answer, Board};
//!
//! let board = Board::new("shatren".parse()?);
//! let answer = board.answer("move", br#"{"line": {"rules": "shatren", "moves": []}, "text": "Kf3"}"#)?;
//! assert!(matches!(answer, Answer::Ready(json) if json.contains(r#""turn":"black""#)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod analysis;
mod answer;
mod book;
mod endings;
mod import;
mod line;
mod notes;
mod opponent;
mod practice;
mod puzzles;
mod refused;
mod routes;
mod rule_set;
mod sheet;
mod view;
mod warning;

#[doc(hidden)]
pub use answer::{Answer, Search};
#[doc(hidden)]
pub use refused::Refused;
#[doc(hidden)]
pub use routes::Board;

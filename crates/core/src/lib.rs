//! The rules of Shatren, Chadarangam, Shatranj, Chaturanga and chess: legal moves, endings and notation.
//!
//! A [`Variant`] is a preset of [`Rules`], and each [`Switch`] of the rules can be changed as a house rule. A
//! [`Position`] carries its rules, and a [`Game`] adds the history that repetitions need.
//!
//! ```
//! use ettu_core::{Color, Ending, Game, Position, Rules};
//!
//! // A Shatren king leaps like a knight until it has been in check.
//! let start = Position::start("shatren".parse()?);
//! let leap = start.parse_uci("e1f3")?;
//! assert_eq!(start.san(leap), "Kf3");
//! assert!(start.play(leap).may_leap(Color::White));
//!
//! // In Chadarangam, whoever gives stalemate wins.
//! let rules: Rules = "chadarangam,KingLeap=none".parse()?;
//! let mut game = Game::new(Position::from_fen(rules, "7k/8/6K1/8/8/8/8/5Q2 w - - 0 1")?);
//! game.play(game.position().parse_san("Qf7")?)?;
//! let outcome = game.outcome().expect("Black cannot move");
//! assert_eq!((outcome.winner, outcome.ending), (Some(Color::White), Ending::Stalemate));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod attacks;
mod bitboard;
mod castling;
pub mod cpu;
mod enumeration;
mod fen;
mod game;
mod movegen;
mod moves;
mod notation;
mod outcome;
mod perft;
mod piece;
mod piece_set;
mod play;
mod position;
mod refusal;
mod rules;
mod san;
mod setup;
mod square;
mod switch;
mod variant;
mod zobrist;

pub use bitboard::{Bitboard, Squares};
#[doc(hidden)]
pub use enumeration::Placement;
pub use fen::FenError;
pub use game::Game;
#[doc(hidden)]
pub use movegen::Sink;
pub use moves::{MAX_MOVES, Move, MoveList};
pub use notation::MoveError;
pub use outcome::{Ending, Outcome};
pub use perft::{perft, perft_divide};
pub use piece::{Color, Kind, Piece};
pub use piece_set::PieceSet;
pub use position::Position;
pub use refusal::Refusal;
pub use rules::{BareKing, DoubleStep, KingLeap, Promotion, Rules};
pub use setup::{Setup, SetupError};
pub use square::{Square, SquareError};
pub use switch::{RulesError, Switch};
pub use variant::Variant;

//! Ettu's evaluations: a score for a position, in centipawns for the side to move.
//!
//! ```
//! use ettu_core::{Position, Variant};
//! use ettu_eval::Evaluation;
//!
//! let queen_up = Position::from_fen(Variant::Chadarangam.into(), "4k3/p7/8/8/8/8/P7/3QK3 w - - 0 1")?;
//! assert!(Evaluation::default().evaluate(&queen_up) > 500);
//! # Ok::<(), ettu_core::FenError>(())
//! ```

mod chances;
mod endgame;
mod evaluator;
mod handcrafted;
pub mod network;
mod prospect;
mod tapered;
mod traditional;

pub use chances::{Chances, ChancesModel};
#[doc(hidden)]
pub use endgame::moves_only_its_king;
pub use evaluator::{BuiltIn, Evaluation, Evaluator, MAX_EVALUATION};
pub use network::{Network, NetworkError};

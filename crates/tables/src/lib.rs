//! Solved endings of up to five men, under any rules.
//!
//! [`Tables`] answers for a position. Three men need no set-up, since they are solved when first asked for. Larger
//! endings come from files, which a [`Plan`] builds, or for chess from Syzygy's.
//!
//! ```
//! use ettu_core::{Game, Position, Variant};
//! use ettu_tables::{Tables, Verdict};
//!
//! // A draw in chess, since the king reaches the corner. In Chadarangam it is stalemated there.
//! let fen = "8/8/8/8/8/2k5/7P/K7 w - - 0 1";
//! let [chess, chadarangam] = [Variant::Chess, Variant::Chadarangam].map(|game| Position::from_fen(game.into(), fen));
//! let (tables, game) = (Tables::new(), Game::new(chadarangam?));
//! assert_eq!(tables.verdict(&chess?, true), Some(Verdict::Draw));
//! assert_eq!(tables.verdict(game.position(), true), Some(Verdict::Win(Some(65))));
//!
//! let best = tables.rank(&game, &|| false).expect("three men are always covered")[0].mv;
//! assert_eq!(tables.line(&game, best, &|| false).len(), 65);
//! # Ok::<(), ettu_core::FenError>(())
//! ```
//!
//! To read it, start at `slice.rs`, which says how an ending is cut up, and go on to `solve`.

mod detours;
#[cfg(not(target_family = "wasm"))]
mod disk;
mod endgame;
mod error;
mod judge;
mod layout;
mod lookup;
mod material;
mod on_demand;
mod root;
mod slice;
mod solve;
mod symmetry;
mod tables;
mod value;
mod verdict;

#[cfg(not(target_family = "wasm"))]
#[doc(hidden)]
pub use disk::free_memory;
#[cfg(not(target_family = "wasm"))]
pub use disk::{Plan, Summary, Tally};
pub use error::Error;
pub use material::{MAX_MEN, Material};
pub use on_demand::Patience;
pub use root::RankedMove;
pub use tables::Tables;
pub use verdict::Verdict;

//! Ettu's search. It prints nothing, and knows the variants only by what their rules say.
//!
//! ```
//! use ettu_core::{Game, Position, Variant};
//! use ettu_search::{Limits, Score, Searcher, Signals};
//!
//! let position = Position::from_fen(Variant::Chess.into(), "7k/8/6K1/8/8/8/8/R7 w - - 0 1")?;
//! let mut limits = Limits::default();
//! limits.depth = Some(5);
//! let report = Searcher::new().search(&Game::new(position), &limits, &Signals::new(), |_progress| {});
//! assert_eq!(report.score(), Score::Mate(1));
//! assert_eq!(report.best_move().map(|mv| position.uci(mv)).as_deref(), Some("a1a8"));
//! # Ok::<(), ettu_core::FenError>(())
//! ```
//!
//! To read it, start at `alphabeta.rs`: one page of named steps, each of which is in a file beside it.

mod alphabeta;
mod bench;
mod correction;
mod deepening;
mod ending;
mod exchange;
#[cfg(target_family = "wasm")]
mod heap;
mod history;
mod instant;
mod limits;
mod mate;
mod memory;
mod node;
mod parameter;
mod params;
mod picker;
mod probing;
mod pruning;
mod quiescence;
mod quiets;
mod ranking;
mod report;
mod request;
mod root;
mod searcher;
mod selectivity;
mod short_wins;
mod skill;
mod solved;
mod table;
mod team;
mod threats;
mod time;
mod trail;
mod value;
mod vote;
mod worker;

pub use bench::{BENCH_DEPTH, Bench, bench};
pub use ettu_eval::{Chances, Evaluation};
pub use ettu_tables::Tables;
pub use limits::{Clock, Limits, MAX_DEPTH, MAX_MATE, MAX_SKILL, Signals};
#[doc(hidden)]
pub use parameter::Parameter;
#[doc(hidden)]
pub use params::PARAMETERS;
pub use report::{Bound, Line, Proof, Report, Score};
pub use searcher::{DEFAULT_HASH_MIB, MAX_HASH_MIB, MAX_THREADS, ResourceError, Searcher};

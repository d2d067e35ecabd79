//! What the user asks for.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use ettu_core::Rules;

/// How to analyse. Of the limits the tightest holds, and with none there is a default number of nodes.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The rules. Without them a game's tags decide, and all else is chess.
    pub rules: Option<Rules>,
    /// How deep to search each position.
    pub depth: Option<u32>,
    /// How many nodes to search in each position.
    pub nodes: Option<u64>,
    /// How long to search each position.
    pub movetime: Option<Duration>,
    /// To prove the shortest win within this many moves, with a line for each of its key moves, or that there is none.
    /// It is for positions, not games.
    pub mate: Option<u32>,
    /// How many lines to give, if not one.
    pub multi_pv: Option<NonZeroUsize>,
    /// How many threads, if not one for a FEN and one a core for a file.
    pub threads: Option<NonZeroUsize>,
    /// A folder of solved endings, Ettu's or Syzygy's.
    pub tables: Option<PathBuf>,
    /// Whether to write JSON, an object a line.
    pub json: bool,
    /// The file to write, if not standard output.
    pub output: Option<PathBuf>,
}

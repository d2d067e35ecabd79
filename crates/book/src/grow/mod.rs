//! Grows a book by search, the lines that matter most first.

mod graph;
mod lines;
mod pgn;

use std::path::PathBuf;

use ettu_command::{Error, usage};
use ettu_core::{Game, Move, Position, Rules};
use ettu_records::{OutputLock, write_whole};
use ettu_search::{Limits, Score, Searcher, Signals};
use indicatif::{ProgressBar, ProgressStyle};
use rayon::ThreadPoolBuilder;
use rayon::prelude::*;

use self::graph::Graph;
pub use self::lines::openings;
pub use self::pgn::is_grown;
use crate::file;

/// A round adds this share of the book: enough to keep the cores busy, and too little to stray from the best order.
const ROUNDS_TO_DOUBLE: usize = 24;
const MAX_ROUND: usize = 256;

/// A run of `ettu book --positions`. One release of Ettu grows the same book from the same rules, positions and nodes,
/// on any number of threads and however often it is killed.
#[derive(Clone, Debug)]
pub struct Growth {
    /// The PGN file to write, or to go on with.
    pub output: PathBuf,
    /// The rules.
    pub rules: Rules,
    /// How many positions the book is to have moves for.
    pub positions: usize,
    /// Each search ends with the iteration in which it passes this many nodes.
    pub nodes: u64,
    /// How many searches run at once, or 0 for one on every core.
    pub threads: usize,
}

/// The size of a book.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grown {
    /// The positions that it has moves for.
    pub positions: usize,
    /// Those moves.
    pub moves: usize,
}

impl Growth {
    /// A larger book might not fit in the 8 MiB of one PGN game.
    pub const MAX_POSITIONS: usize = 20_000;

    /// Searches until the book has its positions, and saves it whole after each round.
    pub fn run(&self) -> Result<Grown, Error> {
        let Self { output, positions, .. } = self;
        if !file::is_pgn(output) {
            return usage(format!("{}: a book of lines is PGN, so its name must end in .pgn", output.display()));
        }
        if !(1..=Self::MAX_POSITIONS).contains(positions) {
            return usage(format!("a book has from 1 to {} positions, not {positions}", Self::MAX_POSITIONS));
        }
        let _lock = OutputLock::take(output).map_err(Error::at(output))?;
        let (mut graph, tags) = pgn::read(self)?;
        let pool = ThreadPoolBuilder::new().num_threads(self.threads).build();
        let pool = pool.or_else(|error| usage(format!("the threads cannot be started: {error}")))?;
        let style = ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} positions, {eta} left");
        let progress = ProgressBar::new(*positions as u64).with_style(style.expect("the template is valid"));
        while graph.size().positions < *positions {
            let size = graph.size().positions;
            progress.set_position(size as u64);
            if graph.enter_best((size / ROUNDS_TO_DOUBLE).clamp(1, MAX_ROUND).min(positions - size)) == 0 {
                break;
            }
            pool.install(|| self.settle(&mut graph));
            write_whole(output, pgn::write(&graph, &tags).as_bytes()).map_err(Error::at(output))?;
        }
        progress.finish_and_clear();
        Ok(graph.size())
    }

    /// Searches until every position's score stands on all its legal moves.
    fn settle(&self, graph: &mut Graph) {
        while let unsettled @ [_, ..] = &graph.unsettled()[..] {
            let searches = unsettled.par_iter().with_max_len(1).map(|(position, moves)| self.best_of(position, moves));
            for ((position, _), (mv, score)) in unsettled.iter().zip(searches.collect::<Vec<_>>()) {
                graph.add(position, mv, score);
            }
        }
        graph.back_up();
    }

    /// The search knows neither other searches nor the way here, so its score holds for every way.
    fn best_of(&self, position: &Position, moves: &[Move]) -> (Move, Score) {
        let mut limits = Limits::default();
        (limits.soft_nodes, limits.search_moves) = (Some(self.nodes), moves.to_vec());
        let report = Searcher::new().search(&Game::new(*position), &limits, &Signals::new(), |_| {});
        (report.best_move().expect("there were moves to search"), report.score())
    }
}

//! Two threads against one, on a single game and on a file of its positions. The runs alternate, and the best counts.

use std::error::Error;
use std::fs;
use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use ettu_analysis::{Options, Status, analyse};
use ettu_core::{Game, Position, Variant};
use ettu_records::pgn::Record;
use ettu_search::{Limits, Searcher, Signals};

const ROUNDS: usize = 3;
const PLIES: usize = 80;
const NODES: u64 = 25_000;

fn quick_game() -> Result<Game, Box<dyn Error>> {
    let (mut game, mut searcher) = (Game::new(Position::start(Variant::Shatren.into())), Searcher::new());
    let mut limits = Limits::default();
    limits.nodes = Some(2000);
    while game.moves().len() < PLIES && game.outcome().is_none() {
        let report = searcher.search(&game, &limits, &Signals::new(), |_| {});
        game.play(report.best_move().ok_or("no move")?)?;
    }
    Ok(game)
}

/// The seconds that a run takes, and what it writes.
fn run(input: &Path, threads: usize) -> Result<(f64, String), Box<dyn Error>> {
    let output = input.with_extension("out");
    let mut options = Options::default();
    (options.rules, options.nodes) = (Some(Variant::Shatren.into()), Some(NODES));
    (options.threads, options.output) = (NonZeroUsize::new(threads), Some(output.clone()));
    let start = Instant::now();
    assert_eq!(analyse(input.as_os_str(), &options, Arc::new(Signals::new()))?, Status::Done);
    Ok((start.elapsed().as_secs_f64(), fs::read_to_string(output)?))
}

fn main() -> Result<(), Box<dyn Error>> {
    let (game, folder) = (quick_game()?, tempfile::tempdir()?);
    let fens: String = game.positions().iter().map(|position| position.fen() + "\n").collect();
    for (name, text) in [("game.pgn", Record::from(&game).to_string()), ("positions.epd", fens)] {
        let input = folder.path().join(name);
        fs::write(&input, text)?;
        let (mut one, mut two) = (f64::INFINITY, f64::INFINITY);
        for _ in 0..ROUNDS {
            let (alone, together) = (run(&input, 1)?, run(&input, 2)?);
            assert_eq!(alone.1, together.1);
            (one, two) = (one.min(alone.0), two.min(together.0));
        }
        let count = game.positions().len();
        println!("{name}: {count} positions, one thread {one:.2} s, two {two:.2} s: {:.2} times as fast", one / two);
    }
    Ok(())
}

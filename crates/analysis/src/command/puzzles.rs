//! Finds the puzzles in the games of a PGN file.

use std::collections::HashSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use ettu_core::{Game, Move};
use ettu_records::pgn::{self, Record};
use ettu_search::Searcher;

use super::error::Error;
use super::method::{Method, Task};
use super::pool::Pool;
use super::run::Run;
use super::source::Source;
use crate::puzzle::{Puzzle, Solver, Theme};

/// Few positions are puzzles, so each must pass searches with these fractions of the nodes, in turn.
const SIEVES: [u64; 3] = [128, 16, 1];
const SOURCE_TAGS: [&str; 6] = ["Event", "Site", "Date", "Round", "White", "Black"];

/// How many more puzzles of each theme are wanted. With no theme, all are.
struct Wanted(Vec<(Theme, AtomicUsize)>);

impl Wanted {
    /// What a puzzle counts towards: the first of its themes that was asked for.
    fn quota(&self, puzzle: &Puzzle) -> Option<&(Theme, AtomicUsize)> {
        puzzle.themes.iter().find_map(|theme| self.0.iter().find(|(wanted, _)| wanted == theme))
    }

    fn has_room_for(&self, puzzle: &Puzzle) -> bool {
        self.0.is_empty() || self.quota(puzzle).is_some_and(|(_, left)| left.load(Ordering::Relaxed) > 0)
    }

    fn is_met(&self) -> bool {
        !self.0.is_empty() && self.0.iter().all(|(_, left)| left.load(Ordering::Relaxed) == 0)
    }
}

pub(crate) fn find(run: &mut Run, reader: pgn::Reader<'static>, themes: &[(Theme, usize)]) -> Result<(), Error> {
    run.show_progress();
    let rules = run.options.rules;
    let items = reader.map(move |entry| {
        let source = entry.and_then(|entry| Source::new(&entry, rules));
        let tasks = source.as_ref().map(|source| tasks(&source.record)).unwrap_or_default();
        (source, tasks)
    });
    let wanted = Arc::new(Wanted(themes.iter().map(|&(theme, most)| (theme, most.into())).collect()));
    let shared = Arc::clone(&wanted);
    let work = move |method: &Method, searcher: &mut Searcher, task: &Task| sift(method, searcher, &task.game, &shared);
    let pool = Pool::start(items, work, &run.method_for_positions(), run.threads_for_a_file()?, &run.output.progress)?;

    let (mut seen, mut written) = (HashSet::new(), 0);
    for (source, puzzles) in pool {
        run.read += 1;
        let source = match source {
            Ok(source) => source,
            Err(error) => {
                run.refuse(&error)?;
                continue;
            }
        };
        run.introduce(&source);
        // A move that both players overlook is the same puzzle again.
        let mut keys: Vec<Move> = Vec::new();
        for puzzle in puzzles.into_iter().flatten().filter(|puzzle| wanted.has_room_for(puzzle)) {
            if seen.contains(&(puzzle.start().rules(), puzzle.start().key())) || keys.contains(&puzzle.key_move()) {
                continue;
            }
            seen.extend(puzzle.solution.positions().iter().map(|position| (position.rules(), position.key())));
            keys.push(puzzle.key_move());
            wanted.quota(&puzzle).map(|(_, left)| left.fetch_sub(1, Ordering::Relaxed));
            run.output.write(&credited(puzzle.record(), &source.record).to_string())?;
            written += 1;
        }
        if wanted.is_met() {
            break;
        }
    }
    run.output.progress.finish_and_clear();
    let plural = |count: u64, noun: &str| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
    run.output.message(format_args!("Wrote {} from {}.", plural(written, "puzzle"), plural(run.read, "game")));
    Ok(())
}

/// Every position of the main line, with the move before it.
fn tasks(record: &Record) -> Vec<Task> {
    let mut games = vec![Game::new(*record.start())];
    for node in &record.line.moves {
        let before = *games[games.len() - 1].position();
        let mut game = Game::new(before);
        let is_played = node.mv.is_some_and(|mv| game.play(mv).is_ok());
        games.push(if is_played { game } else { Game::new(node.play(&before)) });
    }
    games.into_iter().map(Task::new).collect()
}

fn sift(method: &Method, searcher: &mut Searcher, game: &Game, wanted: &Wanted) -> Option<Puzzle> {
    let exchange = game.moves().last().filter(|&&mv| game.start().captured(mv).is_some()).map(|mv| mv.to());
    let mut found: Option<Puzzle> = None;
    for fraction in SIEVES {
        // Each starts afresh, so that neither a result nor its difficulty depends on an earlier search.
        searcher.clear();
        let nodes = method.limits.nodes?.div_ceil(fraction);
        let puzzle = Solver { searcher, signals: &method.signals, nodes }.puzzle(game.position())?;
        let only_takes_back = puzzle.solution.moves().len() == 1 && Some(puzzle.key_move().to()) == exchange;
        // A quota that is met spares the searches. It must be the same in all, or the threads' timing would matter.
        let theme = |puzzle: &Puzzle| wanted.quota(puzzle).map(|&(theme, _)| theme);
        if only_takes_back || !wanted.has_room_for(&puzzle) || found.is_some_and(|last| theme(&last) != theme(&puzzle))
        {
            return None;
        }
        found = Some(puzzle);
    }
    found
}

fn credited(mut puzzle: Record, game: &Record) -> Record {
    for (name, value) in SOURCE_TAGS.into_iter().filter_map(|name| Some((name, game.tags.get(name)?))) {
        puzzle.tags.set(name, value);
    }
    puzzle
}

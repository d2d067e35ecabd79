//! Analyses the games of a PGN file.

use ettu_core::{Game, Move, Position};
use ettu_records::pgn::{self, Record};

use super::error::Error;
use super::json;
use super::method::{Findings, Method, Task};
use super::players::Players;
use super::pool::Pool;
use super::review::{Review, annotate};
use super::run::Run;
use super::source::Source;

pub(crate) fn analyse(run: &mut Run, reader: pgn::Reader<'static>) -> Result<(), Error> {
    run.show_progress();
    let rules = run.options.rules;
    let items = reader.map(move |entry| {
        let source = entry.and_then(|entry| Source::new(&entry, rules));
        let tasks = source.as_ref().ok().map(|source| tasks(&source.record));
        (source, tasks.into_iter().flatten())
    });
    let mut players = Players::default();
    for (source, findings) in
        Pool::start(items, Method::search, &run.method_for_games(), run.threads_for_a_file()?, &run.output.progress)?
    {
        run.read += 1;
        match source {
            Err(error) => run.refuse(&error)?,
            Ok(source) => {
                let is_complete = findings.len() > source.record.line.moves.len();
                if is_complete || findings.len() > 1 {
                    report(run, source, &findings, &mut players)?;
                }
                if !is_complete {
                    break;
                }
            }
        }
    }
    run.output.progress.finish_and_clear();
    if !players.is_empty() {
        run.output.message(players);
    }
    Ok(())
}

/// Every position of the main line, each with as much history as a repetition could reach back to.
fn tasks(record: &Record) -> impl Iterator<Item = Task> + use<> {
    let mut nodes = record.line.moves.iter().map(bare).collect::<Vec<_>>().into_iter();
    let mut next = Some(Task::new(Game::new(*record.start())));
    std::iter::from_fn(move || {
        let mut task = next.take()?;
        next = nodes.next().map(|node| {
            let game = advance(&task.game, node.mv, node.play(task.game.position()));
            task.then(node.mv, game)
        });
        Some(task)
    })
}

fn bare(node: &pgn::Node) -> pgn::Node {
    node.mv.map(pgn::Node::from).unwrap_or_default()
}

fn advance(game: &Game, mv: Option<Move>, next: Position) -> Game {
    let mut game = game.clone();
    let may_repeat = (1..=next.rules().move_limit()).contains(&next.halfmove_clock());
    if may_repeat && mv.is_some_and(|mv| game.play(mv).is_ok()) { game } else { Game::new(next) }
}

fn report(run: &mut Run, mut source: Source, findings: &[Findings], players: &mut Players) -> Result<(), Error> {
    run.introduce(&source);
    let reviews = Review::all(&source.record, findings);
    players.add(&source.record.tags, &reviews);
    annotate(&mut source.record, &reviews);
    run.output.write(&if run.options.json { json::game(&source, &reviews) } else { source.record.to_string() })
}

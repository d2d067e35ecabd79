//! Analyses the games of a PGN file.

use ettu_core::{Game, Move, Position, Rules};
use ettu_records::pgn::{self, Record};

use super::error::Error;
use super::json;
use super::method::{Findings, Task};
use super::players::Players;
use super::pool::Pool;
use super::review::{Review, annotate};
use super::run::Run;

pub(crate) struct Source {
    pub record: Record,
    pub line: u64,
    /// The faults that leave its main line sound.
    pub warnings: Vec<ettu_records::Error>,
    /// The rules that its tags name, where the user has asked for others.
    overruled: Option<Rules>,
}

impl Source {
    fn new(entry: &pgn::Entry, rules: Option<Rules>) -> Result<Self, ettu_records::Error> {
        let (record, warnings) = entry.mended_record(rules)?;
        let overruled =
            entry.rules().ok().flatten().filter(|&tagged| rules.is_some() && tagged != record.start().rules());
        Ok(Self { record, line: entry.line(), warnings, overruled })
    }
}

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
        Pool::start(items, &run.method_for_games(), run.threads_for_a_file()?, &run.output.progress)?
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

pub(crate) fn count_positions(reader: pgn::Reader, rules: Option<Rules>) -> u64 {
    reader
        .flatten()
        .flat_map(|entry| entry.mended_record(rules))
        .map(|(record, _)| record.line.moves.len() as u64 + 1)
        .sum()
}

/// Every position of the main line, each with as much history as a repetition could reach back to.
fn tasks(record: &Record) -> impl Iterator<Item = Task> + use<> {
    let mut nodes = record.line.moves.iter().map(bare).collect::<Vec<_>>().into_iter();
    let first = Task { play_went_on: nodes.len() > 0, ..Task::new(Game::new(*record.start())) };
    std::iter::successors(Some(first), move |task| {
        let node = nodes.next()?;
        let game = advance(&task.game, node.mv, node.play(task.game.position()));
        Some(Task { play_went_on: nodes.len() > 0, ..Task::new(game) })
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
    source.warnings.iter().for_each(|warning| run.output.message(format_args!("warning: {warning}")));
    if let Some(tagged) = source.overruled {
        let (line, rules) = (source.line, source.record.start().rules());
        run.output
            .message(format_args!("note: the game at line {line} is tagged {tagged}, and is analysed as {rules}"));
    }
    run.check_tables(source.record.start().rules());
    let reviews = Review::all(&source.record, findings);
    players.add(&source.record.tags, &reviews);
    annotate(&mut source.record, &reviews);
    run.output.write(&if run.options.json { json::game(&source, &reviews) } else { source.record.to_string() })
}

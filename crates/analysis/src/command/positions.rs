//! Analyses a FEN, or the positions of an EPD file.

use std::num::NonZeroUsize;

use ettu_records::epd;

use super::error::Error;
use super::json;
use super::method::{Findings, Method};
use super::pool::Pool;
use super::run::Run;
use super::suite::{Problem, Tally};
use super::text::{diagram, score_line};

/// All threads share the one search, and after a stop it shows what it had found.
pub(crate) fn analyse_one(run: &mut Run, mut reader: epd::Reader) -> Result<(), Error> {
    let Some(entry) = reader.next() else { return Ok(()) };
    run.read += 1;
    let problem = Problem::new(entry)?;
    let method = run.method_for_positions();
    let mut searcher = method.searcher()?;
    searcher.set_threads(run.options.threads.map_or(1, NonZeroUsize::get))?;
    let findings = method.search(&mut searcher, &problem.task());
    warn(run, &problem);
    if run.options.json {
        return run.output.write(&json::position(&problem, &findings));
    }
    let score = problem.goal.as_ref().map(|goal| format!("\n{}", score_line(&problem, goal, &findings)));
    run.output.write(&(diagram(&findings) + &score.unwrap_or_default()))
}

pub(crate) fn analyse_many(run: &mut Run, reader: epd::Reader<'static>) -> Result<(), Error> {
    run.show_progress();
    let items = reader.map(Problem::new).map(|problem| {
        let task = problem.as_ref().ok().map(Problem::task);
        (problem, task)
    });
    let mut tally = Tally::default();
    for (problem, findings) in Pool::start(
        items,
        Method::search,
        &run.method_for_positions(),
        run.threads_for_a_file()?,
        &run.output.progress,
    )? {
        run.read += 1;
        match (problem, findings.first()) {
            (Err(error), _) => run.refuse(&error)?,
            (Ok(problem), Some(findings)) => report(run, &problem, findings, &mut tally)?,
            (Ok(_), None) => break,
        }
    }
    match tally.summary() {
        Some(summary) if run.options.json => run.output.message(summary),
        Some(summary) => run.output.write(&format!("\n{summary}\n"))?,
        None => {}
    }
    Ok(())
}

fn report(run: &mut Run, problem: &Problem, findings: &Findings, tally: &mut Tally) -> Result<(), Error> {
    warn(run, problem);
    if let Some(goal) = &problem.goal {
        tally.add(problem.name(), goal.is_met_by(findings.best()));
    }
    run.output.write(&match &problem.goal {
        _ if run.options.json => json::position(problem, findings),
        Some(goal) => score_line(problem, goal, findings),
        None => format!("{}:\n\n{}\n", problem.name(), diagram(findings)),
    })
}

fn warn(run: &mut Run, Problem { entry, .. }: &Problem) {
    run.check_tables(entry.position().rules());
    if let Some(warning) = entry.warning() {
        run.output.message(format_args!("warning: {warning}"));
    }
    if let Some((square, kind)) = entry.position().overdue_pawn() {
        let line = entry.line();
        run.output
            .message(format_args!("warning: line {line}: in a game the pawn on {square} would have become a {kind}"));
    }
}

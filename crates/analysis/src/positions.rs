//! Analyses a FEN, or the positions of an EPD file.

use std::num::NonZeroUsize;

use ettu_core::{Color, Game, KingLeap, Position};
use ettu_records::epd;
use ettu_search::Chances;

use crate::output::printable;
use crate::pool::{Findings, Pool, Task};
use crate::run::Run;
use crate::suite::{Goal, Tally};
use crate::{Assessment, Error, json};

pub(crate) struct Problem {
    pub entry: epd::Entry,
    pub goal: Option<Goal>,
}

impl Problem {
    fn new(entry: Result<epd::Entry, ettu_records::Error>) -> Result<Self, ettu_records::Error> {
        entry.and_then(|entry| Ok(Self { goal: Goal::of(&entry)?, entry }))
    }

    pub fn id(&self) -> Option<String> {
        self.entry.operands("id").map(|words| words.join(" "))
    }

    fn name(&self) -> String {
        self.id().map_or_else(|| format!("line {}", self.entry.line()), |id| printable(&id))
    }

    fn task(&self) -> Task {
        Task { game: Game::new(*self.entry.position()), play_went_on: false }
    }
}

/// All threads share the one search, and after a stop it shows what it had found.
pub(crate) fn analyse_one(run: &mut Run, mut reader: epd::Reader) -> Result<(), Error> {
    let Some(entry) = reader.next() else { return Ok(()) };
    run.read += 1;
    let problem = Problem::new(entry)?;
    let method = run.method_for_positions();
    let mut searcher = method.searcher()?;
    searcher.set_threads(run.options.threads.map_or(1, NonZeroUsize::get))?;
    let findings = method.search(&mut searcher, &problem.task());
    if run.options.json {
        return run.output.write(&json::position(&problem, &findings));
    }
    let score = problem.goal.as_ref().map(|goal| format!("\n{}", score_line(&problem, goal, findings.best())));
    run.output.write(&(diagram(&findings) + &score.unwrap_or_default()))
}

pub(crate) fn analyse_many(run: &mut Run, reader: epd::Reader<'static>) -> Result<(), Error> {
    run.show_progress();
    let items = reader.map(Problem::new).map(|problem| {
        let task = problem.as_ref().ok().map(Problem::task);
        (problem, task)
    });
    let mut tally = Tally::default();
    for (problem, findings) in
        Pool::start(items, &run.method_for_positions(), run.threads_for_a_file()?, &run.output.progress)?
    {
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
    if let Some(goal) = &problem.goal {
        tally.add(problem.name(), goal.is_met_by(findings.best()));
    }
    run.output.write(&match &problem.goal {
        _ if run.options.json => json::position(problem, findings),
        Some(goal) => score_line(problem, goal, findings.best()),
        None => format!("{}:\n\n{}\n", problem.name(), diagram(findings)),
    })
}

fn score_line(problem: &Problem, goal: &Goal, found: &Assessment) -> String {
    let mark = if goal.is_met_by(found) { "ok" } else { "FAILED" };
    let mv = found.moves.first().map_or("none".to_owned(), |&mv| found.position.san(mv));
    let verdict = found.verdict().map(|verdict| format!("  ({verdict})")).unwrap_or_default();
    format!("{mark:<6}  {:<12}  {goal:<16}  found {mv:<7} {:>6}{verdict}\n", problem.name(), found.eval)
}

fn diagram(findings: &Findings) -> String {
    let best = findings.best();
    let position = &best.position;
    let mut text =
        format!("{position}\n\nRules: {}\nFEN: {}\n{}", position.rules(), position.fen(), leap_rights(position));
    if best.moves.is_empty() {
        return format!("{text}The game is over. {}.\n", best.verdict().unwrap_or_default());
    }
    let mover = position.turn().pick("White", "Black");
    text += &format!("{mover} to move. Scores and chances are White's.\n\n");
    text += "depth   score    win   draw   loss  line\n";
    text.extend(findings.lines.iter().map(table_row));
    text
}

fn leap_rights(position: &Position) -> String {
    if position.rules().king_leap() == KingLeap::None {
        return String::new();
    }
    let [white, black] = Color::ALL.map(|color| if position.may_leap(color) { "may leap" } else { "may not leap" });
    format!("Leap rights: White {white}, Black {black}\n")
}

fn table_row(line: &Assessment) -> String {
    let Chances { win, draw, loss } = line.chances;
    let chances = [win, draw, loss].map(|thousandths| format!("{:6.1}%", f64::from(thousandths) / 10.0)).concat();
    let verdict = line.verdict().map(|verdict| format!("  ({verdict})")).unwrap_or_default();
    format!("{:5} {:>7}{chances}  {}{verdict}\n", line.depth, line.eval, line.numbered_san())
}

//! Puzzles: places where exactly one move wins or saves the game.

mod solution;
mod theme;

use ettu_core::{Game, Move, Position};
use ettu_records::pgn::Record;

pub(crate) use solution::Solver;
pub use theme::Theme;

use crate::Assessment;

/// What the only good move achieves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Goal {
    Win,
    Draw,
}

/// One of the solver's moves.
#[derive(Clone, Debug)]
struct Step {
    /// The line that starts with it.
    best: Assessment,
    /// The next best, if there is another legal move.
    rival: Option<Assessment>,
    /// The last depth at which the search still preferred another move.
    hidden_to: u32,
}

impl Step {
    fn mv(&self) -> Move {
        self.best.moves[0]
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Puzzle {
    goal: Goal,
    steps: Vec<Step>,
    /// The solver's moves with the replies between them.
    pub solution: Game,
    /// The most particular first.
    pub themes: Vec<Theme>,
}

impl Puzzle {
    pub fn start(&self) -> &Position {
        self.solution.start()
    }

    pub fn key_move(&self) -> Move {
        self.steps[0].mv()
    }

    fn last_step(&self) -> &Step {
        &self.steps[self.steps.len() - 1]
    }

    /// From 1 to 5. People find a solution the harder, the longer and the less forcing it is.
    fn difficulty(&self) -> usize {
        let hidden_to = self.steps.iter().map(|step| step.hidden_to).max().unwrap_or_default();
        let surprises = [Theme::Sacrifice, Theme::QuietMove].iter().filter(|theme| self.themes.contains(theme)).count();
        let length = (self.steps.len() - 1).min(3);
        let points = length + surprises + [2, 7].iter().filter(|&&depth| hidden_to >= depth).count();
        [1, 2, 3, 3, 4, 4, 5, 5][points]
    }

    pub fn record(&self) -> Record {
        let mut record = Record::from(&self.solution);
        let name = |theme: &Theme| match theme {
            Theme::Mate => format!("mate in {}", self.steps.len()),
            _ => theme.to_string(),
        };
        record.tags.set("Theme", self.themes.iter().map(name).collect::<Vec<_>>().join(", "));
        record.tags.set("Difficulty", self.difficulty().to_string());
        record.tags.set("Goal", if self.goal == Goal::Win { "win" } else { "draw" });
        if let Step { best, rival: Some(rival), .. } = &self.steps[0] {
            let next_best = self.start().san(rival.moves[0]);
            record.line.moves[0].comments.push(format!("{}; next best is {next_best}, {}", best.eval, rival.eval));
        }
        record
    }
}

#[cfg(test)]
mod tests;

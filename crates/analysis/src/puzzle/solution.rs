//! Follows a line for as long as the solver has one good move.

use ettu_core::{Game, Move, Position, Switch};
use ettu_search::{Limits, Proof, Report, Score, Searcher, Signals};

use super::{Goal, Puzzle, Step, Theme};
use crate::Assessment;

/// In thousandths, the chance from which a game is decided, and that up to which it is open. The gap between them keeps
/// a deeper search from finding a second solution.
const DECIDED: u16 = 950;
const OPEN: u16 = 350;
/// Half of the least that a solution leads by.
const SLIGHT_LEAD: u16 = (DECIDED - OPEN) / 2;
const MOST_STEPS: usize = 6;

pub(crate) struct Solver<'a> {
    pub searcher: &'a mut Searcher,
    pub signals: &'a Signals,
    /// For each of the solver's moves.
    pub nodes: u64,
}

impl Solver<'_> {
    pub fn puzzle(&mut self, start: &Position) -> Option<Puzzle> {
        // A diagram does not show how near the move limit is, so no solution may turn on that.
        let mut setup = start.setup();
        setup.halfmove_clock = 0;
        let mut solution = Game::new(Position::from_setup(start.rules(), &setup).ok()?);
        let first = self.step(&solution)?;
        let goal = first.rival.as_ref().and(first.goal())?;
        // A save that needs no look ahead is only a retreat from an attack.
        if goal == Goal::Draw && first.hidden_to == 0 && !first.best.is_solved {
            return None;
        }
        solution.play(first.mv()).ok()?;
        let mut steps = vec![first];
        while steps.len() < MOST_STEPS
            && let Some(&reply) = steps[steps.len() - 1].best.moves.get(1)
            && solution.play(reply).is_ok()
            && solution.occurrences(solution.position()) == 1
            && let Some(step) = self.step(&solution)
            && (step.goal() == Some(goal) || (goal == Goal::Win && step.wins_at_once()))
        {
            solution.play(step.mv()).ok()?;
            steps.push(step);
        }

        // What follows the last blow is technique.
        let last = steps.iter().rposition(Step::strikes).or(steps.iter().rposition(|step| step.rival.is_some()))?;
        steps.truncate(last + 1);
        while solution.moves().len() > 2 * last + 1 {
            solution.undo();
        }
        let mut puzzle = Puzzle { goal, steps, solution, themes: Vec::new() };
        puzzle.themes = Theme::all_of(&puzzle, self);
        Some(puzzle)
    }

    /// Whether the puzzle is none with one rule changed: its first move is then not the best, or hardly better than the next.
    pub(super) fn turns_on(&mut self, puzzle: &Puzzle, switch: Switch, value: &str) -> bool {
        let start = puzzle.start();
        let rules = start.rules().with(switch, value).ok().filter(|&rules| rules != start.rules());
        let Some(position) = rules.and_then(|rules| Position::from_setup(rules, &start.setup()).ok()) else {
            return false;
        };
        let squares = |mv: Move| (mv.from(), mv.to());
        let step = self.step(&Game::new(position));
        step.is_none_or(|step| squares(step.mv()) != squares(puzzle.key_move()) || step.lead() < SLIGHT_LEAD)
    }

    /// Whether the prover finds that the solution is as short as any win, and has the longest defence.
    pub(super) fn proves_length(&mut self, puzzle: &Puzzle) -> bool {
        let (mut limits, moves) = (Limits::default(), puzzle.steps.len());
        (limits.mate, limits.nodes) = (Some(moves as u32), Some(self.nodes));
        let report = self.searcher.search(&Game::new(*puzzle.start()), &limits, self.signals, |_| {});
        report.proof == Some(Proof::Win) && report.score() == Score::Mate(moves as i32)
    }

    fn step(&mut self, game: &Game) -> Option<Step> {
        if game.outcome().is_some() {
            return None;
        }
        let mut limits = Limits::default();
        (limits.nodes, limits.multi_pv) = (Some(self.nodes), 2);
        let mut choices = Vec::new();
        let note = |report: &Report| choices.push((report.best_move(), report.lines[0].depth));
        let report = self.searcher.search(game, &limits, self.signals, note);
        let hidden_to = choices.iter().rfind(|(mv, _)| *mv != report.best_move()).map_or(0, |&(_, depth)| depth);
        let mut lines = report.lines.iter().map(|line| Assessment::new(game, line));
        let (best, rival) = (lines.next()?, lines.next());
        let is_complete = rival.is_some() || game.position().legal_moves().len() == 1;
        is_complete.then_some(Step { best, rival, hidden_to })
    }
}

impl Step {
    /// The solver's chances of a win and of a loss, after this move and after the next best.
    fn chances(&self) -> [(u16, u16); 2] {
        let chances = |line: &Assessment| {
            let white = line.chances;
            line.position.turn().pick((white.win, white.loss), (white.loss, white.win))
        };
        [chances(&self.best), self.rival.as_ref().map_or((0, 1000), chances)]
    }

    /// How much likelier this move makes a win, and less likely a loss, than the next best does.
    fn lead(&self) -> u16 {
        let [(win, loss), (rival_win, rival_loss)] = self.chances();
        (win + rival_loss).saturating_sub(loss + rival_win)
    }

    /// What this move achieves and no other does.
    fn goal(&self) -> Option<Goal> {
        let [(win, loss), (rival_win, rival_loss)] = self.chances();
        if win >= DECIDED {
            (rival_win <= OPEN).then_some(Goal::Win)
        } else {
            (win.max(loss) <= OPEN && rival_loss >= DECIDED).then_some(Goal::Draw)
        }
    }

    /// Any move that does so is as good as another.
    fn wins_at_once(&self) -> bool {
        let position = &self.best.position;
        position.play(self.mv()).outcome().is_some_and(|outcome| outcome.winner == Some(position.turn()))
    }

    /// Whether it captures, promotes, or ends the game with at most a reply.
    fn strikes(&self) -> bool {
        self.best.position.is_noisy(self.mv()) || (self.best.outcome.is_some() && self.best.moves.len() <= 2)
    }
}

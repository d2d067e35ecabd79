//! The three things that the page asks of the engine: a move, live analysis, and a game's review.

use std::time::Duration;

use ettu_analysis::{Assessment, Eval, Fault};
use ettu_core::Game;
use ettu_search::{Limits, MAX_SKILL, Searcher};
use serde::Serialize;

use crate::pool::Outlet;
use crate::view::MoveView;

const REPLY_TIME: Duration = Duration::from_secs(1);
const ANALYSIS_TIME: Duration = Duration::from_secs(60);
const REVIEW_NODES: u64 = 100_000;
const MAX_LINES: usize = 5;
const SHOWN_PLIES: usize = 12;
const BETTER_PLIES: usize = 6;

pub(crate) fn reply(searcher: &mut Searcher, outlet: &Outlet, game: &Game, level: u8) {
    let mut limits = Limits::default();
    (limits.movetime, limits.skill) = (Some(REPLY_TIME), level.min(MAX_SKILL));
    if limits.skill < MAX_SKILL {
        // What an analysis has left in the hash table would make the level stronger.
        searcher.clear();
    }
    if let Some(mv) = searcher.search(game, &limits, &outlet.signals, |_| {}).best_move() {
        outlet.send(&MoveView::new(game.position(), mv));
    }
}

pub(crate) fn analyse(searcher: &mut Searcher, outlet: &Outlet, game: &Game, lines: usize) {
    let mut limits = Limits::default();
    (limits.movetime, limits.multi_pv) = (Some(ANALYSIS_TIME), lines.clamp(1, MAX_LINES));
    searcher.search(game, &limits, &outlet.signals, |report| {
        let lines = report.lines.iter().filter(|line| !line.moves.is_empty());
        outlet.send(&Analysis {
            depth: report.lines[0].depth,
            nodes_per_second: report.nodes_per_second(),
            lines: lines.map(|line| BestLine::new(&Assessment::new(game, line))).collect(),
        });
    });
}

/// Sends a verdict for each move, from the last to the first: each search then knows what happened next.
pub(crate) fn review(searcher: &mut Searcher, outlet: &Outlet, mut game: Game) {
    let mut limits = Limits::default();
    limits.nodes = Some(REVIEW_NODES);
    searcher.clear();
    let mut assess =
        |game: &Game| Assessment::new(game, &searcher.search(game, &limits, &outlet.signals, |_| {}).lines[0]);
    let mut after = Assessment::of_end(&game).unwrap_or_else(|| assess(&game));
    while let Some(played) = game.undo().filter(|_| !outlet.signals.is_stopped()) {
        let before = assess(&game);
        let fault = Fault::of(played, &before, &after).map(|fault| FaultView {
            name: fault.to_string(),
            nag: fault.nag(),
            better: first_moves(&before, BETTER_PLIES),
        });
        outlet.send(&Verdict { evaluation: Evaluation::new(&after), fault });
        after = before;
    }
}

/// From White's side.
#[derive(Serialize)]
struct Evaluation {
    text: String,
    /// In centipawns, and as large as can be for a forced win.
    lead: i32,
    /// Of a win, a draw and a loss, in thousandths.
    chances: [u32; 3],
}

impl Evaluation {
    fn new(Assessment { eval, chances, .. }: &Assessment) -> Self {
        let lead = match *eval {
            Eval::Centipawns(centipawns) => centipawns,
            Eval::Win { winner, .. } => winner.pick(i32::MAX, i32::MIN),
        };
        Self { text: eval.to_string(), lead, chances: [chances.win, chances.draw, chances.loss].map(u32::from) }
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Analysis {
    depth: u32,
    nodes_per_second: u64,
    lines: Vec<BestLine>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct BestLine {
    evaluation: Evaluation,
    moves: Vec<MoveView>,
    by_stalemate: bool,
}

impl BestLine {
    fn new(assessment: &Assessment) -> Self {
        Self {
            evaluation: Evaluation::new(assessment),
            moves: first_moves(assessment, SHOWN_PLIES),
            by_stalemate: assessment.wins_by_stalemate(),
        }
    }
}

#[derive(Serialize)]
struct Verdict {
    /// Of the position after the move.
    evaluation: Evaluation,
    fault: Option<FaultView>,
}

#[derive(Serialize)]
struct FaultView {
    name: String,
    nag: u8,
    better: Vec<MoveView>,
}

fn first_moves(assessment: &Assessment, plies: usize) -> Vec<MoveView> {
    assessment.steps().take(plies).map(|(position, mv)| MoveView::new(&position, mv)).collect()
}

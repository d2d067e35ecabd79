//! Live analysis, and the review of a game.

use std::slice;
use std::time::Duration;

use ettu_analysis::{Assessment, Eval, Fault, recheck};
use ettu_core::{Ending, Game, Move};
use ettu_search::{Limits, Searcher};
use serde::Serialize;

use crate::answer::Engine;
use crate::notes::Notes;
use crate::view::MoveView;

const ANALYSIS_TIME: Duration = Duration::from_secs(60);
const REVIEW_NODES: u64 = 100_000;
const MAX_LINES: usize = 5;
const SHOWN_PLIES: usize = 12;

pub(crate) fn analyse(Engine { searcher, page }: &mut Engine, game: &Game, lines: usize) {
    let mut limits = Limits::default();
    (limits.movetime, limits.multi_pv) = (Some(ANALYSIS_TIME), lines.clamp(1, MAX_LINES));
    searcher.search(game, &limits, page.signals, |report| {
        let lines = report.lines.iter().filter(|line| !line.moves.is_empty());
        page.send(&Analysis {
            depth: report.lines[0].depth,
            solved: report.lines.iter().all(|line| line.is_solved),
            nodes_per_second: report.nodes_per_second(),
            lines: lines.map(|line| BestLine::new(&Assessment::new(game, line))).collect(),
        });
    });
}

/// Sends a verdict for each move, from the last to the first: each search then knows what happened next.
///
/// `earlier` are the stretches of play that ended in a pass.
pub(crate) fn review(Engine { searcher, page }: &mut Engine, mut earlier: Vec<Game>, mut game: Game, has_ended: bool) {
    let mut limits = Limits::default();
    (limits.nodes, limits.movetime) = (Some(REVIEW_NODES), Some(ANALYSIS_TIME));
    searcher.clear();
    let assess = |searcher: &mut Searcher, game: &Game| {
        Assessment::new(game, &searcher.search(game, &limits, page.signals, |_| {}).lines[0])
    };
    let mut after = Assessment::of_end(&game).filter(|_| has_ended).unwrap_or_else(|| assess(searcher, &game));
    while !page.signals.is_stopped() {
        let played = game.undo();
        if played.is_none() {
            let Some(stretch) = earlier.pop() else { return };
            game = stretch;
        }
        let before = assess(searcher, &game);
        let checked =
            played.map(|mv| recheck((searcher, &limits, page.signals), &game, mv, slice::from_ref(&before), &after));
        page.send(&Verdict::new(played, checked.as_ref().map_or(&before, |lines| &lines[0]), &after));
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
    /// The lines are from the tables, and their depth means nothing.
    solved: bool,
    nodes_per_second: u64,
    lines: Vec<BestLine>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct BestLine {
    evaluation: Evaluation,
    moves: Vec<MoveView>,
    by_stalemate: bool,
    by_baring: bool,
}

impl BestLine {
    fn new(assessment: &Assessment) -> Self {
        Self {
            evaluation: Evaluation::new(assessment),
            moves: first_moves(assessment, SHOWN_PLIES),
            by_stalemate: assessment.wins_by_stalemate(),
            by_baring: assessment.wins_by(Ending::BareKing),
        }
    }
}

#[derive(Serialize)]
struct Verdict {
    /// Of the position after the move.
    evaluation: Evaluation,
    fault: Option<FaultView>,
    notes: Notes,
}

impl Verdict {
    fn new(played: Option<Move>, before: &Assessment, after: &Assessment) -> Self {
        let notes = ettu_analysis::notes(played, slice::from_ref(before), after);
        let plies = notes.variations.first().map_or(1, |line| line.moves.len());
        let fault = played.and_then(|mv| Fault::of(mv, before, after)).map(|fault| FaultView {
            name: fault.to_string(),
            nag: fault.nag(),
            better: first_moves(before, plies),
        });
        Self { evaluation: Evaluation::new(after), fault, notes: Notes::new(notes, &before.position) }
    }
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

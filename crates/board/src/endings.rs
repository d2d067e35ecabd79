//! What the tables know: the exact worth of each move.

use ettu_core::{Game, Position};
use ettu_tables::{RankedMove, Tables, Verdict};
use serde::Serialize;

use crate::answer::Page;
use crate::view::MoveView;

/// For the side to move.
#[derive(Serialize)]
struct Exact {
    result: &'static str,
    plies: Option<u32>,
    /// It is a draw only by the move limit.
    late: bool,
    text: String,
}

impl Exact {
    /// `after` is where play goes on from.
    fn new(&RankedMove { verdict, is_certain, .. }: &RankedMove, tables: &Tables, after: &Position) -> Self {
        let (result, name, plies) = match verdict {
            Verdict::Win(plies) => ("win", "Win", plies),
            Verdict::Loss(plies) => ("loss", "Loss", plies),
            _ => ("draw", "Draw", None),
        };
        let is_decided = |fifty_moves| tables.verdict(after, fifty_moves).is_some_and(|v| v != Verdict::Draw);
        let late = verdict == Verdict::Draw && is_decided(false) && !is_decided(true);
        let text = match plies {
            Some(plies) => format!("{name} in {}", plies.div_ceil(2)),
            None if late => {
                format!("Draw by the {}-move rule", if after.rules().move_limit() == 100 { "fifty" } else { "seventy" })
            }
            None if !is_certain => format!("{name} or draw"),
            None => name.to_owned(),
        };
        Self { result, plies, late, text }
    }
}

#[derive(Serialize)]
struct Solution {
    value: Exact,
    moves: Vec<SolvedMove>,
}

#[derive(Serialize)]
struct SolvedMove {
    #[serde(flatten)]
    mv: MoveView,
    #[serde(flatten)]
    value: Exact,
}

pub(crate) fn solve(page: Page, tables: &Tables, game: &Game) {
    let solution = tables.rank(game, &|| page.signals.is_stopped()).and_then(|ranked| {
        let value = Exact::new(ranked.first().filter(|best| best.is_certain)?, tables, game.position());
        let moves = ranked.iter().map(|ranked| SolvedMove {
            mv: MoveView::new(game.position(), ranked.mv),
            value: Exact::new(ranked, tables, &game.position().play(ranked.mv)),
        });
        Some(Solution { value, moves: moves.collect() })
    });
    page.send(&solution);
}

//! What the tables know: the exact worth of each move, and won endings to practise.

use ettu_core::{Color, Game, Kind, Piece, Position, Rules, Setup};
use ettu_tables::{RankedMove, Tables, Verdict};
use serde::Serialize;

use crate::answer::Page;
use crate::view::MoveView;

/// The longest win among so many random positions is hard, and seldom the same twice.
const PRACTICE_SAMPLES: usize = 500;

/// For the side to move.
#[derive(Serialize)]
struct Exact {
    result: &'static str,
    plies: Option<u32>,
    /// It is a draw only by the fifty-move rule.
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
            None if late => "Draw by the fifty-move rule".to_owned(),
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

#[derive(Serialize)]
struct Exercise {
    fen: String,
    plies: u32,
}

/// White has a king and a `kind`, and Black a bare king.
pub(crate) fn practice(page: Page, tables: &Tables, rules: Rules, kind: Kind) {
    let win = |position: Position| match tables.verdict(&position, true)? {
        Verdict::Win(plies) => Some(Exercise { fen: position.fen(), plies: plies? }),
        _ => None,
    };
    let positions = (0..PRACTICE_SAMPLES).filter_map(|_| scatter(rules, kind));
    page.send(&positions.filter_map(win).max_by_key(|exercise| exercise.plies));
}

/// Three men on random squares, with random leap rights, if a game could have them so.
fn scatter(rules: Rules, kind: Kind) -> Option<Position> {
    let mut setup = Setup::default();
    let men = [(Color::White, Kind::King), (Color::White, kind), (Color::Black, Kind::King)];
    for (square, (color, kind)) in setup.board.iter_mut().zip(men) {
        *square = Some(Piece { color, kind });
    }
    fastrand::shuffle(&mut setup.board);
    setup.leap_rights = [fastrand::bool(), fastrand::bool()];
    let position = Position::from_setup(rules, &setup).ok()?;
    (position.overdue_pawn().is_none() && position.outcome().is_none()).then_some(position)
}

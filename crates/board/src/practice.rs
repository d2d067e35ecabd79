//! Won endings to practise: drills from the tables, and famous problems.

use ettu_core::{BareKing, Color, Kind, Piece, PieceSet, Position, Rules, Setup, Variant};
use ettu_tables::{Tables, Verdict};
use serde::Serialize;

use crate::answer::Page;

/// The longest win among so many random positions is hard, and seldom the same twice.
const SAMPLES: usize = 500;

/// Each side's man besides its king.
#[derive(Serialize)]
pub(crate) struct Drill {
    piece: char,
    against: Option<char>,
}

impl Drill {
    /// Those that leave something to win, and need no files.
    pub(crate) fn all(rules: Rules) -> Vec<Self> {
        let kinds: &[_] = match rules.bare_king() {
            BareKing::None => &[Kind::Queen, Kind::Rook, Kind::Bishop, Kind::Knight, Kind::Pawn],
            rule if rule.loses() => &[Kind::Queen, Kind::Rook, Kind::Bishop, Kind::Knight],
            _ => &[],
        };
        let letter = |kind: Kind| kind.letter().to_ascii_uppercase();
        kinds.iter().map(|&kind| Self { piece: letter(kind), against: defender(rules).map(letter) }).collect()
    }
}

/// Where a bare king has lost already, Black has a piece that is slow enough to be hunted down.
fn defender(rules: Rules) -> Option<Kind> {
    let kind = if rules.pieces() == PieceSet::Shatranj { Kind::Queen } else { Kind::Knight };
    rules.bare_king().loses().then_some(kind)
}

#[derive(Serialize)]
struct Exercise {
    fen: String,
    plies: u32,
}

/// White has a king and a `kind`, and Black its king and any [`defender`].
pub(crate) fn find(page: Page, tables: &Tables, rules: Rules, kind: Kind) {
    let win = |position: Position| match tables.verdict(&position, true)? {
        Verdict::Win(plies) => Some(Exercise { fen: position.fen(), plies: plies? }),
        _ => None,
    };
    let positions = (0..SAMPLES).filter_map(|_| scatter(rules, kind));
    page.send(&positions.filter_map(win).max_by_key(|exercise| exercise.plies));
}

/// Those men on random squares, with random leap rights, if a game could have them so.
fn scatter(rules: Rules, kind: Kind) -> Option<Position> {
    let mut setup = Setup::default();
    let men = [(Color::White, Kind::King), (Color::White, kind), (Color::Black, Kind::King)];
    let men = men.into_iter().chain(defender(rules).map(|kind| (Color::Black, kind)));
    for (square, (color, kind)) in setup.board.iter_mut().zip(men) {
        *square = Some(Piece { color, kind });
    }
    fastrand::shuffle(&mut setup.board);
    setup.leap_rights = [fastrand::bool(), fastrand::bool()];
    let position = Position::from_setup(rules, &setup).ok()?;
    (position.overdue_pawn().is_none() && position.outcome().is_none()).then_some(position)
}

/// White is to move, and to win.
#[derive(Serialize)]
pub(crate) struct Problem {
    name: &'static str,
    fen: &'static str,
    task: &'static str,
}

const DIAMOND: Problem = Problem {
    name: "As-Suli’s diamond",
    fen: "8/8/8/3k4/8/1KQ5/8/q7 w - - 0 1",
    task: "Bare the other king in 20 moves. This went unsolved for a thousand years.",
};

const DILARAM: Problem = Problem {
    name: "Dilaram’s problem",
    fen: "1r4k1/8/5PP1/K7/6NR/7B/1r6/7R w - - 0 1",
    task: "You are about to be mated. Mate first, in 6 moves.",
};

impl Problem {
    /// Those whose solutions hold under these rules. A mate needs only the right pieces.
    pub(crate) fn all(rules: Rules) -> Vec<Self> {
        let diamond = (rules == Variant::Shatranj.into()).then_some(DIAMOND);
        diamond.into_iter().chain((rules.pieces() == PieceSet::Shatranj).then_some(DILARAM)).collect()
    }
}

//! What a puzzle is about.

use std::fmt;
use std::str::FromStr;

use ettu_core::{Color, Ending, Kind, Move, PieceSet, Position, Promotion, Switch, attacks};

use super::{Goal, Puzzle, Solver};

const MOST_MEN_IN_AN_ENDING: usize = 8;

/// The most particular come first. `docs/puzzles.md` defines each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Theme {
    Stalemate,
    Baring,
    Leap,
    PromotionFile,
    Underpromotion,
    Promotion,
    LeapCheck,
    Mate,
    Sacrifice,
    Fork,
    Defence,
    Ending,
    QuietMove,
    Material,
    Attack,
}

const NAMES: [(Theme, &str); 15] = [
    (Theme::Stalemate, "stalemate"),
    (Theme::Baring, "baring"),
    (Theme::Leap, "leap"),
    (Theme::PromotionFile, "promotion file"),
    (Theme::Underpromotion, "underpromotion"),
    (Theme::Promotion, "promotion"),
    (Theme::LeapCheck, "leap check"),
    (Theme::Mate, "mate"),
    (Theme::Sacrifice, "sacrifice"),
    (Theme::Fork, "fork"),
    (Theme::Defence, "defence"),
    (Theme::Ending, "ending"),
    (Theme::QuietMove, "quiet move"),
    (Theme::Material, "material"),
    (Theme::Attack, "attack"),
];

impl Theme {
    /// At least one.
    pub(super) fn all_of(puzzle: &Puzzle, solver: &mut Solver) -> Vec<Self> {
        let mut themes: Vec<_> = NAMES.iter().map(|&(theme, _)| theme).filter(|it| it.fits(puzzle, solver)).collect();
        themes.extend(themes.is_empty().then_some(Self::Attack));
        themes
    }

    fn fits(self, puzzle: &Puzzle, solver: &mut Solver) -> bool {
        let (start, last) = (puzzle.start(), &puzzle.last_step().best);
        let ending = last.outcome.filter(|_| last.moves.len() <= 2).map(|outcome| outcome.ending);
        let is_ending = start.occupied().len() <= MOST_MEN_IN_AN_ENDING;
        let mut moves = puzzle.steps.iter().map(|step| (&step.best.position, step.mv()));
        let mut lines = puzzle.steps.iter().map(|step| (&step.best.position, &step.best.moves[..]));
        match self {
            Self::Stalemate => {
                ending == Some(Ending::Stalemate) || (is_ending && solver.turns_on(puzzle, Switch::Stalemate, "draw"))
            }
            Self::Baring => {
                ending == Some(Ending::BareKing) || (is_ending && solver.turns_on(puzzle, Switch::BareKing, "none"))
            }
            Self::Leap => {
                let may_leap = Color::ALL.into_iter().any(|color| start.may_leap(color));
                moves.any(|(position, mv)| position.is_leap(mv))
                    || (may_leap && solver.turns_on(puzzle, Switch::KingLeap, "none"))
            }
            Self::PromotionFile => {
                puzzle.solution.positions().iter().any(has_advanced_pawn)
                    && solver.turns_on(puzzle, Switch::Promotion, "any")
            }
            Self::Underpromotion => {
                start.rules().promotion() == Promotion::Any
                    && moves.any(|(_, mv)| mv.promotion().is_some_and(|kind| kind != Kind::Queen))
            }
            Self::Promotion => moves.any(|(position, mv)| promotes(position, mv)),
            Self::LeapCheck => moves.any(|(position, mv)| forbids_a_leap(position, mv)),
            Self::Mate => ending == Some(Ending::Checkmate) && solver.proves_length(puzzle),
            Self::Sacrifice => lines.any(|(position, line)| sacrifices(position, line)),
            Self::Fork => lines.take(puzzle.steps.len() - 1).any(|(position, line)| forks(position, line)),
            Self::Defence => puzzle.goal == Goal::Draw,
            Self::Ending => is_ending,
            Self::QuietMove => {
                let key = puzzle.key_move();
                !(start.in_check() || start.is_noisy(key) || start.play(key).in_check())
            }
            Self::Material => {
                let captures = |(position, mv): (&Position, Move)| position.captured(mv).is_some();
                puzzle.goal == Goal::Win && ending.is_none() && moves.any(captures)
            }
            Self::Attack => false,
        }
    }
}

impl fmt::Display for Theme {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(NAMES[*self as usize].1)
    }
}

impl FromStr for Theme {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let words = text.trim().replace(['-', '_'], " ");
        let named = NAMES.iter().find(|(_, name)| name.eq_ignore_ascii_case(&words)).map(|&(theme, _)| theme);
        named.ok_or_else(|| format!("the themes are {}", NAMES.map(|(_, name)| name.replace(' ', "-")).join(", ")))
    }
}

fn promotes(position: &Position, mv: Move) -> bool {
    position.play(mv).kind_at(mv.to()) != Some(Kind::Pawn) && position.moved(mv).kind == Kind::Pawn
}

/// Whether a pawn is within two steps of its last rank.
fn has_advanced_pawn(position: &Position) -> bool {
    let is_near =
        |color| position.pieces(color, Kind::Pawn).into_iter().any(|pawn| pawn.relative_to(color).rank() >= 5);
    Color::ALL.into_iter().any(is_near)
}

/// Whether a check ends the right of a king that has a safe square to leap to.
fn forbids_a_leap(position: &Position, mv: Move) -> bool {
    let (them, next) = (!position.turn(), position.play(mv));
    let refuges = attacks::knight(next.king(them)) & !next.by_color(them) & !next.attacked_by(!them);
    position.may_leap(them) && !next.may_leap(them) && !refuges.is_empty()
}

/// Whether the reply takes the piece that moved, which got nothing for itself or only a pawn that is worth far less.
fn sacrifices(position: &Position, line: &[Move]) -> bool {
    let &[mv, reply, ..] = line else { return false };
    let kind = position.moved(mv).kind;
    let is_slight = position.rules().pieces() == PieceSet::Shatranj && matches!(kind, Kind::Bishop | Kind::Queen);
    let is_a_gift = position.captured(mv).is_none_or(|victim| victim == Kind::Pawn && !is_slight);
    kind != Kind::Pawn && reply.to() == mv.to() && is_a_gift
}

/// Whether the man that moves attacks two pieces, and takes one of them next.
fn forks(position: &Position, line: &[Move]) -> bool {
    let &[mv, _, capture, ..] = line else { return false };
    let (us, next) = (position.turn(), position.play(mv));
    let pieces = next.by_color(!us) & !next.by_kind(Kind::Pawn);
    let targets: Vec<_> =
        pieces.into_iter().filter(|&piece| next.attackers(piece, next.occupied()).contains(mv.to())).collect();
    targets.len() > 1 && capture.from() == mv.to() && targets.contains(&capture.to())
}

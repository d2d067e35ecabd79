//! A position as the network's inputs, and which of them differ from those of another.

use ettu_core::{Bitboard, Color, Kind, Move, Position, Promotion, Square};

use super::features::{BESIDE_QUEEN, Man, RuleInputs, View};
use super::shape::Buckets;
use crate::prospect::{barred_files, beside_queen_files, hopeless_files};

/// What an ordinary move changes.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub came: Man,
    pub went: Man,
    pub taken: Option<Man>,
}

/// A position, with what it takes to find each piece's input without a branch.
#[derive(Clone, Copy)]
pub struct Scene {
    pub position: Position,
    views: [View; 2],
    /// By colour: the plane of each kind, and from [`PAWNS`] on that of a pawn on each file.
    planes: [[u8; 16]; 2],
}

const PAWNS: usize = 8;

impl Scene {
    #[inline(always)]
    pub fn new(position: &Position, buckets: &Buckets) -> Self {
        Self {
            position: *position,
            views: [Color::White, Color::Black].map(
                #[inline(always)]
                |color| View::new(color, position.king(color), buckets),
            ),
            planes: [planes(position, Color::White), planes(position, Color::Black)],
        }
    }

    #[inline(always)]
    pub fn view(&self, color: Color) -> View {
        self.views[color.index()]
    }

    /// The piece on an occupied square.
    #[inline(always)]
    pub fn man(&self, square: Square) -> Man {
        let color = if self.position.by_color(Color::Black).contains(square) { Color::Black } else { Color::White };
        self.man_of(color, self.position.kind_at(square).unwrap_or(Kind::Pawn), square)
    }

    #[inline(always)]
    fn man_of(&self, color: Color, kind: Kind, square: Square) -> Man {
        let slot =
            std::hint::select_unpredictable(kind == Kind::Pawn, PAWNS + usize::from(square.file()), kind.index());
        Man { color, plane: self.planes[color.index()][slot], square }
    }

    /// All the inputs that are on in one side's view.
    #[inline(always)]
    pub fn all_inputs(&self, viewer: Color) -> impl Iterator<Item = usize> + Clone {
        self.inputs(viewer, Bitboard::ALL).chain(RuleInputs::new(self.position.rules()).seen_in(self.view(viewer)))
    }

    /// The inputs of the pieces on some squares.
    #[inline(always)]
    pub(super) fn inputs(&self, viewer: Color, squares: Bitboard) -> impl Iterator<Item = usize> + Clone {
        let view = self.view(viewer);
        (squares & self.position.occupied()).into_iter().map(
            #[inline(always)]
            move |square| view.input(self.man(square)),
        )
    }

    /// What the move to `next` changes, unless it could also change a view, or the plane of a piece that stays.
    #[inline(always)]
    pub(super) fn step(&self, mv: Move, next: &Position, buckets: &Buckets) -> Option<Step> {
        let now = &self.position;
        debug_assert_eq!(now.play(mv), *next);
        let (us, kind, victim) = (now.turn(), now.moved(mv).kind, now.kind_at(mv.to()));
        let turns_view = (kind == Kind::King) & (View::new(us, mv.to(), buckets) != self.view(us));
        let ends_leap_right =
            Color::ALL.map(|color| now.may_leap(color)) != Color::ALL.map(|color| next.may_leap(color));
        let opens_files = (now.rules().promotion() == Promotion::FileIfCaptured) & (victim > Some(Kind::Pawn));
        if !mv.is_plain() | turns_view | ends_leap_right | opens_files {
            return None;
        }
        let taken = victim.map(
            #[inline(always)]
            |victim| self.man_of(!us, victim, mv.to()),
        );
        Some(Step { came: self.man_of(us, kind, mv.to()), went: self.man_of(us, kind, mv.from()), taken })
    }

    /// The scene of a position that is one [`Step`] on.
    #[inline(always)]
    pub(super) fn after_step(&self, next: &Position) -> Self {
        Self { position: *next, ..*self }
    }

    /// The squares whose [`Man`] is not the same in another scene under the same rules.
    #[inline(always)]
    pub(super) fn differences(&self, other: &Self) -> Bitboard {
        let (ours, theirs) = (&self.position, &other.position);
        let mut changed = ours.by_color(Color::White) ^ theirs.by_color(Color::White);
        for kind in Kind::ALL {
            changed |= ours.by_kind(kind) ^ theirs.by_kind(kind);
        }
        if self.planes != other.planes {
            for color in Color::ALL {
                let differs = |slot: usize| self.planes[color.index()][slot] != other.planes[color.index()][slot];
                for file in 0..8 {
                    let pawns = ours.pieces(color, Kind::Pawn) & Bitboard::file(file);
                    changed |= pawns.when(differs(PAWNS + usize::from(file)));
                }
                changed |= ours.pieces(color, Kind::King).when(differs(Kind::King.index()));
            }
        }
        changed
    }
}

#[inline(always)]
fn planes(position: &Position, color: Color) -> [u8; 16] {
    let rules = position.rules();
    let leaper = if rules.king_leap().attacks() { 9 } else { 10 };
    let mut planes = [0; 16];
    planes[..6].copy_from_slice(&[0, 1, 2, 3, 4, if position.may_leap(color) { leaper } else { 5 }]);
    if rules.promotes_by_file() {
        // A byte for each file, which is 1 if the file is in the set: each rank keeps one file's bit, and carries it up.
        let bytes = |files: Bitboard| ((files.0 & 0x8040_2010_0804_0201) + 0x7F7F_7F7F_7F7F_7F7F) >> 7 & ONES;
        let further = bytes(barred_files(position, color)) + bytes(hopeless_files(rules));
        let beside_queen = BESIDE_QUEEN as u64 * bytes(beside_queen_files(position, color));
        planes[PAWNS..].copy_from_slice(&(6 * ONES + further + beside_queen).to_le_bytes());
    }
    planes
}

const ONES: u64 = 0x0101_0101_0101_0101;

//! What the network sees: each piece on its square, told apart by what the rules let it do, and the rules themselves.

use ettu_core::{Bitboard, Color, DoubleStep, Kind, Move, Position, Promotion, Rules, Square};

use crate::prospect::{barred_files, hopeless_files};

/// The kind of piece on each plane. The first six are those of chess. Then come pawns that become their file's piece
/// now, later or never, and kings whose leap attacks or only escapes.
pub const PLANES: [Kind; 11] = {
    use Kind::{Bishop, King, Knight, Pawn, Queen, Rook};
    [Pawn, Knight, Bishop, Rook, Queen, King, Pawn, Pawn, Pawn, King, King]
};
/// The planes of the viewer's pieces, then those of the other side, with 64 squares each.
pub const PIECE_INPUTS: usize = 2 * PLANES.len() * 64;
/// After the pieces come the bias and three inputs for rules.
pub const INPUTS: usize = PIECE_INPUTS + 4;
/// The bands of piece count that have a head of their own.
pub const BANDS: usize = 4;
/// A head for each band where stalemate draws, then for each where it wins.
pub const HEADS: usize = 2 * BANDS;

/// The head that gives this position's score.
#[inline(always)]
pub fn head(position: &Position) -> usize {
    let band = match position.occupied().len() {
        ..=6 => 0,
        7..=13 => 1,
        14..=22 => 2,
        _ => 3,
    };
    band + BANDS * usize::from(position.rules().stalemate_wins())
}

/// The inputs that are on in every position under these rules. Chess has the bias alone.
pub fn rule_inputs(rules: Rules) -> impl Iterator<Item = usize> + Clone {
    let on = [true, rules.stalemate_wins(), rules.double_step() == DoubleStep::Off, rules.unpromotable_stays()];
    (PIECE_INPUTS..).zip(on).filter_map(|(input, on)| on.then_some(input))
}

/// How one side looks at the board: from its own end, and mirrored so that its king is on the left half.
///
/// The mirror loses nothing under promotion by file, since a pawn's plane tells the d-file from the e-file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct View {
    color: Color,
    flip: usize,
}

impl View {
    #[inline(always)]
    pub fn new(color: Color, king: Square) -> Self {
        Self { color, flip: color.pick(0, 56) | if king.file() >= 4 { 7 } else { 0 } }
    }

    #[inline(always)]
    pub fn input(self, man: Man) -> usize {
        let side = usize::from(man.color != self.color);
        (side * PLANES.len() + usize::from(man.plane)) * 64 + (man.square.index() ^ self.flip)
    }
}

/// A piece as the network knows it.
#[derive(Clone, Copy)]
pub struct Man {
    pub color: Color,
    pub plane: u8,
    pub square: Square,
}

/// What an ordinary move changes.
pub(super) struct Step {
    pub came: Man,
    pub went: Man,
    pub taken: Option<Man>,
}

/// A position, with what it takes to find each piece's plane without a branch.
#[derive(Clone, Copy)]
pub struct Scene {
    pub position: Position,
    /// By colour and kind. A pawn's is its plane if it is not barred.
    planes: [[u8; 6]; 2],
    /// For each side, the files where its pawns could not be promoted now, and so are one plane further on.
    barred: [Bitboard; 2],
    /// Those where they never could, and so are two.
    hopeless: Bitboard,
}

impl Scene {
    #[inline(always)]
    pub fn new(position: &Position) -> Self {
        let rules = position.rules();
        let pawn = if rules.promotion() == Promotion::Any { 0 } else { 6 };
        let leaper = if rules.king_leap().attacks() { 9 } else { 10 };
        let planes = |color| [pawn, 1, 2, 3, 4, if position.may_leap(color) { leaper } else { 5 }];
        Self {
            position: *position,
            planes: [planes(Color::White), planes(Color::Black)],
            barred: [barred_files(position, Color::White), barred_files(position, Color::Black)],
            hopeless: hopeless_files(rules),
        }
    }

    #[inline(always)]
    pub fn view(&self, color: Color) -> View {
        View::new(color, self.position.king(color))
    }

    /// The piece on an occupied square.
    #[inline(always)]
    pub fn man(&self, square: Square) -> Man {
        let color = if self.position.by_color(Color::Black).contains(square) { Color::Black } else { Color::White };
        self.man_of(color, self.position.kind_at(square).unwrap_or(Kind::Pawn), square)
    }

    #[inline(always)]
    fn man_of(&self, color: Color, kind: Kind, square: Square) -> Man {
        let pawn = square.bitboard().when(kind == Kind::Pawn);
        let further = u8::from((self.barred[color.index()] & pawn).any()) + u8::from((self.hopeless & pawn).any());
        Man { color, plane: self.planes[color.index()][kind.index()] + further, square }
    }

    /// The inputs of the pieces on some squares.
    #[inline(always)]
    pub(super) fn inputs(&self, view: View, squares: Bitboard) -> impl Iterator<Item = usize> + Clone {
        (squares & self.position.occupied()).into_iter().map(
            #[inline(always)]
            move |square| view.input(self.man(square)),
        )
    }

    /// What the move to `next` changes, unless it could also change a view, or the plane of a piece that stays.
    #[inline(always)]
    pub(super) fn step(&self, mv: Move, next: &Position) -> Option<Step> {
        let now = &self.position;
        debug_assert_eq!(now.play(mv), *next);
        let (us, kind, victim) = (now.turn(), now.moved(mv).kind, now.kind_at(mv.to()));
        let turns_view = (kind == Kind::King) & (View::new(us, mv.from()) != View::new(us, mv.to()));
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
        for color in Color::ALL {
            changed |= ours.pieces(color, Kind::Pawn) & (self.barred[color.index()] ^ other.barred[color.index()]);
            changed |= ours.pieces(color, Kind::King).when(ours.may_leap(color) != theirs.may_leap(color));
        }
        changed
    }
}

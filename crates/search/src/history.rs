//! Which moves have caused cutoffs before, as a guide to ordering, pruning and reducing.

use ettu_core::{Bitboard, Color, Kind, Move, Piece, Position, Square};

use crate::params::*;
use crate::threats::Threats;

/// A piece and where it went. The last value stands for no move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct PieceTo(u16);

impl PieceTo {
    pub const COUNT: usize = 12 * 64 + 1;
    pub const NONE: Self = Self(12 * 64);

    #[inline(always)]
    pub fn new(position: &Position, mv: Move) -> Self {
        Self((position.moved(mv).index() * 64 + mv.to().index()) as u16)
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// The last four moves, from the latest.
#[derive(Clone, Copy)]
pub struct Recent(pub [PieceTo; 4]);

impl Recent {
    pub const NONE: Self = Self([PieceTo::NONE; 4]);

    #[inline(always)]
    pub fn then(self, mv: PieceTo) -> Self {
        Self([mv, self.0[0], self.0[1], self.0[2]])
    }

    #[inline(always)]
    pub fn last(self) -> PieceTo {
        self.0[0]
    }

    /// Those that the continuation history goes by: one, two and four plies ago.
    #[inline(always)]
    fn leads(self) -> [PieceTo; 3] {
        [self.0[0], self.0[1], self.0[3]]
    }
}

/// What a quiet move is judged against.
#[derive(Clone, Copy)]
pub struct Context {
    pub threats: Threats,
    pub recent: Recent,
}

/// Moves `score` towards `limit` or its negative, by less the nearer it is: old news fades by itself.
#[inline(always)]
pub fn nudge(score: &mut i16, bonus: i32, limit: i32) {
    *score += (bonus - i32::from(*score) * bonus.abs() / limit) as i16;
}

/// The reward for a cutoff at this depth.
pub fn bonus(depth: i32) -> i32 {
    (history_bonus_per_ply() * depth - history_bonus_offset()).min(history_max_bonus())
}

/// A zeroed table, made on the heap.
pub fn zeroed<const ROWS: usize, const COLUMNS: usize>() -> Box<[[i16; COLUMNS]; ROWS]> {
    vec![[0; COLUMNS]; ROWS].try_into().expect("it has that many rows")
}

/// The slots of the moves from one square.
const SLOTS_FROM: usize = 2 * 64;
const QUIET_SLOTS: usize = 2 * 64 * SLOTS_FROM;

/// A square, and whether it is attacked.
#[inline(always)]
fn end_slot(threats: Bitboard, square: Square) -> usize {
    2 * square.index() + usize::from(threats.contains(square))
}

/// By both ends of the move.
#[inline(always)]
pub fn quiet_slot(threats: Bitboard, mv: Move) -> usize {
    end_slot(threats, mv.from()) * SLOTS_FROM + end_slot(threats, mv.to())
}

const PAWN_SLOT_BITS: u32 = 9;

#[inline(always)]
fn pawn_slot(position: &Position) -> usize {
    (position.by_kind(Kind::Pawn).0.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - PAWN_SLOT_BITS)) as usize
}

/// The rows of the tables that bear on the quiet moves of one node.
pub struct QuietScores<'a> {
    threats: Bitboard,
    color: Color,
    by_squares: &'a [i16; QUIET_SLOTS],
    after: [&'a [i16; PieceTo::COUNT]; 3],
}

impl QuietScores<'_> {
    /// Scores the moves of one piece, by where it goes.
    #[inline(always)]
    pub fn of_piece(&self, kind: Kind, from: Square) -> impl Fn(Square) -> i32 {
        let (threats, piece) = (self.threats, Piece { color: self.color, kind });
        let by_squares = &self.by_squares[end_slot(threats, from) * SLOTS_FROM..][..SLOTS_FROM];
        let after = self.after.map(|row| &row[piece.index() * 64..][..64]);
        #[inline(always)]
        move |to| {
            let after = |row: usize| i32::from(after[row][to.index()]);
            i32::from(by_squares[end_slot(threats, to)]) + after(0) + after(1) + after(2) / four_ply_history_divisor()
        }
    }
}

pub struct History {
    /// By side and [`quiet_slot`].
    quiet: Box<[[i16; QUIET_SLOTS]; 2]>,
    /// By an earlier move and this one.
    continuation: Box<[[i16; PieceTo::COUNT]; PieceTo::COUNT]>,
    /// By where the pawns stand, and the move.
    by_pawns: Box<[[i16; PieceTo::COUNT]; 1 << PAWN_SLOT_BITS]>,
    /// By the victim and the move.
    noisy: Box<[[i16; PieceTo::COUNT]; 6]>,
}

impl History {
    pub fn new() -> Self {
        Self { quiet: zeroed(), continuation: zeroed(), by_pawns: zeroed(), noisy: zeroed() }
    }

    pub fn clear(&mut self) {
        self.quiet.as_flattened_mut().fill(0);
        self.continuation.as_flattened_mut().fill(0);
        self.by_pawns.as_flattened_mut().fill(0);
        self.noisy.as_flattened_mut().fill(0);
    }

    #[inline(always)]
    fn noisy_slot(position: &Position, mv: Move) -> (usize, usize) {
        (position.captured(mv).map_or(5, |victim| victim.index()), PieceTo::new(position, mv).index())
    }

    #[inline(always)]
    pub fn for_quiets(&self, position: &Position, context: &Context) -> QuietScores<'_> {
        QuietScores {
            threats: context.threats.all,
            color: position.turn(),
            by_squares: &self.quiet[position.turn().index()],
            after: context.recent.leads().map(|earlier| &self.continuation[earlier.index()]),
        }
    }

    /// By piece and square, how quiet moves have done with these pawns. It guides only the order.
    #[inline(always)]
    pub fn with_pawns(&self, position: &Position) -> &[i16; PieceTo::COUNT] {
        &self.by_pawns[pawn_slot(position)]
    }

    #[inline(always)]
    pub fn noisy(&self, position: &Position, mv: Move) -> i32 {
        let (row, column) = Self::noisy_slot(position, mv);
        self.noisy[row][column].into()
    }

    pub fn reward(&mut self, position: &Position, context: &Context, mv: Move, bonus: i32) {
        if position.is_noisy(mv) {
            let (row, column) = Self::noisy_slot(position, mv);
            nudge(&mut self.noisy[row][column], bonus, HISTORY_LIMIT);
        } else {
            self.reward_squares(position.turn(), quiet_slot(context.threats.all, mv), bonus);
            let piece_to = PieceTo::new(position, mv);
            self.reward_sequence(context.recent, piece_to, bonus);
            nudge(&mut self.by_pawns[pawn_slot(position)][piece_to.index()], bonus, HISTORY_LIMIT);
        }
    }

    #[inline(always)]
    pub fn reward_squares(&mut self, mover: Color, slot: usize, bonus: i32) {
        nudge(&mut self.quiet[mover.index()][slot], bonus, HISTORY_LIMIT);
    }

    #[inline(always)]
    pub fn reward_sequence(&mut self, recent: Recent, mv: PieceTo, bonus: i32) {
        for earlier in recent.leads().into_iter().filter(|&earlier| earlier != PieceTo::NONE) {
            nudge(&mut self.continuation[earlier.index()][mv.index()], bonus, HISTORY_LIMIT);
        }
    }
}

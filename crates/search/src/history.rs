//! Which moves have caused cutoffs before, as a guide to ordering, pruning and reducing.

use ettu_core::{Bitboard, Color, Move, Position};

use crate::params::{HISTORY_BONUS_OFFSET, HISTORY_BONUS_PER_PLY, HISTORY_LIMIT, HISTORY_MAX_BONUS};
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

/// What a quiet move is judged against.
#[derive(Clone, Copy)]
pub struct Context {
    pub threats: Threats,
    /// The moves one, two and four plies ago.
    pub earlier: [PieceTo; 3],
}

/// Moves `score` towards `limit` or its negative, by less the nearer it is: old news fades by itself.
#[inline(always)]
pub fn nudge(score: &mut i16, bonus: i32, limit: i32) {
    *score += (bonus - i32::from(*score) * bonus.abs() / limit) as i16;
}

/// The reward for a cutoff at this depth.
pub fn bonus(depth: i32) -> i32 {
    (HISTORY_BONUS_PER_PLY * depth - HISTORY_BONUS_OFFSET).min(HISTORY_MAX_BONUS)
}

/// A zeroed table, made on the heap.
pub fn zeroed<const COLUMNS: usize>(rows: usize) -> Box<[[i16; COLUMNS]]> {
    vec![[0; COLUMNS]; rows].into_boxed_slice()
}

const QUIET_SLOTS: usize = 4 * 64 * 64;

/// By whether each end of the move is attacked, and by its squares.
#[inline(always)]
pub fn quiet_slot(threats: Bitboard, mv: Move) -> usize {
    let attacked = usize::from(threats.contains(mv.from())) * 2 + usize::from(threats.contains(mv.to()));
    (attacked * 64 + mv.from().index()) * 64 + mv.to().index()
}

/// The rows of the tables that bear on the quiet moves of one node.
pub struct QuietScores<'a> {
    threats: Bitboard,
    by_squares: &'a [i16; QUIET_SLOTS],
    after: [&'a [i16; PieceTo::COUNT]; 3],
}

impl QuietScores<'_> {
    #[inline(always)]
    pub fn score(&self, position: &Position, mv: Move) -> i32 {
        let after = |row: usize| i32::from(self.after[row][PieceTo::new(position, mv).index()]);
        i32::from(self.by_squares[quiet_slot(self.threats, mv)]) + after(0) + after(1) + after(2) / 2
    }
}

pub struct History {
    /// By side and [`quiet_slot`].
    quiet: Box<[[i16; QUIET_SLOTS]]>,
    /// By an earlier move and this one.
    continuation: Box<[[i16; PieceTo::COUNT]]>,
    /// By the victim and the move.
    noisy: Box<[[i16; PieceTo::COUNT]]>,
}

impl History {
    pub fn new() -> Self {
        Self { quiet: zeroed(2), continuation: zeroed(PieceTo::COUNT), noisy: zeroed(6) }
    }

    pub fn clear(&mut self) {
        self.quiet.as_flattened_mut().fill(0);
        self.continuation.as_flattened_mut().fill(0);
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
            by_squares: &self.quiet[position.turn().index()],
            after: context.earlier.map(|earlier| &self.continuation[earlier.index()]),
        }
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
            self.reward_sequence(context.earlier, PieceTo::new(position, mv), bonus);
        }
    }

    #[inline(always)]
    pub fn reward_squares(&mut self, mover: Color, slot: usize, bonus: i32) {
        nudge(&mut self.quiet[mover.index()][slot], bonus, HISTORY_LIMIT);
    }

    #[inline(always)]
    pub fn reward_sequence(&mut self, earlier: [PieceTo; 3], mv: PieceTo, bonus: i32) {
        for earlier in earlier.into_iter().filter(|&earlier| earlier != PieceTo::NONE) {
            nudge(&mut self.continuation[earlier.index()][mv.index()], bonus, HISTORY_LIMIT);
        }
    }
}

//! What is known of a position, and how it follows from the positions after its moves.

use ettu_core::{Outcome, Position};

/// A result for the side to move, and the plies that it takes. Greater is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Distance(i32);

impl Distance {
    pub const DRAW: Self = Self(0);
    /// The plies of a result whose distance is not known. No table comes near it.
    pub const FAR: u32 = 1 << 16;
    const NOW: i32 = 1 << 20;

    #[inline(always)]
    pub const fn win(plies: u32) -> Self {
        Self(Self::NOW - plies as i32)
    }

    #[inline(always)]
    pub const fn loss(plies: u32) -> Self {
        Self(plies as i32 - Self::NOW)
    }

    #[inline(always)]
    pub fn is_win(self) -> bool {
        self.0 > 0
    }

    #[inline(always)]
    pub fn is_loss(self) -> bool {
        self.0 < 0
    }

    /// More than any limit for a draw.
    #[inline(always)]
    pub const fn plies(self) -> u32 {
        (Self::NOW - self.0.abs()) as u32
    }

    /// Whether a win or a loss comes before the move limit, from this position's clock.
    #[inline(always)]
    pub fn is_in_time(self, position: &Position) -> bool {
        self.plies() <= position.plies_left()
    }

    /// The same result for the side that moved here.
    #[inline(always)]
    fn before(self) -> Self {
        Self(self.0.signum() - self.0)
    }
}

/// The two distances that a table holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Value {
    /// To the end of the game, if there were no move limit.
    pub to_end: Distance,
    /// To the end or to the next capture or pawn's move, under that rule: a draw if it cannot be beaten from clock 0.
    pub to_reset: Distance,
}

impl Value {
    pub const DRAW: Self = Self { to_end: Distance::DRAW, to_reset: Distance::DRAW };
    /// The game is over and lost. No move is worth less.
    pub const LOST: Self = Self { to_end: Distance::loss(0), to_reset: Distance::loss(0) };

    /// Of a game that is over. Only a bare king that passes up its last capture leaves the winner to move.
    pub fn at_the_end(position: &Position, outcome: Outcome) -> Self {
        match outcome.winner {
            Some(winner) if winner == position.turn() => Self { to_end: Distance::win(0), to_reset: Distance::win(0) },
            Some(_) => Self::LOST,
            None => Self::DRAW,
        }
    }

    pub fn without_a_move(position: &Position) -> Self {
        if position.loses_without_a_move() { Self::LOST } else { Self::DRAW }
    }

    /// What a move is worth that leads to `next`, which has this value.
    #[inline(always)]
    pub fn before(self, next: &Position) -> Self {
        let from_reset = Distance(self.to_reset.0.signum() * Distance::NOW);
        let to_reset = if next.halfmove_clock() == 0 { from_reset } else { self.to_reset }.before();
        let is_in_time = to_reset.plies() <= next.rules().move_limit();
        Self { to_end: self.to_end.before(), to_reset: if is_in_time { to_reset } else { Distance::DRAW } }
    }

    /// The better of two moves by each measure, which need not choose alike.
    #[inline(always)]
    pub fn or(self, other: Self) -> Self {
        Self { to_end: self.to_end.max(other.to_end), to_reset: self.to_reset.max(other.to_reset) }
    }
}

/// A [`Value`] in three bytes: each distance in plies plus one, or 0 for a draw. The winner makes the last move, so an
/// odd distance to the end is a win.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[repr(C, packed)]
pub struct Entry {
    pub to_end: u16,
    pub to_reset: u8,
}

impl From<Entry> for Value {
    #[inline(always)]
    fn from(entry: Entry) -> Self {
        let sign = 1 - 2 * i32::from(entry.to_end & 1);
        let distance = |stored: i32| Distance(if stored == 0 { 0 } else { sign * (Distance::NOW + 1 - stored) });
        Self { to_end: distance(entry.to_end.into()), to_reset: distance(entry.to_reset.into()) }
    }
}

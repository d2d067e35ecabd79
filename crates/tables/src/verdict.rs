//! What the tables say of a position.

use std::cmp::Ordering;

use ettu_core::Position;

use crate::value::{Distance, Value};

/// The result of perfect play for the side to move. Greater is better.
///
/// A win or a loss has the exact plies to the end of the game where they are known. They are not in Syzygy's tables, nor
/// where the move limit may force the winner onto a longer road that a short search cannot measure. The result itself is certain.
///
/// ```
/// use ettu_tables::Verdict::{Draw, Loss, Win};
///
/// assert!([Loss(Some(0)), Loss(Some(40)), Draw, Win(Some(41)), Win(Some(1))].is_sorted());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Verdict {
    /// The side to move wins.
    Win(Option<u32>),
    /// Neither side can force a win, or none in time.
    Draw,
    /// The side to move loses. After 0 plies, it has lost already.
    Loss(Option<u32>),
}

impl Verdict {
    /// What a value alone shows at the clock of its position.
    pub(crate) fn at_clock(value: Value, position: &Position) -> Self {
        if !value.to_reset.is_in_time(position) {
            return Self::Draw;
        }
        let verdict = Self::from(value.to_end);
        if value.to_end.is_in_time(position) { verdict } else { verdict.without_distance() }
    }

    pub(crate) fn plies(self) -> Option<u32> {
        match self {
            Self::Win(plies) | Self::Loss(plies) => plies,
            Self::Draw => None,
        }
    }

    pub(crate) fn without_distance(self) -> Self {
        match self {
            Self::Win(_) => Self::Win(None),
            Self::Draw => Self::Draw,
            Self::Loss(_) => Self::Loss(None),
        }
    }

    /// The same result for the side that moved here.
    pub(crate) fn before(self) -> Self {
        match self {
            Self::Win(plies) => Self::Loss(plies.map(|plies| plies + 1)),
            Self::Draw => Self::Draw,
            Self::Loss(plies) => Self::Win(plies.map(|plies| plies + 1)),
        }
    }

    pub(crate) fn from(distance: Distance) -> Self {
        let plies = Some(distance.plies()).filter(|&plies| plies < Distance::FAR);
        match distance.cmp(&Distance::DRAW) {
            Ordering::Greater => Self::Win(plies),
            Ordering::Equal => Self::Draw,
            Ordering::Less => Self::Loss(plies),
        }
    }

    fn merit(self) -> i64 {
        let urgency = |plies: Option<u32>| plies.map_or(1, |plies| (1 << 33) - i64::from(plies));
        match self {
            Self::Win(plies) => urgency(plies),
            Self::Draw => 0,
            Self::Loss(plies) => -urgency(plies),
        }
    }
}

impl Ord for Verdict {
    fn cmp(&self, other: &Self) -> Ordering {
        self.merit().cmp(&other.merit())
    }
}

impl PartialOrd for Verdict {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

//! A score with one value for the middlegame and one for the endgame.

use std::ops::{Add, AddAssign, Mul, Sub};

use ettu_core::{Kind, PieceSet, Position};

/// The [`phase`] of the start position.
pub const FULL_PHASE: i32 = 24;

/// How much fighting material is left, from 0 to [`FULL_PHASE`].
#[inline(always)]
pub fn phase(position: &Position) -> i32 {
    let count = |kind| position.by_kind(kind).len() as i32;
    let force = match position.rules().pieces() {
        PieceSet::Chess => count(Kind::Knight) + count(Kind::Bishop) + 2 * count(Kind::Rook) + 4 * count(Kind::Queen),
        PieceSet::Shatranj => 2 * count(Kind::Knight) + count(Kind::Bishop) + 3 * count(Kind::Rook),
    };
    force.min(FULL_PHASE)
}

/// Middlegame, endgame.
#[derive(Clone, Copy, Default)]
pub struct Tapered(pub i32, pub i32);

impl Tapered {
    #[inline(always)]
    pub fn at(self, phase: i32) -> i32 {
        (self.0 * phase + self.1 * (FULL_PHASE - phase)) / FULL_PHASE
    }
}

impl Add for Tapered {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }
}

impl AddAssign for Tapered {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Tapered {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + other * -1
    }
}

impl Mul<i32> for Tapered {
    type Output = Self;

    fn mul(self, times: i32) -> Self {
        Self(self.0 * times, self.1 * times)
    }
}

//! Pieces of rows, which the compiler turns into vector arithmetic.
//!
//! A table is kept as columns of strips, and worked on one column at a time: a column fits in the cache.

pub const LANES: usize = 128;

/// Aligned so that no load straddles two cache lines.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct Strip<T>(pub [T; LANES]);

impl<T: Copy + Default> Strip<T> {
    #[inline(always)]
    pub fn zero() -> Self {
        Self([T::default(); LANES])
    }

    /// Replaces each number by what `operation` makes of it and of the other strip's.
    #[inline(always)]
    pub fn merge<U: Copy>(&mut self, other: &Strip<U>, operation: impl Fn(T, U) -> T) {
        for lane in 0..LANES {
            self.0[lane] = operation(self.0[lane], other.0[lane]);
        }
    }
}

impl Strip<f32> {
    #[inline(always)]
    pub fn add(&mut self, other: &Self) {
        self.merge(other, |value, other| value + other);
    }

    pub fn subtract(&mut self, other: &Self) {
        self.merge(other, |value, other| value - other);
    }

    pub fn mean(strips: impl ExactSizeIterator<Item = Self>) -> Self {
        let (count, mut sum) = (strips.len() as f32, Self::zero());
        strips.for_each(|strip| sum.add(&strip));
        Self(sum.0.map(|sum| sum / count))
    }
}

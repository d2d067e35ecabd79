//! Rows of floating-point numbers, in strips that the compiler turns into vector arithmetic.

const LANES: usize = 64;

/// A piece of a row that fits in the vector registers, aligned so that no load straddles two cache lines.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct Strip(pub [f32; LANES]);

pub const ZERO: Strip = Strip([0.0; LANES]);

impl Strip {
    #[inline(always)]
    pub fn map_with(&self, other: &Self, operation: impl Fn(f32, f32) -> f32) -> Self {
        let mut result = *self;
        for (value, &other) in result.0.iter_mut().zip(&other.0) {
            *value = operation(*value, other);
        }
        result
    }

    #[inline(always)]
    pub fn add(&mut self, other: &Self) {
        for (value, other) in self.0.iter_mut().zip(&other.0) {
            *value += other;
        }
    }

    /// Adds column by column first, since the compiler may not reorder a running sum into vectors.
    #[inline(always)]
    pub fn sum(&self) -> f32 {
        let columns =
            self.0.as_chunks::<8>().0.iter().fold([0.0; 8], |sums, row| std::array::from_fn(|i| sums[i] + row[i]));
        columns.iter().sum()
    }
}

/// Rows of equal width.
#[derive(Clone)]
pub struct Matrix {
    strips: Vec<Strip>,
    per_row: usize,
    /// Odd, so that the strips of one column spread over all the sets of a cache.
    stride: usize,
}

impl Matrix {
    pub fn zeros(rows: usize, width: usize) -> Self {
        let (per_row, stride) = (width / LANES, (width / LANES) | 1);
        Self { strips: vec![ZERO; rows * stride], per_row, stride }
    }

    pub fn width(&self) -> usize {
        self.per_row * LANES
    }

    #[inline(always)]
    pub fn row(&self, row: usize) -> &[Strip] {
        &self.strips[row * self.stride..][..self.per_row]
    }

    #[inline(always)]
    pub fn row_mut(&mut self, row: usize) -> &mut [Strip] {
        &mut self.strips[row * self.stride..][..self.per_row]
    }

    #[inline(always)]
    pub fn strip(&self, row: usize, column: usize) -> &Strip {
        &self.strips[row * self.stride + column]
    }

    #[inline(always)]
    pub fn strip_mut(&mut self, row: usize, column: usize) -> &mut Strip {
        &mut self.strips[row * self.stride + column]
    }

    #[inline(always)]
    pub fn add_to_row(&mut self, row: usize, other: &[Strip]) {
        for (strip, other) in self.row_mut(row).iter_mut().zip(other) {
            strip.add(other);
        }
    }

    pub fn clear(&mut self) {
        self.strips.fill(ZERO);
    }

    pub fn values(&self) -> impl Iterator<Item = f32> {
        self.strips.chunks(self.stride).flat_map(|row| &row[..self.per_row]).flat_map(|strip| strip.0)
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut f32> {
        self.strips.chunks_mut(self.stride).flat_map(|row| &mut row[..self.per_row]).flat_map(|strip| &mut strip.0)
    }
}

//! From the sums of both views to a score.
//!
//! Each unit is the product of two clipped sums. The units feed the score directly, and through two small layers.

use bytemuck::{Pod, Zeroable, must_cast, must_cast_mut, must_cast_ref};

use super::kernel::Kernel;
use super::shape::{UNITS, WIDTH_STEP};
use super::weights::{Block, ByteWeights, CENTIPAWNS_PER_LOGIT, FIRST, HIDDEN_ONE, Line};

/// The outputs of the second small layer.
pub const SECOND: usize = 32;
/// What stands for 1.0 in a unit's weight to the score, in those to the first layer, in a unit's byte, and in a logit.
pub const DIRECT_ONE: f32 = 64.0;
pub const FIRST_ONE: f32 = 128.0;
pub const BYTE_ONE: f32 = 127.0;
pub const LOGIT_ONE: i32 = HIDDEN_ONE as i32 * DIRECT_ONE as i32;

/// The weights that leave one unit.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Unit {
    pub direct: i8,
    pub first: [i8; FIRST],
}

/// The part that is too small to be worth rounding. Rust never reorders floats, so every CPU gets the same from it.
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Tail {
    pub first_biases: [f32; FIRST],
    /// From each output of the first layer clipped, then from each squared.
    pub second: [[f32; SECOND]; 2 * FIRST],
    pub second_biases: [f32; SECOND],
    pub last: [f32; SECOND],
}

/// The weights for two blocks of each view.
#[derive(Clone, Copy, PartialEq, Zeroable)]
struct Stretch {
    direct: [[Line; 2]; 4],
    first: ByteWeights,
}

/// The layers for one kind of position. Its units are numbered by block, and each block of the side to move comes
/// before the same one of the other side.
#[derive(Clone, PartialEq)]
pub struct Head {
    stretches: Vec<Stretch>,
    /// In the unit of [`Pass::logit`].
    pub bias: i32,
    pub tail: Tail,
}

/// What a head made of one position.
pub struct Pass {
    /// The outputs of each small layer, before they are clipped.
    pub first: [f32; FIRST],
    pub second: [f32; SECOND],
    /// [`LOGIT_ONE`] is 1.0.
    pub logit: i64,
}

impl Pass {
    #[inline(always)]
    pub fn centipawns(&self) -> i32 {
        (self.logit * i64::from(CENTIPAWNS_PER_LOGIT) / i64::from(LOGIT_ONE)) as i32
    }
}

/// A unit's stretch, its block in that, its place in the block, and its byte as the kernels pack it.
#[inline]
fn place(unit: usize) -> [usize; 4] {
    let (block, lane) = (unit / UNITS % 4, unit % UNITS);
    [unit / (4 * UNITS), block, lane, block * UNITS + lane % (UNITS / 2) * 2 + lane / (UNITS / 2)]
}

impl Head {
    /// A head that scores every position 0.
    pub fn new(width: usize) -> Self {
        Self { stretches: vec![Stretch::zeroed(); width / WIDTH_STEP], bias: 0, tail: Tail::zeroed() }
    }

    pub fn units(&self) -> impl Iterator<Item = Unit> {
        (0..self.stretches.len() * 4 * UNITS).map(place).map(|[stretch, block, lane, byte]| {
            let Stretch { direct, first } = &self.stretches[stretch];
            Unit { direct: must_cast_ref::<_, [i16; UNITS]>(&direct[block])[lane] as i8, first: first.get(byte) }
        })
    }

    #[inline]
    pub fn set(&mut self, number: usize, unit: Unit) {
        let [stretch, block, lane, byte] = place(number);
        let Stretch { direct, first } = &mut self.stretches[stretch];
        must_cast_mut::<_, [i16; UNITS]>(&mut direct[block])[lane] = unit.direct.into();
        first.set(byte, unit.first);
    }

    /// Scores the sums of the side to move and those of the other side.
    #[inline(always)]
    pub fn pass<K: Kernel>(&self, kernel: K, ours: &[Block], theirs: &[Block]) -> Pass {
        let (mut direct, mut first) = (K::Vector::zeroed(), Line::zeroed());
        for (([a, c], [b, d]), stretch) in ours.as_chunks().0.iter().zip(theirs.as_chunks().0).zip(&self.stretches) {
            let mut bytes = [Line::zeroed(); 4];
            for ((bytes, sums), weights) in bytes.iter_mut().zip([a, b, c, d]).zip(&stretch.direct) {
                *bytes = kernel.activate(&mut direct, sums, weights);
            }
            kernel.weigh(&mut first, &bytes, &stretch.first);
        }
        let direct = bytemuck::must_cast_slice(&[direct]).iter().copied().fold(0, i32::wrapping_add);
        let mut pass = self.tail.pass(must_cast(first));
        pass.logit += i64::from(direct / i32::from(HIDDEN_ONE)) + i64::from(self.bias);
        pass
    }
}

impl Tail {
    /// What the second layer sees of the first.
    #[inline(always)]
    pub fn activate(first: &[f32; FIRST]) -> [f32; 2 * FIRST] {
        let mut both = [0.0; 2 * FIRST];
        for (output, &value) in first.iter().enumerate() {
            (both[output], both[FIRST + output]) = (clip(value), clip(value * value));
        }
        both
    }

    #[inline(always)]
    fn pass(&self, totals: [i32; FIRST]) -> Pass {
        let (mut first, mut last) = (self.first_biases, self.last);
        for (output, total) in first.iter_mut().zip(totals) {
            *output += total as f32 * (FIRST_ONE * BYTE_ONE).recip();
        }
        // Two halves are summed side by side, since each addition waits for the one before.
        let (inputs, mut second, mut from_squares) = (Self::activate(&first), self.second_biases, [0.0; SECOND]);
        for input in 0..FIRST {
            for output in 0..SECOND {
                second[output] += inputs[input] * self.second[input][output];
                from_squares[output] += inputs[FIRST + input] * self.second[FIRST + input][output];
            }
        }
        for output in 0..SECOND {
            second[output] += from_squares[output];
            last[output] *= clip(second[output]);
        }
        Pass { first, second, logit: ((sum(last) * LOGIT_ONE as f32) as i32).into() }
    }
}

/// Written so that each side is one instruction.
#[inline(always)]
pub fn clip(value: f32) -> f32 {
    let positive = if value > 0.0 { value } else { 0.0 };
    if positive < 1.0 { positive } else { 1.0 }
}

/// The sum of a multiple of eight terms, in the order that suits vectors.
#[inline(always)]
pub fn sum<const N: usize>(terms: [f32; N]) -> f32 {
    let (eights, mut sums) = (terms.as_chunks::<8>().0, [-0.0; 8]);
    for eight in eights {
        sums = std::array::from_fn(|lane| sums[lane] + eight[lane]);
    }
    let fours: [f32; 4] = std::array::from_fn(|lane| sums[lane] + sums[lane + 4]);
    (fours[0] + fours[2]) + (fours[1] + fours[3])
}

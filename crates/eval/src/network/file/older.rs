//! Networks of formats 1 and 2, which had squares for units and no small layers. They become today's with the same
//! scores: a square is a product of two equal sums.

use ettu_core::PieceSet;

use super::fields::{Fields, NetworkError, OUT_OF_RANGE, WRONG_SIZE};
use crate::network::features::{self, BANDS, BESIDE_QUEEN, PLAIN_PLANES, PLANES, RULE_INPUTS};
use crate::network::head::{Head, Unit};
use crate::network::shape::{Buckets, Shape, UNITS};
use crate::network::trained::Network;
use crate::network::weights::Block;

const OLD_HEADS: usize = 8;
/// The old band that held each of today's.
const OLD_BANDS: [usize; BANDS] = [0, 1, 1, 2, 2, 3, 3, 3];
/// Format 1 has the plain planes, and then so many of the inputs for rules.
const FORMAT_1_RULES: usize = 4;
const FORMAT_1_PIECES: usize = 2 * PLAIN_PLANES * 64;

/// Where format 1 keeps a row's weights. It has none for the later rules, and a pawn beside a queen's file is a pawn.
fn row_in_format_1(row: usize) -> Option<usize> {
    match features::piece_of(row) {
        None => (row < FORMAT_1_RULES).then_some(FORMAT_1_PIECES + row),
        Some([0, side, plane, square]) => {
            let plane = if plane < PLAIN_PLANES { plane } else { plane - BESIDE_QUEEN };
            Some((side * PLAIN_PLANES + plane) * 64 + square)
        }
        Some(_) => Some(FORMAT_1_PIECES + FORMAT_1_RULES + row - features::inputs(1)),
    }
}

pub fn read(file: &mut Fields, version: u32, width: usize) -> Result<Network, NetworkError> {
    let buckets = if version == 1 { Buckets::ONE } else { file.buckets([PLANES.len(), RULE_INPUTS, OLD_HEADS])? };
    let inputs = if version == 1 { FORMAT_1_PIECES + FORMAT_1_RULES } else { features::inputs(buckets.count()) };
    let shape = Shape::new(PieceSet::Chess, width, buckets).ok_or(WRONG_SIZE)?;
    let weights = file.bytes((inputs + 2 * OLD_HEADS) * width * 2)?.as_chunks().0;
    let weight = |row: usize, unit: usize| {
        let row = if version == 1 { row_in_format_1(row) } else { Some(row) };
        row.map_or(0, |row| i16::from_le_bytes(weights[row * width + unit]))
    };
    Network::from_squares(shape, weight, file.take()?)
}

impl Network {
    /// From the weights of format 2, by row and unit: a row for each input, then one for each view of each head.
    #[doc(hidden)]
    pub fn from_squares(
        shape: Shape,
        weight: impl Fn(usize, usize) -> i16,
        biases: [i32; OLD_HEADS],
    ) -> Result<Self, NetworkError> {
        let (inputs, blocks) = (features::inputs(shape.buckets.count()), shape.blocks());
        let block = |at: usize| {
            let half: [i16; UNITS] = std::array::from_fn(|lane| weight(at / blocks, at % blocks * UNITS + lane));
            bytemuck::must_cast::<_, Block>([half; 2])
        };
        let mut heads = std::array::from_fn(|_| Head::new(shape.width));
        for (number, head) in heads.iter_mut().enumerate() {
            let old = OLD_BANDS[number % BANDS] + number / BANDS * OLD_HEADS / 2;
            head.bias = biases[old];
            for unit in 0..2 * shape.width {
                let (block, view) = (unit / UNITS / 2, unit / UNITS % 2);
                let direct = weight(inputs + 2 * old + view, block * UNITS + unit % UNITS);
                head.set(unit, Unit { direct: direct.try_into().map_err(|_| OUT_OF_RANGE)?, ..Unit::default() });
            }
        }
        Ok(Self::new(shape, (0..inputs * blocks).map(block).collect(), heads))
    }
}

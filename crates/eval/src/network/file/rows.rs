//! The inputs' rows in a file. Each is stored as its difference from what earlier rows lead one to expect.

use bytemuck::{Zeroable, must_cast_slice};

use super::fields::{Fields, NetworkError, OUT_OF_RANGE};
use crate::network::features::{self, PLANES, piece_input};
use crate::network::shape::{BLOCK, Shape};
use crate::network::weights::Block;

/// The earlier rows that add up to the guess for an input, with their signs.
///
/// A piece weighs about the same in every bucket, and the rules change its weights by the very same in each.
fn guess(input: usize) -> Vec<(usize, i16)> {
    let Some([bucket, side, plane, square]) = features::piece_of(input) else { return Vec::new() };
    let (row, in_chess) = (|bucket, plane| piece_input(bucket, side, plane, square), PLANES[plane].index());
    match (bucket, plane == in_chess) {
        (0, true) => Vec::new(),
        (0, false) => vec![(row(0, in_chess), 1)],
        (_, true) => vec![(row(0, plane), 1)],
        (_, false) => vec![(row(bucket, in_chess), 1), (row(0, plane), 1), (row(0, in_chess), -1)],
    }
}

fn expected(earlier: &[Block], blocks: usize, guess: &[(usize, i16)], block: usize) -> Block {
    let mut sum = Block::zeroed();
    for &(row, sign) in guess {
        for (sum, weight) in sum.0.iter_mut().zip(&earlier[row * blocks + block].0) {
            *sum = sum.wrapping_add(weight.wrapping_mul(sign));
        }
    }
    sum
}

/// A block that is just as expected is one byte, 0. Any other has 1 plus the number of its large differences, the low
/// byte of every difference, and then the place and high byte of each large one.
pub fn write(rows: &[Block], shape: Shape, bytes: &mut Vec<u8>) {
    for (input, row) in rows.chunks(shape.blocks()).enumerate() {
        let guess = guess(input);
        for (block, weights) in row.iter().enumerate() {
            let expected = expected(rows, row.len(), &guess, block);
            if *weights == expected {
                bytes.push(0);
                continue;
            }
            let differences: [i16; BLOCK] = std::array::from_fn(|at| weights.0[at].wrapping_sub(expected.0[at]));
            let highs = differences.map(|difference| (difference.wrapping_add(128) >> 8) as u8);
            let large: Vec<[u8; 2]> = (0..).zip(highs).filter(|&(_, high)| high != 0).map(Into::into).collect();
            bytes.push(1 + large.len() as u8);
            bytes.extend(differences.map(|difference| difference as u8));
            bytes.extend(large.as_flattened());
        }
    }
}

pub fn read(file: &mut Fields, shape: Shape) -> Result<Vec<Block>, NetworkError> {
    let (inputs, blocks) = (features::inputs(shape.buckets.count()), shape.blocks());
    let mut rows = Vec::with_capacity(inputs * blocks);
    for guess in (0..inputs).map(guess) {
        for block in 0..blocks {
            let mut weights = expected(&rows, blocks, &guess, block);
            if let Some(large) = file.take::<u8>()?.checked_sub(1) {
                for (weight, &low) in weights.0.iter_mut().zip(must_cast_slice::<u8, i8>(file.bytes(BLOCK)?)) {
                    *weight = weight.wrapping_add(low.into());
                }
                for &[place, high] in file.bytes(2 * usize::from(large))?.as_chunks().0 {
                    let weight = weights.0.get_mut(usize::from(place)).ok_or(OUT_OF_RANGE)?;
                    *weight = weight.wrapping_add(i16::from(high) << 8);
                }
            }
            rows.push(weights);
        }
    }
    Ok(rows)
}

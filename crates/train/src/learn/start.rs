//! The parameters that a run starts from: random ones, or those that add up to a given network.

use ettu_eval::Network;
use ettu_eval::network::features::{self, BANDS, HEADS, PLANES};
use ettu_eval::network::{Buckets, HIDDEN_ONE, Shape};
use fastrand::Rng;

use super::layers::{Layers, Pieces};
use super::model::Values;
use super::sharing::{self, BIAS, BUCKET_ROWS, PIECES, SQUARES};
use super::strip::{Floats, merge};

/// A product has a slope only while both of its sums are above zero.
const FIRST_BIAS: f32 = 0.1;
const PIECE_SPREAD: f32 = 0.08;
/// Too little to change a rounded weight, and enough to part the equal sums of a network of format 1 or 2.
const NUDGE: f32 = 0.3 / HIDDEN_ONE as f32;

fn scatter(numbers: &mut [f32], spread: f32, rng: &mut Rng) {
    numbers.iter_mut().for_each(|number| *number += spread * (2.0 * rng.f32() - 1.0));
}

pub fn random(shape: Shape, rng: &mut Rng) -> Values {
    let mut columns = vec![vec![Floats::ZERO; sharing::parameter_rows(shape.buckets.count())]; shape.blocks()];
    for column in &mut columns {
        column[BIAS].0.fill(FIRST_BIAS);
        scatter(bytemuck::cast_slice_mut(&mut column[SQUARES..PIECES]), PIECE_SPREAD, rng);
    }
    let mut common = small_layers(shape.width, rng);
    let Pieces { tail, direct, .. } = common.pieces();
    scatter(&mut tail.last, 0.2, rng);
    scatter(direct, 2.0 / (shape.width as f32).sqrt(), rng);
    Values { columns, common, heads: vec![Layers::zero(shape.width); HEADS] }
}

/// Random layers that have no say in the score yet.
fn small_layers(width: usize, rng: &mut Rng) -> Layers {
    let mut layers = Layers::zero(width);
    let Pieces { tail, first, .. } = layers.pieces();
    scatter(first.as_flattened_mut(), 2.0 / (width as f32).sqrt(), rng);
    scatter(tail.second.as_flattened_mut(), 0.3, rng);
    tail.first_biases.fill(FIRST_BIAS);
    tail.second_biases.fill(2.0 * FIRST_BIAS);
    layers
}

/// Parameters that score as `network` does, in a shape that is no smaller. New units and layers start with no say in
/// the score, and new buckets as copies of those that they split.
pub fn grown(network: &Network, shape: Shape, rng: &mut Rng) -> Option<Values> {
    let (old, Values { mut columns, .. }) = (network.shape(), random(shape, rng));
    let parents = parents(old.buckets, shape.buckets).filter(|_| old.width <= shape.width)?;
    for (block, column) in columns.iter_mut().enumerate().take(old.blocks()) {
        take_apart(|input| Floats(network.row(input)[block].0.map(|weight| weight.into())), &parents, column);
        scatter(bytemuck::cast_slice_mut(&mut column[SQUARES..PIECES]), NUDGE, rng);
    }
    let mut heads: Vec<_> = network.heads().iter().map(|head| Layers::of(head, shape.width)).collect();
    let (draws, wins) = heads.split_at_mut(BANDS);
    for (win, draw) in wins.iter_mut().zip(draws).flat_map(|(win, draw)| win.0.iter_mut().zip(&draw.0)) {
        merge(&mut win.0, &draw.0, |win, draw| win - draw);
    }
    let has_layers = network.heads().iter().flat_map(|head| head.tail.last).any(|weight| weight != 0.0);
    let common = if has_layers { Layers::zero(shape.width) } else { small_layers(shape.width, rng) };
    Some(Values { columns, common, heads })
}

/// For each new bucket the old one that holds all of its squares, if there always is one.
fn parents(old: Buckets, new: Buckets) -> Option<Vec<usize>> {
    let mut parents = vec![None; new.count()];
    let mut seats = new.table().into_iter().zip(old.table());
    seats.all(|(new, old)| *parents[usize::from(new)].get_or_insert(old) == old).then_some(())?;
    parents.into_iter().map(|parent| parent.map(usize::from)).collect()
}

/// The inverse of adding up. In format 2 a difference from chess varies by its rounding, so the buckets' mean is taken.
fn take_apart(row: impl Fn(usize) -> Floats, parents: &[usize], column: &mut [Floats]) {
    let (one, buckets) = (f32::from(HIDDEN_ONE), parents.len() as f32);
    column.fill(Floats::ZERO);
    for input in 0..features::inputs(parents.len()) {
        let (part, difference) = sharing::parts(input);
        let Some([bucket, side, plane, square]) = features::piece_of(input) else {
            column[part].0 = row(input).0.map(|weight| weight / one);
            continue;
        };
        let [mut own, in_chess] = [plane, PLANES[plane].index()]
            .map(|plane| row(features::piece_input(parents[bucket], side, plane, square)));
        let mean = difference.unwrap_or(SQUARES + (part - PIECES) % BUCKET_ROWS);
        if difference.is_some() {
            merge(&mut own.0, &in_chess.0, |own, in_chess| own - in_chess);
        }
        merge(&mut column[mean].0, &own.0, |mean, weight| mean + weight / (one * buckets));
        column[part].0 = in_chess.0.map(|weight| weight / one);
    }
    let (shared, pieces) = column.split_at_mut(PIECES);
    for (own, mean) in pieces.iter_mut().zip(shared[SQUARES..].iter().cycle()) {
        merge(&mut own.0, &mean.0, |own, mean| own - mean);
    }
}

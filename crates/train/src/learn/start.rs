//! The parameters that a run starts from: random ones, or those that add up to a given network.

use ettu_eval::Network;
use ettu_eval::network::features::{self, PIECE_INPUTS, RULE_INPUTS};
use ettu_eval::network::{Buckets, HEAD_ONE, HIDDEN_ONE, Shape};
use fastrand::Rng;

use super::sharing::{self, Evidence, FILES, PIECES, PLAIN_ROWS, SHARED_HEADS, Terms, shared_rows};
use super::strip::{LANES, Strip};

/// One strip of every parameter row.
pub type Parameters = Vec<Strip<f32>>;

pub fn random(shape: Shape, rng: &mut Rng) -> Vec<Parameters> {
    let mut columns = vec![vec![Strip::zero(); sharing::parameter_rows(shape.buckets.count())]; shape.width / LANES];
    for row in 0..SHARED_HEADS.end {
        let spread = match row {
            _ if SHARED_HEADS.contains(&row) => (shape.width as f32).sqrt().recip(),
            FILES.. if sharing::evidence(row) == Evidence::Chess => 0.06,
            _ => 0.0,
        };
        for parameter in columns.iter_mut().flat_map(|column| &mut column[row].0) {
            *parameter = spread * (2.0 * rng.f32() - 1.0);
        }
    }
    columns
}

/// Parameters that score as `network` does, in a shape that is no smaller. New units start with no say in the score,
/// and new buckets as copies of those that they split.
pub fn grown(network: &Network, shape: Shape, rng: &mut Rng) -> Option<Vec<Parameters>> {
    let (old, mut columns) = (network.shape(), random(shape, rng));
    let parents = parents(old.buckets, shape.buckets).filter(|_| old.width <= shape.width)?;
    let (old_rows, terms): (Vec<&[i16]>, _) = (network.rows().collect(), Terms::all(parents.len()));
    let (inputs, heads) = old_rows.split_at(features::inputs(old.buckets.count()));
    let pieces = parents.iter().flat_map(|&parent| &inputs[features::inputs(parent)..][..PIECE_INPUTS]);
    let inputs = inputs[..RULE_INPUTS].iter().chain(pieces).map(|row| (row, HIDDEN_ONE));
    let rows = inputs.chain(heads.iter().map(|row| (row, HEAD_ONE)));

    let (kept, new) = columns.split_at_mut(old.width / LANES);
    for (column, parameters) in kept.iter_mut().enumerate() {
        let scaled =
            |(row, one): (&&[i16], i16)| Strip(row.as_chunks().0[column].map(|w| f32::from(w) / f32::from(one)));
        let mut biases = Strip::zero();
        for (slot, bias) in biases.0.iter_mut().zip(network.head_biases()).filter(|_| column == 0) {
            *slot = bias as f32 / f32::from(HIDDEN_ONE * HEAD_ONE);
        }
        *parameters =
            take_apart(&rows.clone().map(scaled).chain([biases]).collect::<Vec<_>>(), &terms, parameters.len());
    }
    new.iter_mut().for_each(|parameters| parameters[SHARED_HEADS].fill(Strip::zero()));
    Some(columns)
}

/// For each new bucket the old one that holds all of its squares, if there always is one.
fn parents(old: Buckets, new: Buckets) -> Option<Vec<usize>> {
    let mut parents = vec![None; new.count()];
    let mut seats = new.table().into_iter().zip(old.table());
    seats.all(|(new, old)| *parents[usize::from(new)].get_or_insert(old) == old).then_some(())?;
    parents.into_iter().map(|parent| parent.map(usize::from)).collect()
}

/// The inverse of adding up. With several buckets, the rows that chess does not use come back only to within rounding.
fn take_apart(rows: &[Strip<f32>], terms: &[Terms], count: usize) -> Parameters {
    // The rows of the network from which each parameter is read off: one, or one in each bucket.
    let mut readings = vec![Vec::new(); count];
    for (row, terms) in terms.iter().enumerate() {
        readings[terms.own.or(terms.plain).expect("a row is made of something")].push(row);
        // The planes of chess come first.
        if let Some(bucket) = terms.bucket.filter(|&bucket| readings[bucket].is_empty()) {
            readings[bucket].push(row);
        }
    }
    let mut parameters = vec![Strip::zero(); count];
    for (parameter, readings) in readings.iter().enumerate().filter(|(_, readings)| !readings.is_empty()) {
        parameters[parameter] = Strip::mean(readings.iter().map(|&row| rows[row]));
        if let Some(plain) = terms[readings[0]].plain.filter(|&plain| plain != parameter) {
            subtract(&mut parameters, parameter, plain);
        }
    }
    for row in 0..PLAIN_ROWS {
        shared_rows(row).into_iter().flatten().for_each(|shared| subtract(&mut parameters, row, shared));
    }
    // What a file or a rank has in common moves to its shared row, where it will decay less.
    for shared in FILES..SHARED_HEADS.start {
        let members: Vec<usize> = (0..PIECES).filter(|&row| shared_rows(row)[..2].contains(&Some(shared))).collect();
        parameters[shared] = Strip::mean(members.iter().map(|&row| parameters[row]));
        members.into_iter().for_each(|row| subtract(&mut parameters, row, shared));
    }
    parameters
}

fn subtract(parameters: &mut Parameters, row: usize, other: usize) {
    let other = parameters[other];
    parameters[row].subtract(&other);
}

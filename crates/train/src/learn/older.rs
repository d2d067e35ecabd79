//! The network in a checkpoint of version 1 or 2, whose parameters were those of format 2 with rows shared otherwise.

use ettu_core::{Kind, PieceSet};
use ettu_eval::Network;
use ettu_eval::network::features::{self, BESIDE_QUEEN, PLAIN_PLANES, PLANES};
use ettu_eval::network::head::{DIRECT_ONE, LOGIT_ONE};
use ettu_eval::network::{Buckets, HIDDEN_ONE, Shape};

// The rows began with the plain planes' squares. Version 1 ended before the later rules.
const FIRST_RULES: usize = 2 * PLAIN_PLANES * 64;
const HEADS: usize = FIRST_RULES + 4;
const BIASES: usize = HEADS + 16;
const FILES: usize = BIASES + 1;
const RANKS: usize = FILES + FIRST_RULES / 8;
const VIEWS: usize = RANKS + FIRST_RULES / 8;
const LATER_RULES: usize = VIEWS + 2;
const BESIDE_RANKS: usize = LATER_RULES + 5;
const BESIDE_SQUARES: usize = BESIDE_RANKS + 16;
const BUCKETS: usize = BESIDE_SQUARES + 6 * 64;
const KINDS: usize = Kind::ALL.len();

/// The rows that added up to an input's.
fn terms(input: usize) -> Vec<usize> {
    let Some([bucket, side, plane, square]) = features::piece_of(input) else {
        return vec![input.checked_sub(4).map_or(FIRST_RULES + input, |later| LATER_RULES + later)];
    };
    let (kind, beside) = (PLANES[plane].index(), plane.checked_sub(PLAIN_PLANES));
    let plain = |plane: usize| {
        let row = (side * PLAIN_PLANES + plane) * 64 + square;
        [row, FILES + row / 64 * 8 + row % 8, RANKS + row / 8]
    };
    let mut terms = vec![BUCKETS + ((bucket * 2 + side) * KINDS + kind) * 64 + square];
    terms.extend(plain(kind));
    terms.extend((plane != kind).then(|| plain(beside.map_or(plane, |_| plane - BESIDE_QUEEN))).into_iter().flatten());
    if let Some(pawn) = beside {
        terms.extend([BESIDE_SQUARES + (pawn * 2 + side) * 64 + square, BESIDE_RANKS + side * 8 + square / 8]);
    }
    terms
}

/// `state` has the parameters row after row, and then Adam's two averages. Only one shape fits its length.
pub fn network(version: u32, state: &[[u8; 4]]) -> Option<Network> {
    let rows = |buckets: usize| match (version, buckets) {
        (1, _) => LATER_RULES,
        (_, 1) => BUCKETS,
        _ => BUCKETS + buckets * 2 * KINDS * 64,
    };
    let shape = (1..=8).filter(|&buckets| state.len().is_multiple_of(3 * rows(buckets))).find_map(|buckets| {
        Shape::new(PieceSet::Chess, state.len() / (3 * rows(buckets)), Buckets::standard(buckets)?)
    })?;
    let (parameters, inputs) = (&state[..state.len() / 3], features::inputs(shape.buckets.count()));
    let value = |row: usize, unit| parameters.get(row * shape.width + unit).map_or(0.0, |&it| f32::from_le_bytes(it));
    // A head for a winning stalemate added to the one for a drawn stalemate.
    let of_head =
        |row: usize| [HEADS + row, VIEWS + row % 2].into_iter().chain(row.checked_sub(8).map(|it| HEADS + it));
    let terms: Vec<Vec<usize>> = (0..inputs).map(terms).chain((0..16).map(|row| of_head(row).collect())).collect();
    let weight = |row: usize, unit: usize| {
        let one = if row < inputs { HIDDEN_ONE.into() } else { DIRECT_ONE };
        (one * terms[row].iter().map(|&term| value(term, unit)).sum::<f32>()).round() as i16
    };
    let biases = std::array::from_fn(|head| (value(BIASES, head) * LOGIT_ONE as f32).round() as i32);
    Network::from_squares(shape, weight, biases).ok()
}

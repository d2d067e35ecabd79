//! Tidying a network's units before it is trained on. Long training leaves some that are never on.

use std::array::from_fn;

use ettu_eval::Network;
use ettu_eval::network::head::{Head, Unit};
use ettu_eval::network::{Block, UNITS, features};
use fastrand::Rng;

use super::model::Model;
use super::start;

/// A unit that is on less often than this has next to no say, and no slope to learn from.
const IDLE: f32 = 0.002;

/// The network with its idle units begun anew, and the others in the order of their `activity`.
///
/// The engine skips four neighbours at a time if all are zero, so the seldom used ones should lie together.
pub fn tidied(network: &Network, activity: &[f32], rng: &mut Rng) -> Network {
    let (shape, mut order) = (network.shape(), (0..activity.len()).collect::<Vec<_>>());
    order.sort_by(|&one, &other| activity[other].total_cmp(&activity[one]));
    let spare = Model::new(shape, start::random(shape, rng)).network();
    let block = |at: usize| {
        Block(from_fn(|lane| {
            let unit = order[at % shape.blocks() * UNITS + lane % UNITS];
            let owner = if activity[unit] < IDLE { &spare } else { network };
            owner.row(at / shape.blocks())[unit / UNITS].0[lane - lane % UNITS + unit % UNITS]
        }))
    };
    let head = |old: &Head| {
        let (units, mut head) = (old.units().collect::<Vec<_>>(), old.clone());
        let number = |unit: usize, view: usize| (unit / UNITS * 2 + view) * UNITS + unit % UNITS;
        for (place, &unit) in order.iter().enumerate() {
            for view in 0..2 {
                let weights = if activity[unit] < IDLE { Unit::default() } else { units[number(unit, view)] };
                head.set(number(place, view), weights);
            }
        }
        head
    };
    let blocks = features::inputs(shape.buckets.count()) * shape.blocks();
    Network::new(shape, (0..blocks).map(block).collect(), network.heads().each_ref().map(head))
}

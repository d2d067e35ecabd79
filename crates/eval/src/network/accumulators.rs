//! The sums at each ply, brought up to date when a score is wanted.
//!
//! Each ply remembers its position, so an update can work from the difference between any two. An ordinary move takes
//! a shortcut, and whatever else happens needs no case of its own.

use std::sync::Arc;

use bytemuck::Zeroable;
use ettu_core::{Move, Position};

use super::built_in::USUAL_BLOCKS;
use super::kernel::{Instructions, Job, Kernel};
use super::layer::{Cache, Layer};
use super::scene::{Scene, Step};
use super::trained::Network;
use super::weights::Block;

#[derive(Clone, Default)]
struct Slot {
    scene: Option<Scene>,
    /// The way here from the slot before, if it was an ordinary move.
    step: Option<Step>,
    /// Whether the sums have yet to be made.
    is_pending: bool,
}

/// A network with its sums for each ply of a line.
pub struct Accumulators {
    network: Arc<Network>,
    instructions: Instructions,
    /// Slot 0 stays empty, and ply `n` has slot `n + 1`.
    slots: Vec<Slot>,
    /// The slots after this one are left over from other lines.
    last: usize,
    /// For each slot White's view and then Black's.
    sums: Vec<Block>,
    cache: Cache,
}

impl Accumulators {
    pub fn new(network: Arc<Network>, max_ply: usize, instructions: Instructions) -> Self {
        let (slots, blocks) = (max_ply + 2, network.shape.blocks());
        let (sums, cache) =
            (vec![Block::zeroed(); 2 * slots * blocks], Cache::new(network.shape.buckets.count(), blocks));
        Self { network, instructions, slots: vec![Slot::default(); slots], last: 0, sums, cache }
    }

    /// Notes the position at a ply. A move, if there is one, must lead to it from the position at the ply before.
    #[inline(always)]
    pub fn follow(&mut self, mv: Option<Move>, ply: usize, position: &Position) {
        if ply > self.last {
            self.forget_up_to(ply);
        }
        self.last = ply + 1;
        let [earlier, slot] = &mut self.slots[ply..ply + 2] else { unreachable!() };
        let buckets = &self.network.shape.buckets;
        slot.is_pending = true;
        if let (Some(earlier), Some(mv)) = (&earlier.scene, mv)
            && let Some(step) = earlier.step(mv, position, buckets)
        {
            (slot.scene, slot.step) = (Some(earlier.after_step(position)), Some(step));
        } else {
            (slot.scene, slot.step) = (Some(Scene::new(position, buckets)), None);
        }
    }

    #[cold]
    fn forget_up_to(&mut self, slot: usize) {
        self.slots[self.last + 1..=slot].fill(Slot::default());
    }

    /// Centipawns for the side to move, in the position that was last noted at this ply.
    #[inline(always)]
    pub fn score(&mut self, ply: usize, position: &Position) -> i32 {
        debug_assert!(ply < self.last && self.slots[ply + 1].scene.is_some_and(|scene| scene.position == *position));
        self.instructions.run(Scoring { accumulators: self, slot: ply + 1, position })
    }
}

struct Scoring<'a> {
    accumulators: &'a mut Accumulators,
    slot: usize,
    position: &'a Position,
}

impl Job for Scoring<'_> {
    type Output = i32;

    #[inline(always)]
    fn run(self, kernel: impl Kernel) -> i32 {
        match self.accumulators.network.shape.blocks() {
            USUAL_BLOCKS => self.catch_up(kernel, USUAL_BLOCKS),
            blocks => self.catch_up(kernel, blocks),
        }
    }
}

impl Scoring<'_> {
    /// Makes the sums of every pending slot on the way to this one, and gives its score.
    #[inline(always)]
    fn catch_up(self, kernel: impl Kernel, blocks: usize) -> i32 {
        let Accumulators { network, slots, sums, cache, .. } = self.accumulators;
        let (layer, slots) = (Layer { kernel, network, blocks }, &mut slots[..=self.slot]);
        let summed = slots.iter().rposition(|slot| !slot.is_pending).unwrap_or(0);
        for before in summed..self.slot {
            let [earlier, Slot { scene: Some(scene), step, is_pending }] = &mut slots[before..before + 2] else {
                unreachable!("a pending slot has a scene")
            };
            let (bases, sums) = sums[before * 2 * blocks..][..4 * blocks].split_at_mut(2 * blocks);
            match *step {
                Some(Step { came, went, taken: None }) => layer.shift(sums, bases, scene, came, [went]),
                Some(Step { came, went, taken: Some(taken) }) => layer.shift(sums, bases, scene, came, [went, taken]),
                None => layer.rebuild(sums, bases, scene, earlier.scene.as_ref(), cache),
            }
            *is_pending = false;
        }
        layer.score(&sums[self.slot * 2 * blocks..][..2 * blocks], self.position)
    }
}

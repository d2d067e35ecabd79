//! The hidden layer at each ply, kept up to date by adding and removing the rows of the pieces that changed.
//!
//! Each ply remembers which position its sums are for, and an update works from the difference between two
//! positions. So nothing here knows about moves, and nothing can fall out of step with the search.

use std::sync::Arc;

use ettu_core::{Bitboard, Color, Position, Rules};

use super::features::{self, Scene};
use super::portable::Portable;
use super::{BLOCK, Block, CENTIPAWNS_PER_LOGIT, HEAD_ONE, HIDDEN_ONE, Network};

/// Some of the network's inputs, by number. A kernel may go through them once for each block.
pub(super) trait Inputs: Iterator<Item = usize> + Clone {}

impl<I: Iterator<Item = usize> + Clone> Inputs for I {}

/// The arithmetic of a network, which each instruction set does in its own way and with the same results.
pub(super) trait Kernel: Copy {
    /// Sets `sums` to `base`, plus the rows of `weights` for the `added` inputs, minus those for the `removed` ones.
    fn update(self, sums: &mut [Block], base: &[Block], weights: &[Block], added: impl Inputs, removed: impl Inputs);

    /// The sum over all neurons of the clipped activation squared, times its weight.
    fn output(self, sums: &[Block], weights: &[Block]) -> i32;
}

/// A network with its hidden layer for each ply of a line.
pub struct Accumulators {
    network: Arc<Network>,
    #[cfg_attr(not(target_arch = "x86_64"), allow(dead_code))]
    vectorised: bool,
    /// What the sums of each slot are for. Slot 0 is a row of zeros, and ply `n` has slot `n + 1`.
    scenes: Vec<Option<Scene>>,
    scores: Vec<i32>,
    /// For each slot, White's view and then Black's.
    sums: Vec<Block>,
}

impl Accumulators {
    /// Without `vectorised`, or on a CPU that lacks AVX2, it takes the portable path.
    pub fn new(network: Arc<Network>, max_ply: usize, vectorised: bool) -> Self {
        let slots = max_ply + 2;
        let sums = vec![Block([0; BLOCK]); slots * 2 * network.blocks];
        Self { network, vectorised, scenes: vec![None; slots], scores: vec![0; slots], sums }
    }

    /// Centipawns for the side to move. Asking again for the position that a ply holds costs nothing.
    #[inline]
    pub fn evaluate(&mut self, ply: usize, position: &Position) -> i32 {
        let identity = |position: &Position| -> (u64, Rules) { (position.key(), position.rules()) };
        if self.scenes[ply + 1].as_ref().is_none_or(|held| identity(&held.position) != identity(position)) {
            self.scores[ply + 1] = self.compute(ply + 1, position);
        }
        self.scores[ply + 1]
    }

    fn compute(&mut self, slot: usize, position: &Position) -> i32 {
        #[cfg(target_arch = "x86_64")]
        if let Some(kernel) = super::avx2::Avx2::detect().filter(|_| self.vectorised) {
            return ettu_core::cpu::tuned(
                #[inline(always)]
                || self.advance(kernel, slot, position).score(kernel, slot, position),
            );
        }
        self.advance(Portable, slot, position).score(Portable, slot, position)
    }

    #[inline(always)]
    fn advance(&mut self, kernel: impl Kernel, slot: usize, position: &Position) -> &Self {
        let (blocks, weights) = (self.network.blocks, &self.network.inputs);
        let scene = Scene::new(position);
        let parent = self.scenes[slot - 1].as_ref().filter(|parent| parent.position.rules() == position.rules());
        let changed = parent.map_or(Bitboard::ALL, |parent| scene.differences(parent));
        let (earlier_sums, sums) = self.sums.split_at_mut(slot * 2 * blocks);
        for color in Color::ALL {
            let (view, sums) = (scene.view(color), &mut sums[color.index() * blocks..][..blocks]);
            if let Some(parent) = parent.filter(|parent| parent.view(color) == view) {
                let base = &earlier_sums[((slot - 1) * 2 + color.index()) * blocks..][..blocks];
                kernel.update(sums, base, weights, scene.inputs(view, changed), parent.inputs(view, changed));
            } else {
                let inputs = scene.inputs(view, Bitboard::ALL).chain(features::rule_inputs(position.rules()));
                kernel.update(sums, &earlier_sums[..blocks], weights, inputs, std::iter::empty());
            }
        }
        self.scenes[slot] = Some(scene);
        self
    }

    #[inline(always)]
    fn score(&self, kernel: impl Kernel, slot: usize, position: &Position) -> i32 {
        let (blocks, head) = (self.network.blocks, features::head(position));
        let mut total = 0;
        for (row, color) in [position.turn(), !position.turn()].into_iter().enumerate() {
            let sums = &self.sums[(slot * 2 + color.index()) * blocks..][..blocks];
            total += i64::from(kernel.output(sums, &self.network.heads[(head * 2 + row) * blocks..][..blocks]));
        }
        let logit = total / i64::from(HIDDEN_ONE) + i64::from(self.network.head_biases[head]);
        (logit * i64::from(CENTIPAWNS_PER_LOGIT) / i64::from(HIDDEN_ONE * HEAD_ONE)) as i32
    }
}

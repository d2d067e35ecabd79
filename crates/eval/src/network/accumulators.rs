//! The hidden layer at each ply, kept up to date by adding and removing the rows of the pieces that changed.
//!
//! Each ply remembers which position its sums are for, and an update works from the difference between two
//! positions. So nothing here knows about moves, and nothing can fall out of step with the search.

use std::iter::{empty, once};
use std::sync::Arc;

use ettu_core::{Bitboard, Color, Position};

use super::features::{self, Change, INPUTS, Scene};
use super::portable::Portable;
use super::{BLOCK, Block, CENTIPAWNS_PER_LOGIT, HEAD_ONE, HIDDEN_ONE, Network};

/// The blocks in a row of the built-in network.
const USUAL_BLOCKS: usize = 2;

/// Some of the network's inputs, by number. A kernel may go through them once for each block.
pub(super) trait Inputs: Iterator<Item = usize> + Clone {}

impl<I: Iterator<Item = usize> + Clone> Inputs for I {}

/// The arithmetic of a network, which each instruction set does in its own way and with the same results.
pub(super) trait Kernel: Copy {
    /// Runs `work`, compiled for this kernel's instructions.
    #[inline(always)]
    fn run<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }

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
    /// What the sums of each slot are for. Slot 0 stays empty, and ply `n` has slot `n + 1`.
    scenes: Vec<Option<Scene>>,
    scores: Vec<i32>,
    /// A row of zeros, and then for each slot White's view and then Black's.
    sums: Vec<Block>,
}

impl Accumulators {
    /// Without `vectorised`, or on a CPU that lacks AVX2, it takes the portable path.
    pub fn new(network: Arc<Network>, max_ply: usize, vectorised: bool) -> Self {
        let slots = max_ply + 2;
        let sums = vec![Block([0; BLOCK]); (1 + 2 * slots) * network.blocks];
        Self { network, vectorised, scenes: vec![None; slots], scores: vec![0; slots], sums }
    }

    /// Centipawns for the side to move. Asking again for the position that a ply holds costs nothing.
    #[inline(always)]
    pub fn evaluate(&mut self, ply: usize, position: &Position) -> i32 {
        let is_it = |held: &Position| held.key() == position.key() && held.rules() == position.rules();
        if !self.scenes[ply + 1].as_ref().is_some_and(|held| is_it(&held.position)) {
            self.scores[ply + 1] = self.compute(ply + 1, position);
        }
        self.scores[ply + 1]
    }

    #[inline(always)]
    fn compute(&mut self, slot: usize, position: &Position) -> i32 {
        #[cfg(target_arch = "x86_64")]
        if let Some(kernel) = super::avx2::Avx2::detect().filter(|_| self.vectorised) {
            return self.compute_with(kernel, slot, position);
        }
        self.compute_with(Portable, slot, position)
    }

    /// With the width as a constant, the loops over it unroll and most bounds checks go.
    #[inline(never)]
    fn compute_with(&mut self, kernel: impl Kernel, slot: usize, position: &Position) -> i32 {
        match self.network.blocks {
            USUAL_BLOCKS => kernel.run(
                #[inline(always)]
                || self.advance(kernel, USUAL_BLOCKS, slot, position),
            ),
            blocks => kernel.run(
                #[inline(always)]
                || self.advance(kernel, blocks, slot, position),
            ),
        }
    }

    /// Brings a slot up to date from the one before it, and returns its score.
    #[inline(always)]
    fn advance(&mut self, kernel: impl Kernel, blocks: usize, slot: usize, position: &Position) -> i32 {
        let network = &*self.network;
        let weights = &network.inputs[..INPUTS * blocks];
        let [earlier, held] = &mut self.scenes[slot - 1..][..2] else { unreachable!() };
        let (zeros, slots) = self.sums.split_at_mut(blocks);
        let (bases, sums) = slots[(slot - 1) * 2 * blocks..][..4 * blocks].split_at_mut(2 * blocks);
        let scene = &*held.insert(Scene::new(position));
        let parent = earlier.as_ref().filter(|parent| parent.position.rules() == position.rules());
        let change = if let Some(parent) = parent { scene.change_from(parent) } else { Change::Squares(Bitboard::ALL) };
        let (head, mut total) = (features::head(position), 0);
        let heads = &network.heads[head * 2 * blocks..][..2 * blocks];
        for color in Color::ALL {
            let (view, own) = (scene.view(color), color.index() * blocks);
            let (sums, base, input) =
                (&mut sums[own..][..blocks], &bases[own..][..blocks], |man| once(view.input(man)));
            match (parent.filter(|parent| parent.view(color) == view), change) {
                (Some(_), Change::Step(came, went)) => kernel.update(sums, base, weights, input(came), input(went)),
                (Some(_), Change::Capture(came, [first, second])) => {
                    kernel.update(sums, base, weights, input(came), input(first).chain(input(second)));
                }
                (Some(parent), Change::Squares(changed)) => {
                    kernel.update(sums, base, weights, scene.inputs(view, changed), parent.inputs(view, changed));
                }
                (None, _) => {
                    let inputs = scene.inputs(view, Bitboard::ALL).chain(features::rule_inputs(position.rules()));
                    kernel.update(sums, zeros, weights, inputs, empty());
                }
            }
            total += i64::from(kernel.output(sums, &heads[usize::from(color != position.turn()) * blocks..][..blocks]));
        }
        let logit = total / i64::from(HIDDEN_ONE) + i64::from(network.head_biases[head]);
        (logit * i64::from(CENTIPAWNS_PER_LOGIT) / i64::from(HIDDEN_ONE * HEAD_ONE)) as i32
    }
}

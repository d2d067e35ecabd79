//! The hidden layer at each ply, kept up to date by adding and removing the rows of the pieces that changed.
//!
//! Each ply remembers which position its sums are for, so an update can work from the difference between any two
//! positions. An ordinary move takes a shortcut, and whatever else happens needs no case of its own.

use std::sync::Arc;

use ettu_core::{Move, Position};

#[cfg(target_arch = "x86_64")]
use super::avx2::Avx2;
use super::features::{Scene, Step};
use super::layer::{Kernel, Layer};
use super::portable::Portable;
use super::{BLOCK, Block, Network};

/// The blocks in a row of the built-in network.
const USUAL_BLOCKS: usize = 2;

/// A network with its hidden layer for each ply of a line.
pub struct Accumulators {
    network: Arc<Network>,
    #[cfg_attr(not(target_arch = "x86_64"), allow(dead_code))]
    vectorised: bool,
    /// What the sums of each slot are for. Slot 0 stays empty, and ply `n` has slot `n + 1`.
    scenes: Vec<Option<Scene>>,
    /// A row of zeros, and then for each slot White's view and then Black's.
    sums: Vec<Block>,
}

impl Accumulators {
    /// Without `vectorised`, or on a CPU that lacks AVX2, it takes the portable path.
    pub fn new(network: Arc<Network>, max_ply: usize, vectorised: bool) -> Self {
        let slots = max_ply + 2;
        let sums = vec![Block([0; BLOCK]); (1 + 2 * slots) * network.blocks];
        Self { network, vectorised, scenes: vec![None; slots], sums }
    }

    /// Centipawns for the side to move.
    pub fn evaluate(&mut self, ply: usize, position: &Position) -> i32 {
        self.evaluate_after(None, ply, position)
    }

    /// The same, and quicker with the move that led here from the position last scored at the ply before.
    #[inline(always)]
    pub fn evaluate_after(&mut self, mv: Option<Move>, ply: usize, position: &Position) -> i32 {
        #[cfg(target_arch = "x86_64")]
        if let Some(kernel) = Avx2::detect().filter(|_| self.vectorised) {
            return self.evaluate_with(kernel, mv, ply, position);
        }
        self.evaluate_with(Portable, mv, ply, position)
    }

    #[inline(always)]
    fn evaluate_with(&mut self, kernel: impl Kernel, mv: Option<Move>, ply: usize, position: &Position) -> i32 {
        kernel.run(
            #[inline(always)]
            move || match self.network.blocks {
                USUAL_BLOCKS => self.advance(kernel, USUAL_BLOCKS, mv, ply, position),
                blocks => self.advance(kernel, blocks, mv, ply, position),
            },
        )
    }

    /// Brings a ply up to date from the one before it, and returns its score.
    #[inline(always)]
    fn advance(
        &mut self,
        kernel: impl Kernel,
        blocks: usize,
        mv: Option<Move>,
        ply: usize,
        position: &Position,
    ) -> i32 {
        let [earlier, held] = &mut self.scenes[ply..ply + 2] else { unreachable!() };
        let (zeros, slots) = self.sums.split_at_mut(blocks);
        let (bases, sums) = slots[ply * 2 * blocks..][..4 * blocks].split_at_mut(2 * blocks);
        let mut layer = Layer { kernel, network: &self.network, blocks, zeros, bases, sums };
        if let (Some(earlier), Some(mv)) = (earlier.as_ref(), mv)
            && let Some(Step { came, went, taken }) = earlier.step(mv, position)
        {
            let scene = held.insert(earlier.after_step(position));
            match taken {
                None => layer.shift(scene, came, [went]),
                Some(taken) => layer.shift(scene, came, [went, taken]),
            }
        } else {
            layer.rebuild(held.insert(Scene::new(position)), earlier.as_ref());
        }
        layer.score(position)
    }
}

//! The hidden layer at one ply: how it is made from the ply before, and how it gives a score.

use std::iter::{empty, once};

use ettu_core::{Bitboard, Color, Position};

use super::features::{self, INPUTS, Man, Scene};
use super::{Block, CENTIPAWNS_PER_LOGIT, HEAD_ONE, HIDDEN_ONE, Network};

/// The weights of some inputs. A kernel may go through them once for each block.
pub trait Rows<'a>: Iterator<Item = &'a [Block]> + Clone {}

impl<'a, I: Iterator<Item = &'a [Block]> + Clone> Rows<'a> for I {}

/// The arithmetic of a network, which each instruction set does in its own way and with the same results.
pub trait Kernel: Copy {
    /// Runs `work`, compiled for this kernel's instructions.
    fn run<T>(self, work: impl FnOnce() -> T) -> T;

    /// Sets `sums` to `base`, plus the `added` rows, minus the `removed` ones.
    fn update<'a>(self, sums: &mut [Block], base: &[Block], added: impl Rows<'a>, removed: impl Rows<'a>);

    /// The sum over all neurons of the clipped activation squared, times its weight.
    fn output(self, sums: &[Block], weights: &[Block]) -> i32;
}

pub struct Layer<'a, K> {
    pub kernel: K,
    pub network: &'a Network,
    /// The network's blocks to a row. Where this is a constant, loops unroll and most bounds checks go.
    pub blocks: usize,
    pub zeros: &'a [Block],
    /// The sums of the ply before: White's view, then Black's.
    pub bases: &'a [Block],
    /// This ply's, likewise.
    pub sums: &'a mut [Block],
}

impl<'a, K: Kernel> Layer<'a, K> {
    /// Follows a move by which one man came and these went.
    #[inline(always)]
    pub fn shift<const N: usize>(&mut self, scene: &Scene, came: Man, went: [Man; N]) {
        for color in Color::ALL {
            let (view, row) = (scene.view(color), self.rows());
            let removed = went.map(
                #[inline(always)]
                |man| row(view.input(man)),
            );
            self.update(color, once(row(view.input(came))), removed.iter().copied());
        }
    }

    /// Follows any change at all, from the scene that the bases are for.
    #[inline(always)]
    pub fn rebuild(&mut self, scene: &Scene, earlier: Option<&Scene>) {
        let (rules, row) = (scene.position.rules(), self.rows());
        let earlier = earlier.filter(|earlier| earlier.position.rules() == rules);
        for color in Color::ALL {
            let view = scene.view(color);
            if let Some(earlier) = earlier.filter(|earlier| earlier.view(color) == view) {
                let changed = scene.differences(earlier);
                self.update(color, scene.inputs(view, changed).map(row), earlier.inputs(view, changed).map(row));
            } else {
                let inputs = scene.inputs(view, Bitboard::ALL).chain(features::rule_inputs(rules));
                let sums = &mut self.sums[color.index() * self.blocks..][..self.blocks];
                self.kernel.update(sums, self.zeros, inputs.map(row), empty());
            }
        }
    }

    /// Centipawns for the side to move.
    #[inline(always)]
    pub fn score(&self, position: &Position) -> i32 {
        let (head, blocks, mut total) = (features::head(position), self.blocks, 0);
        let weights = &self.network.heads[head * 2 * blocks..][..2 * blocks];
        for color in Color::ALL {
            let weights = &weights[usize::from(color != position.turn()) * blocks..][..blocks];
            total += i64::from(self.kernel.output(&self.sums[color.index() * blocks..][..blocks], weights));
        }
        let logit = total / i64::from(HIDDEN_ONE) + i64::from(self.network.head_biases[head]);
        (logit * i64::from(CENTIPAWNS_PER_LOGIT) / i64::from(HIDDEN_ONE * HEAD_ONE)) as i32
    }

    /// Finds an input's weights.
    #[inline(always)]
    fn rows(&self) -> impl Fn(usize) -> &'a [Block] + Copy + use<'a, K> {
        let (weights, blocks) = (&self.network.inputs[..INPUTS * self.blocks], self.blocks);
        move |input| &weights[input * blocks..(input + 1) * blocks]
    }

    #[inline(always)]
    fn update(&mut self, viewer: Color, added: impl Rows<'a>, removed: impl Rows<'a>) {
        let own = viewer.index() * self.blocks..(viewer.index() + 1) * self.blocks;
        self.kernel.update(&mut self.sums[own.clone()], &self.bases[own], added, removed);
    }
}

//! The first layer: how one set of sums is made from another, and how it gives a score.

use std::iter::{empty, once};

use bytemuck::Zeroable;
use ettu_core::{Color, Position};

use super::features::{self, Man};
use super::kernel::Kernel;
use super::scene::Scene;
use super::trained::Network;
use super::weights::Block;

/// For each view, the last scene that had to be summed without the ply before, and its sums. A king that comes back
/// to a bucket finds most of the pieces where they were.
pub struct Cache {
    scenes: Vec<Option<Scene>>,
    sums: Vec<Block>,
}

impl Cache {
    pub fn new(buckets: usize, blocks: usize) -> Self {
        Self { scenes: vec![None; 4 * buckets], sums: vec![Block::zeroed(); 4 * buckets * blocks] }
    }
}

/// Where a slice holds the sums of a ply, White's view comes first.
#[derive(Clone, Copy)]
pub struct Layer<'a, K> {
    pub kernel: K,
    pub network: &'a Network,
    /// The network's blocks to a row. Where this is a constant, loops unroll and most bounds checks go.
    pub blocks: usize,
}

impl<'a, K: Kernel> Layer<'a, K> {
    /// Follows a move by which one man came and these went.
    #[inline(always)]
    pub fn shift<const N: usize>(self, sums: &mut [Block], bases: &[Block], scene: &Scene, came: Man, went: [Man; N]) {
        for color in Color::ALL {
            let (view, row, own) = (scene.view(color), self.rows(), self.span(color.index()));
            let removed = went.map(
                #[inline(always)]
                |man| row(view.input(man)),
            );
            let added = once(row(view.input(came)));
            self.kernel.update(&mut sums[own.clone()], &bases[own], added, removed.iter().copied());
        }
    }

    /// Follows any change at all, from the scene that the bases are for.
    #[inline(always)]
    pub fn rebuild(
        self,
        sums: &mut [Block],
        bases: &[Block],
        scene: &Scene,
        earlier: Option<&Scene>,
        cache: &mut Cache,
    ) {
        let (rules, row) = (scene.position.rules(), self.rows());
        for color in Color::ALL {
            let (view, own) = (scene.view(color), self.span(color.index()));
            let serves = |other: &&Scene| other.position.rules() == rules && other.view(color) == view;
            let (sums, cached) = (&mut sums[own.clone()], &mut cache.sums[self.span(view.index())]);
            let earlier = earlier.filter(serves).map(|earlier| (earlier, &bases[own]));
            let remembered = || cache.scenes[view.index()].as_ref().filter(serves).map(|other| (other, &*cached));
            if let Some((other, base)) = earlier.or_else(remembered) {
                let changed = scene.differences(other);
                self.kernel.update(
                    sums,
                    base,
                    scene.inputs(color, changed).map(row),
                    other.inputs(color, changed).map(row),
                );
            } else {
                bytemuck::fill_zeroes(cached);
                self.kernel.update(sums, cached, scene.all_inputs(color).map(row), empty());
            }
            if earlier.is_none() {
                cached.copy_from_slice(sums);
                cache.scenes[view.index()] = Some(*scene);
            }
        }
    }

    /// Centipawns for the side to move.
    #[inline(always)]
    pub fn score(self, sums: &[Block], position: &Position) -> i32 {
        let [ours, theirs] = [position.turn(), !position.turn()].map(|color| self.span(color.index()));
        self.network.heads[features::head(position)].pass(self.kernel, &sums[ours], &sums[theirs]).centipawns()
    }

    /// Finds an input's weights.
    #[inline(always)]
    fn rows(self) -> impl Fn(usize) -> &'a [Block] + Copy + use<'a, K> {
        let weights = &self.network.inputs[..];
        #[inline(always)]
        move |input| &weights[self.span(input)]
    }

    /// The blocks of one row among many.
    #[inline(always)]
    fn span(self, row: usize) -> std::ops::Range<usize> {
        row * self.blocks..(row + 1) * self.blocks
    }
}

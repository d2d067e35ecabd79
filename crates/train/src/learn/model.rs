//! The parameters being trained, and the network that they add up to.

use bytemuck::Zeroable;
use ettu_core::cpu;
use ettu_eval::Network;
use ettu_eval::network::features::{self, BANDS};
use ettu_eval::network::head::Head;
use ettu_eval::network::{Block, HIDDEN_ONE, Shape};
use rayon::prelude::*;

use super::adam::{Pace, Parameters};
use super::gradient::{HEAD_UNIT, Learner, Weights};
use super::layers::{BY_SUM_UNIT, Layers};
use super::sharing::{self, BIAS, PIECES, RULES, is_part, shared_rows};
use super::strip::{Floats, Totals, merge, round};

/// A head has hundreds of inputs where a sum has a few dozen, so the same step would move it much further.
const HEAD_RATE: f32 = 0.3;
/// One bucket sees few games, and at the full rate would learn them by heart.
const BUCKET_RATE: f32 = 0.35;

/// The values of a [`Model`]'s parameters.
pub struct Values {
    pub columns: Vec<Vec<Floats>>,
    /// What all heads share.
    pub common: Layers,
    /// What each band adds to that, and then what each adds to the band where stalemate wins.
    pub heads: Vec<Layers>,
}

pub struct Model {
    /// One strip of every parameter row. Columns take their steps apart from one another.
    columns: Vec<Parameters>,
    common: Parameters,
    heads: Vec<Parameters>,
    weights: Weights,
}

impl Model {
    pub fn new(shape: Shape, values: Values) -> Self {
        let weights = Weights {
            shape,
            columns: vec![vec![Block::zeroed(); sharing::parameter_rows(shape.buckets.count())]; shape.blocks()],
            heads: std::array::from_fn(|_| Head::new(shape.width)),
            layers: std::array::from_fn(|_| Layers::zero(shape.width)),
        };
        let head = |(head, Layers(values)): (usize, _)| {
            Parameters::new(values, if head < BANDS { 0 } else { Layers::strips(shape.width) }, 0)
        };
        let mut model = Self {
            columns: values.columns.into_iter().map(|column| Parameters::new(column, BIAS, RULES)).collect(),
            common: Parameters::new(values.common.0, 0, 0),
            heads: values.heads.into_iter().enumerate().map(head).collect(),
            weights,
        };
        model.add_up();
        model
    }

    pub fn weights(&self) -> &Weights {
        &self.weights
    }

    pub fn network(&self) -> Network {
        let Weights { shape, columns, heads, .. } = &self.weights;
        let row = |(part, difference): (usize, Option<usize>)| {
            columns.iter().map(move |column| {
                let mut sum = difference.map_or(Block::zeroed(), |difference| column[difference]);
                merge(&mut sum.0, &column[part].0, i16::wrapping_add);
                sum
            })
        };
        let inputs = (0..features::inputs(shape.buckets.count())).map(sharing::parts).flat_map(row);
        Network::new(*shape, inputs.collect(), heads.clone())
    }

    /// All that a checkpoint has to hold. After a change to it comes [`Model::add_up`].
    pub fn state(&mut self) -> impl Iterator<Item = &mut [Floats]> {
        self.columns.iter_mut().chain([&mut self.common]).chain(&mut self.heads).flat_map(Parameters::state)
    }

    /// Brings the weights up to date with the parameters.
    pub fn add_up(&mut self) {
        self.columns.iter().zip(&mut self.weights.columns).for_each(|(column, parts)| add_up_column(column, parts));
        self.add_up_heads();
    }

    /// One step along the sum of the learners' gradients, which it clears.
    pub fn step(&mut self, learners: &mut [Learner], pace: Pace) {
        let mut shares: Vec<Vec<_>> = self.columns.iter().map(|_| Vec::new()).collect();
        for Learner { gradient, .. } in learners.iter_mut() {
            for (shares, rows) in shares.iter_mut().zip(&mut gradient.columns) {
                shares.push((&mut rows[..], &gradient.touched[..]));
            }
        }
        (&mut self.columns, &mut self.weights.columns, shares).into_par_iter().for_each(
            |(column, parts, mut shares)| {
                step_column(column, &mut shares, pace);
                add_up_column(column, parts);
            },
        );
        learners.iter_mut().for_each(|learner| learner.gradient.touched.fill(false));
        self.step_heads(learners, pace.times(HEAD_RATE));
        self.add_up_heads();
    }

    fn step_heads(&mut self, learners: &mut [Learner], pace: Pace) {
        cpu::tuned(
            #[inline(always)]
            || {
                for strip in 0..self.common.values.len() {
                    let mut of_all = Totals::ZERO;
                    for band in 0..BANDS {
                        let mut totals = Totals::ZERO;
                        for head in [BANDS + band, band] {
                            for learner in learners.iter_mut() {
                                learner.gradient.heads[head][strip].drain_into(&mut totals);
                            }
                            self.heads[head].descend(strip, &totals.times(HEAD_UNIT), pace);
                        }
                        totals.drain_into(&mut of_all);
                    }
                    self.common.descend(strip, &of_all.times(HEAD_UNIT), pace);
                }
            },
        );
    }

    /// What would take a weight beyond a byte comes off the head's own parameter.
    fn add_up_heads(&mut self) {
        let Weights { heads, layers, .. } = &mut self.weights;
        cpu::tuned(
            #[inline(always)]
            || {
                for (number, (own, head)) in self.heads.iter_mut().zip(heads).enumerate() {
                    let (earlier, [sum, ..]) = layers.split_at_mut(number) else { unreachable!() };
                    let base = number.checked_sub(BANDS).map_or(&self.common.values, |band| &earlier[band].0);
                    sum.0.copy_from_slice(base);
                    sum.0.iter_mut().zip(&own.values).for_each(|(sum, own)| sum.add(own));
                    sum.clamp();
                    for ((own, base), sum) in own.values.iter_mut().zip(base).zip(&sum.0) {
                        for (own, (base, sum)) in own.0.iter_mut().zip(base.0.iter().zip(&sum.0)) {
                            *own += sum - (base + *own);
                        }
                    }
                    sum.round_into(head);
                }
            },
        );
    }
}

/// A part that no sample had stays as it is.
fn step_column(column: &mut Parameters, shares: &mut [(&mut [Totals], &[bool])], pace: Pace) {
    let mut by_shared = vec![Floats::ZERO; PIECES];
    cpu::tuned(
        #[inline(always)]
        || {
            for part in 0..column.values.len() {
                if shares.iter().any(|(_, touched)| touched[part]) {
                    let mut totals = Totals::ZERO;
                    for (rows, _) in shares.iter_mut().filter(|(_, touched)| touched[part]) {
                        rows[part].drain_into(&mut totals);
                    }
                    let slopes = totals.times(BY_SUM_UNIT);
                    column.descend(part, &slopes, if part < PIECES { pace } else { pace.times(BUCKET_RATE) });
                    for shared in shared_rows(part) {
                        by_shared[shared].add(&slopes);
                    }
                }
            }
            for (row, slopes) in by_shared.iter().enumerate().filter(|&(row, _)| !is_part(row)) {
                column.descend(row, slopes, pace);
            }
        },
    );
}

fn add_up_column(column: &Parameters, parts: &mut [Block]) {
    cpu::tuned(
        #[inline(always)]
        || {
            for (part, weights) in parts.iter_mut().enumerate().filter(|&(row, _)| is_part(row)) {
                let mut sum = column.values[part];
                for shared in shared_rows(part) {
                    sum.add(&column.values[shared]);
                }
                merge(&mut weights.0, &sum.0, |_, sum| round(sum * f32::from(HIDDEN_ONE), i16::MAX.into()) as i16);
            }
        },
    );
}

//! The loss of a network on some samples, and the gradient of that loss.
//!
//! The way forward is the engine's own arithmetic, so what is trained is the network as it will play, rounding and all.
//! The way back sorts the samples by input, so that a row's gradient is summed in registers, in 16 bits, and not read
//! and written once for each sample.

use bytemuck::Zeroable;
use ettu_core::cpu;
use ettu_eval::network::features::HEADS;
use ettu_eval::network::head::{Head, LOGIT_ONE};
use ettu_eval::network::{Block, CENTIPAWNS_PER_LOGIT, HIDDEN_ONE, Instructions, Job, Kernel, Shape, UNITS};

use super::layers::Layers;
use super::runs::{Run, Runs};
use super::sample::{Parts, Sample, Unpacker, expected_points};
use super::sharing;
use super::strip::{Floats, Totals, merge, round};

/// The samples that go through the network together.
pub const GROUP: usize = 512;
/// What one is worth in the gradient by a head.
pub const HEAD_UNIT: f32 = 1.0 / 65_536.0;
const MAX_HEAD_TOTAL: f32 = 4e6;
/// A smaller one rounds to a byte of zero.
const LEAST_PRODUCT: i32 = 512;

/// A network in the trainer's order.
pub struct Weights {
    pub shape: Shape,
    /// Each has a block of every part, in the place of the part's own parameter row.
    pub columns: Vec<Vec<Block>>,
    pub heads: [Head; HEADS],
    /// The heads before they were rounded.
    pub layers: [Layers; HEADS],
}

/// The gradient of the loss, summed over some samples.
pub struct Gradient {
    /// By the parts, in columns.
    pub columns: Vec<Vec<Totals>>,
    /// Which of those rows may hold anything but zeros.
    pub touched: Vec<bool>,
    pub heads: [Vec<Totals>; HEADS],
}

/// What one thread works with.
pub struct Learner {
    pub gradient: Gradient,
    unpacker: Unpacker,
    cases: Vec<Parts>,
    /// For each column, the two views of each case: the clipped sums, and later the slopes by those sums.
    hidden: Vec<Vec<Block>>,
    /// The slopes by the head in hand.
    slopes: Layers,
    sorter: Runs,
    runs: Vec<Run>,
}

impl Learner {
    pub fn new(shape: Shape) -> Self {
        let rows = sharing::parameter_rows(shape.buckets.count());
        Self {
            gradient: Gradient {
                columns: vec![vec![Totals::ZERO; rows]; shape.blocks()],
                touched: vec![false; rows],
                heads: std::array::from_fn(|_| vec![Totals::ZERO; Layers::strips(shape.width)]),
            },
            unpacker: Unpacker::new(shape.buckets),
            cases: Vec::new(),
            hidden: vec![vec![Block::zeroed(); 2 * GROUP]; shape.blocks()],
            slopes: Layers::zero(shape.width),
            sorter: Runs::new(rows),
            runs: Vec::new(),
        }
    }

    /// The summed squared error of the expected points.
    pub fn loss(&mut self, weights: &Weights, samples: &[&Sample]) -> f64 {
        samples.chunks(GROUP).map(|group| self.pass(weights, group, false)).sum()
    }

    /// The same, and adds its gradient to [`Learner::gradient`].
    pub fn learn(&mut self, weights: &Weights, samples: &[&Sample]) -> f64 {
        let learn = |group| {
            let loss = self.pass(weights, group, true);
            self.back_to_parts();
            loss
        };
        samples.chunks(GROUP).map(learn).sum()
    }

    /// For each unit, the share of the samples' views in which it is on.
    pub fn activity(&mut self, weights: &Weights, samples: &[&Sample]) -> Vec<f32> {
        let mut counts = vec![[0_u32; UNITS]; self.hidden.len()];
        for group in samples.chunks(GROUP) {
            self.pass(weights, group, false);
            for (counts, views) in counts.iter_mut().zip(&self.hidden) {
                for Block(sums) in &views[..2 * group.len()] {
                    let is_on = |unit: usize| i32::from(sums[unit]) * i32::from(sums[UNITS + unit]) >= LEAST_PRODUCT;
                    counts.iter_mut().enumerate().for_each(|(unit, count)| *count += u32::from(is_on(unit)));
                }
            }
        }
        counts.as_flattened().iter().map(|&count| count as f32 / (2 * samples.len()) as f32).collect()
    }

    fn pass(&mut self, weights: &Weights, group: &[&Sample], learns: bool) -> f64 {
        // Gathering first lets the cache misses overlap.
        let group: Vec<Sample> = group.iter().map(|&&sample| sample).collect();
        self.cases.resize(group.len(), Parts::NONE);
        cpu::tuned(
            #[inline(always)]
            || self.cases.iter_mut().zip(&group).for_each(|(case, sample)| self.unpacker.unpack(sample, case)),
        );
        for (column, hidden) in weights.columns.iter().zip(&mut self.hidden) {
            sum_column(column, &self.cases, hidden);
        }
        Instructions::chosen().run(ThroughHeads { learner: self, weights, group: &group, learns })
    }

    fn back_to_parts(&mut self) {
        for (view, case) in (0..).step_by(2).zip(&self.cases) {
            self.sorter.add(view, case.of(0));
            self.sorter.add(view + 1, case.of(1));
        }
        self.sorter.take(&mut self.runs);
        self.runs.iter().for_each(|run| self.gradient.touched[usize::from(run.input)] = true);
        for (by_sums, gradient) in self.hidden.iter().zip(&mut self.gradient.columns) {
            back_to_column(&self.runs, by_sums, gradient);
        }
    }
}

/// Takes a group's sums through the heads, one head after another, and if it learns, back again. It gives the loss.
struct ThroughHeads<'a> {
    learner: &'a mut Learner,
    weights: &'a Weights,
    group: &'a [Sample],
    learns: bool,
}

impl Job for ThroughHeads<'_> {
    type Output = f64;

    #[inline(always)]
    fn run(self, kernel: impl Kernel) -> f64 {
        let Self { learner: Learner { gradient, hidden, slopes, .. }, weights, group, learns } = self;
        let (mut order, mut loss) = ((0..group.len()).collect::<Vec<_>>(), 0.0);
        order.sort_by_key(|&case| group[case].head());
        let [mut ours, mut theirs] = [(); 2].map(|()| vec![Block::zeroed(); hidden.len()]);
        for cases in order.chunk_by(|&one, &other| group[one].head() == group[other].head()) {
            let head = group[cases[0]].head();
            for &case in cases {
                for ((ours, theirs), column) in ours.iter_mut().zip(&mut theirs).zip(hidden.iter()) {
                    (*ours, *theirs) = (column[2 * case], column[2 * case + 1]);
                }
                let pass = weights.heads[head].pass(kernel, &ours, &theirs);
                let expected = expected_points(pass.logit as f32 * (CENTIPAWNS_PER_LOGIT as f32 / LOGIT_ONE as f32));
                let error = expected - group[case].target();
                loss += f64::from(error * error);
                if learns {
                    let sums = hidden.iter_mut().flat_map(|column| &mut column[2 * case..][..2]);
                    weights.layers[head].back(&pass, 2.0 * error * expected * (1.0 - expected), sums, slopes);
                }
            }
            for (totals, slopes) in gradient.heads[head].iter_mut().zip(&mut slopes.0) {
                let whole = |slope: f32| round(slope * HEAD_UNIT.recip(), MAX_HEAD_TOTAL);
                merge(&mut totals.0, &slopes.0, |total, slope| total.wrapping_add(whole(slope)));
                *slopes = Floats::ZERO;
            }
        }
        loss
    }
}

fn sum_column(rows: &[Block], cases: &[Parts], hidden: &mut [Block]) {
    cpu::tuned(
        #[inline(always)]
        || {
            for (case, hidden) in cases.iter().zip(hidden.as_chunks_mut::<2>().0) {
                for (view, hidden) in hidden.iter_mut().enumerate() {
                    let mut sum = Block::zeroed();
                    for &part in case.of(view) {
                        merge(&mut sum.0, &rows[usize::from(part)].0, i16::wrapping_add);
                    }
                    merge(&mut hidden.0, &sum.0, |_, sum| sum.clamp(0, HIDDEN_ONE));
                }
            }
        },
    );
}

fn back_to_column(runs: &[Run], by_sums: &[Block], gradient: &mut [Totals]) {
    cpu::tuned(
        #[inline(always)]
        || {
            for run in runs {
                let mut sum = Block::zeroed();
                for &view in run.views() {
                    merge(&mut sum.0, &by_sums[usize::from(view)].0, i16::saturating_add);
                }
                merge(&mut gradient[usize::from(run.input)].0, &sum.0, |total, sum| total.wrapping_add(sum.into()));
            }
        },
    );
}

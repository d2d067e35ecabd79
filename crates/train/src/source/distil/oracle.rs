//! Stockfish 15.1's network, as its `export_net` command writes it, run here to score chess positions.
//!
//! Asking Stockfish itself for a score costs far more in pipes and thread switches than the network does.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use bytemuck::{Pod, Zeroable, must_cast, must_cast_mut, must_cast_ref};
use ettu_core::{Bitboard, Color, Kind, Position, Square};
use ettu_eval::network::{BLOCK, Block, ByteWeights, FIRST, Instructions, Job, Kernel, Line};

use crate::error::Error;

/// The format's version, and the hash of the one shape that is read here.
const SIGNATURE: [u32; 2] = [0x7AF3_2F20, 0x1C10_2EF2];
const MAX_FILE_BYTES: u64 = 64 << 20;
/// The network's output for one of our centipawns. It makes a knight about 3.5 pawns.
const OUTPUT_PER_CENTIPAWN: i32 = 48;

const WIDTH: usize = 1024;
/// For each of the viewer's 32 king squares: five kinds of piece a side, and one plane for both kings.
const PLANES: usize = 11;
const INPUTS: usize = 32 * PLANES * 64;
/// Each four pieces on the board choose other dense layers.
const BANDS: usize = 8;

type Row = [Block; WIDTH / BLOCK];

struct Dense<const IN: usize, const OUT: usize> {
    biases: [i32; OUT],
    /// By input, though the file has them by output.
    weights: Vec<[i16; OUT]>,
}

impl<const IN: usize, const OUT: usize> Dense<IN, OUT> {
    fn read(file: &mut Fields) -> Option<Self> {
        let (biases, weights) = (file.take(1)?[0], file.take::<i8>(IN * OUT)?);
        let of_input = |input: usize| std::array::from_fn(|output| weights[output * IN + input].into());
        Some(Self { biases, weights: (0..IN).map(of_input).collect() })
    }

    #[inline(always)]
    fn apply(&self, inputs: &[i16; IN]) -> [i32; OUT] {
        let mut outputs = self.biases;
        for (&input, weights) in inputs.iter().zip(&self.weights) {
            // Or the compiler makes vectors across the inputs, which it has to gather.
            let weights = std::hint::black_box(weights);
            for (output, &weight) in outputs.iter_mut().zip(weights) {
                *output = output.wrapping_add(input.wrapping_mul(weight).into());
            }
        }
        outputs
    }
}

struct Layers {
    biases: [i32; FIRST],
    first: [ByteWeights; 4],
    second: Dense<32, 32>,
    last: Dense<32, 1>,
}

impl Layers {
    fn read(file: &mut Fields) -> Option<Self> {
        let (Dense::<WIDTH, FIRST> { biases, weights }, mut first) = (Dense::read(file)?, [ByteWeights::zeroed(); 4]);
        for (unit, weights) in weights.into_iter().enumerate() {
            first[unit / 256].set(unit % 256, weights.map(|weight| weight as i8));
        }
        Some(Self { biases, first, second: Dense::read(file)?, last: Dense::read(file)? })
    }

    #[inline(always)]
    fn apply(&self, kernel: impl Kernel, hidden: &[[Line; 4]; 4]) -> i64 {
        let (clip, mut totals) = (|value: i64| value.clamp(0, 127) as i16, must_cast(self.biases));
        for (bytes, weights) in hidden.iter().zip(&self.first) {
            kernel.weigh(&mut totals, bytes, weights);
        }
        let [first @ .., shortcut] = must_cast::<_, [i32; FIRST]>(totals).map(i64::from);
        let mut second = [0; 32];
        for (unit, value) in first.into_iter().enumerate() {
            (second[unit], second[first.len() + unit]) = (clip((value * value) >> 19), clip(value >> 6));
        }
        let [output] = self.last.apply(&self.second.apply(&second).map(|value| clip(i64::from(value) >> 6)));
        i64::from(output) + shortcut * 9600 / (127 * 64)
    }
}

/// The unread rest of a file.
struct Fields<'a>(&'a [u8]);

impl Fields<'_> {
    fn take<T: Pod>(&mut self, count: usize) -> Option<Vec<T>> {
        let bytes = self.0.split_off(..count.checked_mul(size_of::<T>())?)?;
        Some(bytemuck::pod_collect_to_vec(bytes))
    }

    fn word(&mut self) -> Option<u32> {
        Some(u32::from_le_bytes(self.take(1)?[0]))
    }
}

pub struct Oracle {
    pub checksum: u32,
    biases: Row,
    rows: Vec<Row>,
    /// What each input adds to the score directly, by band.
    material: Vec<[i32; BANDS]>,
    layers: Vec<Layers>,
}

impl Oracle {
    pub fn load(path: &Path) -> Result<Self, Error> {
        let mut bytes = Vec::new();
        File::open(path).and_then(|file| file.take(MAX_FILE_BYTES).read_to_end(&mut bytes)).map_err(Error::io(path))?;
        let cause = "this is not a whole network of Stockfish 15.1, as `stockfish export_net FILE` writes it";
        Self::parse(&bytes).ok_or_else(|| Error::BadFile(path.to_owned(), cause.to_owned()))
    }

    #[inline(always)]
    fn empty_view(&self) -> View {
        View { pieces: [[Bitboard::EMPTY; 6]; 2], sums: self.biases, material: [0; BANDS] }
    }

    fn parse(bytes: &[u8]) -> Option<Self> {
        let file = &mut Fields(bytes);
        if [file.word()?, file.word()?] != SIGNATURE {
            return None;
        }
        let description = file.word()?;
        file.take::<u8>(description as usize)?;
        // A hash of its shape comes before each part, and the signature has already vouched for those.
        file.word()?;
        let (biases, rows, material) = (file.take(1)?[0], file.take(INPUTS)?, file.take(INPUTS)?);
        let layers = (0..BANDS).map(|_| file.word().and_then(|_| Layers::read(file))).collect::<Option<_>>()?;
        file.0.is_empty().then(|| Self { checksum: crc32fast::hash(bytes), biases, rows, material, layers })
    }
}

/// One side's sums, and the board that they are for.
#[derive(Clone, Copy)]
struct View {
    pieces: [[Bitboard; 6]; 2],
    sums: Row,
    material: [i32; BANDS],
}

/// Scores positions in any order, and quickest if each is much like the last.
pub struct Scorer<'a> {
    oracle: &'a Oracle,
    views: [View; 2],
    /// The inputs that came and those that went.
    changes: [Vec<usize>; 2],
}

impl<'a> Scorer<'a> {
    pub fn new(oracle: &'a Oracle) -> Self {
        Self { oracle, views: [oracle.empty_view(); 2], changes: Default::default() }
    }

    /// Centipawns for the side to move, in a position with at most 32 pieces.
    pub fn score(&mut self, position: &Position) -> i64 {
        Instructions::chosen().run(Scoring(self, position))
    }

    #[inline(always)]
    fn follow(&mut self, kernel: impl Kernel, position: &Position, viewer: Color) -> &View {
        let (oracle, view, king) = (self.oracle, &mut self.views[viewer.index()], position.king(viewer));
        if view.pieces[viewer.index()][Kind::King.index()] != king.bitboard() {
            *view = oracle.empty_view();
        }
        let flip = viewer.pick(0, 56) | if king.file() < 4 { 7 } else { 0 };
        let seat = Square::from_index(63 ^ king.index() ^ flip);
        let first_plane = usize::from(4 * seat.rank() + seat.file()) * PLANES;
        self.changes.iter_mut().for_each(Vec::clear);
        for color in Color::ALL {
            for kind in Kind::ALL {
                let plane = first_plane + (2 * kind.index() + usize::from(color != viewer)).min(PLANES - 1);
                let now = position.pieces(color, kind);
                for square in now ^ std::mem::replace(&mut view.pieces[color.index()][kind.index()], now) {
                    let (input, went) = (plane * 64 + (square.index() ^ flip), !now.contains(square));
                    self.changes[usize::from(went)].push(input);
                    for (sum, weight) in view.material.iter_mut().zip(oracle.material[input]) {
                        *sum = if went { sum.wrapping_sub(weight) } else { sum.wrapping_add(weight) };
                    }
                }
            }
        }
        let [came, went] = self.changes.each_ref().map(|inputs| inputs.iter().map(|&input| &oracle.rows[input][..]));
        let before = view.sums;
        kernel.update(&mut view.sums, &before, came, went);
        view
    }
}

struct Scoring<'a, 'b>(&'a mut Scorer<'b>, &'a Position);

impl Job for Scoring<'_, '_> {
    type Output = i64;

    #[inline(always)]
    fn run(self, kernel: impl Kernel) -> i64 {
        let (Self(scorer, position), mut hidden, mut material) = (self, Zeroable::zeroed(), 0);
        let (band, halves) =
            ((position.occupied().len() - 1) / 4, must_cast_mut::<_, [[u8; WIDTH / 2]; 2]>(&mut hidden));
        for ((viewer, sign), hidden) in [(position.turn(), 1), (!position.turn(), -1)].into_iter().zip(halves) {
            let view = scorer.follow(kernel, position, viewer);
            material += sign * i64::from(view.material[band]);
            let [left, right] = must_cast_ref::<_, [[i16; WIDTH / 2]; 2]>(&view.sums);
            for ((unit, &left), &right) in hidden.iter_mut().zip(left).zip(right) {
                *unit = ((left.clamp(0, 127) * right.clamp(0, 127)) >> 7) as u8;
            }
        }
        (material / 2 + scorer.oracle.layers[band].apply(kernel, &hidden)) / i64::from(OUTPUT_PER_CENTIPAWN)
    }
}

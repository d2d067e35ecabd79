//! Stockfish 15.1's network, as its `export_net` command writes it, run here to score chess positions.
//!
//! Asking Stockfish itself for a score costs far more in pipes and thread switches than the network does.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use bytemuck::Pod;
use ettu_core::{Bitboard, Color, Kind, Position, Square, cpu};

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

type Row = [i16; WIDTH];

struct Dense<const IN: usize, const OUT: usize> {
    biases: Vec<i32>,
    weights: Vec<[i16; IN]>,
}

impl<const IN: usize, const OUT: usize> Dense<IN, OUT> {
    fn read(file: &mut Fields) -> Option<Self> {
        let biases = file.take(OUT)?;
        let weights = file.take::<i8>(IN * OUT)?.as_chunks().0.iter().map(|row| row.map(i16::from)).collect();
        Some(Self { biases, weights })
    }

    #[inline(always)]
    fn apply(&self, inputs: &[i16; IN]) -> [i32; OUT] {
        let mut outputs = [0; OUT];
        for ((output, weights), bias) in outputs.iter_mut().zip(&self.weights).zip(&self.biases) {
            let products = inputs.iter().zip(weights).map(|(&input, &weight)| i32::from(input) * i32::from(weight));
            *output = products.fold(*bias, i32::wrapping_add);
        }
        outputs
    }
}

struct Layers(Dense<WIDTH, 16>, Dense<32, 32>, Dense<32, 1>);

impl Layers {
    #[inline(always)]
    fn apply(&self, hidden: &Row) -> i64 {
        let clip = |value: i64| value.clamp(0, 127) as i16;
        let [first @ .., shortcut] = self.0.apply(hidden).map(i64::from);
        let mut second = [0; 32];
        for (unit, value) in first.into_iter().enumerate() {
            (second[unit], second[first.len() + unit]) = (clip((value * value) >> 19), clip(value >> 6));
        }
        let [output] = self.2.apply(&self.1.apply(&second).map(|value| clip(i64::from(value) >> 6)));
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
        let layers = (0..BANDS).map(|_| {
            file.word().and_then(|_| Some(Layers(Dense::read(file)?, Dense::read(file)?, Dense::read(file)?)))
        });
        let layers = layers.collect::<Option<_>>()?;
        file.0.is_empty().then(|| Self { checksum: crc32fast::hash(bytes), biases, rows, material, layers })
    }
}

/// One side's sums, and the board that they are for.
#[derive(Clone, Copy)]
struct View {
    king: Option<Square>,
    pieces: [[Bitboard; 6]; 2],
    sums: Row,
    material: [i32; BANDS],
}

impl View {
    fn empty(oracle: &Oracle, king: Option<Square>) -> Self {
        Self { king, pieces: [[Bitboard::EMPTY; 6]; 2], sums: oracle.biases, material: [0; BANDS] }
    }

    #[inline(always)]
    fn follow(&mut self, oracle: &Oracle, position: &Position, viewer: Color) {
        let king = position.king(viewer);
        if self.king != Some(king) {
            *self = Self::empty(oracle, Some(king));
        }
        let flip = viewer.pick(0, 56) | if king.file() < 4 { 7 } else { 0 };
        let seat = Square::from_index(63 ^ king.index() ^ flip);
        let first_plane = usize::from(4 * seat.rank() + seat.file()) * PLANES;
        for color in Color::ALL {
            for kind in Kind::ALL {
                let plane = first_plane + (2 * kind.index() + usize::from(color != viewer)).min(PLANES - 1);
                let now = position.pieces(color, kind);
                for square in now ^ std::mem::replace(&mut self.pieces[color.index()][kind.index()], now) {
                    let (input, sign) =
                        (plane * 64 + (square.index() ^ flip), if now.contains(square) { 1 } else { -1 });
                    for (sum, weight) in self.sums.iter_mut().zip(&oracle.rows[input]) {
                        *sum = sum.wrapping_add(weight.wrapping_mul(sign));
                    }
                    for (sum, weight) in self.material.iter_mut().zip(oracle.material[input]) {
                        *sum = sum.wrapping_add(weight.wrapping_mul(sign.into()));
                    }
                }
            }
        }
    }
}

/// Scores positions in any order, and quickest if each is much like the last.
pub struct Scorer<'a> {
    oracle: &'a Oracle,
    views: [View; 2],
}

impl<'a> Scorer<'a> {
    pub fn new(oracle: &'a Oracle) -> Self {
        Self { oracle, views: [View::empty(oracle, None); 2] }
    }

    /// Centipawns for the side to move, in a position with at most 32 pieces.
    pub fn score(&mut self, position: &Position) -> i64 {
        cpu::tuned(
            #[inline(always)]
            || {
                let (band, mut hidden, mut material) = ((position.occupied().len() - 1) / 4, [0; WIDTH], [0; 2]);
                let sides = [position.turn(), !position.turn()].into_iter().zip(&mut material);
                for ((viewer, material), hidden) in sides.zip(hidden.chunks_mut(WIDTH / 2)) {
                    let view = &mut self.views[viewer.index()];
                    view.follow(self.oracle, position, viewer);
                    *material = i64::from(view.material[band]);
                    let (left, right) = view.sums.split_at(WIDTH / 2);
                    for ((unit, &left), &right) in hidden.iter_mut().zip(left).zip(right) {
                        *unit = (left.clamp(0, 127) * right.clamp(0, 127)) >> 7;
                    }
                }
                let output = (material[0] - material[1]) / 2 + self.oracle.layers[band].apply(&hidden);
                output / i64::from(OUTPUT_PER_CENTIPAWN)
            },
        )
    }
}

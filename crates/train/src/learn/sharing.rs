//! Which parameters add up to each row of the network.
//!
//! Data for the Indian games is scarce, so rows share what they learn. A *plain* row is one of a network with a single
//! king bucket and no planes for pawns beside a queen's file. It is a sum of parameter rows: a square adds to its file
//! and its rank, a leaping king is a chess king plus a difference, and so is a pawn that promotes by file. A row of the
//! network is a plain row plus further differences, of which those for a king bucket serve all pieces of one kind.

use std::ops::Range;

use ettu_core::Kind;
use ettu_eval::network::features::{self, BANDS, BESIDE_QUEEN, HEADS, PIECE_INPUTS, PLAIN_PLANES, PLANES, RULE_INPUTS};

const KINDS: usize = Kind::ALL.len();

// The plain rows: pieces, the first rules, heads, and one that starts with the heads' biases.
pub const PIECES: usize = 2 * PLAIN_PLANES * 64;
const FIRST_RULES: usize = 4;
pub const HEAD_ROWS: Range<usize> = PIECES + FIRST_RULES..PIECES + FIRST_RULES + 2 * HEADS;
pub const BIASES: usize = HEAD_ROWS.end;
pub const PLAIN_ROWS: usize = BIASES + 1;

// Each has a parameter row of its own. After those come one for each file and each rank of each plane, and one for
// each view that all heads share. A checkpoint of version 1 ends there.
pub const FILES: usize = PLAIN_ROWS;
const RANKS: usize = FILES + PIECES / 8;
pub const SHARED_HEADS: Range<usize> = RANKS + PIECES / 8..RANKS + PIECES / 8 + 2;

// The further differences.
const LATER_RULES: usize = SHARED_HEADS.end;
const BESIDE_RANKS: usize = LATER_RULES + RULE_INPUTS - FIRST_RULES;
const BESIDE_SQUARES: usize = BESIDE_RANKS + 2 * 8;
const BUCKETS: usize = BESIDE_SQUARES + 2 * (PLANES.len() - PLAIN_PLANES) * 64;

pub fn parameter_rows(buckets: usize) -> usize {
    BUCKETS + if buckets > 1 { buckets * 2 * KINDS * 64 } else { 0 }
}

/// The parameter rows that add to a plain row's own. Each has a lower number, or is no plain row.
#[inline(always)]
pub fn shared_rows(row: usize) -> [Option<usize>; 5] {
    if row < PIECES {
        let plane = row / 64 % PLAIN_PLANES;
        let in_chess = row - (plane - PLANES[plane].index()) * 64;
        let (file, rank) = (|row: usize| FILES + row / 64 * 8 + row % 8, |row: usize| RANKS + row / 8);
        let [a, b, c] = [in_chess, file(in_chess), rank(in_chess)].map(|shared| (in_chess != row).then_some(shared));
        [Some(file(row)), Some(rank(row)), a, b, c]
    } else if HEAD_ROWS.contains(&row) {
        let where_stalemate_draws = row.checked_sub(2 * BANDS).filter(|row| HEAD_ROWS.contains(row));
        [Some(SHARED_HEADS.start + (row - HEAD_ROWS.start) % 2), where_stalemate_draws, None, None, None]
    } else {
        [None; 5]
    }
}

/// What a row of the network is the sum of.
#[derive(Clone, Copy, Default)]
pub struct Terms {
    pub plain: Option<usize>,
    pub bucket: Option<usize>,
    /// The difference that this row has in every bucket.
    pub own: Option<usize>,
    pub rank: Option<usize>,
}

impl Terms {
    /// For each row of a network: the inputs', the heads', and the biases'.
    pub fn all(buckets: usize) -> Vec<Self> {
        let plain = |row| Self { plain: Some(row), ..Self::default() };
        let rules = (0..RULE_INPUTS).map(|rule| match rule.checked_sub(FIRST_RULES) {
            None => plain(PIECES + rule),
            Some(later) => Self { own: Some(LATER_RULES + later), ..Self::default() },
        });
        let pieces = (0..buckets * PIECE_INPUTS).map(|input| Self::of_piece(input, buckets));
        rules.chain(pieces).chain((HEAD_ROWS.start..PLAIN_ROWS).map(plain)).collect()
    }

    fn of_piece(input: usize, buckets: usize) -> Self {
        let (bucket, side) = (input / PIECE_INPUTS, input / 64 / PLANES.len() % 2);
        let (plane, square) = (input / 64 % PLANES.len(), input % 64);
        debug_assert_eq!(features::piece_input(bucket, side, plane, square), RULE_INPUTS + input);
        let beside = plane.checked_sub(PLAIN_PLANES);
        Self {
            plain: Some((side * PLAIN_PLANES + beside.map_or(plane, |_| plane - BESIDE_QUEEN)) * 64 + square),
            bucket: (buckets > 1)
                .then(|| BUCKETS + ((bucket * 2 + side) * KINDS + PLANES[plane].index()) * 64 + square),
            own: beside.map(|pawn| BESIDE_SQUARES + (pawn * 2 + side) * 64 + square),
            rank: beside.map(|_| BESIDE_RANKS + side * 8 + square / 8),
        }
    }

    #[inline(always)]
    pub fn differences(self) -> impl Iterator<Item = usize> {
        [self.bucket, self.own, self.rank].into_iter().flatten()
    }
}

/// How much data a parameter row has behind it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Evidence {
    Chess,
    /// It is a difference from chess, which no chess position uses.
    Indian,
    /// It is such a difference for one square.
    IndianSquare,
}

#[inline(always)]
pub fn evidence(row: usize) -> Evidence {
    let is_indian_plane = |plane: usize| plane % PLAIN_PLANES >= KINDS;
    let is_indian = match row {
        ..PIECES if is_indian_plane(row / 64) => return Evidence::IndianSquare,
        BESIDE_SQUARES..BUCKETS => return Evidence::IndianSquare,
        PIECES | BIASES => false,
        PIECES..BIASES => !HEAD_ROWS.contains(&row) || row >= HEAD_ROWS.start + 2 * BANDS,
        FILES..LATER_RULES => !SHARED_HEADS.contains(&row) && is_indian_plane((row - FILES) / 8),
        LATER_RULES..BESIDE_SQUARES => true,
        _ => false,
    };
    if is_indian { Evidence::Indian } else { Evidence::Chess }
}

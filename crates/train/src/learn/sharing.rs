//! Which parameters add up to each row of the network.
//!
//! Data for the Indian games is scarce, so rows share what they learn. An input is trained as one or two *parts*: the
//! piece as in chess, in its king's bucket, and for a leaping king or a pawn that promotes by file a difference, which
//! is the same in every bucket. A part is the sum of its own parameter row and of shared ones: a piece's square in all
//! buckets, or a difference's file and rank.

use ettu_core::Kind;
use ettu_eval::network::features::{self, BESIDE_QUEEN, PLAIN_PLANES, PLANES, RULE_INPUTS};

const KINDS: usize = Kind::ALL.len();
const INDIAN_PLANES: usize = PLANES.len() - KINDS;

// The parameter rows. Those before the bias are differences from chess, and those for single squares come first.
pub const RULES: usize = 2 * INDIAN_PLANES * 64;
const FILES: usize = RULES + RULE_INPUTS - 1;
const RANKS: usize = FILES + 2 * INDIAN_PLANES * 8;
pub const BIAS: usize = RANKS + 2 * INDIAN_PLANES * 8;
pub const SQUARES: usize = BIAS + 1;
pub const PIECES: usize = SQUARES + BUCKET_ROWS;
pub const BUCKET_ROWS: usize = 2 * KINDS * 64;

pub fn parameter_rows(buckets: usize) -> usize {
    PIECES + buckets * BUCKET_ROWS
}

/// An input's part, and its difference from chess if it has one.
pub fn parts(input: usize) -> (usize, Option<usize>) {
    match features::piece_of(input) {
        None => (if input == 0 { BIAS } else { RULES + input - 1 }, None),
        Some([bucket, side, plane, square]) => (
            PIECES + bucket * BUCKET_ROWS + (side * KINDS + PLANES[plane].index()) * 64 + square,
            plane.checked_sub(KINDS).map(|indian| (side * INDIAN_PLANES + indian) * 64 + square),
        ),
    }
}

/// Whether a row is a part. The others are shared by parts, and are all below [`PIECES`].
#[inline(always)]
pub fn is_part(row: usize) -> bool {
    matches!(row, ..FILES | BIAS | PIECES..)
}

/// The rows that add to a part's own.
#[inline(always)]
pub fn shared_rows(part: usize) -> impl Iterator<Item = usize> {
    let rows = match part {
        ..RULES => {
            // A pawn beside a queen's file is much like one that is not.
            let is_beside = KINDS + part / 64 % INDIAN_PLANES >= PLAIN_PLANES;
            let plain = part - usize::from(is_beside) * BESIDE_QUEEN * 64;
            [Some(FILES + plain / 64 * 8 + plain % 8), Some(RANKS + plain / 8), is_beside.then_some(RANKS + part / 8)]
        }
        PIECES.. => [Some(SQUARES + (part - PIECES) % BUCKET_ROWS), None, None],
        _ => [None; 3],
    };
    rows.into_iter().flatten()
}

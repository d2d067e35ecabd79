//! The compressed pieces of a slice, each small enough to unpack for a single probe.

use std::cell::RefCell;

use ettu_core::Bitboard;
use zstd::bulk::{Compressor, Decompressor};

use crate::value::Entry;

/// The cells of a packed block. Only the last of a slice has fewer.
pub const CELLS: usize = 1 << 14;

const LEVEL: i32 = 6;
/// Stands for a distance to the reset that equals the distance to the end, as it mostly does against a bare king.
const SAME: u8 = 0;
const TOO_LATE: u8 = u8::MAX;

thread_local! {
    static COMPRESSOR: RefCell<Compressor<'static>> = RefCell::new(Compressor::new(LEVEL).expect("the level is valid"));
    static DECOMPRESSOR: RefCell<Decompressor<'static>> = RefCell::default();
}

/// Packs three planes: the low bytes of the distances to the end, their high bytes, and the distances to the reset.
pub fn pack(cells: &[Entry], legal: &[Bitboard]) -> Vec<u8> {
    let (mut planes, mut last) = (vec![0; 3 * cells.len()], Entry::default());
    for (index, &cell) in cells.iter().enumerate() {
        // A cell without a position is never read, so it repeats whatever costs least.
        if legal[index / 64].0 >> (index % 64) & 1 == 1 {
            last = cell;
        }
        [planes[index], planes[cells.len() + index]] = last.to_end.to_le_bytes();
        planes[2 * cells.len() + index] = match last.to_reset {
            to_reset if u16::from(to_reset) == last.to_end => SAME,
            0 => TOO_LATE,
            to_reset => to_reset,
        };
    }
    COMPRESSOR.with_borrow_mut(|compressor| compressor.compress(&planes)).expect("the buffer is made to fit")
}

/// Adds the `count` cells of a packed block to `cells`, if that is what it holds.
pub fn unpack(packed: &[u8], count: usize, cells: &mut Vec<Entry>) -> Option<()> {
    let planes = DECOMPRESSOR.with_borrow_mut(|decompressor| decompressor.decompress(packed, 3 * count)).ok()?;
    let (low, rest) = planes.split_at_checked(count).filter(|_| planes.len() == 3 * count)?;
    let (high, to_reset) = rest.split_at(count);
    cells.extend(low.iter().zip(high).zip(to_reset).map(|((&low, &high), &to_reset)| Entry {
        to_end: u16::from_le_bytes([low, high]),
        to_reset: match to_reset {
            SAME => low,
            TOO_LATE => 0,
            _ => to_reset,
        },
    }));
    Some(())
}

//! The compressed pieces of a slice, each small enough to unpack for a single probe.

use std::cell::RefCell;

use ettu_core::Bitboard;
use zstd::bulk::{Compressor, Decompressor};

use crate::value::Entry;

/// The cells of a packed block. Only the last of a slice has fewer.
pub const CELLS: usize = 1 << 14;

/// Level 6 takes three times as long to save a tenth.
const LEVEL: i32 = 3;
/// Stands for a distance to the reset that equals the distance to the end, as it mostly does against a bare king.
const SAME: u8 = 0;
const TOO_LATE: u8 = u8::MAX;

thread_local! {
    static COMPRESSOR: RefCell<Compressor<'static>> = RefCell::new(Compressor::new(LEVEL).expect("the level is valid"));
    static DECOMPRESSOR: RefCell<Decompressor<'static>> = RefCell::default();
}

/// Packs three planes: the low bytes of the distances to the end, their high bytes, and the distances to the reset.
///
/// Each runs column by column, since a piece's square changes the value less than the king's does. What will never be
/// read repeats the byte before it: a cell without a position, and the reset of a draw.
pub fn pack(cells: &[Entry], legal: &[Bitboard]) -> Vec<u8> {
    let (count, rows) = (cells.len(), cells.len() / 64);
    let (mut planes, mut to_end, mut to_reset) = (vec![0; 3 * count], 0, SAME);
    for column in 0..64 {
        for row in 0..rows {
            let (cell, is_legal) = (cells[row * 64 + column], legal[row].0 >> column & 1 == 1);
            let code = match cell.to_reset {
                0 => TOO_LATE,
                plies if u16::from(plies) == cell.to_end => SAME,
                plies => plies,
            };
            to_end = if is_legal { cell.to_end } else { to_end };
            to_reset = if is_legal && to_end != 0 { code } else { to_reset };
            let place = column * rows + row;
            [planes[place], planes[count + place]] = to_end.to_le_bytes();
            planes[2 * count + place] = to_reset;
        }
    }
    let packed = COMPRESSOR.with_borrow_mut(|compressor| compressor.compress(&planes));
    // The copy takes only its own length, where the buffer has room for the worst case.
    packed.expect("the buffer is made to fit").as_slice().to_vec()
}

/// Adds the `count` cells of a packed block to `cells`, if that is what it holds.
pub fn unpack(packed: &[u8], count: usize, cells: &mut Vec<Entry>) -> Option<()> {
    let planes = DECOMPRESSOR.with_borrow_mut(|decompressor| decompressor.decompress(packed, 3 * count)).ok()?;
    let (low, rest) = planes.split_at_checked(count).filter(|_| planes.len() == 3 * count)?;
    let ((high, to_reset), rows) = (rest.split_at(count), count / 64);
    let entry = |place: usize| {
        let to_end = u16::from_le_bytes([low[place], high[place]]);
        let to_reset = if to_reset[place] == SAME { low[place] } else { to_reset[place] };
        Entry { to_end, to_reset: if to_end == 0 || to_reset == TOO_LATE { 0 } else { to_reset } }
    };
    for row in 0..rows {
        cells.extend((0..64).map(|column| entry(column * rows + row)));
    }
    Some(())
}

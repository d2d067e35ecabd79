//! When the moves that leave a slice take effect.

use ettu_core::{Bitboard, Square};

use crate::value::Distance;

/// Some positions of one row.
#[derive(Clone, Copy)]
pub struct Group {
    pub row: usize,
    pub cells: Bitboard,
}

/// Whether positions, or the moves in question, win or lose for the side to move.
#[derive(Clone, Copy, PartialEq)]
pub enum Fate {
    Win,
    Loss,
}

/// For each ply and fate, the positions of one block whose best way out of the slice has that distance.
#[derive(Default)]
pub struct Agenda(Vec<Vec<Group>>);

impl Agenda {
    /// Rows must come in order, for those with one distance to be grouped.
    #[inline(always)]
    pub fn add(&mut self, row: usize, cell: Square, distance: Distance) {
        if distance == Distance::DRAW {
            return;
        }
        let place = Self::place(distance.plies(), if distance.is_win() { Fate::Win } else { Fate::Loss });
        if place >= self.0.len() {
            self.0.resize_with(place + 1, Vec::new);
        }
        match self.0[place].last_mut() {
            Some(group) if group.row == row => group.cells |= cell.bitboard(),
            _ => self.0[place].push(Group { row, cells: cell.bitboard() }),
        }
    }

    #[inline(always)]
    pub fn due(&self, ply: u32, fate: Fate) -> &[Group] {
        self.0.get(Self::place(ply, fate)).map_or(&[], Vec::as_slice)
    }

    pub fn has_more_after(&self, ply: u32) -> bool {
        self.0.len() > Self::place(ply + 1, Fate::Win)
    }

    #[inline(always)]
    fn place(ply: u32, fate: Fate) -> usize {
        2 * ply as usize + fate as usize
    }
}

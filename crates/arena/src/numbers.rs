//! A set of game numbers, at a few bits each.

use std::collections::HashMap;

#[derive(Default)]
pub(crate) struct Numbers(HashMap<u64, u64>);

impl Numbers {
    pub fn contains(&self, number: u64) -> bool {
        self.0.get(&(number / 64)).is_some_and(|bits| bits >> (number % 64) & 1 == 1)
    }

    /// Whether the number is new.
    pub fn insert(&mut self, number: u64) -> bool {
        let (bits, bit) = (self.0.entry(number / 64).or_default(), 1 << (number % 64));
        std::mem::replace(bits, *bits | bit) & bit == 0
    }
}

//! The transposition table, which all threads share without locks.

use std::io;
use std::sync::atomic::Ordering::Relaxed;

use ettu_core::{Move, Position};

use crate::Bound;
use crate::memory::{self, Bucket, Buckets};
use crate::params::*;
use crate::value;

const AGES: u8 = 32;
/// What an empty table holds. A true 0 is just worked out again.
const UNEVALUATED: i16 = 0;

/// What an earlier visit to a position found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    pub best: Option<Move>,
    pub score: i32,
    pub bound: Bound,
    pub depth: i32,
    pub was_on_pv: bool,
}

impl Entry {
    /// The score, if it proves on which side of `target` the true one lies.
    #[inline(always)]
    pub fn score_against(&self, target: i32) -> Option<i32> {
        self.bound.decides(self.score, target).then_some(self.score)
    }
}

/// From the low bits: move (16), score (16), tag (16), depth + 1 (8), bound (2), on the PV (1), age (5).
#[derive(Clone, Copy)]
struct Packed(u64);

impl Packed {
    #[inline(always)]
    fn new(entry: Entry, tag: u16, age: u8) -> Self {
        let flags = entry.bound as u8 | u8::from(entry.was_on_pv) << 2 | age << 3;
        let words = [entry.best.map_or(0, Move::to_bits), entry.score as u16, tag];
        let head = u64::from(flags) << 8 | (entry.depth + 1).clamp(1, 255) as u64;
        Self(words.into_iter().rfold(head, |bits, word| bits << 16 | u64::from(word)))
    }

    fn blank(tag: u16, age: u8) -> Self {
        Self(u64::from(tag) << 32 | u64::from(age) << 59)
    }

    #[inline(always)]
    fn unpack(self) -> Entry {
        let bound = match self.0 >> 56 & 3 {
            0 => Bound::Exact,
            1 => Bound::Lower,
            _ => Bound::Upper,
        };
        Entry {
            best: Move::from_bits(self.0 as u16),
            score: ((self.0 >> 16) as i16).into(),
            bound,
            depth: self.depth(),
            was_on_pv: self.0 >> 58 & 1 != 0,
        }
    }

    fn has_tag(self, tag: u16) -> bool {
        (self.0 >> 32) as u16 == tag
    }

    /// A slot that holds only an evaluation has -1, as an empty one does.
    fn depth(self) -> i32 {
        i32::from((self.0 >> 48) as u8) - 1
    }

    fn searches_ago(self, age: u8) -> i32 {
        (age.wrapping_sub((self.0 >> 59) as u8) % AGES).into()
    }
}

pub struct Table {
    buckets: Buckets,
    age: u8,
}

impl Table {
    pub fn reserve(bytes: usize) -> io::Result<Self> {
        Ok(Self { buckets: Buckets::reserve(bytes)?, age: 0 })
    }

    pub fn clear(&mut self, pool: Option<&rayon::ThreadPool>) {
        self.buckets.zero(pool);
        self.age = 0;
    }

    pub fn begin_search(&mut self) {
        self.age = (self.age + 1) % AGES;
    }

    #[inline(always)]
    pub fn locate(&self, position: &Position) -> Place<'_> {
        // The nearer the move limit, the less a position has in common with itself at another clock.
        let clock = u64::from(position.halfmove_clock());
        let clock = match position.plies_left() {
            61.. => 0,
            17.. => clock / 8,
            _ => clock,
        };
        let (key, buckets) = (position.key() ^ clock.wrapping_mul(0x9E37_79B9_7F4A_7C15), self.buckets.as_slice());
        Place { bucket: &buckets[scale(key, buckets.len())], tag: key as u16, age: self.age }
    }

    /// The share of entries that this search wrote, in thousandths, from a sample.
    pub fn fullness(&self) -> u16 {
        let sample = self.buckets.as_slice().iter().flat_map(|bucket| &bucket.entries).take(250);
        let entries = sample.map(|entry| Packed(entry.load(Relaxed)));
        4 * entries.filter(|entry| entry.depth() >= 0 && entry.searches_ago(self.age) == 0).count() as u16
    }
}

/// Maps a key evenly to a number below `count`.
#[inline(always)]
fn scale(key: u64, count: usize) -> usize {
    if usize::BITS > 32 {
        return ((u128::from(key) * count as u128) >> 64) as usize;
    }
    // The same number without 128 bits, for which WebAssembly calls a function.
    let (high, low) = ((key >> 32) * count as u64, u64::from(key as u32) * count as u64);
    ((high + (low >> 32)) >> 32) as usize
}

/// Where one position's entry belongs, during one search.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    bucket: &'a Bucket,
    /// Tells the position from the others in the bucket.
    tag: u16,
    age: u8,
}

impl Place<'_> {
    #[inline(always)]
    pub fn prefetch(self) {
        memory::prefetch(self.bucket);
    }

    #[inline(always)]
    pub fn probe(self, position: &Position, ply: usize) -> Option<Entry> {
        let Self { bucket, tag, .. } = self;
        let found = bucket.entries.iter().map(|slot| Packed(slot.load(Relaxed))).find(|packed| packed.has_tag(tag));
        let mut entry = found?.unpack();
        if value::is_forced(entry.score) {
            // A win that was found at a lower clock may now come too late.
            let in_time =
                position.halfmove_clock() == 0 || value::plies_to_result(entry.score) <= position.plies_left() as i32;
            entry.score -= entry.score.signum() * ply as i32;
            return (in_time && value::is_forced(entry.score)).then_some(entry);
        }
        (entry.depth >= 0).then_some(entry)
    }

    /// The position's own slot, or else the shallowest and oldest, and what it holds.
    #[inline(always)]
    fn slot(self) -> (usize, Packed) {
        let Self { bucket, tag, age } = self;
        let held = bucket.entries.each_ref().map(|slot| Packed(slot.load(Relaxed)));
        let worth = |old: Packed| {
            if old.has_tag(tag) { -1000 } else { old.depth() - hash_depth_per_age() * old.searches_ago(age) }
        };
        let least = (0..held.len()).map(|slot| worth(held[slot]) << 2 | slot as i32).fold(i32::MAX, i32::min);
        (least as usize & 3, held[least as usize & 3])
    }

    /// The position's evaluation, which is kept for the next visit if it has to be made.
    #[inline(always)]
    pub fn evaluation(self, evaluate: impl FnOnce() -> i32) -> i32 {
        let (Self { bucket, tag, age }, (slot, old)) = (self, self.slot());
        let known = bucket.evaluations[slot].load(Relaxed);
        if old.has_tag(tag) && known != UNEVALUATED {
            return known.into();
        }
        if !old.has_tag(tag) {
            bucket.entries[slot].store(Packed::blank(tag, age).0, Relaxed);
        }
        let evaluation = evaluate();
        bucket.evaluations[slot].store(evaluation as i16, Relaxed);
        evaluation
    }

    #[inline(always)]
    pub fn store(self, ply: usize, mut entry: Entry) {
        let (Self { bucket, tag, age }, (slot, old)) = (self, self.slot());
        if old.has_tag(tag) {
            let much_shallower =
                entry.depth + hash_keep_depth() + hash_keep_depth_on_pv() * i32::from(entry.was_on_pv) <= old.depth();
            if much_shallower && entry.bound != Bound::Exact && old.searches_ago(age) == 0 {
                return;
            }
            entry.best = entry.best.or(old.unpack().best);
        } else {
            bucket.evaluations[slot].store(UNEVALUATED, Relaxed);
        }
        // Forced results are stored by their distance from this position, not from the root.
        if value::is_forced(entry.score) {
            entry.score += entry.score.signum() * ply as i32;
        }
        bucket.entries[slot].store(Packed::new(entry, tag, age).0, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use ettu_core::Variant;

    use super::*;

    fn position(clock: u32) -> Position {
        Position::from_fen(Variant::Chess.into(), &format!("7k/8/5K2/8/8/8/8/R7 w - - {clock} 80")).unwrap()
    }

    fn entry(score: i32) -> Entry {
        let best = position(0).legal_moves().pop();
        Entry { best, score, bound: Bound::Lower, depth: 17, was_on_pv: true }
    }

    fn probe(table: &Table, clock: u32, ply: usize) -> Option<Entry> {
        table.locate(&position(clock)).probe(&position(clock), ply)
    }

    #[test]
    fn an_entry_comes_back_whole() {
        let table = Table::reserve(1 << 16).unwrap();
        assert_eq!(probe(&table, 0, 3), None);
        table.locate(&position(0)).store(3, entry(-45));
        assert_eq!(probe(&table, 0, 9), Some(entry(-45)));
    }

    #[test]
    fn an_evaluation_is_made_once_and_is_no_entry() {
        let table = Table::reserve(1 << 16).unwrap();
        let place = table.locate(&position(0));
        assert_eq!((place.evaluation(|| -70), probe(&table, 0, 3)), (-70, None));
        place.store(3, entry(-45));
        assert_eq!((place.evaluation(|| unreachable!()), probe(&table, 0, 3)), (-70, Some(entry(-45))));
    }

    #[test]
    fn a_win_keeps_its_distance_from_the_position() {
        let table = Table::reserve(1 << 16).unwrap();
        table.locate(&position(0)).store(4, entry(value::win_at(7)));
        assert_eq!(probe(&table, 0, 10), Some(entry(value::win_at(13))));
    }

    #[test]
    fn a_win_beyond_the_fifty_move_rule_is_not_trusted() {
        let table = Table::reserve(1 << 16).unwrap();
        table.locate(&position(0)).store(0, entry(value::win_at(71)));
        assert!(probe(&table, 29, 0).is_some());
        assert_eq!(probe(&table, 30, 0), None);
    }
}

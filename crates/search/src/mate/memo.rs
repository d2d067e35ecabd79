//! What the prover has settled. The search's own hash table keeps too little of a key to prove anything.

use ettu_core::Position;

/// More would seldom be filled.
const MAX_MIB: usize = 256;

/// Bounds on the moves that the side to move needs to win.
#[derive(Clone, Copy, Default)]
pub struct Known {
    /// There is no win within this many.
    pub refuted: u8,
    /// There is a win in one more than that.
    pub wins_next: bool,
}

/// Pairs of words, each the upper 48 bits of a key above a [`Known`]. The lower 16 bits are part of the pair's index,
/// so all of a key is compared.
pub struct Memo(Vec<[u64; 2]>);

impl Memo {
    pub fn new(mib: usize) -> Self {
        Self(vec![[0; 2]; 1 << (16 + mib.clamp(1, MAX_MIB).ilog2())])
    }

    /// The key for a question about `moves` moves. The clock is part of it only if it could run out in them.
    pub fn key(position: &Position, moves: u8) -> u64 {
        let clock = u64::from(position.halfmove_clock());
        let may_run_out = 2 * u32::from(moves) > position.plies_left() + 1;
        position.key() ^ if may_run_out { (clock + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15) } else { 0 }
    }

    pub fn get(&self, key: u64) -> Known {
        let word = self.0[self.index(key)].into_iter().find(|word| word >> 16 == key >> 16).unwrap_or(0);
        Known { refuted: word as u8, wins_next: word >> 8 & 1 != 0 }
    }

    /// The first word of a pair keeps what took longest to find, and the second the latest.
    pub fn put(&mut self, key: u64, known: Known) {
        let (word, index) =
            (key >> 16 << 16 | u64::from(known.wins_next) << 8 | u64::from(known.refuted), self.index(key));
        let [deepest, latest] = &mut self.0[index];
        if *deepest >> 16 == key >> 16 {
            *deepest = word;
        } else if known.refuted >= *deepest as u8 {
            *latest = std::mem::replace(deepest, word);
        } else {
            *latest = word;
        }
    }

    fn index(&self, key: u64) -> usize {
        key as usize & (self.0.len() - 1)
    }
}

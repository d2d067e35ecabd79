//! Finds magic multipliers for rook and bishop attacks and writes their tables, so that start-up computes nothing.
//!
//! Magics rather than PEXT: they are fast on every CPU, and PEXT is very slow on AMD before Zen 3.

use std::path::PathBuf;
use std::{env, fs, io, iter};

type Steps = [(i32, i32); 4];
const STRAIGHT: Steps = [(1, 0), (-1, 0), (0, 1), (0, -1)];
const DIAGONAL: Steps = [(1, 1), (1, -1), (-1, 1), (-1, -1)];

fn attacks(square: i32, steps: Steps, occupied: u64) -> u64 {
    let mut reached = 0;
    for (right, up) in steps {
        let (mut file, mut rank) = (square % 8 + right, square / 8 + up);
        while (0..8).contains(&file) && (0..8).contains(&rank) {
            let bit = 1 << (rank * 8 + file);
            reached |= bit;
            if occupied & bit != 0 {
                break;
            }
            (file, rank) = (file + right, rank + up);
        }
    }
    reached
}

/// The squares on which a piece would hide something from the slider.
fn blocker_mask(square: i32, steps: Steps) -> u64 {
    let open = attacks(square, steps, 0);
    (0..64).map(|bit| 1 << bit).filter(|&blocker| attacks(square, steps, blocker) != open).sum()
}

/// The attack table that `factor` indexes, unless two different attack sets would share a slot.
fn table(cases: &[(u64, u64)], factor: u64, shift: u32) -> Option<Vec<u64>> {
    let mut slots = vec![0; cases.len()];
    for &(blockers, attacks) in cases {
        let slot = &mut slots[(blockers.wrapping_mul(factor) >> shift) as usize];
        if *slot != 0 && *slot != attacks {
            return None;
        }
        *slot = attacks;
    }
    Some(slots)
}

/// Appends one slider's attack sets to `all`, and returns its 64 magics as Rust source.
fn magics(steps: Steps, all: &mut Vec<u64>) -> String {
    let mut rng = fastrand::Rng::with_seed(1909);
    let mut source = String::new();
    for square in 0..64 {
        let mask = blocker_mask(square, steps);
        let shift = 64 - mask.count_ones();
        let subsets = iter::successors(Some(mask), |&subset| (subset != 0).then(|| (subset - 1) & mask));
        let mut cases: Vec<_> = subsets.map(|blockers| (blockers, attacks(square, steps, blockers))).collect();
        rng.shuffle(&mut cases); // A bad factor then fails within a few dozen cases.
        let (factor, slots) = iter::repeat_with(|| rng.u64(..) & rng.u64(..) & rng.u64(..))
            .filter(|factor| (mask.wrapping_mul(*factor) >> 56).count_ones() >= 6)
            .find_map(|factor| Some((factor, table(&cases, factor, shift)?)))
            .expect("the supply of factors is endless");
        source += &format!("Magic {{ mask: {mask}, factor: {factor}, shift: {shift}, offset: {} }},\n", all.len());
        all.extend(slots);
    }
    source
}

fn main() -> io::Result<()> {
    let mut all = Vec::new();
    let (rooks, bishops) = (magics(STRAIGHT, &mut all), magics(DIAGONAL, &mut all));
    let source = format!(
        "static ROOK_MAGICS: [Magic; 64] = [{rooks}];\n\
         static BISHOP_MAGICS: [Magic; 64] = [{bishops}];\n\
         static SLIDER_ATTACKS: [u64; {}] = {all:?};\n",
        all.len()
    );
    println!("cargo::rerun-if-changed=build.rs");
    fs::write(PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR")).join("magics.rs"), source)
}

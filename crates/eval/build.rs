//! Solves two knights against a bare king, where stalemate wins, by working back from the end.
//!
//! Each placement of the hunters has a bitboard of the bare king's squares, so 64 positions are solved at once.

#[path = "src/two_knights/index.rs"]
mod index;

use std::path::Path;

/// The hunting king and its two knights.
type Hunters = [usize; 3];

fn sideways(set: u64, files: u32) -> u64 {
    let keep = u64::from_le_bytes([0xFF >> files; 8]);
    (set & keep) << files | (set >> files) & keep
}

fn upright(set: u64, ranks: u32) -> u64 {
    set << (8 * ranks) | set >> (8 * ranks)
}

fn steps(set: u64) -> u64 {
    sideways(set, 1) | upright(set | sideways(set, 1), 1)
}

fn jumps(set: u64) -> u64 {
    upright(sideways(set, 1), 2) | upright(sideways(set, 2), 1)
}

fn squares(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let square = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(square)
    })
}

fn slot([king, first, second]: Hunters) -> usize {
    (king * 64 + first.min(second)) * 64 + first.max(second)
}

/// The squares that the hunters stand on, and those that they attack.
fn reach([king, first, second]: Hunters) -> (u64, u64) {
    let knights = 1 << first | 1 << second;
    (1 << king | knights, steps(1 << king) | jumps(knights))
}

fn main() {
    let all = (0..1 << 18).map(|slot| [slot >> 12, slot >> 6 & 63, slot & 63]);
    let placements: Vec<Hunters> = all.filter(|&[king, a, b]| a < b && king != a && king != b).collect();
    // By the bare king's leap right: where it is lost with the hunters to move, and with itself to move.
    let (mut won, mut lost) = (vec![[0_u64; 2]; 1 << 18], vec![[0_u64; 2]; 1 << 18]);
    let mut table = vec![0_u8; index::ENTRIES];
    for moves in 1.. {
        for &hunters in &placements {
            // Taking a knight counts as an escape. A leap takes nothing, and spends the right.
            let (occupied, attacked) = reach(hunters);
            let escapes = won[slot(hunters)].map(|won| !won & !attacked & !(1 << hunters[0]));
            let free = [steps(escapes[0]), steps(escapes[1]) | jumps(escapes[0] & !occupied)];
            lost[slot(hunters)] = free.map(|free| !free & !occupied & !steps(1 << hunters[0]));
        }
        let mut is_finished = true;
        for &hunters @ [king, first, second] in &placements {
            let ((occupied, attacked), mut wins) = (reach(hunters), [0; 2]);
            for (mover, targets) in [steps(1 << king), jumps(1 << first), jumps(1 << second)].into_iter().enumerate() {
                for target in squares(targets & !occupied) {
                    let mut moved = hunters;
                    moved[mover] = target;
                    wins = [0, 1].map(|right| wins[right] | lost[slot(moved)][right]);
                }
            }
            for (right, won) in won[slot(hunters)].iter_mut().enumerate() {
                for prey in squares(wins[right] & !occupied & !attacked & !*won) {
                    table[index::index([king, first, second, prey], right == 1)] = moves;
                    (*won, is_finished) = (*won | 1 << prey, false);
                }
            }
        }
        if is_finished {
            break;
        }
    }
    let folder = std::env::var_os("OUT_DIR").expect("Cargo sets it");
    std::fs::write(Path::new(&folder).join("two_knights"), table).expect("the build folder can be written");
    println!("cargo::rerun-if-changed=src/two_knights/index.rs");
}

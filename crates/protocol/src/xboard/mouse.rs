//! Guiding the mouse, for a GUI that does not know the rules.

use ettu_core::{Move, Position, Square, Variant};

/// Marks where the piece on `from` may go. XBoard refuses any other square.
pub fn highlight(position: &Position, from: Square) -> String {
    let ranks = (0..8).rev().map(|rank| {
        let marks: String = (0..8).map(|file| mark(position, from, Square::new(file, rank))).collect();
        (1..=8).rev().fold(marks, |marks, run| marks.replace(&".".repeat(run), &run.to_string()))
    });
    format!("highlight {}", ranks.collect::<Vec<_>>().join("/"))
}

/// What the pawn that is put on `to` may become, best first, if it has reached its last rank.
pub fn choice(position: &Position, from: Square, to: Square) -> Option<String> {
    let mut kinds: Vec<_> = moves(position, from, to).into_iter().filter_map(|mv| position.arrival(mv)).collect();
    kinds.sort_by_key(|kind| kind.index());
    let letters: String = kinds.iter().rev().map(|kind| kind.letter().to_ascii_uppercase()).collect();
    (!letters.is_empty()).then(|| format!("choice {letters}"))
}

/// Magenta lets the user choose a promotion, and blue makes XBoard wait for the engine's [`choice`].
fn mark(position: &Position, from: Square, to: Square) -> char {
    match moves(position, from, to)[..] {
        [] => '.',
        [_, _, ..] => 'M',
        [mv] if position.arrival(mv).is_some() => 'B',
        [mv] if position.captured(mv).is_some() => 'R',
        [_] => 'Y',
    }
}

/// In Chess960 one castles by putting the king on its rook.
fn moves(position: &Position, from: Square, to: Square) -> Vec<Move> {
    let target = |mv: Move| if position.rules().variant() == Variant::Chess960 { mv.to() } else { mv.landing() };
    position.legal_moves().into_iter().filter(|&mv| mv.from() == from && target(mv) == to).collect()
}

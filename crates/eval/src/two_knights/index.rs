//! Where a position lies in the table. The build script shares this file.

/// By the bare king's leap right, ten squares for the other king, the pair of knights, and the bare king.
pub const ENTRIES: usize = 2 * 10 * PAIRS * 64;
const PAIRS: usize = 64 * 63 / 2;

/// The squares are those of the hunting king, its knights and the bare king. Mirror images share an entry.
pub fn index(squares: [usize; 4], may_leap: bool) -> usize {
    let flip = if squares[0] % 8 > 3 { 7 } else { 0 } | if squares[0] / 8 > 3 { 56 } else { 0 };
    let mut squares = squares.map(|square| square ^ flip);
    if squares[0] / 8 > squares[0] % 8 {
        squares = squares.map(|square| square % 8 * 8 + square / 8);
    }
    let [king, first, second, prey] = squares;
    let triangle = |row: usize, column: usize| row * (row + 1) / 2 + column;
    let (king, pair) = (triangle(king % 8, king / 8), triangle(first.max(second) - 1, first.min(second)));
    ((usize::from(may_leap) * 10 + king) * PAIRS + pair) * 64 + prey
}

//! How a book's moves and scores are found in PGN.

use ettu_core::{Move, Position};
use ettu_records::pgn::{Line, Node, move_number};
use ettu_search::Score;

/// Past this, a number is no score.
const MAX_PAWNS: f64 = 1000.0;

/// Visits each move of a line and of its variations, with the position before it. What follows a pass is only a threat.
pub(crate) fn each_move(line: &Line, start: &Position, visit: &mut impl FnMut(&Position, Move, &Node)) {
    let mut position = *start;
    for node in &line.moves {
        node.mv.into_iter().for_each(|mv| visit(&position, mv, node));
        node.variations.iter().for_each(|variation| each_move(variation, &position, visit));
        let Some(mv) = node.mv else { return };
        position = position.play(mv);
    }
}

/// A move's score for its player. Its `[%eval]` is White's view of the position that follows.
pub(crate) fn read_score(position: &Position, mv: Move, node: &Node) -> Result<Option<Score>, String> {
    let Some((_, rest)) = node.comments.iter().find_map(|comment| comment.split_once("[%eval")) else {
        return Ok(None);
    };
    let sign = position.turn().pick(-1, 1);
    let read = |(text, _): (&str, _)| {
        // A depth may follow a comma. After a whole number, the comma may as well be a decimal one.
        let value = text.split_once(',').filter(|(value, _)| value.contains(['.', '#'])).map_or(text, |it| it.0).trim();
        if let Some(moves) = value.strip_prefix('#') {
            return moves.parse::<i16>().ok().map(|moves| Score::Mate(sign * i32::from(moves)));
        }
        let pawns = value.parse::<f64>().ok().filter(|pawns| pawns.abs() <= MAX_PAWNS)?;
        Some(Score::Centipawns(sign * (pawns * 100.0).round() as i32))
    };
    match rest.split_once(']').and_then(read) {
        Some(next_side_s) => Ok(Some(next_side_s.of_last_move())),
        None => Err(format!(
            "move {} {} has no score, since its [%eval] is not of the form 0.35 or #-3",
            move_number(position),
            position.san(mv)
        )),
    }
}

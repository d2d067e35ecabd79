//! Writes what the search found into a game. It only ever adds.

use ettu_core::Move;
use ettu_records::pgn::{Line, Node, Record};
use ettu_search::Score;

use crate::fault::expected_points;
use crate::{Assessment, Fault};

/// The far end of a line is guesswork, unless it is forced.
const PLIES_OF_A_BETTER_LINE: usize = 10;
/// `!`, `?`, `!!`, `??`, `!?` and `?!`: a move has at most one.
const JUDGEMENTS: std::ops::RangeInclusive<u8> = 1..=6;

/// What there is to say of a move, from the best lines before it and the best after. The first comment is its score.
pub fn notes(played: Option<Move>, before: &[Assessment], after: &Assessment) -> Node {
    let mut notes = Node::default();
    notes.comments.push(eval_comment(after));
    if let Some((played, best)) = played.zip(before.first())
        && let Some(fault) = Fault::of(played, best, after)
    {
        let name = ["Inaccuracy", "Mistake", "Blunder"][fault as usize];
        notes.nags.push(fault.nag());
        notes.comments.push(format!("{name}. {} was best.", best.position.san(best.moves[0])));
        let points = expected_points(after.score.of_last_move());
        let is_better =
            |line: &&Assessment| line.moves.first() != Some(&played) && expected_points(line.score) > points;
        notes.variations.extend(before.iter().take_while(is_better).map(variation));
    }
    notes
}

/// Merges [`notes`] into a move of the game, and doubles nothing.
pub fn add_notes(node: &mut Node, notes: Node) {
    let mut comments = notes.comments.into_iter();
    // The score goes first, since programs read the first `[%eval]` of a move and the game may hold an older one.
    if let Some(eval) = comments.next().filter(|eval| node.comments.first() != Some(eval)) {
        node.comments.insert(0, eval);
    }
    comments.for_each(|comment| add_comment(node, comment));
    if !node.nags.iter().any(|nag| JUDGEMENTS.contains(nag)) {
        node.nags.splice(..0, notes.nags);
    }
    let first_move = |line: &Line| line.moves.first().and_then(|node| node.mv);
    for better in notes.variations {
        if node.variations.iter().all(|line| first_move(line) != first_move(&better)) {
            node.variations.push(better);
        }
    }
}

/// Names Ettu as the annotator, unless the game has one.
pub fn sign(record: &mut Record) {
    if record.tags.get("Annotator").is_none() {
        record.tags.set("Annotator", concat!("Ettu ", env!("CARGO_PKG_VERSION")));
    }
}

fn eval_comment(assessment: &Assessment) -> String {
    let value = match assessment.score {
        Score::Mate(0) => "#0".to_owned(),
        _ => assessment.eval.to_string().replace('+', ""),
    };
    let verdict = assessment.verdict().filter(|_| assessment.wins_by_stalemate());
    format!("[%eval {value}]{}", verdict.map(|verdict| format!(" {verdict}.")).unwrap_or_default())
}

fn variation(better: &Assessment) -> Line {
    let plies = if matches!(better.score, Score::Mate(_)) { usize::MAX } else { PLIES_OF_A_BETTER_LINE };
    let mut line: Line = better.moves.iter().copied().take(plies).collect();
    if let Some(last) = line.moves.last_mut() {
        last.comments.push(better.verdict().unwrap_or_else(|| better.eval.to_string()));
    }
    line
}

/// Analysing a game twice says nothing twice.
pub(crate) fn add_comment(node: &mut Node, comment: String) {
    if !node.comments.contains(&comment) {
        node.comments.push(comment);
    }
}

//! Writes what the search found into a game. It replaces Ettu's earlier notes, and keeps everyone else's.

use ettu_core::{Color, Ending, Move, Position};
use ettu_records::pgn::{Line, Node, Tags};
use ettu_search::Score;

use crate::earlier::{SIGNATURE, VIEWS, forget};
use crate::fault::expected_points;
use crate::{Assessment, Eval, Fault};

/// The far end of a line is guesswork, unless it is forced.
const PLIES_OF_A_BETTER_LINE: usize = 10;
/// `!`, `?`, `!!`, `??`, `!?` and `?!`: a move has at most one.
const JUDGEMENTS: std::ops::RangeInclusive<u8> = 1..=6;
/// The tags that may name Ettu: the first that no one else has taken.
const SIGNATURE_TAGS: [&str; 2] = ["Annotator", "EvalAnnotator"];

/// What there is to say of a move, from the best lines before it and the best after. The first comment is its score.
pub fn notes(played: Option<Move>, before: &[Assessment], after: &Assessment) -> Node {
    let mut notes = Node::default();
    notes.comments.push(eval_comment(after));
    if let Some((played, best)) = played.zip(before.first())
        && let Some(fault) = Fault::of(played, best, after)
    {
        notes.nags.push(fault.nag());
        notes.comments.push(format!("{}. {} was best.", fault.title(), best.position.san(best.moves[0])));
        let points = expected_points(after.score.of_last_move());
        let is_better =
            |line: &&Assessment| line.moves.first() != Some(&played) && expected_points(line.score) > points;
        notes.variations.extend(before.iter().take_while(is_better).map(variation));
    }
    notes
}

/// Puts [`notes`] on a move that was played in `position`, in place of Ettu's earlier ones. Those are expected if the
/// game [`is_signed`].
pub fn add_notes(node: &mut Node, position: &Position, notes: Node, is_signed: bool) {
    forget(node, position, is_signed);
    let mut comments = notes.comments.into_iter();
    if let Some(eval) = comments.next() {
        let is_ambiguous = position.turn() == Color::Black && node.comments.iter().any(|it| is_match_score(it));
        // The score goes first, since programs read the first `[%eval]` of a move and the game may hold an older one.
        node.comments.insert(0, if is_ambiguous { format!("{eval} {VIEWS}") } else { eval });
    }
    if node.nags.iter().any(|nag| JUDGEMENTS.contains(nag)) {
        node.comments.extend(comments.map(|judgement| format!("{SIGNATURE}{judgement}")));
    } else {
        node.comments.extend(comments);
        node.nags.splice(..0, notes.nags);
    }
    let first_move = |line: &Line| line.moves.first().and_then(|node| node.mv);
    for better in notes.variations {
        if node.variations.iter().all(|line| first_move(line) != first_move(&better)) {
            node.variations.push(better);
        }
    }
}

/// Names Ettu as the annotator, or beside the one that the game has.
pub fn sign(tags: &mut Tags) {
    if let Some(tag) = SIGNATURE_TAGS.into_iter().find(|tag| tags.get(tag).is_none_or(is_ettu)) {
        tags.set(tag, concat!("Ettu ", env!("CARGO_PKG_VERSION")));
    }
}

/// Whether Ettu has annotated the game before.
pub fn is_signed(tags: &Tags) -> bool {
    SIGNATURE_TAGS.into_iter().any(|tag| tags.get(tag).is_some_and(is_ettu))
}

fn is_ettu(name: &str) -> bool {
    name.strip_prefix("Ettu ").is_some_and(|version| version.starts_with(|first: char| first.is_ascii_digit()))
}

/// Whether it starts as `+0.84/12` or `-M6/20` does, which a match writes from the mover's side.
fn is_match_score(comment: &str) -> bool {
    let parts = comment.strip_prefix(['+', '-']).and_then(|text| text.trim_start_matches('M').split_once('/'));
    parts.is_some_and(|(score, depth)| {
        score.parse::<f64>().is_ok() && depth.starts_with(|first: char| first.is_ascii_digit())
    })
}

fn eval_comment(assessment: &Assessment) -> String {
    let value = match assessment.eval {
        Eval::Win { moves: 0, .. } => "#0".to_owned(),
        _ => assessment.eval.to_string().replace('+', ""),
    };
    let verdict =
        assessment.verdict().filter(|_| assessment.wins_by_stalemate() || assessment.wins_by(Ending::BareKing));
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

#[cfg(test)]
mod tests {
    use ettu_records::pgn::Reader;

    use super::*;

    const BLUNDER: &str = "$4 {[%eval 3.00]} {Blunder. e5 was best.} (1... e5 2. Nf3 {+0.30})";
    const INACCURACY: &str = "$6 {[%eval 0.90]} {Inaccuracy. c5 was best.} (1... c5 {0.00})";
    const FINE: &str = "{[%eval 0.40]}";

    /// What stands after `1. e4 f6` once each of the `passes` has been added to its `notes`.
    fn annotated(tags: &str, notes: &str, passes: &[&str]) -> String {
        let read = |text: String| Reader::new(text.as_bytes(), "game").next().unwrap().unwrap().record(None).unwrap();
        let text = passes.iter().fold(format!("{tags}\n1. e4 f6 {notes} *"), |text, pass| {
            let (mut record, notes) = (read(text), read(format!("1. e4 f6 {pass} *")).line.moves.remove(1));
            let position = record.line.moves[0].play(record.start());
            add_notes(&mut record.line.moves[1], &position, notes, is_signed(&record.tags));
            sign(&mut record.tags);
            record.to_string()
        });
        text.replace('\n', " ").split_once("f6 ").unwrap().1.trim_end_matches([' ', '*']).to_owned()
    }

    #[test]
    fn only_the_last_pass_shows_and_all_else_is_kept() {
        for (tags, theirs) in [
            ("", ""),
            ("", "$4"),
            ("", "$2 $18 {Mine.} (1... e5 {is right}) (1... d5 {+0.50} 2. exd5)"),
            ("", "{[%eval 3.00]}"),
            ("", "{+0.84/2 0.1s}"),
            ("[Annotator \"Tal\"]", "{Mine.} (1... e5)"),
            ("[Annotator \"lichess.org\"]", "$4 {Blunder. e5 was best.} {[%eval 3.00]} (1... e5 2. Nf3)"),
        ] {
            for last in [BLUNDER, INACCURACY, FINE] {
                let once = annotated(tags, theirs, &[last]);
                assert!(theirs.split(' ').all(|word| once.contains(word)), "{once}");
                assert_eq!(annotated(tags, theirs, &[BLUNDER, INACCURACY, BLUNDER, last]), once);
            }
        }
    }

    #[test]
    fn notes_that_have_piled_up_or_been_joined_are_replaced() {
        let signed = "[Annotator \"Ettu 0.2.0\"]";
        let piled = "$4 {[%eval 1.00]} {Blunder. e5 was best.} {Inaccuracy. e5 was best.} (1... e5 {Black wins in 9})";
        assert_eq!(annotated(signed, piled, &[INACCURACY]), INACCURACY);
        assert_eq!(annotated("[Annotator \"Tal\"]", BLUNDER, &[FINE]), FINE);
        let joined = "$4 {[%eval 3.00] Mine. Blunder. e5\nwas best. Quite.} (1... e5 {+0.30})";
        assert_eq!(annotated(signed, joined, &[FINE]), format!("{FINE} {{Mine. Quite.}}"));
        assert_eq!(annotated(signed, "{The analysis was stopped here.}", &[FINE]), FINE);
    }

    #[test]
    fn a_match_s_score_is_told_from_the_eval() {
        for score in ["+0.84/2 0.1s", "-M4/9"] {
            let expected = format!("{{[%eval 0.40] The eval is White's view, the next score Black's.}} {{{score}}}");
            assert_eq!(annotated("", &format!("{{{score}}}"), &[FINE]), expected);
        }
    }
}

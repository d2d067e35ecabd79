//! Tells the notes that Ettu has written on a move from everyone else's, by their wording and their place.

use ettu_core::Position;
use ettu_records::pgn::{Line, Node};

use crate::Fault;

pub(crate) const STOPPED: &str = "The analysis was stopped here.";
/// It stands before Ettu's judgement of a move whose mark is someone else's.
pub(crate) const SIGNATURE: &str = "Ettu: ";
/// It follows the `[%eval]` of a move of Black's that has a score from a match.
pub(crate) const VIEWS: &str = "The eval is White's view, the next score Black's.";
const WINS_WITHOUT_MATE: [&str; 4] =
    ["White wins by stalemate", "Black wins by stalemate", "White wins by bare king", "Black wins by bare king"];

/// Takes Ettu's notes off a move that was played in `position`.
///
/// Other programs write the same words. So outside a game that `is_signed`, only a judgement with Ettu's own kind of line
/// shows that the notes are Ettu's.
pub(crate) fn forget(node: &mut Node, position: &Position, is_signed: bool) {
    node.comments.retain(|comment| comment != STOPPED);
    let mut rest = node.clone();
    if !forget_eval(&mut rest) {
        return;
    }
    let judgements = forget_judgements(&mut rest);
    let is_named = |line: &Line| {
        let first = line.moves.first().and_then(|node| node.mv).map(|mv| position.san(mv));
        judgements.iter().any(|judgement| Some(&judgement.better) == first.as_ref())
    };
    let later_lines =
        rest.variations.split_off(rest.variations.iter().position(is_named).unwrap_or(rest.variations.len()));
    rest.variations.extend(later_lines.into_iter().filter(|line| !is_own_line(line)));
    rest.nags.retain(|&nag| judgements.iter().all(|judgement| judgement.nag != Some(nag)));
    if is_signed || rest.variations.len() < node.variations.len() {
        *node = rest;
    }
}

/// Ettu's `[%eval]` comes before all else. A program that has saved the game may have joined the comments.
fn forget_eval(node: &mut Node) -> bool {
    let Some(first) = node.comments.first_mut() else { return false };
    let Some((_, rest)) = first.strip_prefix("[%eval ").and_then(|text| text.split_once(']')) else { return false };
    let mut rest = rest.trim_start();
    if WINS_WITHOUT_MATE.iter().any(|words| rest.starts_with(words)) {
        rest = rest.split_once('.').map_or(rest, |(_, after)| after.trim_start());
    }
    *first = rest.strip_prefix(VIEWS).unwrap_or(rest).trim_start().to_owned();
    if first.is_empty() {
        node.comments.remove(0);
    }
    true
}

/// What `Blunder. g6 was best.` says.
struct Judgement {
    /// The mark that came with it.
    nag: Option<u8>,
    better: String,
}

/// Ettu's come after all else. One that an `[%eval]` follows is in Lichess's order.
fn forget_judgements(node: &mut Node) -> Vec<Judgement> {
    let start = node.comments.iter().rposition(|comment| comment.contains("[%eval ")).unwrap_or(0);
    let mut judgements = Vec::new();
    for mut comment in node.comments.split_off(start) {
        let count = judgements.len();
        while let Some((judgement, rest)) = cut_judgement(&comment) {
            judgements.push(judgement);
            comment = rest;
        }
        node.comments.extend((judgements.len() == count || !comment.is_empty()).then_some(comment));
    }
    judgements
}

/// A judgement in a comment, and the comment without it.
fn cut_judgement(comment: &str) -> Option<(Judgement, String)> {
    let words: Vec<&str> = comment.split_whitespace().collect();
    let last_eval = words.iter().rposition(|&word| word == "[%eval").unwrap_or(0);
    words.windows(4).enumerate().skip(last_eval).find_map(|(at, sentence)| {
        let &[name, better, "was", "best."] = sentence else { return None };
        let fault = Fault::ALL.into_iter().find(|fault| name.strip_suffix('.') == Some(fault.title()))?;
        let before = words[..at].strip_suffix(&[SIGNATURE.trim_end()]);
        let judgement = Judgement { nag: before.is_none().then_some(fault.nag()), better: better.to_owned() };
        Some((judgement, [before.unwrap_or(&words[..at]), &words[at + 4..]].concat().join(" ")))
    })
}

/// Bare moves and then a score or a result. A line that someone has added to is theirs.
fn is_own_line(line: &Line) -> bool {
    let [others @ .., last] = &line.moves[..] else { return false };
    let ends_so = matches!(&last.comments[..], [comment] if is_score(comment) || is_result(comment));
    ends_so
        && line.comments.is_empty()
        && line.comments_after.is_empty()
        && others.iter().all(|node| node.comments.is_empty())
        && line.moves.iter().all(|node| node.nags.is_empty() && node.variations.is_empty())
}

fn is_score(comment: &str) -> bool {
    comment.parse::<f64>().is_ok_and(|pawns| comment == "0.00" || comment == format!("{pawns:+.2}"))
}

fn is_result(comment: &str) -> bool {
    let is_ours = |word: &str| {
        ["by", "checkmate", "stalemate", "bare", "king", "in"].contains(&word) || word.parse::<u32>().is_ok()
    };
    let how = comment.strip_prefix("White wins").or(comment.strip_prefix("Black wins"));
    comment == "Draw" || how.is_some_and(|how| how.split_whitespace().all(is_ours))
}

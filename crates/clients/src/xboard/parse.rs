//! The lines that an XBoard engine prints.

use ettu_core::Color;
use ettu_search::Score;

use crate::fault::quote;
use crate::line::{Counter, Line, Offer, Progress, Reply};

/// A mate in N moves scores this plus N.
const MATE: i32 = 100_000;
/// Older engines count the plies to mate down from some round number of at least this.
const OLD_MATE: i32 = 10_000;

/// These engines may print what they like, so nothing is rubbish.
pub(super) fn line(text: &str) -> Line {
    let words: Vec<_> = text.split_ascii_whitespace().take(4).collect();
    Line::Reply(match words[..] {
        ["move", mv, ..] | [_, "...", mv] | ["My", "move", "is:", mv] => Reply::Move { text: quote(mv), ponder: None },
        ["pong", ..] => Reply::Ready,
        ["feature", ..] => Reply::Features(features(text)),
        ["resign", ..] => Reply::Resignation,
        ["1-0", ..] => Reply::Claim(Some(Color::White)),
        ["0-1", ..] => Reply::Claim(Some(Color::Black)),
        ["1/2-1/2", ..] => Reply::Claim(None),
        ["Illegal" | "Invalid" | "Error" | "Error:", ..] | ["tellusererror", "Illegal", ..] => {
            Reply::Complaint(quote(text))
        }
        [depth, score, _, nodes] => return thinking(depth, score, nodes).map_or(Line::Other, Line::Progress),
        _ => return Line::Other,
    })
}

fn thinking(depth: &str, score: &str, nodes: &str) -> Option<Progress> {
    let depth = depth.trim_end_matches(|c: char| c.is_ascii_punctuation()).parse().ok()?;
    let mut progress =
        Progress { score: Some(score_of(score.parse().ok()?)), depth: Some(depth), ..Progress::default() };
    progress.counters[Counter::Nodes as usize] = Some(nodes.parse().ok()?);
    Some(progress)
}

fn score_of(number: i32) -> Score {
    let size = number.saturating_abs();
    let plies = 1000 - size % 1000;
    if (MATE + 1..MATE + 900).contains(&size) {
        Score::Mate(number.signum() * (size - MATE))
    } else if size > OLD_MATE - 100 && plies < 100 {
        Score::Mate(number.signum() * (plies + 1) / 2)
    } else {
        Score::Centipawns(number)
    }
}

fn features(mut text: &str) -> Vec<(String, String)> {
    let mut features = Vec::new();
    while let Some((before, rest)) = text.split_once('=') {
        let rest = rest.trim_start();
        let (value, rest) = match rest.strip_prefix('"') {
            Some(quoted) => quoted.split_once('"').unwrap_or((quoted, "")),
            None => rest.split_once(char::is_whitespace).unwrap_or((rest, "")),
        };
        features.extend(before.split_whitespace().last().map(|name| (quote(name), value.trim_end().to_owned())));
        text = rest;
    }
    features
}

/// Reads the value of the feature `option`.
pub(super) fn offer(text: &str) -> Option<Offer> {
    let (name, details) = text.split_once(" -")?;
    let (mut offer, (kind, values)) = (Offer::named(name), details.split_once(' ').unwrap_or((details, "")));
    let number = |index| values.split_whitespace().nth(index)?.parse().ok();
    match kind {
        "check" => offer.is_check = true,
        "button" | "save" | "reset" => offer.is_button = true,
        "spin" | "slider" => (offer.default, offer.range) = (number(0), number(1).zip(number(2))),
        "combo" => offer.choices = values.split("///").map(|it| it.trim().trim_start_matches('*').into()).collect(),
        _ => {}
    }
    Some(offer)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scores_and_mates_are_read_in_the_old_form_and_the_new() {
        for (text, evaluation) in [
            ("9 -31 120 48211 e2e4 e7e5", "-0.31/9"),
            (" 9&  15 0 7", "+0.15/9"),
            ("4 100002 0 7 Qh5", "+M3/4"),
            ("4 -100002 0 7 Kh8", "-M4/4"),
            ("4 29997 0 7 Qh5", "+M3/4"),
            ("4 -9996 0 7 Kh8", "-M4/4"),
            ("4 -2147483648 0 7", "-21474836.48/4"),
        ] {
            let Line::Progress(progress) = line(text) else { panic!("{text}") };
            assert_eq!(progress.evaluation().unwrap().to_string(), evaluation);
        }
        assert_eq!(line("# 1 2 3"), Line::Other);
    }

    #[test]
    fn a_move_has_three_forms() {
        for text in ["move e7e5\r\n", "1. ... e7e5", "My move is: e7e5"] {
            assert_eq!(line(text), Line::Reply(Reply::Move { text: "e7e5".into(), ponder: None }));
        }
    }

    #[test]
    fn features_may_be_quoted() {
        let features = features("feature myname=\"A = B\" ping = 1 option=\"Style -combo *Solid /// Wild\" done=1\r\n");
        let values: Vec<_> = features.iter().map(|(name, value)| format!("{name}:{value}")).collect();
        assert_eq!(values, ["myname:A = B", "ping:1", "option:Style -combo *Solid /// Wild", "done:1"]);
        assert_eq!(offer(&features[2].1).unwrap().choices, ["Solid", "Wild"]);
        assert_eq!(offer("Resign at -spin 800 -200 1200").unwrap().range, Some((-200, 1200)));
    }
}

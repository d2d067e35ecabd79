//! The lines that a UCI engine prints.

use ettu_search::Score;

use crate::fault::quote;
use crate::line::{Counter, Line, Offer, Progress, Reply};

pub(super) fn line(text: &str) -> Line {
    let mut words = text.split_ascii_whitespace();
    match words.next() {
        Some("info") => progress(words).map_or(Line::Other, Line::Progress),
        Some("bestmove") => {
            let text = quote(words.next().unwrap_or_default());
            Line::Reply(Reply::Move { text, ponder: words.skip_while(|&word| word != "ponder").nth(1).map(quote) })
        }
        Some("readyok") => Line::Reply(Reply::Ready),
        Some("uciok") => Line::Reply(Reply::Introduced),
        Some("option") => offer(&words.collect::<Vec<_>>().join(" ")).map_or(Line::Other, Line::Option),
        Some("id") if words.next() == Some("name") => Line::Name(quote(&words.collect::<Vec<_>>().join(" "))),
        Some("id" | "copyprotection" | "registration") | None => Line::Other,
        Some(_) => Line::Rubbish,
    }
}

fn progress<'a>(mut words: impl Iterator<Item = &'a str>) -> Option<Progress> {
    let mut progress = Progress::default();
    while let Some(word) = words.next() {
        match word {
            "depth" => progress.depth = Some(words.next()?.parse().ok()?),
            "cp" => progress.score = Some(Score::Centipawns(words.next()?.parse().ok()?)),
            "mate" => progress.score = Some(Score::Mate(words.next()?.parse().ok()?)),
            "multipv" if words.next()? != "1" => return None,
            "string" => break,
            _ => {
                if let Some(counter) = Counter::named(word) {
                    progress.counters[counter as usize] = words.next().and_then(|figure| figure.parse().ok());
                }
            }
        }
    }
    Some(progress)
}

fn offer(text: &str) -> Option<Offer> {
    let (name, details) = text.strip_prefix("name ")?.split_once(" type ")?;
    let mut offer = Offer::named(name);
    offer.is_button = details.starts_with("button");
    let number_after = |key| details.split(' ').skip_while(|&word| word != key).nth(1)?.parse().ok();
    if details.starts_with("combo") {
        let choices = details.split(" var ").skip(1);
        offer.choices = choices.map(|text| text.split_once(" default ").map_or(text, |(it, _)| it).into()).collect();
    } else if details.starts_with("spin") {
        (offer.default, offer.range) = (number_after("default"), number_after("min").zip(number_after("max")));
    }
    Some(offer)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn evaluation(lines: &str) -> String {
        let mut progress = Progress::default();
        for text in lines.split('\n') {
            if let Line::Progress(news) = line(text) {
                progress.update(news);
            }
        }
        progress.evaluation().map_or("none".to_owned(), |evaluation| evaluation.to_string())
    }

    #[test]
    fn only_the_best_line_gives_a_score() {
        assert_eq!(evaluation("info depth 9 seldepth 12 multipv 1 score cp -31 upperbound pv e2e4\r"), "-0.31/9");
        assert_eq!(evaluation("info\tscore mate 2  depth 4"), "+M3/4");
        assert_eq!(evaluation("info depth 4 score mate -2147483648"), "-M4294967296/4");
        assert_eq!(evaluation("info depth 9 multipv 2 score cp 5"), "none");
        assert_eq!(evaluation("info string score cp 5"), "none");
        assert_eq!(evaluation("info depth 1 score cp many"), "none");
        assert_eq!(line("Segmentation fault"), Line::Rubbish);
    }

    #[test]
    fn depth_and_score_may_come_on_lines_of_their_own() {
        assert_eq!(evaluation("info depth 9\ninfo score cp 0"), "0.00/9");
        assert_eq!(evaluation("info score cp 7\ninfo depth 9\ninfo nodes 5"), "+0.07/9");
    }

    #[test]
    fn an_option_takes_the_values_that_it_lists() {
        let spin = offer("name Move Overhead type spin default 10 min 0 max 5000").unwrap();
        assert_eq!((spin.name.as_str(), spin.accept("30"), spin.accept("-1")), ("Move Overhead", Some("30"), None));
        let combo = offer("name UCI_Variant type combo default chess var chess var Shatren").unwrap();
        assert_eq!((combo.accept("shatren"), combo.accept("chadarangam")), (Some("Shatren"), None));
    }
}

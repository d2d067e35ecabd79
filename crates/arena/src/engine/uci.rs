//! The lines that a UCI engine prints.

use std::fmt;

use ettu_search::Score;

use super::fault::quote;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Evaluation {
    pub score: Score,
    pub depth: u32,
}

impl Evaluation {
    pub fn negated(self) -> Self {
        let score = match self.score {
            Score::Centipawns(score) => Score::Centipawns(score.saturating_neg()),
            Score::Mate(moves) => Score::Mate(moves.saturating_neg()),
        };
        Self { score, ..self }
    }
}

/// As in Cute Chess's comments: pawns, or plies to mate, and the depth.
impl fmt::Display for Evaluation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.score {
            Score::Centipawns(0) => f.write_str("0.00"),
            Score::Centipawns(score) => write!(f, "{:+.2}", f64::from(score) / 100.0),
            Score::Mate(moves @ 1..) => write!(f, "+M{}", i64::from(moves) * 2 - 1),
            Score::Mate(moves) => write!(f, "-M{}", i64::from(moves) * -2),
        }?;
        write!(f, "/{}", self.depth)
    }
}

/// An option that the engine lists.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Offer {
    pub name: String,
    /// A combo's values.
    pub choices: Vec<String>,
    /// A spin's least and greatest values.
    pub range: Option<(i64, i64)>,
}

impl Offer {
    /// `value` as the engine spells it, if the engine takes it.
    pub fn accept<'a>(&'a self, value: &'a str) -> Option<&'a str> {
        match self.range {
            Some((min, max)) => value.parse().is_ok_and(|number| (min..=max).contains(&number)).then_some(value),
            None if self.choices.is_empty() => Some(value),
            None => self.choices.iter().map(String::as_str).find(|choice| choice.eq_ignore_ascii_case(value)),
        }
    }
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Line {
    Name(String),
    Option(Offer),
    UciOk,
    ReadyOk,
    BestMove(String),
    /// The score of the best line.
    Evaluation(Evaluation),
    /// UCI that the referee has no use for.
    Other,
    Rubbish,
}

impl Line {
    pub fn parse(text: &str) -> Self {
        let mut words = text.trim_start_matches('\u{feff}').split_ascii_whitespace();
        match words.next() {
            Some("info") => evaluation(words).map_or(Self::Other, Self::Evaluation),
            Some("bestmove") => Self::BestMove(quote(words.next().unwrap_or_default())),
            Some("readyok") => Self::ReadyOk,
            Some("uciok") => Self::UciOk,
            Some("option") => offer(&words.collect::<Vec<_>>().join(" ")).map_or(Self::Other, Self::Option),
            Some("id") if words.next() == Some("name") => Self::Name(quote(&words.collect::<Vec<_>>().join(" "))),
            Some("id" | "copyprotection" | "registration") | None => Self::Other,
            Some(_) => Self::Rubbish,
        }
    }
}

fn evaluation<'a>(mut words: impl Iterator<Item = &'a str>) -> Option<Evaluation> {
    let (mut score, mut depth) = (None, 0);
    while let Some(word) = words.next() {
        match word {
            "depth" => depth = words.next()?.parse().ok()?,
            "cp" => score = Some(Score::Centipawns(words.next()?.parse().ok()?)),
            "mate" => score = Some(Score::Mate(words.next()?.parse().ok()?)),
            "multipv" if words.next()? != "1" => return None,
            "string" => break,
            _ => {}
        }
    }
    Some(Evaluation { score: score?, depth })
}

fn offer(text: &str) -> Option<Offer> {
    let (name, details) = text.strip_prefix("name ")?.split_once(" type ")?;
    let mut offer = Offer { name: name.to_owned(), ..Offer::default() };
    let number_after = |key| details.split(' ').skip_while(|&word| word != key).nth(1)?.parse().ok();
    if details.starts_with("combo") {
        let choices = details.split(" var ").skip(1);
        offer.choices = choices.map(|text| text.split_once(" default ").map_or(text, |(it, _)| it).into()).collect();
    } else if details.starts_with("spin") {
        offer.range = number_after("min").zip(number_after("max"));
    }
    Some(offer)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_best_line_gives_a_score() {
        let score = |text| match Line::parse(text) {
            Line::Evaluation(evaluation) => evaluation.to_string(),
            line => format!("{line:?}"),
        };
        assert_eq!(score("info depth 9 seldepth 12 multipv 1 score cp -31 upperbound pv e2e4\r"), "-0.31/9");
        assert_eq!(score("info\tscore mate 2  depth 4"), "+M3/4");
        assert_eq!(score("info depth 4 score mate -2147483648"), "-M4294967296/4");
        assert_eq!(score("info depth 9 multipv 2 score cp 5"), "Other");
        assert_eq!(score("info string score cp 5"), "Other");
        assert_eq!(score("info depth 1 score cp many"), "Other");
        assert_eq!(score("Segmentation fault"), "Rubbish");
    }

    #[test]
    fn an_option_takes_the_values_that_it_lists() {
        let spin = offer("name Move Overhead type spin default 10 min 0 max 5000").unwrap();
        assert_eq!((spin.name.as_str(), spin.accept("30"), spin.accept("-1")), ("Move Overhead", Some("30"), None));
        let combo = offer("name UCI_Variant type combo default chess var chess var Shatren").unwrap();
        assert_eq!((combo.accept("shatren"), combo.accept("chadarangam")), (Some("Shatren"), None));
    }
}

//! What an engine's lines mean, in either protocol.

use std::fmt;

use ettu_core::Color;
use ettu_search::Score;

#[derive(Debug, PartialEq, Eq)]
pub enum Line {
    /// What the referee waits for.
    Reply(Reply),
    Name(String),
    Option(Offer),
    /// News of the best line.
    Progress(Progress),
    /// A part of the protocol that the referee has no use for.
    Other,
    Rubbish,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Reply {
    /// `uciok`.
    Introduced,
    /// XBoard's `feature`, as names and values.
    Features(Vec<(String, String)>),
    /// `readyok` or `pong`.
    Ready,
    /// With the answer that the engine expects.
    Move {
        text: String,
        ponder: Option<String>,
    },
    Resignation,
    /// That the game is over, with this winner.
    Claim(Option<Color>),
    /// A line that calls something illegal or unknown.
    Complaint(String),
}

/// A figure of a search that `-pgnout` can add to a move's comment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Counter {
    Nodes,
    SelectiveDepth,
    Speed,
    HashFull,
    TableHits,
}

impl Counter {
    pub const ALL: [Self; 5] = [Self::Nodes, Self::SelectiveDepth, Self::Speed, Self::HashFull, Self::TableHits];

    /// By its word in `info` and in `-pgnout`.
    pub fn named(word: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|&it| ["nodes", "seldepth", "nps", "hashfull", "tbhits"][it as usize] == word)
    }

    /// Its name in fastchess's comments.
    pub fn label(self) -> &'static str {
        ["n", "sd", "nps", "hashfull", "tbhits"][self as usize]
    }
}

/// A figure for each [`Counter`] that the engine has given.
pub type Counters = [Option<u64>; Counter::ALL.len()];

/// An engine may give each figure of a search on a line of its own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    pub score: Option<Score>,
    pub depth: Option<u32>,
    pub counters: Counters,
}

impl Progress {
    pub fn update(&mut self, news: Self) {
        (self.score, self.depth) = (news.score.or(self.score), news.depth.or(self.depth));
        self.counters = std::array::from_fn(|index| news.counters[index].or(self.counters[index]));
    }

    pub fn evaluation(self) -> Option<Evaluation> {
        Some(Evaluation { score: self.score?, depth: self.depth.unwrap_or(0) })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Evaluation {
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

/// What an engine says of itself.
#[derive(Debug, Default)]
pub struct Identity {
    pub name: Option<String>,
    pub offers: Vec<Offer>,
    /// XBoard's `variants`. UCI lists them in an option.
    pub variants: Vec<String>,
    /// Whether XBoard's `nps` can hold it to a number of nodes.
    pub counts_nodes: bool,
}

impl Identity {
    pub fn offer(&self, name: &str) -> Option<&Offer> {
        self.offers.iter().find(|offer| offer.name.eq_ignore_ascii_case(name))
    }
}

/// An option that the engine lists.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Offer {
    pub name: String,
    /// A combo's values.
    pub choices: Vec<String>,
    /// A spin's least and greatest values.
    pub range: Option<(i64, i64)>,
    /// A spin's first value.
    pub default: Option<i64>,
    pub is_check: bool,
    pub is_button: bool,
}

impl Offer {
    pub fn named(name: &str) -> Self {
        Self { name: name.to_owned(), ..Self::default() }
    }

    /// `value` as the engine spells it, if the engine takes it.
    pub fn accept<'a>(&'a self, value: &'a str) -> Option<&'a str> {
        match self.range {
            Some((min, max)) => value.parse().is_ok_and(|number| (min..=max).contains(&number)).then_some(value),
            None if self.choices.is_empty() => Some(value),
            None => self.choices.iter().map(String::as_str).find(|choice| choice.eq_ignore_ascii_case(value)),
        }
    }
}

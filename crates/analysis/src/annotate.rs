//! Writes what the search found into a game. It only ever adds.

use ettu_core::{Move, Position};
use ettu_records::pgn::{Line, Node, Record};

use crate::fault::expected_points;
use crate::pool::Findings;
use crate::{Assessment, Eval, Fault};

/// The far end of a line is guesswork, unless it is forced.
const PLIES_OF_A_BETTER_LINE: usize = 10;
/// `!`, `?`, `!!`, `??`, `!?` and `?!`: a move has at most one.
const JUDGEMENTS: std::ops::RangeInclusive<u8> = 1..=6;

/// One move of the main line, between two searches.
pub(crate) struct Review<'a> {
    /// `None` for a pass.
    pub played: Option<Move>,
    pub before: &'a Findings,
    pub after: &'a Assessment,
    pub fault: Option<Fault>,
}

impl<'a> Review<'a> {
    /// As many reviews as there are findings for.
    pub fn all(record: &Record, findings: &'a [Findings]) -> Vec<Self> {
        let review = |(node, pair): (&Node, &'a [Findings])| {
            let (before, after) = (&pair[0], pair[1].best());
            Self { played: node.mv, before, after, fault: node.mv.and_then(|mv| Fault::of(mv, before.best(), after)) }
        };
        record.line.moves.iter().zip(findings.windows(2)).map(review).collect()
    }

    pub fn position(&self) -> &Position {
        &self.before.best().position
    }

    fn better_lines(&self) -> impl Iterator<Item = &Assessment> {
        let points = |line: &Assessment| expected_points(line.eval, self.position().turn());
        let is_better =
            move |line: &&Assessment| line.moves.first().copied() != self.played && points(line) > points(self.after);
        self.before.lines.iter().take_while(is_better)
    }
}

pub(crate) fn annotate(record: &mut Record, reviews: &[Review]) {
    for (node, review) in record.line.moves.iter_mut().zip(reviews) {
        add_eval(node, review.after);
        if let Some(fault) = review.fault {
            add_fault(node, fault, review);
        }
    }
    if let Some(node) = record.line.moves.get_mut(reviews.len()) {
        add_comment(node, "The analysis was stopped here.".to_owned());
    }
    if record.tags.get("Annotator").is_none() {
        record.tags.set("Annotator", concat!("Ettu ", env!("CARGO_PKG_VERSION")));
    }
}

/// It goes first, since programs read the first `[%eval]` of a move and the game may hold an older one.
fn add_eval(node: &mut Node, assessment: &Assessment) {
    let value = match assessment.eval {
        Eval::Win { moves: 0, .. } => "#0".to_owned(),
        eval => eval.to_string().replace('+', ""),
    };
    let verdict = assessment.verdict().filter(|_| assessment.wins_by_stalemate());
    let comment = format!("[%eval {value}]{}", verdict.map(|verdict| format!(" {verdict}.")).unwrap_or_default());
    if node.comments.first() != Some(&comment) {
        node.comments.insert(0, comment);
    }
}

fn add_fault(node: &mut Node, fault: Fault, review: &Review) {
    if !node.nags.iter().any(|nag| JUDGEMENTS.contains(nag)) {
        node.nags.insert(0, fault.nag());
    }
    if let Some((position, best)) = review.before.best().steps().next() {
        let name = ["Inaccuracy", "Mistake", "Blunder"][fault as usize];
        add_comment(node, format!("{name}. {} was best.", position.san(best)));
    }
    for better in review.better_lines() {
        let starts_alike = |line: &Line| line.moves.first().and_then(|node| node.mv) == better.moves.first().copied();
        if !node.variations.iter().any(starts_alike) {
            node.variations.push(variation(better));
        }
    }
}

fn variation(better: &Assessment) -> Line {
    let plies = if matches!(better.eval, Eval::Win { .. }) { usize::MAX } else { PLIES_OF_A_BETTER_LINE };
    let mut line: Line = better.moves.iter().copied().take(plies).collect();
    if let Some(last) = line.moves.last_mut() {
        last.comments.push(better.verdict().unwrap_or_else(|| better.eval.to_string()));
    }
    line
}

/// Analysing a game twice says nothing twice.
fn add_comment(node: &mut Node, comment: String) {
    if !node.comments.contains(&comment) {
        node.comments.push(comment);
    }
}

#[cfg(test)]
mod tests {
    use ettu_core::Game;
    use ettu_records::pgn::Reader;
    use ettu_search::{Limits, Searcher};

    use super::*;
    use crate::pool::{Method, Task};

    /// A game in which White misses a mate in one, annotated from searches of its first `positions`.
    fn annotated(movetext: &str, positions: usize) -> String {
        let text = format!("[FEN \"6k1/5ppp/8/8/8/8/8/R5K1 w - - 0 1\"]\n{movetext}");
        let entry = Reader::new(text.as_bytes(), "game").next().unwrap().unwrap();
        let (game, mut record) = (entry.game(None).unwrap(), entry.record(None).unwrap());
        let mut method = Method { limits: Limits::default(), signals: Default::default() };
        method.limits.depth = Some(3);
        let search =
            |&start| method.search(&mut Searcher::new(), &Task { game: Game::new(start), play_went_on: false });
        let findings: Vec<_> = game.positions().iter().take(positions).map(search).collect();
        let reviews = Review::all(&record, &findings);
        annotate(&mut record, &reviews);
        record.to_string().replace('\n', " ")
    }

    #[test]
    fn the_annotator_s_own_mark_and_line_are_not_doubled() {
        let text = annotated("1. Kg2! (1. Ra8#) *", 2);
        assert!(text.contains("1. Kg2 $1 {[%eval ") && text.ends_with(". Ra8# was best.} (1. Ra8#) *  "), "{text}");
    }

    #[test]
    fn a_stopped_game_keeps_all_its_moves_and_says_how_far_it_got() {
        let text = annotated("1. Kg2 h6 2. Kg3 *", 2);
        let end = "(1. Ra8# {White wins by checkmate in 1}) 1... h6 {The analysis was stopped here.} 2. Kg3 *  ";
        assert!(text.ends_with(end), "{text}");
    }
}

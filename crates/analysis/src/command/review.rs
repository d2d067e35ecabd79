//! The moves of a game, each with what the searches before and after it found.

use ettu_core::{Move, Position};
use ettu_records::pgn::{Node, Record};

use super::method::Findings;
use crate::annotate::{add_comment, add_notes, notes, sign};
use crate::{Assessment, Fault};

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
}

pub(crate) fn annotate(record: &mut Record, reviews: &[Review]) {
    for (node, review) in record.line.moves.iter_mut().zip(reviews) {
        add_notes(node, notes(review.played, &review.before.lines, review.after));
    }
    if let Some(node) = record.line.moves.get_mut(reviews.len()) {
        add_comment(node, "The analysis was stopped here.".to_owned());
    }
    sign(record);
}

#[cfg(test)]
mod tests {
    use ettu_core::Game;
    use ettu_records::pgn::Reader;
    use ettu_search::Searcher;

    use super::*;
    use crate::command::method::{Method, Task};

    /// A game in which White misses a mate in one, annotated from searches of its first `positions`.
    fn annotated(movetext: &str, positions: usize) -> String {
        let text = format!("[FEN \"6k1/5ppp/8/8/8/8/8/R5K1 w - - 0 1\"]\n{movetext}");
        let entry = Reader::new(text.as_bytes(), "game").next().unwrap().unwrap();
        let (game, mut record) = (entry.game(None).unwrap(), entry.record(None).unwrap());
        let mut method = Method::default();
        method.limits.depth = Some(3);
        let search = |&start| method.search(&mut Searcher::new(), &Task::new(Game::new(start)));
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

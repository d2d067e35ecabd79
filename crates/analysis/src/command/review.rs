//! The moves of a game, each with what the searches before and after it found.

use ettu_core::{Move, Position};
use ettu_records::pgn::{Node, Record};

use super::method::Findings;
use crate::annotate::{add_notes, is_signed, notes, sign};
use crate::earlier::STOPPED;
use crate::{Assessment, Fault};

/// One move of the main line, between two searches.
pub(crate) struct Review<'a> {
    /// `None` for a pass.
    pub played: Option<Move>,
    /// Best first, and at least one.
    pub before: &'a [Assessment],
    pub after: &'a Assessment,
    pub fault: Option<Fault>,
}

impl<'a> Review<'a> {
    /// As many reviews as there are findings for.
    pub fn all(record: &Record, findings: &'a [Findings]) -> Vec<Self> {
        let review = |(node, next): (&Node, &'a Findings)| {
            let (before, after) = (&next.lines_before, next.best());
            Self { played: node.mv, before, after, fault: node.mv.and_then(|mv| Fault::of(mv, &before[0], after)) }
        };
        record.line.moves.iter().zip(findings.iter().skip(1)).map(review).collect()
    }

    pub fn position(&self) -> &Position {
        &self.before[0].position
    }
}

pub(crate) fn annotate(record: &mut Record, reviews: &[Review]) {
    let was_stopped = |node: &Node| node.comments.iter().any(|comment| comment == STOPPED);
    let mut has_notes = is_signed(&record.tags);
    for (node, review) in record.line.moves.iter_mut().zip(reviews) {
        has_notes &= !was_stopped(node);
        add_notes(node, review.position(), notes(review.played, review.before, review.after), has_notes);
    }
    if let Some(node) = record.line.moves.get_mut(reviews.len()).filter(|node| !was_stopped(node)) {
        node.comments.push(STOPPED.to_owned());
    }
    sign(&mut record.tags);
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
        let mut tasks = vec![Task::new(Game::new(*game.start()))];
        for (ply, &mv) in game.moves().iter().enumerate() {
            let next = tasks[ply].then(Some(mv), Game::new(game.positions()[ply + 1]));
            tasks.push(next);
        }
        let findings: Vec<_> =
            tasks[..positions].iter().map(|task| method.search(&mut Searcher::new(), task)).collect();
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

//! A grown book's file: one game, whose variations are the tree. It is also all that a run needs to go on.

use std::collections::HashMap;

use ettu_command::{Error, usage};
use ettu_core::{Color, Move, Position};
use ettu_records::pgn::{Line, Node, Reader, Record, Tags, move_number};
use ettu_search::Score;

use super::Growth;
use super::graph::{Edge, Graph};
use crate::file;
use crate::notation::{each_move, read_score};

const TAG: &str = "OpeningBook";
const TRANSPOSES: &str = "Transposes to ";

/// Whether a game with these tags is a book that Ettu has grown.
pub fn is_grown(tags: &Tags) -> bool {
    tags.get(TAG).is_some_and(|value| value.starts_with("v1 "))
}

/// The book so far, and its tags. A file that holds anything else is refused, since writing the book would lose that.
pub(super) fn read(&Growth { ref output, rules, nodes, .. }: &Growth) -> Result<(Graph, Tags), Error> {
    let (name, recipe) = (output.display().to_string(), format!("v1 nodes {nodes}"));
    let refuse = |reason: String| usage(format!("{name} {reason}. For a new book, remove it or name another file"));
    let (text, mut graph) =
        (if output.exists() { file::read(output)? } else { Vec::new() }, Graph::new(Position::start(rules)));
    if text.is_empty() {
        let mut tags = Record::new(graph.start).tags;
        tags.set("Event", format!("Opening book of {rules}"));
        tags.set("Annotator", concat!("Ettu ", env!("CARGO_PKG_VERSION")));
        tags.set(TAG, recipe);
        return Ok((graph, tags));
    }
    let entries = Reader::new(&text[..], &name).take(2).collect::<Result<Vec<_>, _>>()?;
    let record = match &entries[..] {
        [entry] if is_grown(entry.tags()) && entry.is_whole() => entry.record(None)?,
        [entry] if is_grown(entry.tags()) => return refuse("is damaged or cut off".into()),
        _ => return refuse("holds something else than one book that Ettu has grown".into()),
    };
    if *record.start() != graph.start {
        return refuse(format!("is a book of {}, from {}", record.start().rules(), record.start().fen()));
    }
    if let Some(old) = record.tags.get(TAG).filter(|&old| old != recipe) {
        return refuse(format!("was grown with --{}, and goes on only with that", old.trim_start_matches("v1 ")));
    }
    each_move(&record.line, record.start(), &mut |position, mv, node| {
        if let Ok(Some(score)) = read_score(position, mv, node) {
            graph.add(position, mv, score);
        }
    });
    if let Some(place) = foreign_note(&record.line, record.start()) {
        return refuse(format!("has been edited at move {place}, and growing it would lose that"));
    }
    graph.back_up();
    Ok((graph, record.tags))
}

/// The first move that has other notes than [`write`] gives it.
fn foreign_note(line: &Line, start: &Position) -> Option<String> {
    let mut position = *start;
    line.moves.iter().find_map(|node| {
        let is_own = match (node.mv, &node.comments[..]) {
            (Some(mv), [_, rest @ ..]) => {
                let score = read_score(&position, mv, node).ok().flatten();
                score.is_some_and(|score| node.comments[0] == score_comment(score, position.turn()))
                    && rest.len() <= 1
                    && rest.iter().all(|comment| comment.starts_with(TRANSPOSES))
            }
            _ => false,
        };
        if !is_own || !node.nags.is_empty() || !line.comments.is_empty() || !line.comments_after.is_empty() {
            let san = node.mv.map_or("--".to_owned(), |mv| position.san(mv));
            return Some(format!("{} {san}", move_number(&position)));
        }
        let found = node.variations.iter().find_map(|variation| foreign_note(variation, &position));
        position = node.play(&position);
        found
    })
}

/// Each position is written out once, at the end of its cheapest line.
pub(super) fn write(graph: &Graph, tags: &Tags) -> String {
    let homes = graph.routes().into_iter().map(|route| (route.position.key(), route.moves)).collect();
    let mut record = Record::new(graph.start);
    record.tags = tags.clone();
    record.line.moves = Writer { graph, homes }.moves_from(&graph.start);
    record.to_string()
}

struct Writer<'a> {
    graph: &'a Graph,
    homes: HashMap<u64, Vec<Move>>,
}

impl Writer<'_> {
    /// The best move and what follows it, with the others as its variations.
    fn moves_from(&self, position: &Position) -> Vec<Node> {
        let mut lines = self.graph.edges(position.key()).iter().map(|edge| self.line(position, edge));
        let mut best = lines.next().unwrap_or_default().moves;
        if let Some(first) = best.first_mut() {
            first.variations.extend(lines);
        }
        best
    }

    fn line(&self, position: &Position, &Edge { mv, score, to }: &Edge) -> Line {
        let mut line = Line::from_iter([mv]);
        line.moves[0].comments.push(score_comment(score, position.turn()));
        let home = &self.homes[&to];
        if home.split_last() == Some((&mv, &self.homes[&position.key()])) {
            line.moves.extend(self.moves_from(&position.play(mv)));
        } else if !self.graph.edges(to).is_empty() {
            let play = |now: &mut Position, &mv: &Move| Some(std::mem::replace(now, now.play(mv)).san(mv));
            let moves = home.iter().scan(self.graph.start, play).collect::<Vec<_>>().join(" ");
            line.moves[0].comments.push(format!("{TRANSPOSES}{}.", if home.is_empty() { "the start" } else { &moves }));
        }
        line
    }
}

/// The reverse of [`read_score`].
fn score_comment(score: Score, mover: Color) -> String {
    let sign = mover.pick(1, -1);
    match score {
        Score::Centipawns(centipawns) => format!("[%eval {:.2}]", f64::from(sign * centipawns) / 100.0),
        Score::Mate(moves) => format!("[%eval #{}]", sign * (moves - i32::from(moves > 0))),
    }
}

#[cfg(test)]
mod tests {
    use ettu_core::Rules;
    use ettu_search::Score::{Centipawns, Mate};

    use super::*;

    #[test]
    fn a_score_is_written_as_white_sees_the_next_position_and_read_back() {
        let start = Position::start(Rules::default());
        for (score, texts) in [
            (Centipawns(35), ["0.35", "-0.35"]),
            (Centipawns(0), ["0.00", "0.00"]),
            (Mate(1), ["#0", "#0"]),
            (Mate(3), ["#2", "#-2"]),
            (Mate(-3), ["#-3", "#3"]),
        ] {
            for (position, text) in [start, start.play(start.legal_moves()[0])].into_iter().zip(texts) {
                let (mv, mut node) = (position.legal_moves()[0], Node::default());
                node.comments.push(score_comment(score, position.turn()));
                assert_eq!(node.comments, [format!("[%eval {text}]")]);
                assert_eq!(read_score(&position, mv, &node), Ok(Some(score)));
            }
        }
    }
}

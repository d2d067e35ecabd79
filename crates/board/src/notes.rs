//! What `ettu analyse` would write on a move. The page keeps it with the move's verdict, and hands it back for PGN.

use ettu_core::Position;
use ettu_records::pgn::{Line, Node, Record};
use serde::{Deserialize, Serialize};

use crate::refused::Refused;

#[derive(Serialize, Deserialize)]
pub(crate) struct Notes {
    comments: Vec<String>,
    nags: Vec<u8>,
    /// Each better line: its moves in UCI, with their comments.
    lines: Vec<Vec<(String, Vec<String>)>>,
}

impl Notes {
    /// `before` is the position in which the move was played.
    pub(crate) fn new(notes: Node, before: &Position) -> Self {
        let step = |position: &mut Position, node: Node| {
            let uci = position.uci(node.mv?);
            *position = node.play(position);
            Some((uci, node.comments))
        };
        let lines = notes.variations.into_iter().map(|line| line.moves.into_iter().scan(*before, step).collect());
        Self { lines: lines.collect(), comments: notes.comments, nags: notes.nags }
    }

    pub(crate) fn add_to(&self, node: &mut Node, before: &Position, is_signed: bool) -> Result<(), Refused> {
        let mut notes = Node::default();
        (notes.comments, notes.nags) = (self.comments.clone(), self.nags.clone());
        for moves in &self.lines {
            let (mut line, mut position) = (Line::default(), *before);
            for (uci, comments) in moves {
                let mut step = Node::from(position.parse_uci(uci)?);
                step.comments.clone_from(comments);
                position = step.play(&position);
                line.moves.push(step);
            }
            notes.variations.push(line);
        }
        ettu_analysis::add_notes(node, before, notes, is_signed);
        Ok(())
    }
}

/// A move's notes, by whether Ettu made them. So the page shows no more of an earlier review than its PGN will.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct SortedNotes {
    others: Others,
    /// The first move of each of Ettu's lines, in UCI.
    own_lines: Vec<String>,
}

#[derive(Serialize)]
struct Others {
    comments: Vec<String>,
    nags: Vec<u8>,
}

impl SortedNotes {
    /// Of the main line's move at `index`.
    pub(crate) fn new(record: &Record, index: usize) -> Result<Self, Refused> {
        let node = record.line.moves.get(index).ok_or(Refused::NoMove(index))?;
        let before = record.line.moves[..index].iter().fold(*record.start(), |position, node| node.play(&position));
        let mut rest = node.clone();
        ettu_analysis::add_notes(&mut rest, &before, Node::default(), ettu_analysis::is_signed(&record.tags));
        let own_lines = node.variations.iter().filter(|line| !rest.variations.contains(line));
        let own_lines = own_lines.filter_map(|line| Some(before.uci(line.moves.first()?.mv?))).collect();
        Ok(Self { others: Others { comments: rest.comments, nags: rest.nags }, own_lines })
    }
}

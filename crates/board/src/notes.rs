//! What `ettu analyse` would write on a move. The page keeps it with the move's verdict, and hands it back for PGN.

use ettu_core::Position;
use ettu_records::pgn::{Line, Node};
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

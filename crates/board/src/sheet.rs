//! A game with its variations as the page holds it, to and from a PGN [`Record`].

use ettu_core::Position;
use ettu_records::pgn::{self, GameResult, Node, Record, Tags};
use serde::{Deserialize, Serialize};

use crate::line::{MAX_PLIES, PASS};
use crate::notes::Notes;
use crate::refused::Refused;
use crate::warning::Warning;

const MAX_MOVES: usize = 20_000;
const MAX_NESTING: usize = 200;
/// A new record starts with these, from `Event` to `Result`.
const STANDARD_TAGS: usize = 7;

/// The moves are a flat list, so that a long game is not deeply nested JSON.
#[derive(Serialize, Deserialize)]
pub(crate) struct Sheet {
    rules: String,
    fen: String,
    tags: Vec<(String, String)>,
    comments: Vec<String>,
    /// Parents come first. A parent's first child continues its line, and the others are variations.
    moves: Vec<SheetMove>,
    /// The page's word on it, which stands whatever the tags say and the rules make of the last position.
    #[serde(skip_serializing)]
    result: Option<String>,
    #[serde(skip_deserializing)]
    warnings: Vec<Warning>,
}

#[derive(Serialize, Deserialize)]
struct SheetMove {
    parent: Option<usize>,
    uci: String,
    san: String,
    /// The comments that open the variation which this move starts.
    before: Vec<String>,
    /// The comments that follow that variation.
    after: Vec<String>,
    comments: Vec<String>,
    nags: Vec<u8>,
    #[serde(skip_serializing)]
    verdict: Option<Verdict>,
}

/// As much of a review's verdict as goes into PGN. One that an earlier release made has no notes.
#[derive(Deserialize)]
struct Verdict {
    notes: Option<Notes>,
}

impl SheetMove {
    fn notes(&self) -> Option<&Notes> {
        self.verdict.as_ref()?.notes.as_ref()
    }
}

impl Sheet {
    pub(crate) fn new(mut record: Record, warnings: Vec<Warning>) -> Result<Self, Refused> {
        if record.line.moves.len() > MAX_PLIES {
            return Err(Refused::Limit(MAX_PLIES, "plies in a game"));
        }
        if record.result != GameResult::Unknown {
            record.tags.set("Result", record.result.to_string());
        }
        let start = *record.start();
        let mut sheet = Self {
            rules: start.rules().to_string(),
            fen: start.fen(),
            tags: record.tags.iter().map(|(name, value)| (name.to_owned(), value.to_owned())).collect(),
            comments: std::mem::take(&mut record.line.comments),
            moves: Vec::new(),
            result: None,
            warnings,
        };
        sheet.add_line(record.line, None, start);
        if sheet.moves.len() > MAX_MOVES {
            return Err(Refused::Limit(MAX_MOVES, "moves in a game and its variations"));
        }
        Ok(sheet)
    }

    fn add_line(&mut self, mut line: pgn::Line, mut parent: Option<usize>, mut position: Position) {
        for node in line.moves {
            let (index, next) = (self.moves.len(), node.play(&position));
            self.moves.push(SheetMove {
                parent,
                uci: node.mv.map_or(PASS.to_owned(), |mv| position.uci(mv)),
                san: node.mv.map_or(PASS.to_owned(), |mv| position.san(mv)),
                before: std::mem::take(&mut line.comments),
                after: std::mem::take(&mut line.comments_after),
                comments: node.comments,
                nags: node.nags,
                verdict: None,
            });
            for variation in node.variations {
                if variation.moves.is_empty() {
                    self.moves[index].comments.extend([variation.comments, variation.comments_after].concat());
                } else {
                    self.add_line(variation, parent, position);
                }
            }
            (parent, position) = (Some(index), next);
        }
    }

    pub(crate) fn record(&self) -> Result<Record, Refused> {
        let start = Position::from_fen(self.rules.parse()?, &self.fen)?;
        let mut record = Record::new(start);
        self.tags.iter().for_each(|(name, value)| record.tags.set(name, value));
        let tree = Tree::new(&self.moves, ettu_analysis::is_signed(&record.tags))?;
        record.line = tree.line(&tree.first_moves, start, 0)?;
        record.line.comments.splice(..0, self.comments.iter().cloned());
        record.result = match &self.result {
            Some(text) => parse_result(text).ok_or_else(|| Refused::Result(text.clone()))?,
            None => implied_result(&record),
        };
        if self.moves.iter().any(|mv| mv.notes().is_some()) {
            ettu_analysis::sign(&mut record.tags);
        }
        record.tags = self.in_own_order(&record.tags);
        Ok(record)
    }

    /// The seven standard tags, then any that the sheet lacks, then the sheet's own as it has them.
    fn in_own_order(&self, tags: &Tags) -> Tags {
        let mut list: Vec<_> = tags.iter().collect();
        list[STANDARD_TAGS..]
            .sort_by_cached_key(|(name, _)| self.tags.iter().position(|(own, _)| own.eq_ignore_ascii_case(name)));
        let mut ordered = Tags::default();
        list.into_iter().for_each(|(name, value)| ordered.set(name, value));
        ordered
    }
}

fn parse_result(text: &str) -> Option<GameResult> {
    let results = [GameResult::WhiteWins, GameResult::BlackWins, GameResult::Draw, GameResult::Unknown];
    results.into_iter().find(|result| result.to_string() == text)
}

/// The result in the game's tag or, failing that, the one that the rules give.
fn implied_result(record: &Record) -> GameResult {
    let by_tag = record.tags.get("Result").and_then(parse_result).filter(|&result| result != GameResult::Unknown);
    by_tag.unwrap_or_else(|| {
        let mut game = ettu_core::Game::new(*record.start());
        let is_whole = record.line.moves.iter().all(|node| node.mv.is_some_and(|mv| game.play(mv).is_ok()));
        game.outcome().filter(|_| is_whole).map_or(GameResult::Unknown, |end| GameResult::from_winner(end.winner))
    })
}

/// A sheet's moves, with the indices of each one's children.
struct Tree<'a> {
    moves: &'a [SheetMove],
    /// Whether their comments may hold Ettu's earlier notes.
    is_signed: bool,
    first_moves: Vec<usize>,
    children: Vec<Vec<usize>>,
}

impl<'a> Tree<'a> {
    fn new(moves: &'a [SheetMove], is_signed: bool) -> Result<Self, Refused> {
        let mut tree = Self { moves, is_signed, first_moves: Vec::new(), children: Vec::new() };
        for (index, mv) in moves.iter().enumerate() {
            match mv.parent {
                Some(parent) => tree.children.get_mut(parent).ok_or(Refused::Orphan(index))?.push(index),
                None => tree.first_moves.push(index),
            }
            tree.children.push(Vec::new());
        }
        Ok(tree)
    }

    /// The line that starts with the first of `choices`, and has the others as its first variations.
    fn line<'s>(
        &'s self,
        mut choices: &'s [usize],
        mut position: Position,
        depth: usize,
    ) -> Result<pgn::Line, Refused> {
        if depth > MAX_NESTING {
            return Err(Refused::Limit(MAX_NESTING, "variations within one another"));
        }
        let mut line = pgn::Line::default();
        while let [index, others @ ..] = choices {
            let mv = &self.moves[*index];
            let mut node = if mv.uci == PASS { Node::default() } else { position.parse_uci(&mv.uci)?.into() };
            node.nags.clone_from(&mv.nags);
            node.comments.clone_from(&mv.comments);
            node.variations =
                others.chunks(1).map(|one| self.line(one, position, depth + 1)).collect::<Result<_, _>>()?;
            if let Some(notes) = mv.notes() {
                notes.add_to(&mut node, &position, self.is_signed)?;
            }
            // A variation that has been promoted has no brackets left for its outer comments.
            line.moves.last_mut().map_or(&mut line.comments, |last| &mut last.comments).extend_from_slice(&mv.before);
            line.comments_after.extend_from_slice(&mv.after);
            (choices, position) = (&self.children[*index], node.play(&position));
            line.moves.push(node);
        }
        Ok(line)
    }
}

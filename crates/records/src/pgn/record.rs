//! A game with its tags, comments and variations.

use ettu_core::{Game, Move, Position};

use super::{GameResult, Tags, setup};

/// All that PGN says of one game. `Display` writes it, with the blank line that parts it from the next.
///
/// ```
/// use ettu_core::{Game, Variant};
/// use ettu_records::pgn::{GameResult, Record};
///
/// let mut record = Record::from(&Game::from_fen(Variant::Shatren.into(), "startpos moves e1f3 e7e6")?);
/// record.tags.set("White", "Ettu");
/// record.result = GameResult::from_winner(None);
/// let text = record.to_string();
/// assert!(text.contains(r#"[Variant "shatren"]"#) && text.contains("1. Kf3 e6 1/2-1/2"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    /// The tags. `Variant`, `Rules`, `SetUp` and `FEN` describe [`Record::start`], and should be left alone.
    pub tags: Tags,
    /// The main line. Each of its moves, and of its variations' moves, must be legal where it stands.
    pub line: Line,
    /// It is written after the moves, and as the `Result` tag.
    pub result: GameResult,
    pub(super) start: Position,
}

impl Record {
    /// A game without moves. It has the seven standard tags, as unknown, and those that `start` and its rules need.
    ///
    /// As the standard asks, all tags after those seven stand in ASCII order, also any that are set later.
    pub fn new(start: Position) -> Self {
        let mut tags = Tags::roster();
        setup::describe_rules(&mut tags, &start);
        if start != Position::start(start.rules()) {
            setup::describe_position(&mut tags, &start);
        }
        Self { tags, line: Line::default(), result: GameResult::Unknown, start }
    }

    /// The position before the first move.
    pub fn start(&self) -> &Position {
        &self.start
    }
}

impl From<&Game> for Record {
    /// The game's moves, and its result if the rules have ended it.
    fn from(game: &Game) -> Self {
        Self {
            line: game.moves().iter().copied().collect(),
            result: game.outcome().map_or(GameResult::Unknown, |outcome| GameResult::from_winner(outcome.winner)),
            ..Self::new(*game.start())
        }
    }
}

/// Moves in a row: the main line, or a variation.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// The comments before the first move.
    pub comments: Vec<String>,
    /// The moves.
    pub moves: Vec<Node>,
    /// The comments after a variation's `)`.
    pub comments_after: Vec<String>,
}

impl FromIterator<Move> for Line {
    fn from_iter<I: IntoIterator<Item = Move>>(moves: I) -> Self {
        Self { moves: moves.into_iter().map(Node::from).collect(), ..Self::default() }
    }
}

/// A move with what is said about it.
///
/// ```
/// use ettu_core::{Position, Variant};
/// use ettu_records::pgn::{Line, Node, Record};
///
/// let start = Position::start(Variant::Shatren.into());
/// let mut leap = Node::from(start.parse_san("Kf3")?);
/// leap.nags.push(6);
/// leap.comments.push("Too early.".to_owned());
/// leap.variations.push(Line::from_iter([start.parse_san("e3")?]));
///
/// let mut record = Record::new(start);
/// record.line.moves.push(leap);
/// assert!(record.to_string().contains("1. Kf3 $6 {Too early.} (1. e3) *"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Node {
    /// The move, or `None` for `--`, with which annotators pass the turn.
    pub mv: Option<Move>,
    /// Numeric annotation glyphs: 1 is `!`, 2 is `?`, and so on.
    pub nags: Vec<u8>,
    /// The comments after the move, without their braces. Any text is safe.
    pub comments: Vec<String>,
    /// Lines that could have been played instead of this move.
    pub variations: Vec<Line>,
}

impl Node {
    /// The position after this move, given the one before it.
    pub fn play(&self, before: &Position) -> Position {
        self.mv.map_or_else(|| pass(before).unwrap_or(*before), |mv| before.play(mv))
    }
}

/// Unlike the search's null move, this one counts towards the move number.
fn pass(before: &Position) -> Option<Position> {
    let mut setup = before.pass()?.setup();
    setup.move_number = before.move_number().saturating_add(before.turn().pick(0, 1));
    Position::from_setup(before.rules(), &setup).ok()
}

impl From<Move> for Node {
    fn from(mv: Move) -> Self {
        Self { mv: Some(mv), ..Self::default() }
    }
}

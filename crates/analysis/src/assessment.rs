//! A line of the search, as people read it.

use std::fmt;

use ettu_core::{Color, Ending, Game, Move, Outcome, Position};
use ettu_records::pgn::move_number;
use ettu_search::{Chances, Line, Score};

/// How a [`Score`] reads from White's side. It prints as `+0.35`, `#3` or `#-3`, and for a game that is won as `1-0` or `0-1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Eval {
    /// An estimate, in hundredths of a pawn.
    Centipawns(i32),
    /// A forced win, by checkmate, or by a stalemate or a bare king where those win.
    Win {
        /// Who wins.
        winner: Color,
        /// In how many of the winner's moves: 0 if the game is over.
        moves: u32,
    },
}

impl Eval {
    /// The reading of a `score` for `mover`.
    pub fn new(score: Score, mover: Color) -> Self {
        match score {
            Score::Centipawns(centipawns) => Self::Centipawns(mover.pick(centipawns, centipawns.saturating_neg())),
            Score::Mate(n) => Self::Win { winner: if n > 0 { mover } else { !mover }, moves: n.unsigned_abs() },
        }
    }
}

impl fmt::Display for Eval {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match *self {
            Self::Centipawns(0) => "0.00".to_owned(),
            Self::Centipawns(centipawns) => format!("{:+.2}", f64::from(centipawns) / 100.0),
            Self::Win { winner, moves: 0 } => winner.pick("1-0", "0-1").to_owned(),
            Self::Win { winner, moves } => format!("#{}{moves}", winner.pick("", "-")),
        })
    }
}

/// What a position is worth, and the line that shows it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Assessment {
    /// The position that the line starts from.
    pub position: Position,
    /// The score, for the side to move.
    pub score: Score,
    /// The same, as it reads from White's side.
    pub eval: Eval,
    /// White's chances.
    pub chances: Chances,
    /// The depth of the search.
    pub depth: u32,
    /// The line.
    pub moves: Vec<Move>,
    /// How the game ends, if the line goes that far.
    pub outcome: Option<Outcome>,
    /// Whether its result is certain, from a table of solved endings.
    pub is_solved: bool,
}

impl Assessment {
    /// Describes a line that a search of `game` has found.
    pub fn new(game: &Game, line: &Line) -> Self {
        let mut end = game.clone();
        let moves = line.moves.iter().copied().take_while(|&mv| end.play(mv).is_ok()).collect();
        let scored = Self::scored(game.position(), line.score, line.chances(game.position()));
        Self { depth: line.depth, moves, outcome: end.outcome(), is_solved: line.is_solved, ..scored }
    }

    /// Describes a game that the rules have ended, or gives `None` for one that goes on.
    pub fn of_end(game: &Game) -> Option<Self> {
        let outcome = game.outcome()?;
        let (score, chances) = match outcome.winner {
            // A bare king has moved on. No score says that the side to move has already won, so the nearest stands in.
            Some(winner) if winner == game.position().turn() => {
                (Score::Mate(1), Chances { win: 1000, draw: 0, loss: 0 })
            }
            Some(_) => (Score::Mate(0), Chances { win: 0, draw: 0, loss: 1000 }),
            None => (Score::Centipawns(0), Chances { win: 0, draw: 1000, loss: 0 }),
        };
        let eval = outcome.winner.map_or(Eval::Centipawns(0), |winner| Eval::Win { winner, moves: 0 });
        Some(Self { outcome: Some(outcome), eval, ..Self::scored(game.position(), score, chances) })
    }

    /// The score and the `own` chances are those of the side to move.
    fn scored(position: &Position, score: Score, own: Chances) -> Self {
        let mover = position.turn();
        let chances = mover.pick(own, Chances { win: own.loss, loss: own.win, ..own });
        let eval = Eval::new(score, mover);
        Self { position: *position, score, eval, chances, depth: 0, moves: Vec::new(), outcome: None, is_solved: false }
    }

    /// The same line from `position`, where `mv` leads to it.
    pub(crate) fn before(&self, position: &Position, mv: Move) -> Self {
        let (score, moves) = (self.score.of_last_move(), [&[mv], &self.moves[..]].concat());
        Self {
            position: *position,
            score,
            eval: Eval::new(score, position.turn()),
            moves,
            depth: self.depth + 1,
            ..*self
        }
    }

    /// Whether the line is a forced win that ends in stalemate.
    pub fn wins_by_stalemate(&self) -> bool {
        self.wins_by(Ending::Stalemate)
    }

    /// Whether the line is a forced win that ends in this way.
    pub fn wins_by(&self, ending: Ending) -> bool {
        matches!(self.score, Score::Mate(_))
            && self.outcome.is_some_and(|outcome| outcome.winner.is_some() && outcome.ending == ending)
    }

    /// Each move of the line, with the position that it is played in.
    pub fn steps(&self) -> impl Iterator<Item = (Position, Move)> {
        let step = |position: &mut Position, &mv: &Move| Some((std::mem::replace(position, position.play(mv)), mv));
        self.moves.iter().scan(self.position, step)
    }

    /// The line as `12... Nf6 13. e5`.
    pub fn numbered_san(&self) -> String {
        let word = |(index, (position, mv)): (usize, (Position, Move))| match (index, position.turn()) {
            (1.., Color::Black) => position.san(mv),
            _ => format!("{} {}", move_number(&position), position.san(mv)),
        };
        self.steps().enumerate().map(word).collect::<Vec<_>>().join(" ")
    }

    /// A forced, solved or finished result in words, such as `White wins by stalemate in 3` or `Draw by repetition`.
    pub fn verdict(&self) -> Option<String> {
        let (winner, moves) = match self.eval {
            Eval::Win { winner, moves } => (winner, moves),
            _ if self.moves.is_empty() => return self.outcome.map(|outcome| format!("Draw by {}", outcome.ending)),
            _ if !self.is_solved => return None,
            Eval::Centipawns(0) => return Some("Draw".to_owned()),
            Eval::Centipawns(lead) => return Some(format!("{} wins", if lead > 0 { "White" } else { "Black" })),
        };
        let won = self.outcome.filter(|outcome| outcome.winner == Some(winner));
        let how = won.map(|outcome| format!(" by {}", outcome.ending)).unwrap_or_default();
        let when = if moves == 0 { String::new() } else { format!(" in {moves}") };
        Some(format!("{} wins{how}{when}", winner.pick("White", "Black")))
    }
}

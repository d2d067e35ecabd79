//! What a search has found.

use std::cmp::{Ordering, Reverse};
use std::time::Duration;

use ettu_core::{Move, Position};
use ettu_eval::{Chances, MAX_EVALUATION};

use crate::value::{self, WIN};

/// A score for the side to move. The better one is the greater.
///
/// ```
/// use ettu_search::Score::{Centipawns, Mate};
///
/// assert!([Mate(-1), Mate(-9), Centipawns(-50), Centipawns(900), Mate(9), Mate(1)].is_sorted());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    /// An estimate, in hundredths of a pawn. A win that tables have solved without giving its length is 20,000.
    Centipawns(i32),
    /// A forced win in this many moves, by checkmate or by a stalemate that wins. A negative number is a forced
    /// loss, and 0 a game that is already lost.
    Mate(i32),
}

impl Score {
    pub(crate) fn from_value(score: i32) -> Self {
        if value::is_mate(score) {
            Self::Mate(score.signum() * (WIN - score.abs() + 1) / 2)
        } else {
            Self::Centipawns(score.clamp(-MAX_EVALUATION, MAX_EVALUATION))
        }
    }

    /// The score of the move that has led here, for the side that played it.
    ///
    /// ```
    /// use ettu_search::Score;
    ///
    /// assert_eq!(Score::Centipawns(35).of_last_move(), Score::Centipawns(-35));
    /// assert_eq!(Score::Mate(0).of_last_move(), Score::Mate(1));
    /// assert!(Score::Mate(1).of_last_move() < Score::Mate(2).of_last_move());
    /// ```
    #[must_use]
    pub fn of_last_move(self) -> Self {
        match self {
            Self::Centipawns(centipawns) => Self::Centipawns(centipawns.saturating_neg()),
            Self::Mate(moves @ 1..) => Self::Mate(-moves),
            Self::Mate(moves) => Self::Mate(1_i32.saturating_sub(moves)),
        }
    }

    /// The chances of the side to move in `position`, at this score.
    pub fn chances(self, position: &Position) -> Chances {
        match self {
            Self::Centipawns(_) if position.outcome().is_some() => Chances { win: 0, draw: 1000, loss: 0 },
            Self::Centipawns(centipawns) => Chances::new(centipawns, position),
            Self::Mate(1..) => Chances { win: 1000, draw: 0, loss: 0 },
            Self::Mate(_) => Chances { win: 0, draw: 0, loss: 1000 },
        }
    }
}

impl Ord for Score {
    fn cmp(&self, other: &Self) -> Ordering {
        let rank = |score: &Self| match *score {
            Self::Mate(moves @ 1..) => (2, -i64::from(moves)),
            Self::Centipawns(centipawns) => (1, centipawns.into()),
            Self::Mate(moves) => (0, -i64::from(moves)),
        };
        rank(self).cmp(&rank(other))
    }
}

impl PartialOrd for Score {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// How a score relates to the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    /// It is the score.
    Exact,
    /// The score is at least this.
    Lower,
    /// The score is at most this.
    Upper,
}

impl Bound {
    pub(crate) fn of(score: i32, alpha: i32, beta: i32) -> Self {
        match score {
            _ if score >= beta => Self::Lower,
            _ if score <= alpha => Self::Upper,
            _ => Self::Exact,
        }
    }

    /// Whether a `score` with this bound proves that the true score is at least `target`, or that it is below it.
    pub(crate) fn decides(self, score: i32, target: i32) -> bool {
        self != if score >= target { Self::Upper } else { Self::Lower }
    }
}

/// One line of best play.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// Its score.
    pub score: Score,
    /// Whether that score is exact. It is a bound in the middle of an iteration, or for a win that is not yet known to
    /// be the shortest when that was asked for.
    pub bound: Bound,
    /// The iteration that found it.
    pub depth: u32,
    /// The longest line that was looked at for it.
    pub selective_depth: u32,
    /// Its moves. There are none if the side to move has no legal move.
    pub moves: Vec<Move>,
    /// Whether its result is certain, from a table of solved endings.
    pub is_solved: bool,
}

impl Line {
    /// The chances of the side to move in `position`, where the line starts.
    pub fn chances(&self, position: &Position) -> Chances {
        match self.score {
            Score::Centipawns(0) if self.is_solved => Chances { win: 0, draw: 1000, loss: 0 },
            score => score.chances(position),
        }
    }
}

/// What came of asking for a win within [`Limits::mate`](crate::Limits::mate) moves.
///
/// ```
/// use ettu_core::{Game, Variant};
/// use ettu_search::{Limits, Proof, Searcher, Signals};
///
/// let game = Game::from_fen(Variant::Chess.into(), "startpos moves e4 e5")?;
/// let mut limits = Limits::default();
/// limits.mate = Some(2);
/// assert_eq!(Searcher::new().search(&game, &limits, &Signals::new(), |_| {}).proof, Some(Proof::NoWin));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Proof {
    /// Each line is a win, and there is none shorter. If there are fewer lines than were asked for, no other first
    /// move wins as soon.
    Win,
    /// There is no win within that many moves. The line is the ordinary search's.
    NoWin,
    /// A stop or another limit came first.
    CutShort,
}

/// The state of a search, during it or at its end.
///
/// ```
/// use ettu_core::{Game, Variant};
/// use ettu_search::{Limits, Score, Searcher, Signals};
///
/// let game = Game::from_fen(Variant::Chess.into(), "startpos moves f3 e5 g4")?;
/// let mut limits = Limits::default();
/// (limits.depth, limits.multi_pv) = (Some(3), 2);
/// let report = Searcher::new().search(&game, &limits, &Signals::new(), |_| {});
/// let [best, second] = &report.lines[..] else { panic!("two lines were asked for") };
/// assert_eq!(game.position().san(best.moves[0]), "Qh4#");
/// assert!(best.score == Score::Mate(1) && second.score < best.score);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// At least one line, best first. At the end of a search below full skill, the chosen line is first.
    pub lines: Vec<Line>,
    /// The positions visited by all threads.
    pub nodes: u64,
    /// The time since the start.
    pub elapsed: Duration,
    /// How much of the hash table this search has filled, in thousandths.
    pub hashfull: u16,
    /// How many positions were found in tables of solved endings.
    pub table_hits: u64,
    /// What was proved, at the end of a search for a mate.
    pub proof: Option<Proof>,
}

impl Report {
    pub(crate) fn of(lines: Vec<Line>) -> Self {
        Self { lines, nodes: 0, elapsed: Duration::ZERO, hashfull: 0, table_hits: 0, proof: None }
    }

    /// The lines by their scores, whichever was chosen.
    pub fn ranked_lines(&self) -> Vec<&Line> {
        let mut lines: Vec<&Line> = self.lines.iter().collect();
        lines.sort_by_key(|line| Reverse(line.score));
        lines
    }

    /// The move to play, unless there is no legal one.
    pub fn best_move(&self) -> Option<Move> {
        self.lines[0].moves.first().copied()
    }

    /// The expected reply.
    pub fn ponder_move(&self) -> Option<Move> {
        self.lines[0].moves.get(1).copied()
    }

    /// The score of the move to play.
    pub fn score(&self) -> Score {
        self.lines[0].score
    }

    /// The speed so far.
    pub fn nodes_per_second(&self) -> u64 {
        per_second(self.nodes, self.elapsed)
    }
}

pub(crate) fn per_second(count: u64, elapsed: Duration) -> u64 {
    (u128::from(count) * 1_000_000 / elapsed.as_micros().max(1)) as u64
}

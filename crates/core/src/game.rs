//! A game: a start position and the moves since.

use crate::{Ending, Move, MoveError, Outcome, Position, Refusal};

const DRAWING_OCCURRENCE: usize = 3;

/// A sequence of legal moves, with every position on the way.
///
/// Play may go on past a draw by rule, as it does in games where no one claimed it.
///
/// ```
/// use ettu_core::{Ending, Game, Position, Variant};
///
/// let mut game = Game::new(Position::start(Variant::Shatren.into()));
/// for text in ["Kf3", "Kf6", "Ke1", "Ke8"].repeat(2) {
///     game.play(game.position().parse_san(text)?)?;
/// }
/// assert_eq!(game.outcome().map(|outcome| outcome.ending), Some(Ending::Repetition));
/// game.undo();
/// assert_eq!((game.moves().len(), game.outcome()), (7, None));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    /// Never empty, and one longer than `moves`.
    positions: Vec<Position>,
    moves: Vec<Move>,
}

impl Game {
    /// A game that starts from `start`.
    pub fn new(start: Position) -> Self {
        Self { positions: vec![start], moves: Vec::new() }
    }

    /// A game from moves that are known to be legal, and the positions before and after each.
    #[doc(hidden)]
    pub fn from_legal(positions: Vec<Position>, moves: Vec<Move>) -> Self {
        assert_eq!(positions.len(), moves.len() + 1);
        Self { positions, moves }
    }

    /// The first position.
    pub fn start(&self) -> &Position {
        &self.positions[0]
    }

    /// The position now.
    pub fn position(&self) -> &Position {
        &self.positions[self.moves.len()]
    }

    /// Every position from the first to the present one. Move `n` was played in position `n`.
    pub fn positions(&self) -> &[Position] {
        &self.positions
    }

    /// The moves played.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Plays a move if it is legal, and changes nothing otherwise.
    pub fn play(&mut self, mv: Move) -> Result<(), MoveError> {
        let position = self.position();
        if !position.is_legal(mv) {
            let refusal = position.refusal(mv.from(), mv.to()).unwrap_or(Refusal::NoSuchMove);
            return Err(MoveError::Illegal(position.uci(mv), refusal));
        }
        self.positions.push(position.play(mv));
        self.moves.push(mv);
        Ok(())
    }

    /// Takes back the last move, and returns it.
    pub fn undo(&mut self) -> Option<Move> {
        let mv = self.moves.pop()?;
        self.positions.pop();
        Some(mv)
    }

    /// The positions since the last capture or pawn move, within the move limit and with the present one last. No other
    /// can come again.
    pub fn recent(&self) -> &[Position] {
        let now = self.position();
        let plies = now.halfmove_clock().min(now.rules().move_limit()) as usize;
        &self.positions[self.moves.len().saturating_sub(plies)..]
    }

    /// How often a position stands among the [recent](Self::recent) ones.
    pub fn occurrences(&self, position: &Position) -> usize {
        self.recent().iter().filter(|earlier| earlier.key() == position.key()).count()
    }

    /// Whether it would be a draw by repetition if play came to `position` once more.
    ///
    /// ```
    /// use ettu_core::{Game, Variant};
    ///
    /// let game = Game::from_fen(Variant::Chess.into(), "startpos moves Nf3 Nf6 Ng1 Ng8")?;
    /// assert!(game.would_draw(game.start()) && !game.would_draw(&game.positions()[1]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn would_draw(&self, position: &Position) -> bool {
        self.occurrences(position) + 1 >= DRAWING_OCCURRENCE
    }

    /// The positions that [would draw](Self::would_draw), each as often as it has stood.
    pub fn repeated(&self) -> impl Iterator<Item = &Position> {
        self.recent().iter().filter(|position| self.would_draw(position))
    }

    /// The outcome, if the present position ends the game.
    pub fn outcome(&self) -> Option<Outcome> {
        let now = self.position();
        now.outcome().or((self.occurrences(now) >= DRAWING_OCCURRENCE).then_some(Outcome::draw(Ending::Repetition)))
    }
}

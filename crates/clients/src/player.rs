//! What the referee asks of a running engine, whatever its protocol.

use std::time::Duration;

use ettu_core::{Color, Game, Move, Rules};

use crate::clock::Clock;
use crate::fault::Halt;
use crate::line::{Counters, Evaluation, Offer};

/// What is known of a move besides the move.
#[derive(Clone, Copy, Debug, Default)]
pub struct Thought {
    pub evaluation: Option<Evaluation>,
    pub counters: Counters,
    pub spent: Duration,
}

pub enum Turn {
    /// A legal move.
    Move(Move, Thought),
    /// A result that the rules do not show, from an engine with `trust`.
    TrustedClaim(Option<Color>),
}

pub trait Player {
    /// Sets options to values. A button's value is empty.
    fn prepare(&mut self, settings: &[(Offer, String)]) -> Result<(), Halt>;

    /// Before the first game, makes sure that it takes its limits and positions.
    fn audition(&mut self, rules: Rules) -> Result<(), Halt>;

    fn new_game(&mut self, game: &Game) -> Result<(), Halt>;

    /// Asks for a move, which must come within the mover's clock and margin.
    fn take_turn(&mut self, game: &Game, clocks: &[Clock; 2]) -> Result<Turn, Halt>;

    /// After its own move, lets it think in the opponent's time, if it is to.
    fn ponder(&mut self, game: &Game, clocks: &[Clock; 2]) -> Result<(), Halt>;

    /// Brings it to rest after a result such as `1-0 {White mates}`. Says whether it can play another game.
    fn end_game(&mut self, result: &str) -> bool;

    /// Lets it exit by itself. Dropping it kills it.
    fn quit(self: Box<Self>);
}

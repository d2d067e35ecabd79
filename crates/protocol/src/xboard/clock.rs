//! The engine's clock. XBoard sends the time left, but leaves the counting of moves to the engine.

use std::time::Duration;

use ettu_core::{Color, Game};
use ettu_search::{Clock, Limits};

const DEFAULT_BASE: Duration = Duration::from_secs(5 * 60);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    /// `base` for every so many `moves`, or for the whole game if that is 0.
    Clock {
        moves: u32,
        base: Duration,
        increment: Duration,
    },
    PerMove(Duration),
}

pub struct Timekeeper {
    control: Control,
    /// The ply from which the control's moves count.
    first_ply: usize,
    pub remaining: Duration,
    pub depth: Option<u32>,
}

impl Timekeeper {
    pub fn new() -> Self {
        let control = Control::Clock { moves: 0, base: DEFAULT_BASE, increment: Duration::ZERO };
        Self { control, first_ply: 0, remaining: DEFAULT_BASE, depth: None }
    }

    pub fn set_control(&mut self, control: Control, game: &Game) {
        self.control = control;
        self.restart();
        self.first_ply = ply(game);
    }

    /// Counts the control's moves from the start of the game, when there is another game.
    pub fn count_from_start(&mut self) {
        self.first_ply = 0;
    }

    /// Puts the base time on the clock.
    pub fn restart(&mut self) {
        if let Control::Clock { base, .. } = self.control {
            self.remaining = base;
        }
    }

    /// The limits for the next move of `game`.
    pub fn limits(&self, game: &Game) -> Limits {
        let mut limits = Limits::default();
        limits.depth = self.depth;
        match self.control {
            Control::PerMove(time) => limits.movetime = Some(time),
            Control::Clock { increment, .. } => {
                let moves_to_go = self.moves_to_go(game);
                limits.clock = Some(Clock { remaining: self.remaining, increment, moves_to_go });
            }
        }
        limits
    }

    /// Charges for the next move of `game`. This estimate serves until the GUI sends the true time.
    pub fn spend(&mut self, time: Duration, game: &Game) {
        if let Control::Clock { base, increment, .. } = self.control {
            let refill = if self.moves_to_go(game) == Some(1) { base } else { Duration::ZERO };
            self.remaining = self.remaining.saturating_sub(time) + increment + refill;
        }
    }

    /// Whether limits that were set from an estimate, before pondering, are still safe for the next move of `game`.
    pub fn affords(&self, planned: &Limits, game: &Game) -> bool {
        let mut expected = self.limits(game);
        if let (Some(clock), Some(estimate)) = (&mut expected.clock, planned.clock) {
            // No move takes more than half of its clock.
            if clock.remaining >= estimate.remaining.mul_f64(0.9) {
                clock.remaining = estimate.remaining;
            }
        }
        expected == *planned
    }

    fn moves_to_go(&self, game: &Game) -> Option<u32> {
        let Control::Clock { moves: moves @ 1.., .. } = self.control else { return None };
        let played = ply(game).saturating_sub(self.first_ply) / 2;
        Some(moves - played as u32 % moves)
    }
}

/// When Black starts, XBoard counts a ply for White all the same.
fn ply(game: &Game) -> usize {
    game.moves().len() + usize::from(game.start().turn() == Color::Black)
}

#[cfg(test)]
mod tests {
    use ettu_core::{Position, Rules};

    use super::*;

    const MINUTE: Duration = Duration::from_secs(60);
    const THREE_MOVES: Control = Control::Clock { moves: 3, base: MINUTE, increment: Duration::from_secs(1) };

    fn game_of(plies: usize) -> Game {
        let mut game = Game::new(Position::start(Rules::default()));
        for _ in 0..plies {
            game.play(game.position().legal_moves()[0]).unwrap();
        }
        game
    }

    fn keeper_from(ply: usize) -> Timekeeper {
        let mut keeper = Timekeeper::new();
        keeper.set_control(THREE_MOVES, &game_of(ply));
        keeper
    }

    #[test]
    fn moves_count_from_the_level_command() {
        let to_go = |first, now| keeper_from(first).moves_to_go(&game_of(now)).unwrap();
        assert_eq!([0, 1, 2, 3, 4, 5, 6].map(|now| to_go(0, now)), [3, 3, 2, 2, 1, 1, 3]);
        assert_eq!([1, 3, 5, 7].map(|now| to_go(3, now)), [3, 3, 2, 1]);
    }

    #[test]
    fn the_last_move_of_a_control_refills_the_clock() {
        let mut keeper = keeper_from(0);
        keeper.spend(Duration::from_secs(11), &game_of(2));
        assert_eq!(keeper.remaining, Duration::from_secs(50));
        keeper.spend(Duration::from_secs(11), &game_of(4));
        assert_eq!(keeper.remaining, Duration::from_secs(100));
    }

    #[test]
    fn a_plan_is_dropped_when_the_clock_is_much_shorter_than_it_assumed() {
        let (mut keeper, game) = (keeper_from(0), game_of(1));
        let planned = keeper.limits(&game);
        keeper.remaining = Duration::from_secs(59);
        assert!(keeper.affords(&planned, &game));
        keeper.remaining = Duration::from_secs(30);
        assert!(!keeper.affords(&planned, &game));
    }
}

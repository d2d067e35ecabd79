//! The referee's UCI client, with its time limits, for a program that only wants a chess engine's opinion.

use std::path::Path;
use std::sync::atomic::AtomicBool;

use ettu_core::{Game, Move, Variant};
use ettu_search::Score;

use crate::config::EngineConfig;
use crate::fault::Halt;
use crate::line::Offer;
use crate::player::Player;
use crate::stop::Stop;
use crate::trace::Trace;
use crate::uci::{UciPlayer, fen};

static NO_INTERRUPT: AtomicBool = AtomicBool::new(false);
static NO_STOP: Stop = Stop::new(&NO_INTERRUPT);

/// A UCI engine that searches chess positions to a fixed depth. Dropping it kills the engine.
///
/// Every wait has an end. An error says what the engine did, in words that follow its name.
pub struct Adviser(UciPlayer<'static>);

impl Adviser {
    /// Starts the engine, and sets these options by name and value. `patience` scales the time limits, as `tscale=`.
    pub fn start(program: &Path, depth: u32, options: &[(&str, &str)], patience: f64) -> Result<Self, String> {
        let config = EngineConfig::at_depth(&program.to_string_lossy(), depth, patience);
        let setup: Vec<_> = options.iter().map(|&(name, value)| (Offer::named(name), value.to_owned())).collect();
        let (mut player, _) = UciPlayer::greet(&config, Trace::default(), &NO_STOP).map_err(words)?;
        player.prepare(&setup).map_err(words)?;
        Ok(Self(player))
    }

    /// Tells the engine that another game begins, of chess or Chess960.
    pub fn new_game(&mut self, game: &Game) -> Result<(), String> {
        let is_shuffled = game.start().rules().variant() == Variant::Chess960;
        self.0.tell(&format!("setoption name UCI_Chess960 value {is_shuffled}\nucinewgame")).map_err(words)
    }

    /// The engine's move, which is legal, and its score for the side to move.
    pub fn best_move(&mut self, game: &Game) -> Result<(Move, Score), String> {
        // The recent moves are all that a repetition needs.
        let first = game.positions().len() - game.recent().len();
        let recent = game.positions()[first..].iter().zip(&game.moves()[first..]);
        let moves: Vec<String> = recent.map(|(position, &mv)| position.uci(mv)).collect();
        let position = format!("position fen {} moves {}", fen(&game.positions()[first]), moves.join(" "));
        let (text, thought) = self.0.search(&position).map_err(words)?;
        let mv = game.position().parse_uci(&text);
        let mv = mv.map_err(|error| format!("errs in {}: {error}", game.position().fen()))?;
        Ok((mv, thought.evaluation.ok_or("gives no score")?.score))
    }
}

fn words(halt: Halt) -> String {
    halt.to_string()
}

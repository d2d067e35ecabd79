//! Plays one game after another at one table.

use std::fmt;
use std::time::Duration;

use ettu_core::{Color, Ending, Game, Outcome, Position, Variant};

use crate::Error;
use crate::adjudication::{Adjudicator, Ruling};
use crate::clock::Clock;
use crate::config::Options;
use crate::engine::{Answer, Entrant, Evaluation, Fault, Halt, Player};
use crate::schedule::Fixture;
use crate::stop::Stop;

/// How a game ended.
#[derive(Debug)]
pub(crate) enum Conclusion {
    Rule(Outcome),
    Adjudication(Ruling),
    Forfeit(Color, Fault),
}

/// What is known of a move besides the move.
pub(crate) struct Thought {
    pub evaluation: Option<Evaluation>,
    pub spent: Duration,
}

pub(crate) struct Played {
    pub fixture: Fixture,
    pub game: Game,
    /// One for each move after the opening.
    pub thoughts: Vec<Thought>,
    pub conclusion: Conclusion,
}

pub(crate) struct Table<'a> {
    number: usize,
    options: &'a Options,
    entrants: &'a [Entrant<'a>],
    stop: &'a Stop<'a>,
    /// Each entrant's process, while it is needed here.
    players: Vec<Option<Player<'a>>>,
}

impl<'a> Table<'a> {
    pub fn new(number: usize, options: &'a Options, entrants: &'a [Entrant<'a>], stop: &'a Stop<'a>) -> Self {
        Self { number, options, entrants, stop, players: entrants.iter().map(|_| None).collect() }
    }

    /// Plays on from an opening. There is no game if the tournament is stopped first.
    pub fn play(&mut self, fixture: Fixture, mut game: Game) -> Result<Option<Played>, Error> {
        self.dismiss(|engine, entrant| entrant.config.restart || !fixture.engines.contains(&engine));
        let mut thoughts = Vec::new();
        let conclusion = match self.moves(fixture.engines, &mut game, &mut thoughts) {
            Ok(conclusion) => conclusion,
            // A signal that stops us may have reached the engine too, and that is not its fault.
            Err(_) if self.stop.is_requested() => return Ok(None),
            Err((side, Halt::Fault(fault))) => {
                self.players[fixture.engines[side.index()]] = None;
                Conclusion::Forfeit(side, fault)
            }
            Err((side, halt)) => {
                let name = self.entrants[fixture.engines[side.index()]].name.clone();
                return Err(Error::Engine { name, reason: halt.to_string() });
            }
        };
        Ok(Some(Played { fixture, game, thoughts, conclusion }))
    }

    /// Lets the engines exit by themselves. Dropping the table kills them.
    pub fn close(mut self) {
        self.dismiss(|_, _| true);
    }

    fn dismiss(&mut self, leaves: impl Fn(usize, &Entrant) -> bool) {
        for (engine, (player, entrant)) in self.players.iter_mut().zip(self.entrants).enumerate() {
            player.take_if(|_| leaves(engine, entrant)).into_iter().for_each(Player::quit);
        }
    }

    fn player(&mut self, engine: usize) -> Result<&mut Player<'a>, Halt> {
        let (entrant, table) = (&self.entrants[engine], self.options.debug.then_some(self.number));
        let player = self.players[engine].take().map_or_else(|| Player::start(entrant, table, self.stop), Ok)?;
        Ok(self.players[engine].insert(player))
    }

    fn moves(
        &mut self,
        engines: [usize; 2],
        game: &mut Game,
        thoughts: &mut Vec<Thought>,
    ) -> Result<Conclusion, (Color, Halt)> {
        for side in [Color::White, Color::Black] {
            let player = self.player(engines[side.index()]);
            player.and_then(|player| player.tell("ucinewgame")).map_err(|halt| (side, halt))?;
        }
        let mut clocks = engines.map(|engine| Clock::new(self.entrants[engine].config.time_control()));
        let mut adjudicator = Adjudicator::new(self.options.adjudication);
        let mut command = PositionCommand::new(game);
        loop {
            let side = game.position().turn();
            let thought = self.turn(engines[side.index()], game, &mut command, &clocks).map_err(|halt| (side, halt))?;
            clocks[side.index()].press(thought.spent);
            let ruling = adjudicator.judge(game, thought.evaluation.map(|evaluation| evaluation.score));
            thoughts.push(thought);
            if let Some(end) = game.outcome().map(Conclusion::Rule).or(ruling.map(Conclusion::Adjudication)) {
                return Ok(end);
            }
        }
    }

    fn turn(
        &mut self,
        engine: usize,
        game: &mut Game,
        command: &mut PositionCommand,
        clocks: &[Clock; 2],
    ) -> Result<Thought, Halt> {
        let side = game.position().turn();
        let is_inverted = side == Color::Black && self.entrants[engine].config.white_pov;
        let player = self.player(engine)?;
        player.tell(command.update(game))?;
        let Answer { text, mut evaluation, spent } =
            player.go(&Clock::go_words(clocks, side.index()), clocks[side.index()].allowance())?;
        game.position().parse_uci(&text).and_then(|mv| game.play(mv)).map_err(|_| Fault::IllegalMove(text))?;
        if let Some(evaluation) = evaluation.as_mut().filter(|_| is_inverted) {
            *evaluation = evaluation.negated();
        }
        Ok(Thought { evaluation, spent })
    }
}

/// The `position` command, grown move by move rather than written anew.
struct PositionCommand {
    text: String,
    moves: usize,
}

impl PositionCommand {
    fn new(game: &Game) -> Self {
        // An engine's idea of `startpos` can be trusted only in chess.
        let is_usual = *game.start() == Position::start(Variant::Chess.into());
        let text = if is_usual { "position startpos".into() } else { format!("position fen {}", game.start().fen()) };
        Self { text, moves: 0 }
    }

    fn update(&mut self, game: &Game) -> &str {
        for (position, &mv) in game.positions().iter().zip(game.moves()).skip(self.moves) {
            self.text += if self.moves == 0 { " moves " } else { " " };
            self.text += &position.uci(mv);
            self.moves += 1;
        }
        &self.text
    }
}

impl Conclusion {
    pub fn winner(&self) -> Option<Color> {
        match *self {
            Self::Rule(outcome) => outcome.winner,
            Self::Adjudication(Ruling::Resigns(loser)) | Self::Forfeit(loser, _) => Some(!loser),
            Self::Adjudication(_) => None,
        }
    }

    /// The PGN `Termination` tag.
    pub fn termination(&self) -> &'static str {
        match self {
            Self::Rule(_) => "normal",
            Self::Adjudication(_) => "adjudication",
            Self::Forfeit(_, fault) => fault.termination(),
        }
    }
}

impl fmt::Display for Conclusion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |side: Color| side.pick("White", "Black");
        match (self, self.winner().map(name)) {
            (Self::Rule(Outcome { ending: Ending::Checkmate, .. }), Some(winner)) => write!(f, "{winner} mates"),
            (Self::Rule(outcome), Some(winner)) => write!(f, "{winner} wins by {}", outcome.ending),
            (Self::Rule(outcome), None) => write!(f, "Draw by {}", outcome.ending),
            (Self::Adjudication(_), Some(winner)) => write!(f, "{winner} wins by adjudication"),
            (Self::Adjudication(Ruling::TooLong), None) => f.write_str("Draw by adjudication: maximal game length"),
            (Self::Adjudication(_), None) => f.write_str("Draw by adjudication"),
            (Self::Forfeit(side, fault), _) => write!(f, "{} {fault}", name(*side)),
        }
    }
}

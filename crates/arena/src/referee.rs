//! Plays one game after another at one table.

use std::time::{Duration, SystemTime};

use ettu_clients::{Clock, Entrant, Fault, Halt, Offer, Player, Stop, Thought, Turn};
use ettu_command::Error;
use ettu_core::{Color, Game};
use ettu_records::pgn::GameResult;

use crate::adjudication::{Adjudicator, Ruling};
use crate::conclusion::Conclusion;
use crate::hall::Hall;
use crate::listing::{Opening, OpeningTags};
use crate::schedule::Fixture;

/// A move that an engine found, and the time that it then had left.
pub(crate) type Searched = (Thought, Option<Duration>);

pub struct Played {
    pub fixture: Fixture,
    pub started: SystemTime,
    pub game: Game,
    pub opening_tags: OpeningTags,
    /// One for each move, and `None` for a move from a book.
    pub thoughts: Vec<Option<Searched>>,
    pub conclusion: Conclusion,
}

pub struct Table<'a> {
    number: usize,
    hall: &'a Hall<'a>,
    /// Each entrant's process, while it is needed here.
    players: Vec<Option<Box<dyn Player + 'a>>>,
    /// Options that the first two entrants get before each game, on top of their own.
    variations: [Vec<(Offer, String)>; 2],
}

impl<'a> Table<'a> {
    pub fn new(number: usize, hall: &'a Hall<'a>) -> Self {
        Self { number, hall, players: hall.entrants.iter().map(|_| None).collect(), variations: Default::default() }
    }

    pub fn vary(&mut self, variations: [Vec<(Offer, String)>; 2]) {
        self.variations = variations;
    }

    /// Plays on from an opening. There is no game if the tournament is stopped first.
    pub fn play(&mut self, fixture: Fixture, opening: Opening) -> Result<Option<Played>, Error> {
        self.dismiss(|engine, entrant| entrant.config.restart || !fixture.engines.contains(&engine));
        let mut game = opening.game();
        self.hall.books.lengthen(&fixture, &mut game);
        let (started, mut thoughts) = (SystemTime::now(), vec![None; game.moves().len()]);
        let conclusion = match self.moves(&fixture, &mut game, &mut thoughts) {
            Ok(conclusion) => conclusion,
            Err((side, halt)) => {
                let Some(fault) = self.blame(fixture.engines[side.index()], halt)? else { return Ok(None) };
                Conclusion::forfeit(side, fault, game.position())
            }
        };
        let result = format!("{} {{{conclusion}}}", GameResult::from_winner(conclusion.winner()));
        for engine in fixture.engines {
            self.players[engine].take_if(|player| !player.end_game(&result)).into_iter().for_each(Player::quit);
        }
        Ok(Some(Played { fixture, started, game, opening_tags: opening.tags, thoughts, conclusion }))
    }

    /// Lets the engines exit by themselves. Dropping the table kills them.
    pub fn close(mut self) {
        self.dismiss(|_, _| true);
    }

    /// The engine's fault, unless the tournament is being stopped.
    fn blame(&mut self, engine: usize, halt: Halt) -> Result<Option<Fault>, Error> {
        if matches!(halt, Halt::Fault(Fault::Crash(_))) {
            // A signal that stops us may have reached the engine first, and that is not its fault.
            self.hall.stop.sleep(Stop::POLL);
        }
        self.players[engine].take_if(|_| !matches!(halt, Halt::Fault(Fault::Resignation)));
        match halt {
            _ if self.hall.stop.is_requested() => Ok(None),
            Halt::Fault(fault) => Ok(Some(fault)),
            halt => Err(Error::Engine { name: self.hall.entrants[engine].name.clone(), reason: halt.to_string() }),
        }
    }

    fn dismiss(&mut self, leaves: impl Fn(usize, &Entrant) -> bool) {
        for (engine, (player, entrant)) in self.players.iter_mut().zip(&self.hall.entrants).enumerate() {
            player.take_if(|_| leaves(engine, entrant)).into_iter().for_each(Player::quit);
        }
    }

    fn player(&mut self, engine: usize) -> Result<&mut dyn Player, Halt> {
        let start = || self.hall.entrants[engine].start(self.number, &self.hall.trace, self.hall.stop);
        let player = self.players[engine].take().map_or_else(start, Ok)?;
        Ok(self.players[engine].insert(player).as_mut())
    }

    fn seat(&mut self, engine: usize, game: &Game) -> Result<(), Halt> {
        let variation = self.variations.get(engine).filter(|settings| !settings.is_empty()).cloned();
        let player = self.player(engine)?;
        variation.map_or(Ok(()), |settings| player.prepare(&settings))?;
        player.new_game(game)
    }

    fn moves(
        &mut self,
        fixture: &Fixture,
        game: &mut Game,
        thoughts: &mut Vec<Option<Searched>>,
    ) -> Result<Conclusion, (Color, Halt)> {
        for side in Color::ALL {
            self.seat(fixture.engines[side.index()], game).map_err(|halt| (side, halt))?;
        }
        let configs = fixture.engines.map(|engine| self.hall.entrants[engine].config);
        let mut clocks = configs.map(|config| Clock::new(config.time_control()));
        game.positions()[..game.moves().len()].iter().for_each(|before| clocks[before.turn().index()].count_move());
        let mut adjudicator =
            Adjudicator::new(self.hall.tournament.options.adjudication, configs.map(|config| config.trust));
        loop {
            let side = game.position().turn();
            let (engine, blame) = (fixture.engines[side.index()], |halt| (side, halt));
            let (mv, thought) = match self.hall.books.pick(engine, fixture, game) {
                Some(mv) => (mv, None),
                None => match self.player(engine).and_then(|player| player.take_turn(game, &clocks)).map_err(blame)? {
                    Turn::Move(mv, thought) if side == Color::Black && configs[side.index()].white_pov => {
                        (mv, Some(Thought { evaluation: thought.evaluation.map(|it| it.negated()), ..thought }))
                    }
                    Turn::Move(mv, thought) => (mv, Some(thought)),
                    Turn::TrustedClaim(winner) => {
                        return Ok(Conclusion::Adjudication(Ruling { winner, ground: Some("trusted claim") }));
                    }
                },
            };
            game.play(mv).expect("players and books give only legal moves");
            let clock = &mut clocks[side.index()];
            match thought {
                Some(thought) => clock.press(thought.spent),
                None => clock.count_move(),
            }
            thoughts.push(thought.map(|thought| (thought, clock.allowance())));
            let score = thought.and_then(|thought| thought.evaluation).map(|evaluation| evaluation.score);
            let solved = || self.hall.endings.as_ref()?.judge(game);
            let ruling = || solved().or_else(|| adjudicator.judge(game, score)).map(Conclusion::Adjudication);
            if let Some(end) = game.outcome().map(Conclusion::Rule).or_else(ruling) {
                return Ok(end);
            }
            self.player(engine).and_then(|player| player.ponder(game, &clocks)).map_err(blame)?;
        }
    }
}

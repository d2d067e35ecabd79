//! The referee's side of UCI.

mod parse;
mod position;

use std::time::Instant;

use ettu_core::{Game, Move, Rules};

use self::position::PositionCommand;
pub(super) use self::position::fen;
use crate::clock::Clock;
use crate::config::EngineConfig;
use crate::fault::{Fault, Halt};
use crate::line::{Identity, Offer, Reply};
use crate::link::{Dialect, Link};
use crate::listener::Heard;
use crate::player::{Player, Thought, Turn};
use crate::stop::Stop;
use crate::trace::Trace;

pub(super) const PONDER_OPTION: &str = "Ponder";

const DIALECT: Dialect = Dialect { parse: parse::line, answer: "bestmove", hurry: "stop", ping: Some("isready") };

pub(super) struct UciPlayer<'a> {
    link: Link<'a>,
    position: PositionCommand,
    ponders: bool,
    /// The answer that the engine expects to its last move.
    expected: Option<String>,
    /// The move on which it ponders, and how many came before it.
    pondering: Option<(Move, usize)>,
}

impl<'a> UciPlayer<'a> {
    pub fn greet(config: &EngineConfig, trace: Trace, stop: &'a Stop<'a>) -> Result<(Self, Identity), Halt> {
        let mut link = Link::open(config, DIALECT, trace, stop)?;
        link.send("uci");
        link.expect("uciok", |reply| *reply == Reply::Introduced)?;
        if config.debug {
            link.send("debug on");
        }
        let identity = link.identity();
        let ponders = config.ponder && identity.offer(PONDER_OPTION).is_some();
        Ok((Self { link, position: PositionCommand::default(), ponders, expected: None, pondering: None }, identity))
    }

    /// Sends commands and waits until they are digested. Any stray reply is passed over on the way.
    pub fn tell(&mut self, lines: &str) -> Result<(), Halt> {
        self.link.forget();
        self.link.send(format!("{lines}\nisready").trim_start());
        self.link.expect("readyok", |reply| *reply == Reply::Ready)
    }

    /// Searches within the engine's own limits, straight after a `position` command.
    pub fn search(&mut self, position: &str) -> Result<(String, Thought), Halt> {
        self.link.forget();
        self.answer(&format!("{position}\ngo{}", self.link.config.limit_words()), None)
    }

    fn go_line(&self, keyword: &str, game: &Game, clocks: &[Clock; 2], is_mover: bool) -> String {
        let side = if is_mover { game.position().turn() } else { !game.position().turn() };
        format!("{keyword}{}{}", Clock::go_words(clocks, side.index()), self.link.config.limit_words())
    }

    fn answer(&mut self, command: &str, clock: Option<&Clock>) -> Result<(String, Thought), Halt> {
        let allowance = clock.and_then(Clock::allowance);
        let ((text, expected), thought) = self.link.ask_for_move(command, allowance, |reply| match reply {
            Reply::Move { text, ponder } => Some((text, ponder)),
            _ => None,
        })?;
        self.expected = expected;
        Ok((text, thought))
    }

    /// Ends any pondering, unless it is on the position that `game` has reached. Says whether it goes on.
    fn settle_pondering(&mut self, game: Option<&Game>) -> Result<bool, Halt> {
        let Some((mv, before)) = self.pondering.take() else { return Ok(false) };
        let is_move = |reply: &Reply| matches!(reply, Reply::Move { .. });
        // An engine that has answered too early will not answer again.
        if self.link.wait(Instant::now(), |Heard { reply, .. }| is_move(&reply).then_some(()))?.is_some() {
            return Ok(false);
        }
        if game.is_some_and(|game| game.moves()[before..] == [mv]) {
            return Ok(true);
        }
        self.link.send("stop");
        self.link.expect("bestmove", is_move).map(|()| false)
    }
}

impl Player for UciPlayer<'_> {
    fn prepare(&mut self, settings: &[(Offer, String)]) -> Result<(), Halt> {
        let line = |(offer, value): &(Offer, String)| {
            format!("setoption name {}{}{value}", offer.name, if value.is_empty() { "" } else { " value " })
        };
        self.tell(&settings.iter().map(line).collect::<Vec<_>>().join("\n"))
    }

    /// Every limit is a part of UCI.
    fn audition(&mut self, _: Rules) -> Result<(), Halt> {
        Ok(())
    }

    fn new_game(&mut self, game: &Game) -> Result<(), Halt> {
        (self.position, self.expected) = (PositionCommand::new(game.start()), None);
        self.tell("ucinewgame")
    }

    fn take_turn(&mut self, game: &Game, clocks: &[Clock; 2]) -> Result<Turn, Halt> {
        let command = if self.settle_pondering(Some(game))? {
            self.link.forgive();
            "ponderhit".to_owned()
        } else {
            let position = self.position.text(game, None);
            self.tell(&position)?;
            self.link.forget();
            self.go_line("go", game, clocks, true)
        };
        let (text, thought) = self.answer(&command, Some(&clocks[game.position().turn().index()]))?;
        Ok(Turn::Move(game.position().parse_uci(&text).map_err(|_| Fault::IllegalMove(text))?, thought))
    }

    fn ponder(&mut self, game: &Game, clocks: &[Clock; 2]) -> Result<(), Halt> {
        let (now, expected) = (game.position(), self.expected.take().filter(|_| self.ponders));
        let expected = expected.and_then(|text| now.parse_uci(&text).ok());
        let Some(mv) = expected.filter(|&mv| now.play(mv).outcome().is_none()) else { return Ok(()) };
        let position = self.position.text(game, Some(&now.uci(mv)));
        self.tell(&position)?;
        self.link.forget();
        self.link.send(&self.go_line("go ponder", game, clocks, false));
        self.pondering = Some((mv, game.moves().len()));
        Ok(())
    }

    fn end_game(&mut self, _: &str) -> bool {
        self.settle_pondering(None).is_ok()
    }

    fn quit(self: Box<Self>) {
        self.link.quit();
    }
}

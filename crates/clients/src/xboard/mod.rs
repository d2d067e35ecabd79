//! The referee's side of XBoard's protocol, in which the engine keeps the game and hears each move once.

mod audition;
mod commands;
mod edit;
mod features;
mod parse;

use std::time::Instant;

use ettu_core::{Color, Game, Move, Rules};

use self::features::{Features, STANDARD_OPTIONS};
use crate::clock::Clock;
use crate::config::EngineConfig;
use crate::fault::{Fault, Halt};
use crate::line::{Identity, Offer, Reply};
use crate::link::{Dialect, GRACE, Link};
use crate::listener::Heard;
use crate::player::{Player, Thought, Turn};
use crate::stop::Stop;
use crate::trace::Trace;

/// A thinking engine answers `ping` only once it has moved.
const DIALECT: Dialect = Dialect { parse: parse::line, answer: "move", hurry: "?", ping: None };

pub(super) struct XBoardPlayer<'a> {
    link: Link<'a>,
    features: Features,
    /// How many of the game's moves the engine knows.
    known: usize,
    /// Whether it will answer the next move by itself, rather than wait for `go`.
    is_playing: bool,
    /// The text of its last move, which an engine may print in two forms.
    last_move: Option<String>,
    pings: u64,
}

impl<'a> XBoardPlayer<'a> {
    pub fn greet(config: &EngineConfig, trace: Trace, stop: &'a Stop<'a>) -> Result<(Self, Identity), Halt> {
        let mut link = Link::open(config, DIALECT, trace, stop)?;
        let (features, identity) = Features::negotiate(&mut link)?;
        Ok((Self { link, features, known: 0, is_playing: false, last_move: None, pings: 0 }, identity))
    }

    /// Sends commands, and if the engine can say so, waits until they are digested.
    fn tell(&mut self, lines: &str) -> Result<(), Halt> {
        self.link.forget();
        self.link.send(lines);
        if !self.features.ping {
            return Ok(());
        }
        self.pings += 1;
        self.link.send(&format!("ping {}", self.pings));
        let mut refusal = None;
        self.link.expect("pong", |reply| {
            refusal = refusal.take().or_else(|| refusal_of(reply, &[]));
            *reply == Reply::Ready
        })?;
        refusal.map_or(Ok(()), |fault| Err(fault.into()))
    }

    /// The commands that bring the engine up to date with these moves, and set it thinking.
    fn go_lines(&self, news: &[String], clocks: &str) -> String {
        let moves: String = news.iter().map(|text| format!("{}{text}\n", self.features.move_prefix())).collect();
        let clocks = if self.features.no_clocks { "" } else { clocks };
        match (self.is_playing, news) {
            (true, [_]) => format!("{clocks}{}", moves.trim_end()),
            (true, _) => format!("force\n{moves}{clocks}go"),
            (false, _) => format!("{moves}{clocks}go"),
        }
    }

    fn play(&mut self, game: &Game, text: String, thought: Thought) -> Result<(Move, Thought), Fault> {
        let mv = game.position().parse_xboard(&text).map_err(|_| Fault::IllegalMove(text.clone()))?;
        (self.known, self.is_playing, self.last_move) = (game.moves().len() + 1, true, Some(text));
        Ok((mv, thought))
    }

    /// An engine may claim the end that its next move will bring about.
    fn end_by_next_move(&mut self, game: &Game, thought: Thought) -> Result<Turn, Halt> {
        let deadline = Instant::now() + self.link.config.scaled(GRACE);
        let text = self.link.wait(deadline, |Heard { reply, .. }| match reply {
            Reply::Move { text, .. } => Some(text),
            _ => None,
        })?;
        let (mv, thought) = self.play(game, text.ok_or(Fault::FalseClaim)?, thought)?;
        let mut after = game.clone();
        let is_over = after.play(mv).is_ok() && after.outcome().is_some();
        if is_over { Ok(Turn::Move(mv, thought)) } else { Err(Fault::FalseClaim.into()) }
    }

    fn judge_claim(&mut self, game: &Game, winner: Option<Color>, thought: Thought) -> Result<Turn, Halt> {
        match winner {
            Some(winner) if winner != game.position().turn() => Err(Fault::Resignation.into()),
            _ if self.link.config.trust => Ok(Turn::TrustedClaim(winner)),
            _ => self.end_by_next_move(game, thought),
        }
    }
}

/// Some engines call every unknown command an illegal move, so a complaint must name the position or one of `moves`.
fn refusal_of(reply: &Reply, moves: &[String]) -> Option<Fault> {
    let Reply::Complaint(line) = reply else { return None };
    let is_ours = |word: &str| word == "position" || moves.iter().any(|text| text == word);
    line.split([' ', ':']).any(is_ours).then(|| Fault::Refusal(line.clone()))
}

impl Player for XBoardPlayer<'_> {
    fn prepare(&mut self, settings: &[(Offer, String)]) -> Result<(), Halt> {
        let line = |(Offer { name, is_check, .. }, value): &(Offer, String)| match value.to_lowercase().as_str() {
            _ if STANDARD_OPTIONS.iter().any(|it| name == it || (it.ends_with(' ') && name.starts_with(it))) => {
                format!("{name} {value}")
            }
            "" => format!("option {name}"),
            truth @ ("true" | "false") if *is_check => format!("option {name}={}", u8::from(truth == "true")),
            _ => format!("option {name}={value}"),
        };
        if settings.is_empty() { Ok(()) } else { self.tell(&settings.iter().map(line).collect::<Vec<_>>().join("\n")) }
    }

    fn audition(&mut self, rules: Rules) -> Result<(), Halt> {
        audition::hold(&mut self.link, &self.features, rules)
    }

    fn new_game(&mut self, game: &Game) -> Result<(), Halt> {
        (self.known, self.is_playing, self.last_move) = (0, false, None);
        let board = commands::new_game(game.start(), &self.features)?;
        self.tell(&format!("{board}\n{}", commands::limits(&self.link.config)))
    }

    fn take_turn(&mut self, game: &Game, clocks: &[Clock; 2]) -> Result<Turn, Halt> {
        let (position, side) = (game.position(), game.position().turn());
        let news = game.positions().iter().zip(game.moves()).skip(self.known);
        let news: Vec<_> = news.map(|(position, &mv)| self.features.write_move(position, mv)).collect();
        let lines = self.go_lines(&news, &commands::clocks(&self.link.config, clocks, side));
        let last_move = self.last_move.take();
        // What it says from now on is its answer, whatever came while the opponent thought.
        let mut said = None;
        self.link.wait(Instant::now(), |Heard { reply, .. }| {
            said = said.take().or(matches!(reply, Reply::Claim(_) | Reply::Resignation).then_some(reply));
            None::<()>
        })?;
        let (reply, thought) = match said {
            Some(reply) => (reply, Thought::default()),
            None => {
                self.link.forget();
                self.link.ask_for_move(&lines, clocks[side.index()].allowance(), |reply| match &reply {
                    Reply::Move { text, .. } if Some(text) == last_move.as_ref() => {
                        position.parse_xboard(text).is_ok().then_some(reply)
                    }
                    Reply::Move { .. } | Reply::Claim(_) | Reply::Resignation => Some(reply),
                    _ => refusal_of(&reply, &news).map(|_| reply),
                })?
            }
        };
        match reply {
            Reply::Move { text, .. } => Ok(self.play(game, text, thought).map(|(mv, it)| Turn::Move(mv, it))?),
            Reply::Claim(winner) => self.judge_claim(game, winner, thought),
            reply => Err(refusal_of(&reply, &news).unwrap_or(Fault::Resignation).into()),
        }
    }

    /// Under `hard` it ponders by itself.
    fn ponder(&mut self, _: &Game, _: &[Clock; 2]) -> Result<(), Halt> {
        Ok(())
    }

    fn end_game(&mut self, result: &str) -> bool {
        // Without `ping`, only a new process is sure to say nothing more about the old game.
        self.tell(&format!("force\nresult {result}")).is_ok() && self.features.ping && !self.features.no_reuse
    }

    fn quit(self: Box<Self>) {
        self.link.quit();
    }
}

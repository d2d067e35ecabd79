//! The referee's side of UCI. Every wait has an end.

use std::time::{Duration, Instant};

use super::entrant::Entrant;
use super::fault::{Fault, Halt};
use super::listener::{Heard, Identity, Reply};
use super::process::Process;
use super::trace::Trace;
use super::uci::Evaluation;
use crate::config::EngineConfig;
use crate::stop::Stop;

/// The wait for `uciok` or `readyok`.
const PATIENCE: Duration = Duration::from_secs(20);
/// The wait for a move after its time is up, which tells a slow engine from a hung one.
const LATE_GRACE: Duration = Duration::from_secs(1);
/// How long a search without a clock may print nothing, though the engine answers `isready`.
const MAX_SILENCE: Duration = Duration::from_secs(300);

/// A move as the engine gave it.
pub(crate) struct Answer {
    pub text: String,
    pub evaluation: Option<Evaluation>,
    pub spent: Duration,
}

/// A running engine.
pub(crate) struct Player<'a> {
    config: EngineConfig,
    process: Process<'a>,
}

impl<'a> Player<'a> {
    /// Starts an engine for the games of one `table`, the number that tells its lines apart under `-debug`.
    pub fn start(entrant: &Entrant<'a>, table: Option<usize>, stop: &'a Stop<'a>) -> Result<Self, Halt> {
        let trace = Trace(table.map(|table| format!("{}({table})", entrant.name)));
        let (mut player, _) = Self::greet(entrant.config, trace, stop)?;
        player.prepare(&entrant.setup)?;
        Ok(player)
    }

    pub(super) fn greet(config: &EngineConfig, trace: Trace, stop: &'a Stop<'a>) -> Result<(Self, Identity), Halt> {
        let process = Process::spawn(config, trace, stop).map_err(Halt::CannotStart)?;
        let mut player = Self { config: config.clone(), process };
        config.greeting.iter().for_each(|line| player.process.send(line));
        player.process.send("uci");
        let identity = player.expect("uciok", |reply| match reply {
            Reply::UciOk(identity) => Some(identity),
            _ => None,
        })?;
        Ok((player, identity))
    }

    pub(super) fn prepare(&mut self, setup: &[String]) -> Result<(), Halt> {
        self.tell(&setup.join("\n"))
    }

    pub(super) fn send(&mut self, lines: &str) {
        self.process.send(lines);
    }

    /// Sends commands and waits until they are digested. Any stray reply is passed over on the way.
    pub fn tell(&mut self, lines: &str) -> Result<(), Halt> {
        self.forget();
        self.process.send(format!("{lines}\nisready").trim_start());
        self.expect("readyok", |reply| matches!(reply, Reply::ReadyOk).then_some(()))
    }

    /// Asks for a move, which must come within the `allowance`, if there is one, and the engine's margin.
    pub fn go(&mut self, time_words: &str, allowance: Option<Duration>) -> Result<Answer, Halt> {
        let line = format!("go{time_words}{}", self.config.limit_words());
        self.forget();
        let start = Instant::now();
        self.process.send(&line);
        let Some(allowance) = allowance else { return self.move_without_clock(start) };
        let limit = allowance + self.config.margin();
        let answer = match self.move_by(start, start + limit)? {
            Some(answer) => answer,
            None => self.late_move(start)?,
        };
        if answer.spent > limit { Err(Fault::Late(answer.spent - allowance).into()) } else { Ok(answer) }
    }

    pub fn quit(self) {
        self.process.quit();
    }

    fn late_move(&mut self, start: Instant) -> Result<Answer, Halt> {
        self.process.send("stop");
        let deadline = Instant::now() + self.config.scaled(LATE_GRACE);
        self.move_by(start, deadline)?.ok_or_else(|| self.silence("bestmove"))
    }

    fn move_by(&mut self, start: Instant, deadline: Instant) -> Result<Option<Answer>, Halt> {
        self.wait(deadline, |reply| answer(reply, start))
    }

    /// With no clock to run out, a search goes on for as long as the engine shows signs of life.
    fn move_without_clock(&mut self, start: Instant) -> Result<Answer, Halt> {
        let patience = self.config.scaled(PATIENCE);
        let mut unanswered_pings = 0;
        loop {
            let answer = self.wait(Instant::now() + patience / 2, |reply| {
                unanswered_pings -= i32::from(matches!(reply, Reply::ReadyOk));
                answer(reply, start)
            })?;
            let quiet = self.process.notes.lock().progress.unwrap_or(start).elapsed();
            let limit = if unanswered_pings > 0 { patience } else { self.config.scaled(MAX_SILENCE) };
            match answer {
                Some(answer) => return Ok(answer),
                None if quiet >= limit => return Err(self.silence("bestmove")),
                None if unanswered_pings > 0 => {}
                None => {
                    unanswered_pings = 1;
                    self.process.send("isready");
                }
            }
        }
    }

    fn expect<T>(&mut self, awaited: &'static str, pick: impl FnMut(Reply) -> Option<T>) -> Result<T, Halt> {
        let deadline = Instant::now() + self.config.scaled(PATIENCE);
        self.wait(deadline, pick)?.ok_or_else(|| self.silence(awaited))
    }

    fn wait<T>(&mut self, deadline: Instant, mut pick: impl FnMut(Reply) -> Option<T>) -> Result<Option<T>, Halt> {
        while let Some(reply) = self.process.receive(deadline)? {
            if let Some(picked) = pick(reply) {
                return Ok(Some(picked));
            }
        }
        Ok(None)
    }

    fn silence(&self, awaited: &'static str) -> Halt {
        self.process.notes.lock().instead_of(awaited).into()
    }

    fn forget(&self) {
        *self.process.notes.lock() = Heard::default();
    }
}

fn answer(reply: Reply, start: Instant) -> Option<Answer> {
    let Reply::BestMove { text, evaluation, at } = reply else { return None };
    Some(Answer { text, evaluation, spent: at.saturating_duration_since(start) })
}

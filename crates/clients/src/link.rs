//! Waiting for an engine. Every wait has an end.

use std::mem;
use std::time::{Duration, Instant};

use crate::config::EngineConfig;
use crate::fault::{Fault, Halt};
use crate::line::{Identity, Line, Reply};
use crate::listener::Heard;
use crate::player::Thought;
use crate::process::Process;
use crate::stop::Stop;
use crate::trace::Trace;

/// The wait for a reply that takes no search.
const PATIENCE: Duration = Duration::from_secs(20);
/// The wait for a move after its time is up, which tells a slow engine from a hung one.
pub(crate) const GRACE: Duration = Duration::from_secs(1);
/// How long a search without a clock may print nothing, unless the engine also leaves a ping unanswered.
const MAX_SILENCE: Duration = Duration::from_secs(300);

/// What waiting needs to know of a protocol.
#[derive(Clone, Copy)]
pub(crate) struct Dialect {
    pub parse: fn(&str) -> Line,
    /// The word with which a move comes.
    pub answer: &'static str,
    /// Asks for the move now.
    pub hurry: &'static str,
    /// Asks a searching engine for a sign of life.
    pub ping: Option<&'static str>,
}

pub(crate) struct Link<'a> {
    pub config: EngineConfig,
    dialect: Dialect,
    process: Process<'a>,
}

impl<'a> Link<'a> {
    pub fn open(config: &EngineConfig, dialect: Dialect, trace: Trace, stop: &'a Stop<'a>) -> Result<Self, Halt> {
        let mut process = Process::spawn(config, dialect.parse, trace, stop).map_err(Halt::CannotStart)?;
        config.greeting.iter().for_each(|line| process.send(line));
        Ok(Self { config: config.clone(), dialect, process })
    }

    pub fn send(&mut self, lines: &str) {
        self.process.send(lines);
    }

    pub fn quit(self) {
        self.process.quit();
    }

    pub fn patience(&self) -> Duration {
        self.config.scaled(PATIENCE).max(self.config.least_patience)
    }

    /// Waits for a reply that takes no search, and passes over others.
    pub fn expect(&mut self, awaited: &'static str, mut is_it: impl FnMut(&Reply) -> bool) -> Result<(), Halt> {
        let found = self.wait(Instant::now() + self.patience(), |heard| is_it(&heard.reply).then_some(()))?;
        found.ok_or_else(|| self.silence(awaited))
    }

    /// Starts the clock with `command`, and stops it at the reply that `pick` takes. That must come within the
    /// `allowance`, if there is one, and the engine's margin.
    pub fn ask_for_move<T>(
        &mut self,
        command: &str,
        allowance: Option<Duration>,
        mut pick: impl FnMut(Reply) -> Option<T>,
    ) -> Result<(T, Thought), Halt> {
        let start = Instant::now();
        self.send(command);
        let mut pick = |Heard { reply, progress, at }| {
            let spent = at.saturating_duration_since(start);
            Some((pick(reply)?, Thought { evaluation: progress.evaluation(), counters: progress.counters, spent }))
        };
        let Some(allowance) = allowance else { return self.wait_without_clock(start, pick) };
        let limit = allowance + self.config.margin();
        let (answer, thought) = match self.wait(start + limit, &mut pick)? {
            Some(answer) => answer,
            None => {
                self.send(self.dialect.hurry);
                let deadline = Instant::now() + self.config.scaled(GRACE);
                self.wait(deadline, pick)?.ok_or_else(|| self.silence(self.dialect.answer))?
            }
        };
        if thought.spent > limit { Err(Fault::Late(thought.spent - allowance).into()) } else { Ok((answer, thought)) }
    }

    /// With no clock to run out, a search goes on for as long as the engine shows signs of life.
    fn wait_without_clock<T>(&mut self, start: Instant, mut pick: impl FnMut(Heard) -> Option<T>) -> Result<T, Halt> {
        let (patience, mut is_pinged) = (self.patience(), false);
        loop {
            let answer = self.wait(Instant::now() + patience / 2, |heard| {
                is_pinged &= heard.reply != Reply::Ready;
                pick(heard)
            })?;
            let quiet = self.process.notes.lock().last_sign.unwrap_or(start).elapsed();
            let limit = if is_pinged { patience } else { self.config.scaled(MAX_SILENCE) };
            match (answer, self.dialect.ping) {
                (Some(answer), _) => return Ok(answer),
                _ if quiet >= limit => return Err(self.silence(self.dialect.answer)),
                (_, Some(ping)) if !is_pinged => {
                    is_pinged = true;
                    self.send(ping);
                }
                _ => {}
            }
        }
    }

    /// The first reply that `pick` takes, unless the deadline comes first.
    pub fn wait<T>(&mut self, deadline: Instant, mut pick: impl FnMut(Heard) -> Option<T>) -> Result<Option<T>, Halt> {
        while let Some(heard) = self.process.receive(deadline)? {
            if let Some(picked) = pick(heard) {
                return Ok(Some(picked));
            }
        }
        Ok(None)
    }

    /// What the engine did, given that a reply never came.
    pub fn silence(&self, awaited: &'static str) -> Halt {
        self.process.notes.lock().instead_of(awaited).into()
    }

    /// What it has said of itself on lines of their own.
    pub fn identity(&self) -> Identity {
        mem::take(&mut self.process.notes.lock().identity)
    }

    /// Clears all that it has printed so far.
    pub fn forget(&self) {
        *self.process.notes.lock() = Default::default();
    }

    /// Clears all but the progress of a search that goes on.
    pub fn forgive(&self) {
        let mut notes = self.process.notes.lock();
        notes.progress = mem::take(&mut *notes).progress;
    }
}

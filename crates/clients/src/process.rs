//! An engine's process. Dropping it kills the engine and everything that the engine started.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::process::{ChildStdin, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap};

use crate::config::EngineConfig;
use crate::fault::{Fault, Halt};
use crate::line::Line;
use crate::listener::{Flood, Heard, SharedNotes, last_words, listen};
use crate::program::{command_words, program};
use crate::stop::Stop;
use crate::trace::Trace;

/// How long an engine has to exit by itself.
const EXIT_GRACE: Duration = Duration::from_millis(500);

pub(crate) struct Process<'a> {
    child: Box<dyn ChildWrapper>,
    input: ChildStdin,
    replies: Receiver<Result<Heard, Flood>>,
    last_words: Option<Receiver<String>>,
    pub notes: SharedNotes,
    trace: Trace,
    stop: &'a Stop<'a>,
}

impl<'a> Process<'a> {
    pub fn spawn(engine: &EngineConfig, parse: fn(&str) -> Line, trace: Trace, stop: &'a Stop<'a>) -> io::Result<Self> {
        let mut child = spawn_apart(command(engine)?.into()).map_err(naming(Path::new(&engine.command)))?;
        let (input, output) = child.stdin().take().zip(child.stdout().take()).expect("both are piped");
        let notes = SharedNotes::default();
        let replies = listen(output, parse, notes.clone(), trace.clone())?;
        let last_words = child.stderr().take().map(|errors| last_words(errors, trace.clone())).transpose()?;
        Ok(Self { child, input, replies, last_words, notes, trace, stop })
    }

    /// Sends one or more lines. An engine that has stopped reading is found out by the wait for its reply.
    pub fn send(&mut self, lines: &str) {
        self.trace.sent(lines);
        let _ = self.input.write_all(format!("{lines}\n").as_bytes());
    }

    /// The next reply, or `None` at the deadline.
    pub fn receive(&mut self, deadline: Instant) -> Result<Option<Heard>, Halt> {
        while !self.stop.is_requested() {
            let left = deadline.saturating_duration_since(Instant::now());
            match self.replies.recv_timeout(left.min(Stop::POLL)) {
                Ok(heard) => return heard.map(Some).map_err(|Flood| Fault::Flood.into()),
                Err(RecvTimeoutError::Disconnected) => return Err(Fault::Crash(self.cause_of_death()).into()),
                Err(RecvTimeoutError::Timeout) if left <= Stop::POLL => return Ok(None),
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
        Err(Halt::Stopped)
    }

    pub fn quit(mut self) {
        self.send("quit");
        self.exit_status();
    }

    fn cause_of_death(&mut self) -> String {
        let status = self.exit_status().map_or("it closed its output".to_owned(), |status| status.to_string());
        match self.last_words.take().and_then(|words| words.recv_timeout(EXIT_GRACE).ok()) {
            Some(words) => format!("{status}, after saying: {words}"),
            None => status,
        }
    }

    fn exit_status(&mut self) -> Option<std::process::ExitStatus> {
        let deadline = Instant::now() + EXIT_GRACE;
        loop {
            match self.child.inner_mut().try_wait() {
                Ok(None) if Instant::now() < deadline => thread::sleep(Duration::from_millis(1)),
                status => return status.ok().flatten(),
            }
        }
    }
}

impl Drop for Process<'_> {
    fn drop(&mut self) {
        // Either fails only if nothing is left to kill or to wait for.
        let _ = self.child.start_kill();
        // The wrapper's own wait is for a message from the job on Windows, which an earlier look may have taken.
        let _ = self.child.inner_mut().wait();
    }
}

/// Starts a group that can be killed as one. Ctrl-C must not reach it, or the engine would lose its game by a crash.
fn spawn_apart(mut command: CommandWrap) -> io::Result<Box<dyn ChildWrapper>> {
    cfg_select! {
        windows => {
            use std::os::windows::process::CommandExt;

            use windows_sys::Win32::System::Threading::{CREATE_NEW_PROCESS_GROUP, CREATE_SUSPENDED};

            // The job object replaces any flags that were set before it, and wakes the process once it holds it.
            let flags = CREATE_NEW_PROCESS_GROUP | CREATE_SUSPENDED;
            command.wrap(process_wrap::std::JobObject).spawn_with(|command| command.creation_flags(flags).spawn())
        }
        _ => command.wrap(process_wrap::std::ProcessGroup::leader()).spawn(),
    }
}

fn command(engine: &EngineConfig) -> io::Result<Command> {
    let dir = engine.dir.as_deref().unwrap_or(Path::new("."));
    dir.read_dir().map_err(naming(dir))?;
    let (name, words) = command_words(engine);
    let errors = match &engine.stderr {
        Some(path) => File::options().append(true).create(true).open(path).map_err(naming(path))?.into(),
        None => Stdio::piped(),
    };
    let mut command = Command::new(program(&name, engine.dir.as_deref())?);
    command.args(words).args(&engine.args).current_dir(dir);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(errors);
    Ok(command)
}

fn naming(path: &Path) -> impl Fn(io::Error) -> io::Error {
    move |error| io::Error::new(error.kind(), format!("{}: {error}", path.display()))
}

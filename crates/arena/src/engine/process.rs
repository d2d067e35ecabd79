//! An engine's process. Dropping it kills the engine and everything that the engine started.

use std::fs::File;
use std::io::{self, Write};
use std::path::{self, Path, PathBuf};
use std::process::{ChildStdin, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{env, thread};

use process_wrap::std::{ChildWrapper, CommandWrap};

use super::fault::{Fault, Halt};
use super::line::Line;
use super::listener::{Flood, Heard, SharedNotes, last_words, listen};
use super::trace::Trace;
use crate::config::EngineConfig;
use crate::stop::Stop;

/// How long an engine has to exit by itself.
const EXIT_GRACE: Duration = Duration::from_millis(500);

pub(super) struct Process<'a> {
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
        let mut command = CommandWrap::from(command(engine)?);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        let mut child = command.spawn().map_err(naming(Path::new(&engine.command)))?;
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
            match self.child.try_wait() {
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
        let _ = self.child.wait();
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

/// `cmd="python3 engine.py"` is several words, unless a file has that very name.
fn command_words(engine: &EngineConfig) -> (String, Vec<String>) {
    let dir = engine.dir.as_deref().unwrap_or(Path::new("."));
    let is_one_word = dir.join(&engine.command).is_file() || !engine.command.contains(' ');
    let mut words = if is_one_word { None } else { shlex::split(&engine.command) }.unwrap_or_default().into_iter();
    (words.next().unwrap_or_else(|| engine.command.clone()), words.collect())
}

/// The files that an engine's `cmd=` may stand for.
pub(crate) fn programs(engine: &EngineConfig) -> Vec<PathBuf> {
    let ((name, words), dir) = (command_words(engine), engine.dir.as_deref());
    let folders = env::var_os("PATH").unwrap_or_default();
    let on_path = env::split_paths(&folders).map(|folder| folder.join(&name));
    let words = words.iter().map(|word| dir.unwrap_or(Path::new(".")).join(word));
    program(&name, dir).into_iter().chain(on_path).chain(words).collect()
}

/// Looks for a program in the engine's `dir`, then in ours, then on `PATH`. Plain `ettu` is the running program.
fn program(name: &str, dir: Option<&Path>) -> io::Result<PathBuf> {
    match dir.map(|dir| dir.join(name)).filter(|path| path.is_file()) {
        Some(path) => path::absolute(path),
        None if name == EngineConfig::OWN_COMMAND => env::current_exe(),
        None if Path::new(name).is_file() => path::absolute(name),
        None => Ok(name.into()),
    }
}

fn naming(path: &Path) -> impl Fn(io::Error) -> io::Error {
    move |error| io::Error::new(error.kind(), format!("{}: {error}", path.display()))
}

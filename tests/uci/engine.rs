//! The real binary, driven as a GUI drives it.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

/// Only a hang takes this long, however busy the machine.
const PATIENCE: Duration = Duration::from_secs(60);

/// Mate in one with `a1a8`, on the last ply before the fifty-move rule.
pub const MATE_IN_ONE: &str = "position fen 7k/8/6K1/8/8/8/8/R7 w - - 99 80";

pub fn command() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_ettu"));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

pub struct Engine {
    process: Child,
    input: Option<ChildStdin>,
    lines: Receiver<String>,
}

impl Engine {
    pub fn start() -> Self {
        let mut process = command().stderr(Stdio::inherit()).spawn().unwrap();
        let (sender, lines) = channel();
        let output = BufReader::new(process.stdout.take().unwrap());
        std::thread::spawn(move || output.lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
        Self { input: process.stdin.take(), process, lines }
    }

    pub fn send(&mut self, text: impl AsRef<[u8]>) -> &mut Self {
        self.input.as_mut().unwrap().write_all(&[text.as_ref(), b"\n"].concat()).unwrap();
        self
    }

    /// All the output up to and including the next line that starts with `last`.
    #[track_caller]
    pub fn until(&mut self, last: &str) -> Output {
        let mut lines = Vec::new();
        while !lines.last().is_some_and(|line: &String| line.starts_with(last)) {
            match self.lines.recv_timeout(PATIENCE) {
                Ok(line) => lines.push(line),
                Err(error) => panic!("no '{last}' ({error}) after {lines:#?}"),
            }
        }
        Output(lines)
    }

    #[track_caller]
    pub fn search(&mut self, commands: &str) -> Output {
        self.send(commands).until("bestmove")
    }

    /// Closes the input, and returns the rest of the output once the engine has exited cleanly.
    #[track_caller]
    pub fn finish(&mut self) -> Output {
        self.input = None;
        let lines = std::iter::from_fn(|| self.lines.recv_timeout(PATIENCE).ok()).collect();
        let exit = (0..PATIENCE.as_millis()).find_map(|_| {
            std::thread::sleep(Duration::from_millis(1));
            self.process.try_wait().unwrap()
        });
        assert!(exit.is_some_and(|status| status.success()), "{exit:?} after {lines:#?}");
        Output(lines)
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

/// All that a fresh engine says to this input.
#[track_caller]
pub fn run(input: impl AsRef<[u8]>) -> Output {
    Engine::start().send(input).finish()
}

#[derive(Debug)]
pub struct Output(pub Vec<String>);

impl Output {
    /// The rest of each line that starts with `prefix`.
    pub fn after(&self, prefix: &str) -> Vec<&str> {
        self.0.iter().filter_map(|line| line.strip_prefix(prefix)).collect()
    }

    pub fn best_moves(&self) -> Vec<&str> {
        self.after("bestmove ").iter().map(|rest| rest.split(' ').next().unwrap()).collect()
    }

    pub fn errors(&self) -> Vec<&str> {
        self.after("info string error: ")
    }

    /// The `count` words after `name` in the last search line.
    #[track_caller]
    pub fn last(&self, name: &str, count: usize) -> String {
        let line = self.0.iter().rfind(|line| line.starts_with("info depth")).expect("there is a search line");
        line.split(' ').skip_while(|&word| word != name).skip(1).take(count).collect::<Vec<_>>().join(" ")
    }

    #[track_caller]
    pub fn score(&self) -> String {
        self.last("score", 2)
    }

    /// What a repeated search must repeat.
    #[track_caller]
    pub fn signature(&self) -> [String; 3] {
        [self.last("nodes", 1), self.score(), self.last("pv", 200)]
    }

    #[track_caller]
    pub fn assert_one_error(&self, naming: &str) {
        assert!(matches!(self.errors()[..], [error] if error.contains(naming)), "no '{naming}' in {self:#?}");
    }

    #[track_caller]
    pub fn assert_legal_first_move(&self) {
        let start = ettu_core::Position::start(ettu_core::Rules::default());
        assert!(matches!(self.best_moves()[..], [mv] if start.parse_uci(mv).is_ok()), "{self:#?}");
    }
}

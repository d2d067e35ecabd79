use std::path::PathBuf;
use std::process::{Command, Output};
use std::time::{Duration, Instant};
use std::{fs, thread};

use ettu_records::pgn::{Entry, Reader};
use tempfile::TempDir;

use crate::mock;

/// A scratch directory in which commands run.
pub struct Arena(TempDir);

pub struct Ran {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { code: output.status.code(), out, err }
    }
}

impl Arena {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    pub fn write(&self, name: &str, text: impl AsRef<[u8]>) {
        fs::write(self.path(name), text).unwrap();
    }

    /// `ettu` with these words, in which `MOCK` stands for an engine's flag and command, and `~` for a space.
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_ettu"));
        for word in line.split_whitespace() {
            command.args(if word == "MOCK" { mock::flags() } else { vec![word.replace('~', " ")] });
        }
        command.current_dir(self.0.path());
        command
    }

    pub fn run(&self, line: &str) -> Ran {
        self.command(line).output().unwrap().into()
    }

    /// The output of a command that must succeed.
    pub fn output(&self, line: &str) -> String {
        let ran = self.run(line);
        assert_eq!(ran.code, Some(0), "{line}\n{}{}", ran.out, ran.err);
        ran.out
    }

    /// The errors of a command that must fail.
    pub fn refusal(&self, line: &str) -> String {
        let ran = self.run(line);
        assert_eq!(ran.code, Some(1), "{line}\n{}{}", ran.out, ran.err);
        ran.err
    }

    /// The games of a file, which must all be whole and legal.
    pub fn games(&self, name: &str) -> Vec<Entry> {
        let games: Vec<_> = Reader::open(self.path(name)).unwrap().map(Result::unwrap).collect();
        games.iter().for_each(|game| assert!(game.is_whole() && game.game(None).is_ok(), "{}", game.text()));
        games
    }

    /// Each game's place in the schedule, players and moves, in an order that does not depend on the files'.
    pub fn contents(&self, names: &[&str]) -> Vec<String> {
        let describe = |entry: Entry| {
            let game = entry.game(None).unwrap();
            format!("{} {} {} {:?}", tag(&entry, "Schedule"), tag(&entry, "White"), game.start().fen(), game.moves())
        };
        let mut games: Vec<_> = names.iter().flat_map(|name| self.games(name)).map(describe).collect();
        games.sort();
        games
    }
}

pub fn tag<'a>(game: &'a Entry, name: &str) -> &'a str {
    game.tags().get(name).unwrap_or_default()
}

#[track_caller]
pub fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "'{part}' is not in:\n{text}");
}

#[track_caller]
pub fn wait_until(condition: impl Fn() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < Duration::from_secs(60), "it never happened");
        thread::sleep(Duration::from_millis(5));
    }
}

//! An engine that plays arbitrary but repeatable moves, and misbehaves on request.
//!
//! It is this test program, started again. `initstr=` tells it how to behave; see [`Mock::hear`].

use std::fs::{self, File};
use std::io::{self, BufRead, Write};
use std::process::{self, Command, Stdio};
use std::time::Duration;
use std::{env, thread};

use ettu_core::{Game, Move, Position, Rules};

use crate::mock_xboard::XBoardMock;

/// These run the one test below, which the last of them turns into an engine.
const ARGS: [&str; 4] = ["--nocapture", "--exact", "mock::the_mock_plays_legal_moves", "as-engine"];

pub fn flags() -> Vec<String> {
    let command = format!("cmd={}", env::current_exe().unwrap().display());
    ["-engine".to_owned(), command].into_iter().chain(ARGS.map(|arg| format!("arg={arg}"))).collect()
}

#[derive(Default)]
struct Mock {
    habit: String,
    rules: Rules,
    position: Option<Position>,
    /// As `info` gives it.
    score: Option<String>,
    is_pondering: bool,
    /// Takes over after `xboard`.
    xboard: Option<XBoardMock>,
}

impl Mock {
    fn serve(input: impl BufRead, out: &mut impl Write) -> io::Result<()> {
        let mut mock = Self::default();
        for line in input.lines() {
            match mock.hear(&line?) {
                Some(answer) => writeln!(out, "\n{answer}")?,
                None => break,
            }
        }
        Ok(())
    }

    fn hear(&mut self, line: &str) -> Option<String> {
        if let Some(xboard) = &mut self.xboard {
            return xboard.hear(line);
        }
        match line.split(' ').collect::<Vec<_>>()[..] {
            ["xboard"] => self.xboard = Some(XBoardMock::new(&self.habit)),
            ["habit", habit] => self.habit = habit.to_owned(),
            ["score", score] => self.score = Some(format!("cp {score}")),
            ["mate", moves] => self.score = Some(format!("mate {moves}")),
            ["uci"] => return Some(self.introduce()),
            ["isready"] => return Some("readyok".to_owned()),
            ["ucinewgame"] if self.habit == "crash-between-games" => process::exit(4),
            ["setoption", "name", "UCI_Variant", "value", variant] => self.rules = variant.parse().unwrap(),
            ["setoption", "name", "KingLeap", "value", value] => {
                self.rules = self.rules.with(ettu_core::Switch::KingLeap, value).unwrap();
            }
            ["position", ..] if !self.is_pondering => self.position = Some(self.read_position(line)),
            ["go", "ponder", ..] if self.habit == "impatient" => return Some(self.best_move()),
            ["go", "ponder", ..] => self.is_pondering = true,
            ["stop"] if self.habit == "deaf" => {}
            ["stop" | "ponderhit"] if self.is_pondering => {
                self.is_pondering = false;
                return Some(self.best_move());
            }
            ["position" | "go" | "ucinewgame", ..] if self.is_pondering => process::exit(5),
            ["go", ..] => return Some(self.go()),
            ["stop"] if self.habit == "late" => return Some(self.best_move()),
            ["quit"] => return None,
            _ => {}
        }
        Some(String::new())
    }

    fn introduce(&self) -> String {
        let options = match self.habit.as_str() {
            "mute" => hang(),
            "chess-only" => "",
            _ => {
                "option name UCI_Variant type combo default chess var chess var chess960 var shatren var chadarangam var shatranj var chaturanga\n\
                 option name KingLeap type combo default preset var preset var none\n\
                 option name Clear Hash type button\n\
                 option name Ponder type check default true\n\
                 option name Hash type spin default 1 min 1 max 8\n"
            }
        };
        format!("id name Mock\n{options}uciok")
    }

    fn read_position(&self, line: &str) -> Position {
        let (start, moves) = line.split_once(" moves ").unwrap_or((line, ""));
        let fen = start.strip_prefix("position fen ");
        let start = fen.map_or(Position::start(self.rules), |fen| Position::from_fen(self.rules, fen).unwrap());
        moves.split_whitespace().fold(start, |position, text| position.play(position.parse_uci(text).unwrap()))
    }

    fn go(&self) -> String {
        let mut out = io::stdout();
        match self.habit.as_str() {
            "crash" => {
                eprintln!("out of cheese");
                process::exit(3)
            }
            "block-log" => process::exit(fs::remove_file("log").and_then(|()| fs::create_dir("log")).is_err().into()),
            "hang" => hang(),
            "hang-with-child" => hang_with_child(),
            "hang-with-lock" => hang_with_lock(),
            "late" => String::new(),
            "flood" => repeat(&format!("info string {}\n", "x".repeat(4000))),
            "brief-flood" => "info nodes 1\n".repeat(25_000),
            "endless-line" => repeat(&"x".repeat(4000)),
            "flood-replies" => repeat(&format!("readyok{}\n", " ".repeat(4000))),
            "rubbish" => out.write_all(b"\x1b[2J\xff\xfe}{ 1-0\n").map(|()| String::new()).unwrap(),
            "illegal" => "bestmove a1a1".to_owned(),
            "null" => "bestmove 0000".to_owned(),
            "garbled" => "bestmove }\"{".to_owned(),
            "chatter" => format!("Thinking...\r\n{}\r", self.best_move()),
            _ => self.best_move(),
        }
    }

    fn best_move(&self) -> String {
        let position = self.position.unwrap();
        let (mv, score) = (choice(&position, 0).unwrap(), self.score.as_deref().unwrap_or("cp 0"));
        let (after, miss) = (position.play(mv), matches!(self.habit.as_str(), "guess-wrong" | "deaf"));
        let ponder = choice(&after, miss.into()).map(|reply| format!(" ponder {}", after.uci(reply)));
        format!(
            "info depth 3 nodes 77\ninfo score {score}\nbestmove {}{}",
            position.uci(mv),
            ponder.unwrap_or_default()
        )
    }
}

/// The move that every mock plays, or one so many places after it.
pub fn choice(position: &Position, offset: u64) -> Option<Move> {
    let moves = position.legal_moves();
    Some(moves[position.key().wrapping_add(offset).checked_rem(moves.len() as u64)? as usize])
}

/// Long enough for any test, yet a test that fails leaves nothing behind for good.
fn hang() -> ! {
    thread::sleep(Duration::from_secs(120));
    process::exit(0)
}

/// Hangs along with a process of its own. The file `alive` stays locked while that one lives.
fn hang_with_child() -> ! {
    let mut child = Command::new(env::current_exe().unwrap());
    let mut child = child.args(ARGS).stdin(Stdio::piped()).stdout(Stdio::null()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(b"habit hang-with-lock\ngo\n").unwrap();
    child.wait().unwrap();
    hang()
}

fn hang_with_lock() -> ! {
    let alive = File::create("alive").unwrap();
    alive.lock().unwrap();
    File::create("hanging").unwrap();
    hang()
}

fn repeat(text: &str) -> ! {
    while io::stdout().write_all(text.as_bytes()).is_ok() {}
    process::exit(0)
}

#[test]
fn the_mock_plays_legal_moves() {
    if env::args().skip(1).eq(ARGS) {
        process::exit(Mock::serve(io::stdin().lock(), &mut io::stdout()).is_err().into());
    }
    let mut answers = Vec::new();
    Mock::serve("position startpos moves e2e4\ngo\n".as_bytes(), &mut answers).unwrap();
    let mut game = Game::new(Position::start(Rules::default()));
    game.play(game.position().parse_uci("e2e4").unwrap()).unwrap();
    let reply = String::from_utf8(answers).unwrap().split_once("bestmove ").unwrap().1[..4].to_owned();
    assert!(game.position().parse_uci(&reply).is_ok(), "{reply}");
}

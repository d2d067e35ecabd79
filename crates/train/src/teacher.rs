//! Another chess engine as the source of labels, driven over UCI.

use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use ettu_core::{Game, Move, Variant};

use crate::Error;
use crate::player::{Labeller, WIN};

pub struct Teacher {
    program: PathBuf,
    depth: u32,
    process: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
}

impl Teacher {
    pub fn start(program: &Path, depth: u32) -> Result<Self, Error> {
        let mut process = (Command::new(program).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn())
            .map_err(|error| Error::Teacher(program.to_owned(), format!("does not start: {error}")))?;
        let input = process.stdin.take().expect("it was piped");
        let output = BufReader::new(process.stdout.take().expect("it was piped"));
        let mut teacher = Self { program: program.to_owned(), depth, process, input, output };
        teacher.ask("uci\n", "uciok", |_| {})?;
        teacher.ask("setoption name Hash value 1\nisready\n", "readyok", |_| {})?;
        Ok(teacher)
    }

    fn fault(&self, cause: impl Into<String>) -> Error {
        Error::Teacher(self.program.clone(), cause.into())
    }

    /// Sends commands and returns the line that starts with `last`. `visit` sees the lines before it.
    fn ask(&mut self, commands: &str, last: &str, mut visit: impl FnMut(&str)) -> Result<String, Error> {
        let mut line = String::new();
        let sent = self.input.write_all(commands.as_bytes()).is_ok();
        while sent && self.output.read_line(&mut line).is_ok_and(|bytes| bytes > 0) {
            if line.starts_with(last) {
                return Ok(line);
            }
            visit(&line);
            line.clear();
        }
        Err(self.fault(format!("stopped before it said '{last}'")))
    }
}

fn score_of(info: &str) -> Option<i16> {
    let mut words = info.split_once(" score ")?.1.split_whitespace();
    match (words.next()?, words.next()?.parse::<i32>().ok()?) {
        ("mate", moves) => Some(if moves > 0 { WIN } else { -WIN }),
        (_, centipawns) => Some(centipawns.clamp((-WIN).into(), WIN.into()) as i16),
    }
}

impl Labeller for Teacher {
    fn new_game(&mut self, game: &Game) -> Result<(), Error> {
        let shuffled = game.start().rules().variant() == Variant::Chess960;
        let commands = format!("setoption name UCI_Chess960 value {shuffled}\nucinewgame\nisready\n");
        self.ask(&commands, "readyok", |_| {}).map(drop)
    }

    fn best_move(&mut self, game: &Game) -> Result<(Move, i16), Error> {
        // The moves since the last capture or pawn move are all that a repetition needs.
        let first = game.moves().len().saturating_sub(game.position().halfmove_clock() as usize);
        let recent = game.positions()[first..].iter().zip(&game.moves()[first..]);
        let moves: Vec<String> = recent.map(|(position, &mv)| position.uci(mv)).collect();
        let (fen, moves) = (game.positions()[first].fen(), moves.join(" "));
        let commands = format!("position fen {fen} moves {moves}\ngo depth {}\n", self.depth);
        let mut score = None;
        let answer = self.ask(&commands, "bestmove", |info| score = score_of(info).or(score))?;
        let mv = game.position().parse_uci(answer.split_whitespace().nth(1).unwrap_or_default());
        let mv = mv.map_err(|error| self.fault(format!("erred in {}: {error}", game.position().fen())))?;
        Ok((mv, score.ok_or_else(|| self.fault("gave no score"))?))
    }
}

impl Drop for Teacher {
    fn drop(&mut self) {
        // Either call fails only if the process has already gone.
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

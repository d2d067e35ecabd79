//! The mock engine's side of XBoard's protocol, for chess.

use std::process;

use ettu_core::{Piece, Position, Rules, Setup, Square};

use crate::mock::choice;

pub struct XBoardMock {
    habit: String,
    position: Position,
    is_forced: bool,
    /// During `edit`: the board so far, and whether the men are Black's.
    edit: Option<(Setup, bool)>,
}

impl XBoardMock {
    pub fn new(habit: &str) -> Self {
        Self { habit: habit.to_owned(), position: Position::start(Rules::default()), is_forced: false, edit: None }
    }

    pub fn hear(&mut self, line: &str) -> Option<String> {
        if self.edit.is_some() {
            self.place(line);
            return Some(String::new());
        }
        match line.split_once(' ').unwrap_or((line, "")) {
            _ if self.habit == "silent" => {}
            ("edit", _) if self.habit == "no-edit" => {}
            ("sd", _) if self.habit == "no-depth" => return Some(format!("Error (unknown command): {line}")),
            ("st", seconds) if !seconds.parse::<u32>().is_ok_and(|seconds| seconds > 0) => process::exit(6),
            ("sd" | "st" | "level", _) => {}
            ("protover", _) => return Some(self.features().to_owned()),
            ("ping", number) => return Some(format!("pong {number}")),
            ("new", _) => *self = Self::new(&self.habit),
            ("force", _) => self.is_forced = true,
            ("setboard", fen) => self.position = Position::from_fen(Rules::default(), fen).unwrap(),
            ("edit", _) => self.edit = Some((Setup::default(), false)),
            ("go", _) => return Some(self.think()),
            ("usermove", text) => return Some(self.take(text)),
            ("quit", _) => return None,
            (text, "") if self.habit == "old" && self.position.parse_uci(text).is_ok() => return Some(self.take(text)),
            _ => return Some(format!("Illegal move: {line}")),
        }
        Some(String::new())
    }

    fn features(&self) -> &'static str {
        match self.habit.as_str() {
            "old" | "no-edit" => "",
            "san" => "feature san=1 ping=1 setboard=1 usermove=1 done=1",
            _ => {
                "feature done=0 myname=\"X Mock\" ping=1 setboard=1 usermove=1 memory=1 analyze=0\n\
                 feature option=\"Own Book -check 1\" done=1"
            }
        }
    }

    fn place(&mut self, line: &str) {
        let (setup, is_black) = self.edit.as_mut().unwrap();
        match line {
            "#" => {}
            "c" => *is_black = true,
            "." => {
                setup.turn = self.position.turn();
                let usual = Position::start(Rules::default());
                let is_home = |square: Square| setup.board[square.index()] == usual.piece_at(square);
                let castles = |&rook: &Square| is_home(rook) && is_home(Square::new(4, rook.rank()));
                setup.castling = usual.setup().castling.into_iter().filter(castles).collect();
                self.position = Position::from_setup(Rules::default(), setup).unwrap();
                self.edit = None;
            }
            _ => {
                let man = if *is_black { line.to_lowercase() } else { line.to_owned() };
                let square: Square = line[1..].parse().unwrap();
                setup.board[square.index()] = Piece::from_letter(man.chars().next().unwrap());
            }
        }
    }

    fn take(&mut self, text: &str) -> String {
        let mv = self.position.parse_xboard(text).unwrap();
        if self.habit == "san" && self.position.san(mv) != text {
            process::exit(5);
        }
        self.position = self.position.play(mv);
        match self.habit.as_str() {
            "refuse" => format!("Illegal move (no such man): {text}"),
            _ if self.is_forced => String::new(),
            _ => self.think(),
        }
    }

    fn think(&mut self) -> String {
        let (before, mv) = (self.position, choice(&self.position, 0).unwrap());
        let (text, win) = (before.xboard(mv), before.turn().pick("1-0", "0-1"));
        (self.position, self.is_forced) = (before.play(mv), false);
        match self.habit.as_str() {
            "resign" => "resign".to_owned(),
            "concede" => format!("{} {{I give up}}", before.turn().pick("0-1", "1-0")),
            "boast" => format!("{win} {{I win}}"),
            "claim-draw" => format!("1/2-1/2 {{Draw}}\nmove {text}"),
            "claim-draw-after" => format!("move {text}\n1/2-1/2 {{Draw}}"),
            "old" => format!("1. ... {text}\nMy move is: {text}"),
            "san" => format!("move {}", before.san(mv)),
            _ => format!("4 25 0 99 {text}\nmove {text}"),
        }
    }
}

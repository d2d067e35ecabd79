//! The one module that touches `vampirc-uci`.
//!
//! That crate's parser panics on some lines and silently drops parts of others. So it is given only tidy pieces that it
//! reads correctly: one command word, one option, or one clause of `go` with its number in range. FENs and moves go to
//! the rules core instead, which knows more forms and says what is wrong.

use std::time::Duration;

use ettu_book::BookMove;
use ettu_core::{Move, Position};
use ettu_search::{Bound, Limits, Line, MAX_MATE, Report, Score};
use vampirc_uci::{
    UciInfoAttribute as Info, UciMessage, UciMove, UciOptionConfig, UciSquare, UciTimeControl, parse_one,
};

use crate::console::LineTooLong;
use crate::controller::{Answer, Mode};
use crate::options::{Domain, EngineOption};
use crate::tools::MAX_PERFT_DEPTH;

const TWELVE_DIGITS: f64 = 999_999_999_999.0;
/// The words of `go` that take a number, each with the largest that the parser reads whole.
const NUMBERED: [(&str, f64); 10] = [
    ("wtime", TWELVE_DIGITS),
    ("btime", TWELVE_DIGITS),
    ("winc", TWELVE_DIGITS),
    ("binc", TWELVE_DIGITS),
    ("movetime", TWELVE_DIGITS),
    ("nodes", TWELVE_DIGITS),
    ("movestogo", 255.0),
    ("depth", 255.0),
    ("mate", MAX_MATE as f64),
    ("perft", MAX_PERFT_DEPTH as f64),
];
/// How long to search when a faulty `go` is left with no limit, since its sender expects a move.
const FAULTY_GO_TIME: Duration = Duration::from_millis(100);
const MAX_MESSAGE_CHARS: usize = 400;

#[derive(Debug, PartialEq)]
pub enum Command {
    Uci,
    IsReady,
    NewGame,
    SetOption {
        name: String,
        value: String,
    },
    Position(Result<PositionText, String>),
    Go(Box<Go>),
    Stop,
    PonderHit,
    Quit,
    Bench(Option<u32>),
    Draw,
    Evaluate,
    Help,
    /// Part of the protocol, and of no use to this engine.
    Ignored,
    Faulty(String),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct PositionText {
    /// None for the start position.
    pub fen: Option<String>,
    pub moves: String,
}

/// The arrays hold White's, then Black's.
#[derive(Debug, Default, PartialEq)]
pub struct Go {
    pub limits: Limits,
    pub mode: Mode,
    pub clocks: [Option<Duration>; 2],
    pub increments: [Duration; 2],
    pub moves_to_go: Option<u32>,
    pub search_moves: Vec<String>,
    pub perft: Option<u32>,
    /// The parts that were skipped.
    pub faults: Vec<String>,
}

/// The command on a line, unless it is blank. As the protocol asks, unknown words before it are passed over.
pub fn parse(line: &str) -> Option<Command> {
    let mut rest = line.trim();
    while !rest.is_empty() {
        let (word, arguments) = rest.split_once(char::is_whitespace).unwrap_or((rest, ""));
        if let Some(command) = parse_command(&word.to_ascii_lowercase(), arguments.trim_start()) {
            return Some(command);
        }
        rest = arguments.trim_start();
    }
    (!line.trim().is_empty()).then(|| Command::Faulty(format!("unknown command '{line}': type help for a list")))
}

pub fn too_long(line: &LineTooLong) -> Command {
    match parse(&line.start) {
        Some(Command::Position(_)) => Command::Position(Err(line.to_string())),
        _ => Command::Faulty(line.to_string()),
    }
}

fn parse_command(word: &str, arguments: &str) -> Option<Command> {
    Some(match word {
        "position" => Command::Position(parse_position(arguments)),
        "go" => Command::Go(Box::new(parse_go(arguments))),
        "setoption" => parse_option(arguments),
        "bench" if arguments.is_empty() => Command::Bench(None),
        "bench" => arguments.parse().map_or_else(
            |_| Command::Faulty(format!("bench takes a depth, not '{arguments}'")),
            |depth| Command::Bench(Some(depth)),
        ),
        "d" => Command::Draw,
        "eval" => Command::Evaluate,
        "help" => Command::Help,
        "debug" | "register" => Command::Ignored,
        // The parser takes `isreadyx` for `isready`, so a word must also be all that it read.
        _ => match Some(parse_one(word)).filter(|message| message.to_string() == word)? {
            UciMessage::Uci => Command::Uci,
            UciMessage::IsReady => Command::IsReady,
            UciMessage::UciNewGame => Command::NewGame,
            UciMessage::Stop => Command::Stop,
            UciMessage::PonderHit => Command::PonderHit,
            UciMessage::Quit => Command::Quit,
            _ => return None,
        },
    })
}

fn parse_option(arguments: &str) -> Command {
    // The parser refuses a `value` with nothing after it, so every value gets a last character to take off again.
    let has_value = arguments.split_whitespace().any(|word| word.eq_ignore_ascii_case("value"));
    let tidy = arguments.replace(|c: char| c.is_whitespace(), " ");
    match parse_one(&format!("setoption {tidy} {}$", if has_value { "" } else { "value " })) {
        UciMessage::SetOption { name, value: Some(mut value) } => {
            value.pop();
            Command::SetOption { name, value: value.trim().to_owned() }
        }
        _ => Command::Faulty(format!("'setoption {arguments}' should read 'setoption name NAME value VALUE'")),
    }
}

fn parse_position(arguments: &str) -> Result<PositionText, String> {
    let words: Vec<&str> = arguments.split_whitespace().collect();
    let end = words.iter().position(|word| word.eq_ignore_ascii_case("moves")).unwrap_or(words.len());
    let fen = match &words[..end] {
        [word] if word.eq_ignore_ascii_case("startpos") => None,
        [word, fields @ ..] if word.eq_ignore_ascii_case("fen") => Some(fields.join(" ")),
        other => {
            return Err(format!("position takes 'startpos' or 'fen FEN', then 'moves', not '{}'", other.join(" ")));
        }
    };
    Ok(PositionText { fen, moves: words.get(end + 1..).unwrap_or_default().join(" ") })
}

fn parse_go(arguments: &str) -> Go {
    let largest = |word: &str| NUMBERED.iter().find(|numbered| numbered.0 == word).map(|numbered| numbered.1);
    let is_operand = |word: &&str| largest(word).is_none() && !["ponder", "infinite", "searchmoves"].contains(word);
    let (mut go, arguments) = (Go::default(), arguments.to_ascii_lowercase());
    let mut words = arguments.split_whitespace().peekable();
    while let Some(word) = words.next() {
        if let Some(largest) = largest(word) {
            let operand = words.next_if(is_operand).unwrap_or_default();
            match operand.parse::<f64>().ok().filter(|number| !number.is_nan()).map(|n| n.clamp(0.0, largest) as u64) {
                Some(depth) if word == "perft" => go.perft = Some(depth as u32),
                Some(number) => go.merge(&format!("{word} {number}")),
                None => go.faults.push(format!("go {word} takes a number, not '{operand}'")),
            }
        } else if word == "searchmoves" {
            go.search_moves.extend(std::iter::from_fn(|| words.next_if(is_operand)).map(str::to_owned));
        } else if is_operand(&word) {
            go.faults.push(format!("go does not know '{word}'"));
        } else {
            go.merge(word);
        }
    }
    if !go.faults.is_empty() && !go.limits.has_an_end() && go.clocks == [None; 2] && go.mode == Mode::default() {
        go.limits.movetime = Some(FAULTY_GO_TIME);
    }
    go
}

impl Go {
    /// Takes in one clause. The parser would keep only one kind of time control from a whole line.
    fn merge(&mut self, clause: &str) {
        let UciMessage::Go { time_control, search_control } = parse_one(&format!("go {clause}")) else { return };
        let time = |time: Option<vampirc_uci::Duration>| time?.to_std().ok();
        match time_control {
            Some(UciTimeControl::Ponder) => self.mode.ponder = true,
            Some(UciTimeControl::Infinite) => self.mode.infinite = true,
            Some(UciTimeControl::MoveTime(limit)) => self.limits.movetime = time(Some(limit)),
            Some(UciTimeControl::TimeLeft {
                white_time,
                black_time,
                white_increment,
                black_increment,
                moves_to_go,
            }) => {
                let sides = [(white_time, white_increment), (black_time, black_increment)];
                for (side, (clock, increment)) in sides.into_iter().enumerate() {
                    self.clocks[side] = time(clock).or(self.clocks[side]);
                    self.increments[side] = time(increment).unwrap_or(self.increments[side]);
                }
                self.moves_to_go = moves_to_go.map(u32::from).or(self.moves_to_go);
            }
            None => {}
        }
        if let Some(control) = search_control {
            self.limits.depth = control.depth.map(u32::from).or(self.limits.depth);
            self.limits.mate = control.mate.map(u32::from).or(self.limits.mate);
            self.limits.nodes = control.nodes.or(self.limits.nodes);
        }
    }
}

/// The answer to `uci`.
pub fn identity() -> String {
    let name = UciMessage::id_name(concat!("Ettu ", env!("CARGO_PKG_VERSION")));
    let options = EngineOption::all().map(|option| UciMessage::Option(describe(option)));
    let messages = [name, UciMessage::id_author("the Ettu developers")].into_iter().chain(options);
    messages.chain([UciMessage::UciOk]).map(|message| message.to_string()).collect::<Vec<_>>().join("\n")
}

fn describe(option: EngineOption) -> UciOptionConfig {
    let name = option.name().to_owned();
    match option.domain() {
        Domain::Check { default } => UciOptionConfig::Check { name, default: Some(default) },
        Domain::Spin { default, range } => {
            let [default, min, max] = [default, *range.start(), *range.end()].map(|number| Some(number.into()));
            UciOptionConfig::Spin { name, default, min, max }
        }
        Domain::Combo(choices) => {
            let var: Vec<String> = choices.into_iter().map(str::to_owned).collect();
            UciOptionConfig::Combo { name, default: var.first().cloned(), var }
        }
        Domain::Button => UciOptionConfig::Button { name },
        Domain::File | Domain::Folders => UciOptionConfig::String { name, default: Some("<empty>".to_owned()) },
    }
}

pub fn ready() -> String {
    UciMessage::ReadyOk.to_string()
}

pub fn error(message: &str) -> String {
    note(&format!("error: {message}"))
}

/// One line of bounded length, whatever text of the user's the message quotes.
pub fn note(message: &str) -> String {
    let is_break = |c: char| c.is_control() || c.is_whitespace();
    let text: String = message.chars().take(MAX_MESSAGE_CHARS).map(|c| if is_break(c) { ' ' } else { c }).collect();
    UciMessage::info_string(text).to_string()
}

pub fn info(position: &Position, report: &Report, show_wdl: bool) -> String {
    let describe = |(number, line): (u16, &Line)| {
        let narrow = |depth: u32| depth.min(u8::MAX.into()) as u8;
        let mut parts = vec![Info::Depth(narrow(line.depth)), Info::SelDepth(narrow(line.selective_depth))];
        parts.extend([Info::MultiPv(number), score(line.score, line.bound)]);
        if show_wdl {
            let chances = line.chances(position);
            parts.push(Info::Any("wdl".to_owned(), format!("{} {} {}", chances.win, chances.draw, chances.loss)));
        }
        parts.extend([
            Info::Nodes(report.nodes),
            Info::Nps(report.nodes_per_second()),
            Info::HashFull(report.hashfull),
            Info::TbHits(report.table_hits),
        ]);
        parts.extend(vampirc_uci::Duration::from_std(report.elapsed).map(Info::Time));
        if !line.moves.is_empty() {
            parts.push(Info::Pv(line.moves.iter().map(|&mv| uci_move(position, mv)).collect()));
        }
        UciMessage::Info(parts).to_string()
    };
    (1..).zip(report.ranked_lines()).map(describe).collect::<Vec<_>>().join("\n")
}

/// GUIs and referees expect a score with each move, so the book's stands in for a search's.
pub fn book_move(position: &Position, BookMove { mv, score: value, .. }: BookMove) -> String {
    let line = |value| vec![Info::Depth(0), score(value, Bound::Exact), Info::Pv(vec![uci_move(position, mv)])];
    note("book move") + &value.map(|value| format!("\n{}", UciMessage::Info(line(value)))).unwrap_or_default()
}

/// The crate's own score has no room for a mate in more than 127.
fn score(score: Score, bound: Bound) -> Info {
    let bound = match bound {
        Bound::Exact => "",
        Bound::Lower => " lowerbound",
        Bound::Upper => " upperbound",
    };
    let value = match score {
        Score::Centipawns(centipawns) => format!("cp {centipawns}{bound}"),
        Score::Mate(moves) => format!("mate {moves}{bound}"),
    };
    Info::Any("score".to_owned(), value)
}

pub fn best_move(position: &Position, Answer { best, ponder }: Answer) -> String {
    let ponder = ponder.map(|mv| uci_move(position, mv));
    best.map_or_else(no_move, |mv| UciMessage::BestMove { best_move: uci_move(position, mv), ponder }.to_string())
}

/// The crate has no null move.
pub fn no_move() -> String {
    "bestmove 0000".to_owned()
}

/// A move's UCI form depends only on the rules, so `root` serves for every move of a line.
fn uci_move(root: &Position, mv: Move) -> UciMove {
    let text = root.uci(mv);
    let square = |at: usize| UciSquare::from(text.as_bytes()[at].into(), text.as_bytes()[at + 1] - b'0');
    UciMove { from: square(0), to: square(2), promotion: text[4..].parse().ok() }
}

//! The game, and the commands that change it.

mod thinking;

use std::fmt::Display;
use std::sync::mpsc::{self, Sender};

use ettu_core::{BareKing, Color, Ending, FenError, Game, Move, MoveError, Outcome, Position, Square, Variant};

use super::clock::Timekeeper;
use super::command::{self, Command};
use super::thought::{Purpose, Thought};
use super::{Input, mouse, notation};
use crate::console::{LineTooLong, say};
use crate::controller::Controller;
use crate::options::{EngineOption, OptionError};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    /// The protocol's force mode: the engine only checks the moves.
    Referee,
    Player(Color),
    Analyst,
}

pub struct Session {
    controller: Controller,
    inbox: Sender<Input>,
    game: Game,
    /// The last FEN that was sent for this game, to be read again if the house rules change.
    fen: Option<String>,
    /// Why the last `setboard` was refused. Until a position is accepted, there is nothing to play.
    refusal: Option<String>,
    role: Role,
    timekeeper: Timekeeper,
    thought: Option<Thought>,
    /// The best move for the side to move, as far as a search has seen.
    expected: Option<Move>,
    /// The pings that have not been answered yet.
    pings: Vec<String>,
    posts: bool,
    lifted: Option<Square>,
}

impl Session {
    pub fn new(inbox: Sender<Input>) -> Self {
        let controller = Controller::new();
        Self {
            game: Game::new(Position::start(controller.settings().rules())),
            controller,
            inbox,
            fen: None,
            refusal: None,
            role: Role::Player(Color::Black),
            timekeeper: Timekeeper::new(),
            thought: None,
            expected: None,
            pings: Vec::new(),
            posts: false,
            lifted: None,
        }
    }

    pub fn obey(&mut self, command: Command, line: &str) {
        let position = *self.game.position();
        match command {
            _ if self.lacks_a_position_for(command, line) => {}
            Command::Protover => say(notation::features()),
            Command::Ping(number) => self.pings.push(number.to_owned()),
            Command::New => self.new_game(),
            Command::Variant(variant) => self.choose(variant),
            Command::SetBoard(fen) => self.set_board(fen),
            Command::UserMove(text) => self.user_move(text),
            Command::TakeBack { plies } => self.take_back(plies, line),
            Command::Force => self.assume(Role::Referee),
            Command::Go => self.go(),
            Command::PlayOther => self.assume(Role::Player(!position.turn())),
            Command::Analyze => self.assume(Role::Analyst),
            Command::MoveNow => self.move_now(),
            Command::Status => self.tell_status(),
            Command::Hint => self.hint(),
            Command::Book => self.tell_book(),
            Command::Control(control) => self.timekeeper.set_control(control, &self.game),
            Command::Depth(depth) => self.timekeeper.depth = Some(depth),
            Command::Time(remaining) => self.timekeeper.remaining = remaining,
            Command::Post(posts) => self.posts = posts,
            Command::SetOption(option, value) => self.set_option(option, value, line),
            Command::Lift(square) => self.lift(square),
            Command::Put(square) => self.put(square),
            Command::Unknown => match position.parse_xboard(line) {
                Err(MoveError::Malformed(_)) => say(notation::error("unknown command", line)),
                _ => self.user_move(line),
            },
            Command::Quit | Command::Ignored => {}
        }
        self.use_idle_time();
        self.answer_pings();
    }

    /// A `setboard` is refused even if it is too long to read.
    pub fn skip(&mut self, skipped: &LineTooLong) {
        say(notation::error("too long", &skipped.start));
        if let Ok(Command::SetBoard(_)) = command::parse(&skipped.start) {
            self.refuse(&skipped.start, skipped);
        }
    }

    pub fn quit(self) {
        self.controller.quit();
    }

    /// Turns down a command that needs a position while there is none.
    fn lacks_a_position_for(&self, command: Command, line: &str) -> bool {
        let Some(refusal) = &self.refusal else { return false };
        match command {
            Command::Go | Command::Hint | Command::Book => say(notation::alert(refusal)),
            Command::TakeBack { .. } => say(notation::error("command not legal now", line)),
            Command::Lift(_) | Command::Put(_) => {}
            _ => return false,
        }
        true
    }

    fn assume(&mut self, role: Role) {
        self.abandon_thought();
        self.role = role;
    }

    fn new_game(&mut self) {
        self.assume(if self.role == Role::Analyst { Role::Analyst } else { Role::Player(Color::Black) });
        self.controller.new_game();
        self.choose(Variant::Chess);
        self.timekeeper.restart();
        self.timekeeper.depth = None;
    }

    fn choose(&mut self, variant: Variant) {
        self.controller.set_option(EngineOption::Variant, variant.name(), drop).expect("a variant knows its name");
        self.set_up(None).expect("the start position is legal");
        if !command::KNOWN_TO_XBOARD.contains(&variant) {
            say(notation::setup(self.game.position()));
        }
    }

    /// The leap rights are taken as written, though XBoard drops those that would not be castling rights. Any guess
    /// would disagree with the FEN in the game that it saves.
    fn set_board(&mut self, fen: &str) {
        if let Err(error) = self.set_up(Some(fen.to_owned())) {
            self.refuse(fen, error);
        }
    }

    fn refuse(&mut self, fen: &str, reason: impl Display) {
        let refusal = format!("Illegal position: {reason}");
        self.leave_position();
        say(notation::alert(&refusal));
        (self.fen, self.refusal) = (Some(fen.to_owned()), Some(refusal));
    }

    fn set_up(&mut self, fen: Option<String>) -> Result<(), FenError> {
        let rules = self.controller.settings().rules();
        let start = fen.as_ref().map_or(Ok(Position::start(rules)), |fen| Position::from_fen(rules, fen))?;
        self.leave_position();
        self.timekeeper.count_from_start();
        (self.game, self.fen, self.refusal) = (Game::new(start), fen, None);
        Ok(())
    }

    fn user_move(&mut self, text: &str) {
        let read = self.game.position().parse_xboard(text);
        let Some(mv) = read.ok().filter(|_| self.refusal.is_none() && !self.is_on_move()) else {
            return say(notation::illegal_move(text));
        };
        let pondered = self.thought.take_if(|thought| thought.purpose == Purpose::Ponder(mv));
        if pondered.is_none() {
            self.abandon_thought();
        }
        self.play(mv);
        match self.role {
            Role::Player(color) if color == self.game.position().turn() => self.answer(pondered),
            // A claim would end the analysis.
            Role::Analyst => {}
            // A recorded game may go on past a draw that no one claimed.
            _ if self.game.position().has_legal_move() => {}
            _ => self.result().map(notation::claim).into_iter().for_each(say),
        }
    }

    /// The result to claim. Under `BareKing=loss` XBoard gives a bare king one more move, whatever it could do with it,
    /// and punishes a claim that comes sooner.
    fn result(&self) -> Option<Outcome> {
        let bared = |position: &Position| {
            let has_a_move_left = position.rules().bare_king() == BareKing::Loss && position.is_bare(position.turn());
            position.outcome().filter(|outcome| has_a_move_left && outcome.ending == Ending::BareKing)
        };
        match self.game.positions() {
            [.., before, _] if bared(before).is_some() => bared(before),
            _ => self.game.outcome().filter(|_| bared(self.game.position()).is_none()),
        }
    }

    fn play(&mut self, mv: Move) {
        self.game.play(mv).expect("the move was found in this position");
        self.expected = None;
    }

    fn take_back(&mut self, plies: usize, line: &str) {
        if plies > self.game.moves().len() {
            return say(notation::error("command not legal now", line));
        }
        self.leave_position();
        for _ in 0..plies {
            self.game.undo();
        }
    }

    fn leave_position(&mut self) {
        self.abandon_thought();
        self.expected = None;
    }

    fn set_option(&mut self, option: EngineOption, value: &str, line: &str) {
        // The change waits for the search, and only a search for a move ends by itself.
        if !self.is_on_move() {
            self.abandon_thought();
        }
        let before = self.controller.settings().rules();
        let alert = |error: OptionError| say(notation::alert(&error.to_string()));
        if let Err(error) = self.controller.set_option(option, value, alert) {
            say(notation::error("bad value", line));
            return alert(error);
        }
        let is_unplayed = self.refusal.is_some() || (self.game.moves().is_empty() && !self.is_on_move());
        if self.controller.settings().rules() != before && !(is_unplayed && self.set_up(self.fen.clone()).is_ok()) {
            say(format!("telluser {} applies from the next game on.", option.name()));
        }
    }

    fn tell_book(&self) {
        let book = self.controller.settings().book(self.game.position().rules());
        say(notation::book(self.game.position(), &book.map(|book| book.moves(&self.game)).unwrap_or_default()));
    }

    fn lift(&mut self, square: Square) {
        // While the engine thinks, the user may be entering a move ahead, which no marks should forbid.
        self.lifted = Some(square).filter(|_| !self.is_on_move());
        if self.lifted.is_some() {
            say(mouse::highlight(self.game.position(), square));
        }
    }

    fn put(&self, square: Square) {
        if let Some(choice) = self.lifted.and_then(|from| mouse::choice(self.game.position(), from, square)) {
            say(choice);
        }
    }

    /// A pong says that all earlier commands are done, so it waits for the engine's move and for a new hash table.
    fn answer_pings(&mut self) {
        if self.pings.is_empty() || self.is_on_move() {
            return;
        }
        let (done, is_done) = mpsc::channel::<()>();
        self.controller.reply(move || drop(done));
        is_done.recv().ok();
        self.pings.drain(..).for_each(|number| say(format!("pong {number}")));
    }
}

//! The UCI front end.

mod adapter;
mod readable;

use ettu_core::{Game, Position, Rules};
use ettu_search::{BENCH_DEPTH, Clock, Proof};

use self::adapter::{Command, Go, PositionText};
use crate::console::{LineTooLong, say};
use crate::controller::{Controller, Event};
use crate::options::{EngineOption, OptionError};
use crate::settings::NO_PATH;
use crate::tools;

/// Answers commands until `quit` or their end. A person gets a greeting, and lines in SAN until they type `uci`.
pub fn serve(lines: impl Iterator<Item = Result<String, LineTooLong>>, for_a_person: bool, invitation: &str) {
    let mut session = Session::new(for_a_person);
    if for_a_person {
        say(format_args!("{}{invitation}", readable::HELP));
    }
    for line in lines {
        let command = line.map_or_else(|skipped| Some(adapter::too_long(&skipped)), |line| adapter::parse(&line));
        match command {
            Some(Command::Quit) => return session.controller.quit(),
            Some(command) => session.obey(command),
            None => {}
        }
    }
}

struct Session {
    controller: Controller,
    for_a_person: bool,
    game: Game,
    /// The last `position` command, to be read again if the house rules change.
    game_text: Result<PositionText, String>,
    /// Why the last `position` was refused. Until another succeeds, there is nothing to search.
    refusal: Option<String>,
}

impl Session {
    fn new(for_a_person: bool) -> Self {
        let game = Game::new(Position::start(Rules::default()));
        Self {
            controller: Controller::new(),
            for_a_person,
            game,
            game_text: Ok(PositionText::default()),
            refusal: None,
        }
    }

    fn obey(&mut self, command: Command) {
        match command {
            Command::Uci => {
                self.for_a_person = false;
                self.reply(adapter::identity());
            }
            Command::IsReady => self.reply(adapter::ready()),
            Command::NewGame => self.controller.new_game(),
            Command::SetOption { name, value } => self.set_option(&name, &value),
            Command::Position(text) => self.set_position(text),
            Command::Go(go) => self.go(*go),
            Command::Stop => self.controller.stop(),
            Command::PonderHit => self.controller.ponder_hit(),
            Command::Bench(depth) => self.controller.run(move |searcher, signals| {
                say(tools::bench_text(searcher, depth.unwrap_or(BENCH_DEPTH), signals));
            }),
            Command::Draw => self.reply(readable::diagram(&self.game)),
            Command::Evaluate => {
                self.controller.settings().network_refusal().into_iter().for_each(|fault| self.complain(fault));
                self.reply(readable::evaluation(self.game.position(), &self.controller.settings().evaluation()))
            }
            Command::Help => self.reply(readable::HELP.to_owned()),
            Command::Faulty(message) => self.complain(message),
            Command::Quit | Command::Ignored => {}
        }
    }

    fn reply(&self, text: String) {
        self.controller.reply(move || say(text));
    }

    fn complain(&self, message: impl ToString) {
        self.reply(adapter::error(&message.to_string()));
    }

    fn set_option(&mut self, name: &str, value: &str) {
        let before = self.controller.settings().rules();
        let complain_later = |error: OptionError| say(adapter::error(&error.to_string()));
        let set = |option| self.controller.set_option(option, value, complain_later).map(|()| option);
        match EngineOption::named(name).and_then(set) {
            Err(error) => self.complain(error),
            Ok(EngineOption::TablePath | EngineOption::SyzygyPath) if !NO_PATH.contains(&value) => {
                let count = self.controller.settings().tables.file_count(before);
                self.reply(adapter::note(&format!("{count} table files serve {before}")));
            }
            Ok(_) if self.controller.settings().rules() == before => {}
            Ok(EngineOption::Variant) => self.set_position(Ok(PositionText::default())),
            // A GUI sends a position after its options, so an old one that no longer fits is no fault until a `go`.
            Ok(_) => drop(self.read_game()),
        }
    }

    fn set_position(&mut self, text: Result<PositionText, String>) {
        self.game_text = text;
        if let Some(refusal) = self.read_game() {
            self.complain(refusal);
        } else if let Some((square, kind)) = self.game.start().overdue_pawn() {
            self.reply(adapter::note(&format!("warning: in a game the pawn on {square} would have become a {kind}")));
        }
    }

    fn read_game(&mut self) -> Option<String> {
        let game = self.game_text.clone().and_then(|text| text.read(self.controller.settings().rules()));
        self.refusal = game.map(|game| self.game = game).err();
        self.refusal.clone()
    }

    fn go(&mut self, go: Go) {
        let Go { mut limits, mode, clocks, increments, moves_to_go, search_moves, perft, faults } = go;
        let position = *self.game.position();
        faults.iter().for_each(|fault| self.complain(fault));
        if let Some(refusal) = &self.refusal {
            let answer = format!("{}\n{}", adapter::error(refusal), adapter::no_move());
            return self.controller.run(move |_, _| say(answer));
        }
        if let Some(depth) = perft {
            let threads = self.controller.settings().threads;
            return self.controller.run(move |_, signals| {
                let text = tools::perft_text(&position, depth, threads, signals);
                say(text.unwrap_or_else(|| adapter::error("perft was stopped before its end")));
            });
        }

        let us = position.turn();
        // If only the opponent's clock was sent, it is the best guess at ours.
        let remaining = clocks[us.index()].or(clocks[(!us).index()]);
        limits.clock = remaining.map(|remaining| Clock { remaining, increment: increments[us.index()], moves_to_go });
        for text in search_moves {
            match position.parse_uci(&text) {
                Ok(mv) => limits.search_moves.push(mv),
                Err(error) => self.complain(format!("searchmoves: {error}")),
            }
        }
        let (for_a_person, show_wdl) = (self.for_a_person, self.controller.settings().show_wdl);
        let mate = limits.mate;
        self.controller.search(self.game.clone(), limits, mode, move |event| match event {
            Event::Progress(report) => {
                say(if for_a_person {
                    readable::progress(&position, report)
                } else {
                    adapter::info(&position, report, show_wdl)
                });
                if let (Some(Proof::NoWin), Some(moves)) = (report.proof, mate) {
                    say(adapter::note(&format!("no mate in {moves}")));
                }
            }
            Event::Fault(fault) => say(adapter::error(&fault)),
            Event::Book(known) => say(adapter::book_move(&position, known)),
            Event::Finished(answer) => say(adapter::best_move(&position, answer)),
        });
    }
}

impl PositionText {
    fn read(&self, rules: Rules) -> Result<Game, String> {
        let start = self.fen.as_ref().map_or(Ok(Position::start(rules)), |fen| Position::from_fen(rules, fen));
        let mut game = Game::new(start.map_err(|error| format!("the FEN is refused: {error}"))?);
        for (number, text) in (1..).zip(self.moves.split_whitespace()) {
            let played = game.position().parse_uci(text).and_then(|mv| game.play(mv));
            played.map_err(|error| format!("move {number} of the position is refused: {error}"))?;
        }
        Ok(game)
    }
}

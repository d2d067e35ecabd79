//! The XBoard front end.
//!
//! Unlike a UCI engine, an XBoard engine keeps the game, plays its own moves in it and claims the result. So commands
//! and the search's news go through one inbox, to one thread that owns that game.

mod clock;
mod command;
mod mouse;
mod notation;
mod session;
mod thought;

use std::sync::mpsc;
use std::thread;

use self::command::Command;
use self::session::Session;
use crate::console::{LineTooLong, say};

enum Input {
    Line(Result<String, LineTooLong>),
    News,
    End,
}

/// Answers commands until `quit`. At their end, a move that is being thought about is still played.
pub fn serve(lines: impl Iterator<Item = Result<String, LineTooLong>> + Send + 'static) {
    let (sender, inbox) = mpsc::channel();
    let mut session = Session::new(sender.clone());
    thread::spawn(move || lines.map(Input::Line).chain([Input::End]).try_for_each(|input| sender.send(input)));
    for input in inbox {
        match input {
            Input::Line(Ok(line)) => match command::parse(&line) {
                Ok(Command::Quit) => break,
                Ok(command) => session.obey(command, &line),
                Err(reason) => say(notation::error(reason, &line)),
            },
            Input::Line(Err(skipped)) => session.skip(&skipped),
            Input::News => session.catch_up(),
            Input::End => {
                session.await_move();
                break;
            }
        }
    }
    session.quit();
}

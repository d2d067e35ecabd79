//! One search, as the session follows it.

use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Instant;

use ettu_core::{Game, Move, Position};
use ettu_search::{Limits, Report};

use super::{Input, notation};
use crate::console::say;
use crate::controller::{Answer, Controller, Event, Mode};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Move,
    /// To answer this move, if the opponent plays it.
    Ponder(Move),
    Analysis,
    Hint,
}

pub enum News {
    Progress(Report),
    Finished(Answer),
}

/// Each search has a channel of its own, so dropping this drops its news: no stale move can reach a later position.
pub struct Thought {
    pub purpose: Purpose,
    pub position: Position,
    pub limits: Limits,
    /// When the engine's clock began to run.
    pub since: Instant,
    pub latest: Option<Report>,
    pub news: Receiver<News>,
}

impl Thought {
    /// `inbox` is told whenever there is news.
    pub fn start(controller: &Controller, inbox: Sender<Input>, purpose: Purpose, game: Game, limits: Limits) -> Self {
        let (sender, news) = mpsc::channel();
        let position = *game.position();
        let mode = Mode { infinite: purpose == Purpose::Analysis, ponder: matches!(purpose, Purpose::Ponder(_)) };
        controller.search(game, limits.clone(), mode, move |event| {
            let news = match event {
                Event::Progress(report) => News::Progress(report.clone()),
                Event::Fault(fault) => return say(notation::alert(&fault)),
                Event::Book(_) => return,
                Event::Finished(answer) => News::Finished(answer),
            };
            if sender.send(news).is_ok() {
                inbox.send(Input::News).ok();
            }
        });
        Self { purpose, position, limits, since: Instant::now(), latest: None, news }
    }

    /// Waits for the search to end.
    pub fn result(self) -> Option<Answer> {
        self.news.iter().find_map(|news| if let News::Finished(answer) = news { Some(answer) } else { None })
    }
}

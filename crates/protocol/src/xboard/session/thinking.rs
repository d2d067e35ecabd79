//! When the engine searches, and what it does with the result.

use std::time::{Duration, Instant};

use ettu_core::Game;
use ettu_search::{Limits, Report};

use super::{Role, Session};
use crate::console::say;
use crate::controller::Answer;
use crate::xboard::notation;
use crate::xboard::thought::{News, Purpose, Thought};

const HINT_TIME: Duration = Duration::from_millis(300);

impl Session {
    /// Takes in whatever the search has reported.
    pub fn catch_up(&mut self) {
        while let Some(news) = self.thought.as_ref().and_then(|thought| thought.news.try_recv().ok()) {
            self.hear(news);
        }
        self.use_idle_time();
        self.answer_pings();
    }

    /// Waits for the engine's move, if it is thinking about one.
    pub fn await_move(&mut self) {
        while let Some(news) = self.thought_for(Purpose::Move).and_then(|thought| thought.news.recv().ok()) {
            self.hear(news);
        }
        self.answer_pings();
    }

    pub(super) fn is_on_move(&self) -> bool {
        self.thought_for(Purpose::Move).is_some()
    }

    pub(super) fn go(&mut self) {
        if !self.is_on_move() {
            self.assume(Role::Player(self.game.position().turn()));
            self.answer(None);
        }
    }

    /// Claims the result or thinks about a move, carrying on from the search that has `pondered` this position.
    pub(super) fn answer(&mut self, pondered: Option<Thought>) {
        if let Some(outcome) = self.result() {
            return say(notation::claim(outcome));
        }
        match pondered.filter(|thought| self.timekeeper.affords(&thought.limits, &self.game)) {
            Some(thought) => {
                self.controller.ponder_hit();
                // XBoard disregards the lines that came on the opponent's time.
                thought.latest.iter().for_each(|report| self.post(&thought, report));
                self.thought = Some(Thought { purpose: Purpose::Move, since: Instant::now(), ..thought });
            }
            None => self.think(Purpose::Move, self.game.clone(), self.timekeeper.limits(&self.game)),
        }
    }

    /// Analyses or ponders, if the role calls for it and nothing else is being searched.
    pub(super) fn use_idle_time(&mut self) {
        match self.role {
            _ if self.thought.is_some() || self.refusal.is_some() => {}
            Role::Analyst => self.think(Purpose::Analysis, self.game.clone(), Limits::default()),
            Role::Player(color) if color != self.game.position().turn() && self.controller.settings().ponder => {
                self.ponder();
            }
            Role::Player(_) | Role::Referee => {}
        }
    }

    pub(super) fn move_now(&mut self) {
        if self.is_on_move() {
            self.controller.stop();
            self.await_move();
        }
    }

    pub(super) fn hint(&mut self) {
        if self.thought.is_none() && self.expected.is_none() {
            let mut limits = Limits::default();
            limits.movetime = Some(HINT_TIME);
            let thought =
                Thought::start(&self.controller, self.inbox.clone(), Purpose::Hint, self.game.clone(), limits);
            self.expected = thought.result().and_then(|answer| answer.best);
        }
        self.tell_expected();
    }

    pub(super) fn tell_status(&self) {
        if let Some(Thought { position, since, latest: Some(report), .. }) = self.thought_for(Purpose::Analysis) {
            say(notation::status(position, report, since.elapsed()));
        }
    }

    pub(super) fn abandon_thought(&mut self) {
        self.controller.stop();
        self.thought = None;
    }

    fn ponder(&mut self) {
        let mut game = self.game.clone();
        let Some(reply) = self.expected.filter(|&reply| game.play(reply).is_ok() && game.outcome().is_none()) else {
            return;
        };
        if self.posts {
            // The lines that follow leave this move out.
            self.tell_expected();
        }
        let limits = self.timekeeper.limits(&game);
        self.think(Purpose::Ponder(reply), game, limits);
    }

    fn think(&mut self, purpose: Purpose, game: Game, limits: Limits) {
        self.abandon_thought();
        self.thought = Some(Thought::start(&self.controller, self.inbox.clone(), purpose, game, limits));
    }

    fn hear(&mut self, news: News) {
        let Some(thought) = self.thought.take() else { return };
        match news {
            News::Progress(report) => {
                self.post(&thought, &report);
                if thought.purpose == Purpose::Analysis {
                    self.expected = report.best_move();
                }
                self.thought = Some(Thought { latest: Some(report), ..thought });
            }
            // Pondering and analysis end only by being abandoned, so this is the engine's move.
            News::Finished(answer) => self.make_move(answer, thought.since.elapsed()),
        }
    }

    fn make_move(&mut self, answer: Answer, time: Duration) {
        let mv = answer.best.expect("a game that goes on has a legal move");
        let mut lines = vec![format!("move {}", self.game.position().xboard(mv))];
        self.timekeeper.spend(time, &self.game);
        self.play(mv);
        // The claim goes in the same write, so that the GUI has it before any reply to the move.
        let outcome = self.result();
        lines.extend(outcome.map(notation::claim));
        say(lines.join("\n"));
        self.expected = answer.ponder.filter(|_| outcome.is_none());
    }

    fn post(&self, thought: &Thought, report: &Report) {
        if self.posts || thought.purpose == Purpose::Analysis {
            say(notation::thinking(&thought.position, report));
        }
    }

    fn tell_expected(&self) {
        if let Some(mv) = self.expected {
            say(format!("Hint: {}", self.game.position().xboard(mv)));
        }
    }

    fn thought_for(&self, purpose: Purpose) -> Option<&Thought> {
        self.thought.as_ref().filter(|thought| thought.purpose == purpose)
    }
}

//! Ettu across the board: its move, and its answer to the offer of a draw.

use std::time::Duration;

use ettu_analysis::{Assessment, Eval};
use ettu_book::Book;
use ettu_core::{Color, Game, Position};
use ettu_search::{Limits, MAX_SKILL};
use serde::{Deserialize, Serialize};

use crate::answer::Engine;
use crate::view::MoveView;

const REPLY_TIME: Duration = Duration::from_secs(1);
/// A move's way to the page and onto its board, on a slow phone.
const MOVE_OVERHEAD: Duration = Duration::from_millis(100);
const GLANCE_TIME: Duration = Duration::from_millis(500);
/// Where no book has a move, the first moves of a game are played at no higher a level, which chooses among the best few.
const VARIED_MOVES: u32 = 3;
const VARIED_LEVEL: u8 = 16;

/// In centipawns: a lead that is worth playing on for, and a deficit that makes a draw welcome at any time.
const CLEAR_LEAD: i32 = 25;
const CLEAR_DEFICIT: i32 = -100;
/// Before this move, a level game is given up as drawn only if there is no play left in it.
const FIRST_MOVE_TO_AGREE: u32 = 30;
/// The chance of a draw, in thousandths, that leaves no play.
const NO_PLAY_LEFT: u16 = 950;

/// Ettu's own, in milliseconds as a page counts them.
#[derive(Clone, Copy, Deserialize)]
pub(crate) struct Clock {
    remaining: f64,
    increment: f64,
}

impl From<Clock> for ettu_search::Clock {
    fn from(clock: Clock) -> Self {
        let time = |milliseconds| Duration::from_millis(milliseconds as u64);
        Self { remaining: time(clock.remaining), increment: time(clock.increment), moves_to_go: None }
    }
}

pub(crate) fn reply(engine: &mut Engine, game: &Game, level: u8, clock: Option<Clock>) {
    let (position, mut limits) = (game.position(), Limits::default());
    // A level knows as many moves of the book as its number.
    let book = Book::built_in(position.rules()).filter(|_| position.move_number() <= level.into());
    if let Some(mv) = book.and_then(|book| book.choose(game, fastrand::u64(..))) {
        return engine.page.send(&MoveView::new(position, mv));
    }
    let is_opening = *game.start() == Position::start(position.rules()) && position.move_number() <= VARIED_MOVES;
    limits.skill = level.min(if is_opening { VARIED_LEVEL } else { MAX_SKILL });
    match clock {
        Some(clock) => (limits.clock, limits.move_overhead) = (Some(clock.into()), MOVE_OVERHEAD),
        None => limits.movetime = Some(REPLY_TIME),
    }
    if limits.skill < MAX_SKILL {
        // What an analysis has left in the hash table would make the level stronger.
        engine.searcher.clear();
    }
    send_move(engine, game, &limits);
}

pub(crate) fn hint(engine: &mut Engine, game: &Game) {
    send_move(engine, game, &glance());
}

fn send_move(engine: &mut Engine, game: &Game, limits: &Limits) {
    if let Some(mv) = engine.searcher.search(game, limits, engine.page.signals, |_| {}).best_move() {
        engine.page.send(&MoveView::new(game.position(), mv));
    }
}

fn glance() -> Limits {
    let mut limits = Limits::default();
    limits.movetime = Some(GLANCE_TIME);
    limits
}

#[derive(Serialize)]
struct DrawAnswer {
    accepted: bool,
    text: &'static str,
}

pub(crate) fn answer_draw_offer(engine: &mut Engine, game: &Game, ettu: Color) {
    let Assessment { eval, chances, .. } = Assessment::of_end(game).unwrap_or_else(|| {
        Assessment::new(game, &engine.searcher.search(game, &glance(), engine.page.signals, |_| {}).lines[0])
    });
    let lead = match eval {
        Eval::Centipawns(centipawns) => ettu.pick(centipawns, -centipawns),
        Eval::Win { winner, .. } if winner == ettu => i32::MAX,
        Eval::Win { .. } => i32::MIN,
    };
    let is_early = game.position().move_number() < FIRST_MOVE_TO_AGREE && chances.draw < NO_PLAY_LEFT;
    let (accepted, text) = match lead {
        CLEAR_DEFICIT.. if is_early && lead < -CLEAR_DEFICIT => (false, "Ettu declines the draw: it is too early."),
        CLEAR_LEAD.. => (false, "Ettu declines the draw: it likes its position."),
        _ => (true, "Ettu accepts the draw."),
    };
    engine.page.send(&DrawAnswer { accepted, text });
}

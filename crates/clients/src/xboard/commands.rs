//! The commands that set an XBoard engine's board, limits and clocks.

use std::time::Duration;

use ettu_core::{Color, Position, Variant};

use super::edit;
use super::features::Features;
use crate::clock::{Clock, TimeControl};
use crate::config::EngineConfig;
use crate::fault::Halt;

/// The protocol has no way to say that time is unlimited.
const A_DAY: Duration = Duration::from_secs(86_400);
/// The clock that Cute Chess shows where there is none. An engine that ignores its depth still moves within a minute.
const NO_CLOCK: Duration = Duration::from_secs(864);
const SECOND: Duration = Duration::from_secs(1);

/// Leaves the engine in force mode, at this position.
pub(super) fn new_game(start: &Position, features: &Features) -> Result<String, Halt> {
    let variant = start.rules().variant();
    let mut lines = vec!["new".to_owned()];
    match variant {
        Variant::Chess => {}
        Variant::Chess960 => lines.push("variant fischerandom".to_owned()),
        _ => lines.push(format!("variant {variant}")),
    }
    lines.push("force".to_owned());
    if *start != Position::start(Variant::Chess.into()) {
        lines.extend(if features.setboard {
            vec![format!("setboard {}", start.fen())]
        } else {
            edited(start, features)?
        });
    }
    Ok(lines.join("\n"))
}

fn edited(start: &Position, features: &Features) -> Result<Vec<String>, Halt> {
    let unfit = || Halt::Unfit(format!("lacks setboard, and edit cannot give it the rights of {}", start.fen()));
    let way = edit::way_to(start).ok_or_else(unfit)?;
    let prefix = features.move_prefix();
    // It takes a move to give Black the turn.
    let waiting =
        (way.start().turn() == Color::Black).then(|| format!("{prefix}{}", if features.san { "a3" } else { "a2a3" }));
    let steps = way.positions().iter().zip(way.moves());
    let moves = steps.map(|(position, &mv)| format!("{prefix}{}", features.write_move(position, mv)));
    Ok(waiting.into_iter().chain([edit::command(way.start())]).chain(moves).collect())
}

pub(super) fn limits(config: &EngineConfig) -> String {
    let time = match (config.nodes, config.time_control()) {
        // The engine then measures time in nodes.
        (Some(nodes), _) => format!("st 1\nnps {nodes}\n"),
        (_, TimeControl::Unlimited) if config.depth.is_some() => String::new(),
        (_, TimeControl::Unlimited) => format!("st {}\n", A_DAY.as_secs()),
        // `st` takes whole seconds, and 0 is refused or no limit. In a period of one move, the clock gives the time.
        (_, TimeControl::PerMove(time)) if time < SECOND => "level 1 0:01 0\n".to_owned(),
        (_, TimeControl::PerMove(time)) => format!("st {}\n", time.as_secs()),
        (_, TimeControl::Period { moves, time, increment }) => {
            let (minutes, seconds) = (time.as_millis().div_ceil(1000) / 60, time.as_millis().div_ceil(1000) % 60);
            let seconds = if seconds == 0 { String::new() } else { format!(":{seconds:02}") };
            format!("level {} {minutes}{seconds} {}\n", moves.unwrap_or(0), increment.as_secs_f64())
        }
    };
    let depth = config.depth.map(|depth| format!("sd {depth}\n")).unwrap_or_default();
    format!("{time}{depth}post\n{}", if config.ponder { "hard" } else { "easy" })
}

pub(super) fn clocks(config: &EngineConfig, clocks: &[Clock; 2], side: Color) -> String {
    let own = if config.nodes.is_some() { Some(SECOND) } else { clocks[side.index()].allowance() };
    let own = own.unwrap_or(if config.depth.is_some() { NO_CLOCK } else { A_DAY });
    let [own, other] = [own, clocks[(!side).index()].allowance().unwrap_or(own)].map(|time| time.as_millis() / 10);
    format!("time {own}\notim {other}\n")
}

//! The commands that set an XBoard engine's board, limits and clocks.

use std::time::Duration;

use ettu_core::{Color, Position, Variant};

use super::features::Features;
use crate::clock::{Clock, TimeControl};
use crate::config::EngineConfig;

/// The protocol has no way to say that time is unlimited.
const A_DAY: Duration = Duration::from_secs(86_400);

/// Leaves the engine in force mode, at this position.
pub(super) fn new_game(start: &Position, features: &Features) -> String {
    let variant = start.rules().variant();
    let mut lines = vec!["new".to_owned()];
    match variant {
        Variant::Chess => {}
        Variant::Chess960 => lines.push("variant fischerandom".to_owned()),
        _ => lines.push(format!("variant {variant}")),
    }
    lines.push("force".to_owned());
    if *start != Position::start(Variant::Chess.into()) {
        lines.push(if features.setboard { format!("setboard {}", start.fen()) } else { edit(start, features) });
    }
    lines.join("\n")
}

fn edit(start: &Position, features: &Features) -> String {
    let men = |side| -> String {
        let man = |square| Some(format!("{}{square}\n", start.kind_at(square)?.letter().to_ascii_uppercase()));
        start.by_color(side).into_iter().filter_map(man).collect()
    };
    // `edit` keeps the side to move, so it takes a move to make that Black.
    let waiting_move = format!("{}{}\n", features.move_prefix(), if features.san { "a3" } else { "a2a3" });
    format!("{}edit\n#\n{}c\n{}.", start.turn().pick("", &waiting_move), men(Color::White), men(Color::Black))
}

pub(super) fn limits(config: &EngineConfig) -> String {
    let time = match (config.nodes, config.time_control()) {
        // The engine then measures time in nodes.
        (Some(nodes), _) => format!("st 1\nnps {nodes}"),
        (_, TimeControl::Unlimited) => format!("st {}", A_DAY.as_secs()),
        (_, TimeControl::PerMove(time)) => format!("st {}", time.as_secs_f64()),
        (_, TimeControl::Period { moves, time, increment }) => {
            let (minutes, seconds) = (time.as_millis().div_ceil(1000) / 60, time.as_millis().div_ceil(1000) % 60);
            let seconds = if seconds == 0 { String::new() } else { format!(":{seconds:02}") };
            format!("level {} {minutes}{seconds} {}", moves.unwrap_or(0), increment.as_secs_f64())
        }
    };
    let depth = config.depth.map(|depth| format!("\nsd {depth}")).unwrap_or_default();
    format!("{time}{depth}\npost\n{}", if config.ponder { "hard" } else { "easy" })
}

pub(super) fn clocks(config: &EngineConfig, clocks: &[Clock; 2], side: Color) -> String {
    let own = if config.nodes.is_some() { Some(Duration::from_secs(1)) } else { clocks[side.index()].allowance() };
    let own = own.unwrap_or(A_DAY);
    let [own, other] = [own, clocks[(!side).index()].allowance().unwrap_or(own)].map(|time| time.as_millis() / 10);
    format!("time {own}\notim {other}\n")
}

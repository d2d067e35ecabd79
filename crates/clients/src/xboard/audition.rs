//! The check that an XBoard engine takes its limits and a position, so that no game is lost or held up by that.

use ettu_core::{Position, Rules};

use super::commands;
use super::features::Features;
use crate::fault::{Fault, Halt};
use crate::line::Reply;
use crate::link::Link;

/// No first move of a game is legal here, so an engine that ignores the position is found out.
const POSITION: &str = "6k1/7p/8/8/8/8/8/2R3K1 w - - 0 1";
const QUICK_MOVE: &str = "st 1\ntime 100\notim 100\ngo";
const SILENT: &str = "is silent after `protover 2`, and";
const ADVICE: &str = "If it speaks UCI, give proto=uci; GNU Chess also needs arg=--uci";

pub(super) fn hold(link: &mut Link, features: &Features, rules: Rules) -> Result<(), Halt> {
    let position = Position::from_fen(rules, POSITION).expect("it is legal in every game");
    let position = if features.is_first_version { position } else { Position::start(rules) };
    let (board, limits) = (commands::new_game(&position, features)?, commands::limits(&link.config));
    // Without `ping`, only a move shows that all was read.
    let (question, awaited) = if features.ping { ("ping 0", "pong") } else { (QUICK_MOVE, "move") };
    link.forget();
    link.send(&format!("{board}\n{limits}\n{question}"));
    let (mut refusal, mut is_lost) = (None, false);
    let answered = link.expect(awaited, |reply| {
        refusal = refused_limit(reply, &limits);
        is_lost = matches!(reply, Reply::Move { text, .. } if position.parse_xboard(text).is_err());
        refusal.is_some() || !matches!(reply, Reply::Complaint(_) | Reply::Features(_))
    });
    let has_failed = is_lost || matches!(answered, Err(Halt::Fault(Fault::Hang(_))));
    match (refusal, features.is_first_version) {
        (Some(refusal), false) => Err(Halt::Unfit(refusal)),
        (Some(refusal), true) => Err(Halt::Unfit(format!("{SILENT} {refusal}. {ADVICE}"))),
        (None, true) if has_failed => Err(Halt::Unfit(format!("{SILENT} gives no legal move. {ADVICE}"))),
        (None, _) => answered,
    }
}

/// A complaint about one of these `limits`, with the setting that it stands for.
fn refused_limit(reply: &Reply, limits: &str) -> Option<String> {
    let Reply::Complaint(line) = reply else { return None };
    let is_named = |text: &str, command| text.split([' ', ':', '\n']).any(|word| word == command);
    let settings = [("sd", "depth="), ("nps", "nodes="), ("st", "its time"), ("level", "its time")];
    let (_, setting) = settings.into_iter().find(|&(it, _)| is_named(line, it) && is_named(limits, it))?;
    Some(format!("cannot be held to {setting}: it answers `{line}`"))
}

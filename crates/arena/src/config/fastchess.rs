//! Where fastchess gives the same words another meaning than Cute Chess, whose meaning holds here.

use ettu_command::Flag;

use crate::schedule::{Policy, Schedule};

const OWN_FLAGS: [&str; 15] = [
    "-autosaveinterval",
    "-check-mate-pvs",
    "-crc32",
    "-force-concurrency",
    "-log",
    "-output",
    "-ping-ms",
    "-report",
    "-scoreinterval",
    "-show-latency",
    "-startup-ms",
    "-tbadjudicate",
    "-testEnv",
    "-ucinewgame-ms",
    "-use-affinity",
];

fn is_its_own(flag: &Flag) -> bool {
    match flag.name {
        "-pgnout" | "-epdout" => flag.has("file"),
        "-tournament" => flag.words == ["roundrobin"],
        name => OWN_FLAGS.contains(&name),
    }
}

/// Warnings for a command that was written for fastchess.
pub(super) fn differences(flags: &[Flag], schedule: &Schedule) -> Vec<String> {
    let find = |name| flags.iter().rfind(|flag| flag.name == name);
    let mut notes = Vec::new();
    if !flags.iter().any(is_its_own) || find("-engine").is_none() {
        return notes;
    }
    if find("-games").is_none() {
        let games = schedule.len();
        notes.push(format!(
            "a round is one game here, as in Cute Chess, and two in fastchess: for {} games rather than {games}, \
             give -games 2 -repeat",
            games * 2
        ));
    } else if schedule.games > 1 && schedule.policy == Policy::Repeat(1) {
        notes.push("each game has a new opening here, as in Cute Chess: for fastchess's pairs, add -repeat".to_owned());
    }
    if find("-sprt").is_some_and(|flag| !flag.has("model")) {
        notes.push("-sprt is in logistic Elo here: for fastchess's default, add model=normalized".to_owned());
    }
    notes
}

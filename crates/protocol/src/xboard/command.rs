//! Reading the GUI's commands.

use std::path::Path;
use std::time::Duration;

use ettu_core::{Square, Variant};

use super::clock::Control;
use crate::options::EngineOption;

/// The games, by XBoard's names for them.
pub const VARIANTS: [(&str, Variant); 6] = [
    ("normal", Variant::Chess),
    ("shatren", Variant::Shatren),
    ("chadarangam", Variant::Chadarangam),
    ("shatranj", Variant::Shatranj),
    ("chaturanga", Variant::Chaturanga),
    ("fischerandom", Variant::Chess960),
];
/// Those whose rules XBoard has itself.
pub const KNOWN_TO_XBOARD: [Variant; 3] = [Variant::Chess, Variant::Chess960, Variant::Shatranj];
/// Part of the protocol, and of no use to this engine.
const IGNORED: [&str; 11] =
    ["xboard", "accepted", "rejected", "random", "computer", "name", "rating", "ics", "draw", "otim", "hover"];
/// XBoard's stock settings name this folder, which few machines have. Its absence is no fault of the user's.
const STOCK_SYZYGY_FOLDER: &str = "EGT/Syzygy";
/// Longer times count as this long, which keeps the arithmetic in range.
const LONGEST_SECONDS: f64 = 1e9;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command<'a> {
    Protover,
    Ping(&'a str),
    New,
    Variant(Variant),
    SetBoard(&'a str),
    UserMove(&'a str),
    TakeBack {
        plies: usize,
    },
    Force,
    Go,
    PlayOther,
    Analyze,
    MoveNow,
    Status,
    Hint,
    Book,
    Control(Control),
    Depth(u32),
    Time(Duration),
    Post(bool),
    SetOption(EngineOption, &'a str),
    Lift(Square),
    Put(Square),
    Quit,
    Ignored,
    /// No command of the protocol, but it may be a move without `usermove`.
    Unknown,
}

/// The error is the reason that goes in `Error (reason): line`.
pub fn parse(line: &str) -> Result<Command<'_>, &'static str> {
    let (word, rest) = line.split_once(char::is_whitespace).map_or((line, ""), |(word, rest)| (word, rest.trim()));
    Ok(match word.to_ascii_lowercase().as_str() {
        "protover" => Command::Protover,
        "ping" => Command::Ping(rest),
        "new" => Command::New,
        "variant" => Command::Variant(variant(rest).ok_or("unknown variant")?),
        "setboard" => Command::SetBoard(rest),
        "usermove" => Command::UserMove(rest),
        "undo" => Command::TakeBack { plies: 1 },
        "remove" => Command::TakeBack { plies: 2 },
        "force" | "result" | "exit" => Command::Force,
        "go" => Command::Go,
        "playother" => Command::PlayOther,
        "analyze" => Command::Analyze,
        "?" => Command::MoveNow,
        "." => Command::Status,
        "hint" => Command::Hint,
        "bk" => Command::Book,
        "level" => Command::Control(level(rest).ok_or("needs moves, minutes and an increment")?),
        "st" => Command::Control(Control::PerMove(duration(rest, 1.0).ok_or("needs seconds")?)),
        "sd" => Command::Depth(number(rest).filter(|&depth| depth >= 0.0).ok_or("needs a depth")? as u32),
        "time" => Command::Time(seconds(number(rest).ok_or("needs centiseconds")? / 100.0)),
        "post" => Command::Post(true),
        "nopost" => Command::Post(false),
        "hard" => Command::SetOption(EngineOption::Ponder, "true"),
        "easy" => Command::SetOption(EngineOption::Ponder, "false"),
        "memory" => Command::SetOption(EngineOption::Hash, rest),
        "cores" => Command::SetOption(EngineOption::Threads, rest),
        "egtpath" => table_path(rest).ok_or("needs ettu or syzygy, and a folder")?,
        "option" => option(rest).ok_or("unknown option")?,
        "lift" => Command::Lift(rest.parse().or(Err("needs a square"))?),
        "put" => Command::Put(rest.parse().or(Err("needs a square"))?),
        "quit" => Command::Quit,
        word if IGNORED.contains(&word) => Command::Ignored,
        _ => Command::Unknown,
    })
}

/// Whether XBoard shows this option. It has commands of its own for the others, or no use for them.
pub fn is_offered(option: EngineOption) -> bool {
    use EngineOption::*;
    !matches!(option, Variant | Chess960 | Hash | Threads | Ponder | LimitStrength | Elo | ShowWdl)
}

fn option(text: &str) -> Option<Command<'_>> {
    let (name, value) = text.split_once('=').unwrap_or((text, ""));
    let option = EngineOption::named(name).ok().filter(|&option| is_offered(option))?;
    Some(Command::SetOption(option, value.trim()))
}

fn table_path(text: &str) -> Option<Command<'_>> {
    let (kind, folders) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    let path = Path::new(folders.trim());
    let option = match kind.to_ascii_lowercase().as_str() {
        "ettu" => EngineOption::TablePath,
        "syzygy" if path.ends_with(STOCK_SYZYGY_FOLDER) && !path.exists() => return Some(Command::Ignored),
        "syzygy" => EngineOption::SyzygyPath,
        _ => return None,
    };
    Some(Command::SetOption(option, folders.trim()))
}

fn variant(name: &str) -> Option<Variant> {
    VARIANTS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|&(_, variant)| variant)
}

fn level(text: &str) -> Option<Control> {
    let [moves, base, increment] = text.split_whitespace().collect::<Vec<_>>()[..] else { return None };
    // The protocol reserves whatever follows the base time, as in `25+5`.
    let base = base.split(|c: char| !c.is_ascii_digit() && c != ':' && c != '.').next()?;
    let (minutes, seconds) = base.split_once(':').unwrap_or((base, "0"));
    Some(Control::Clock {
        moves: moves.parse().ok()?,
        base: duration(minutes, 60.0)? + duration(seconds, 1.0)?,
        increment: duration(increment, 1.0)?,
    })
}

fn number(text: &str) -> Option<f64> {
    text.parse().ok().filter(|number: &f64| number.is_finite())
}

fn duration(text: &str, unit_seconds: f64) -> Option<Duration> {
    number(text).filter(|&count| count >= 0.0).map(|count| seconds(count * unit_seconds))
}

/// An overdrawn clock counts as an empty one.
fn seconds(count: f64) -> Duration {
    Duration::from_secs_f64(count.clamp(0.0, LONGEST_SECONDS))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn clock(moves: u32, base_ms: u64, increment_ms: u64) -> Result<Command<'static>, &'static str> {
        let [base, increment] = [base_ms, increment_ms].map(Duration::from_millis);
        Ok(Command::Control(Control::Clock { moves, base, increment }))
    }

    #[test]
    fn time_controls_are_read_in_every_form() {
        assert_eq!(parse("level 40 5 0"), clock(40, 300_000, 0));
        assert_eq!(parse("level 0 1:05 0.25"), clock(0, 65_000, 250));
        assert_eq!(parse("LEVEL\t40  25+5 0"), clock(40, 1_500_000, 0));
        assert_eq!(parse("st 0.5"), Ok(Command::Control(Control::PerMove(Duration::from_millis(500)))));
    }

    #[test]
    fn extreme_numbers_are_clamped() {
        assert_eq!(parse("time -250"), Ok(Command::Time(Duration::ZERO)));
        assert_eq!(parse("time 1e300"), Ok(Command::Time(Duration::from_secs_f64(LONGEST_SECONDS))));
        assert_eq!(parse("sd 99999999999999"), Ok(Command::Depth(u32::MAX)));
    }

    #[test]
    fn faulty_arguments_are_refused() {
        for line in ["level 40 5", "level 0 -1 0", "level 0 1:x 0", "st", "st -1", "st nan", "sd -1", "lift i9"] {
            assert!(parse(line).is_err(), "{line}");
        }
    }
}

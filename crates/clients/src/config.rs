//! The settings of `-engine` and `-each`.

use std::path::PathBuf;
use std::time::Duration;

use ettu_command::{Error, Flag, Setting, usage};

use crate::clock::TimeControl;

/// Engines take `movetime` for the time to search, not for a deadline, so they answer just after it.
const PER_MOVE_MARGIN: Duration = Duration::from_millis(100);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Protocol {
    #[default]
    Uci,
    XBoard,
}

#[derive(Clone, Debug, Default)]
pub struct EngineConfig {
    pub name: Option<String>,
    pub command: String,
    pub args: Vec<String>,
    pub dir: Option<PathBuf>,
    pub stderr: Option<PathBuf>,
    /// Lines to send before anything else.
    pub greeting: Vec<String>,
    /// Names and values. A button has an empty value.
    pub options: Vec<(String, String)>,
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
    pub restart: bool,
    pub white_pov: bool,
    pub protocol: Protocol,
    pub ponder: bool,
    /// Whether its word for a result is taken.
    pub trust: bool,
    pub debug: bool,
    /// An opening book, and for how many moves it serves.
    pub book: Option<PathBuf>,
    pub book_depth: Option<usize>,
    /// The referee waits at least this long for a reply.
    pub least_patience: Duration,
    time: Option<TimeControl>,
    margin: Option<Duration>,
    timeout_scale: Option<f64>,
}

impl EngineConfig {
    /// The command that stands for the running program.
    pub const OWN_COMMAND: &str = "ettu";

    pub fn at_depth(command: &str, depth: u32, timeout_scale: f64) -> Self {
        Self { command: command.to_owned(), depth: Some(depth), timeout_scale: Some(timeout_scale), ..Self::default() }
    }

    /// Reads an engine's own settings on top of those for each engine.
    pub fn parse(each: &[Flag], own: Flag) -> Result<Self, Error> {
        let mut engine = Self::default();
        for flag in each.iter().chain([&own]) {
            if flag.has("tc") && flag.has("st") {
                return usage(format!("{} has both tc= and st=; give one", flag.name));
            }
            flag.settings().try_for_each(|setting| engine.set(setting))?;
        }
        if engine.command.is_empty() {
            return usage(format!("-engine {}: cmd= is missing", own.words.join(" ")));
        }
        Ok(engine)
    }

    fn set(&mut self, setting: Setting) -> Result<(), Error> {
        match setting.key {
            "name" => self.name = Some(setting.text()?.replace(char::is_control, " ").trim().to_owned()),
            "cmd" => self.command = setting.text()?.to_owned(),
            "arg" => self.args.push(setting.value.to_owned()),
            "args" => self.args.extend(setting.read("words with matching quotes", split_arguments)?),
            "dir" => self.dir = Some(setting.text()?.into()),
            "stderr" => self.stderr = Some(setting.text()?.into()),
            "initstr" => self.greeting.extend(setting.value.split("\\n").map(str::to_owned)),
            "proto" => self.protocol = setting.choice(&[("uci", Protocol::Uci), ("xboard", Protocol::XBoard)])?,
            "tc" => self.time = Some(setting.read("a time control such as 10+0.1, 40/60 or inf", TimeControl::parse)?),
            "st" => self.time = Some(setting.read("seconds for each move", TimeControl::parse_per_move)?),
            "timemargin" => self.margin = Some(setting.milliseconds()?),
            "tscale" => self.timeout_scale = Some(setting.number(0.001..=1000.0)?),
            "depth" | "plies" => self.depth = Some(setting.number(1..=u32::MAX)?),
            "nodes" => self.nodes = Some(setting.number(1..=u64::MAX)?),
            "restart" => self.restart = setting.choice(&[("auto", false), ("on", true), ("off", false)])?,
            "whitepov" => self.white_pov = setting.truth()?,
            "ponder" => self.ponder = setting.truth()?,
            "trust" => self.trust = setting.truth()?,
            "debug" => self.debug = setting.truth()?,
            "book" => self.book = Some(setting.text()?.into()),
            "bookdepth" => self.book_depth = Some(setting.number(1..=u32::MAX)? as usize),
            key => match key.strip_prefix("option.").filter(|name| !name.is_empty()) {
                Some(name) => self.set_option(name, setting)?,
                None => return usage(format!("{}: the setting '{key}' is not supported", setting.flag)),
            },
        }
        Ok(())
    }

    fn set_option(&mut self, name: &str, setting: Setting) -> Result<(), Error> {
        let value = setting.read("a single line", |text| (!text.contains(['\n', '\r'])).then_some(text))?;
        self.options.retain(|(earlier, _)| !earlier.eq_ignore_ascii_case(name));
        self.options.push((name.to_owned(), value.to_owned()));
        Ok(())
    }

    /// What to call the engine before it has given its own name.
    pub fn label(&self) -> &str {
        self.name.as_deref().unwrap_or(&self.command)
    }

    pub fn has_limit(&self) -> bool {
        self.time.is_some() || self.depth.is_some() || self.nodes.is_some()
    }

    pub fn time_control(&self) -> TimeControl {
        self.time.unwrap_or(TimeControl::Unlimited)
    }

    /// How far a move may overstep its time.
    pub fn margin(&self) -> Duration {
        let is_per_move = matches!(self.time, Some(TimeControl::PerMove(_)));
        self.margin.unwrap_or(if is_per_move { PER_MOVE_MARGIN } else { Duration::ZERO })
    }

    /// One of the referee's timeouts, as it applies to this engine.
    pub fn scaled(&self, timeout: Duration) -> Duration {
        timeout.mul_f64(self.timeout_scale.unwrap_or(1.0))
    }

    /// The words of `go` that are the same for every move.
    pub fn limit_words(&self) -> String {
        let depth = self.depth.map(|depth| format!(" depth {depth}"));
        depth.into_iter().chain(self.nodes.map(|nodes| format!(" nodes {nodes}"))).collect()
    }
}

/// Parts an engine's arguments as the system does. On Windows a backslash belongs to a path, and escapes only a quote.
pub(crate) fn split_arguments(text: &str) -> Option<Vec<String>> {
    cfg_select! {
        windows => Some(winsplit::split(text)),
        _ => shlex::split(text),
    }
}

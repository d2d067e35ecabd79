//! The flags that name a file to write.

use std::fs::File;
use std::path::PathBuf;

use ettu_clients::Counter;
use ettu_command::{Error, Flag, Picked};

#[derive(Clone, Debug)]
pub(crate) struct OutFile {
    pub path: PathBuf,
    /// Whether `append=false` asks for a fresh file.
    pub is_fresh: bool,
}

impl OutFile {
    /// Reads `-epdout`.
    pub(super) fn parse(flag: Flag) -> Result<Self, Error> {
        let (path, [file, append]) = path_and_settings(flag, ["file", "append"])?;
        Self::new(path, file, append)
    }

    fn new(path: Option<&str>, file: Picked, append: Picked) -> Result<Self, Error> {
        let path = path.map_or_else(|| file.required()?.text(), Ok)?;
        Ok(Self { path: path.into(), is_fresh: !append.or("true").truth()? })
    }

    /// Opens the file to add to it. A resumed run always keeps what is there.
    pub fn open(&self, is_resumed: bool) -> Result<File, Error> {
        if self.is_fresh && !is_resumed {
            File::create(&self.path).map_err(Error::at(&self.path))?;
        }
        File::options().append(true).create(true).open(&self.path).map_err(Error::at(&self.path))
    }
}

/// Cute Chess gives a file as the first word, and fastchess as `file=`. Returns that word, and the settings `keys`.
fn path_and_settings<'a, const N: usize>(
    flag: Flag<'a>,
    keys: [&'static str; N],
) -> Result<(Option<&'a str>, [Picked<'a>; N]), Error> {
    let is_setting = |word: &str| word.split_once('=').is_some_and(|(key, _)| keys.contains(&key));
    match flag.words.split_first() {
        Some((path, words)) if !flag.has("file") && !is_setting(path) => {
            Ok((Some(path), Flag { words, ..flag }.pick(keys)?))
        }
        _ => Ok((None, flag.pick(keys)?)),
    }
}

/// `-pgnout`.
#[derive(Clone, Debug)]
pub(crate) struct PgnOut {
    pub file: OutFile,
    /// Whether to leave out the comments on moves.
    pub minimal: bool,
    pub has_time_left: bool,
    pub counters: Vec<Counter>,
}

impl PgnOut {
    pub(super) fn parse(flag: Flag, notes: &mut Vec<String>) -> Result<Self, Error> {
        // `fi` asks for finished games only, and no others are ever written.
        let keys = [
            "file",
            "append",
            "min",
            "fi",
            "notation",
            "timeleft",
            "pv",
            "latency",
            "match_line",
            "nodes",
            "seldepth",
            "nps",
            "hashfull",
            "tbhits",
        ];
        let (path, [file, append, minimal, _, notation, time_left, pv, latency, match_line, counters @ ..]) =
            path_and_settings(flag, keys)?;
        notation.or("san").choice(&[("san", ())])?;
        for setting in [pv, latency, match_line].iter().filter_map(|it| it.setting).filter(|it| it.value != "false") {
            notes.push(format!("-pgnout {}= is ignored: Ettu does not write it", setting.key));
        }
        let mut wanted = Vec::new();
        for setting in counters.iter().filter_map(|it| it.setting) {
            wanted.extend(setting.truth()?.then(|| Counter::named(setting.key)).flatten());
        }
        Ok(Self {
            file: OutFile::new(path, file, append)?,
            minimal: minimal.or("false").truth()?,
            has_time_left: time_left.or("false").truth()?,
            counters: wanted,
        })
    }
}

/// `-log`.
#[derive(Clone, Debug)]
pub(crate) struct Log {
    pub file: OutFile,
    pub has_traffic: bool,
}

impl Log {
    pub(super) fn parse(flag: Flag) -> Result<Option<Self>, Error> {
        // Every line is written at once, whatever `realtime` says.
        let [file, append, level, engine, compress, _] =
            flag.pick(["file", "append", "level", "engine", "compress", "realtime"])?;
        compress.or("false").choice(&[("false", ())])?;
        let levels = [("trace", true), ("info", false), ("warn", false), ("err", false), ("fatal", false)];
        let has_traffic = level.or("warn").choice(&levels)? | engine.or("false").truth()?;
        file.setting.map(|_| Ok(Self { file: OutFile::new(None, file, append)?, has_traffic })).transpose()
    }
}

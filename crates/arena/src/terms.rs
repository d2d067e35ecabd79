//! The `Terms` tag: what shapes a tournament's games besides its [fingerprint](crate::fingerprint).

use std::collections::HashMap;
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::{fmt, iter};

use ettu_clients::{EngineConfig, Protocol, command_words, programs};
use ettu_command::warn;

use crate::Tournament;
use crate::adjudication::{DrawRule, ResignRule};
use crate::config::Options;

/// Checksums, written as `v1` and then each in hexadecimal. Stored games depend on them: they must never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Terms {
    /// Where the engines' programs are.
    places: u32,
    /// What their files hold.
    builds: u32,
    settings: u32,
    adjudication: u32,
}

impl Terms {
    pub fn of(Tournament { engines, options, .. }: &Tournament) -> Self {
        let mut files = HashMap::new();
        let build = |engine| {
            let program = programs(engine).into_iter().find(|path| path.is_file());
            let checksum = *files.entry(program).or_insert_with_key(|path| file_checksum(path.as_deref()?));
            checksum.unwrap_or_default().to_string()
        };
        let place = |engine: &EngineConfig| {
            format!("{} in {}", command_words(engine).0, engine.dir.as_deref().unwrap_or(Path::new("")).display())
        };
        Self {
            places: checksum(engines.iter().map(place)),
            builds: checksum(engines.iter().map(build)),
            settings: checksum(engines.iter().flat_map(settings)),
            adjudication: checksum(adjudication(options).into_iter().map(Option::unwrap_or_default)),
        }
    }

    pub fn parse(text: &str) -> Option<Self> {
        let numbers = text.trim().strip_prefix("v1 ")?.split_whitespace().map(|it| u32::from_str_radix(it, 16).ok());
        let [places, builds, settings, adjudication] = numbers.collect::<Option<Vec<_>>>()?.try_into().ok()?;
        Some(Self { places, builds, settings, adjudication })
    }

    /// What keeps games on these terms from joining `earlier` ones, in words that follow "another".
    pub fn difference(self, earlier: Self) -> Option<&'static str> {
        let differences = [
            (self.places != earlier.places && self.builds != earlier.builds, "cmd= or dir="),
            (self.settings != earlier.settings, "arg=, proto=, initstr=, timemargin=, restart=, whitepov or trust"),
            (self.adjudication != earlier.adjudication, "-draw, -resign, -maxmoves or -tb"),
        ];
        differences.into_iter().find_map(|(differs, what)| differs.then_some(what))
    }

    /// An upgrade of Ettu changes a program, and a run must outlast that. So this much is no difference.
    pub fn warn_of_changes(self, earlier: Self) {
        if self.builds != earlier.builds {
            warn("an engine's program has changed since the earlier games, so the results mix its builds");
        } else if self.places != earlier.places {
            warn("an engine has another cmd= or dir= than in the earlier games, but its program is the same");
        }
    }
}

impl fmt::Display for Terms {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "v1 {:08x} {:08x} {:08x} {:08x}", self.places, self.builds, self.settings, self.adjudication)
    }
}

fn settings(engine: &EngineConfig) -> impl Iterator<Item = String> {
    let EngineConfig { args, greeting, restart, white_pov, trust, .. } = engine;
    let (is_uci, margin) = (engine.protocol == Protocol::Uci, engine.margin().as_millis());
    let switches = format!("{is_uci} {margin} {restart} {white_pov} {trust}");
    iter::once(switches).chain(command_words(engine).1).chain(args.clone()).chain(greeting.clone())
}

fn adjudication(Options { adjudication, endings, .. }: &Options) -> [Option<String>; 4] {
    let (men, results) = (endings.max_men.unwrap_or(64), endings.only_draws.map_or(2, u8::from));
    [
        adjudication.draw.map(|DrawRule { after_moves, moves, score }| format!("{after_moves} {moves} {score}")),
        adjudication.resign.map(|ResignRule { moves, score, two_sided }| format!("{moves} {score} {two_sided}")),
        Some(adjudication.max_moves.to_string()),
        (!endings.folders.is_empty()).then(|| format!("{men} {} {results}", endings.ignores_fifty_moves)),
    ]
}

fn checksum(lines: impl Iterator<Item = String>) -> u32 {
    crc32fast::hash(lines.map(|line| line + "\n").collect::<String>().as_bytes())
}

/// A program may run and yet not be readable.
fn file_checksum(path: &Path) -> Option<u32> {
    let (mut file, mut hasher) = (BufReader::with_capacity(1 << 16, File::open(path).ok()?), crc32fast::Hasher::new());
    while let bytes @ [_, ..] = file.fill_buf().ok()? {
        hasher.update(bytes);
        let length = bytes.len();
        file.consume(length);
    }
    Some(hasher.finalize())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_version_of_the_tag_stays_as_it_is() {
        let line = "-engine cmd=no/a arg=-x trust -engine 'cmd=no/b -y' dir=c proto=xboard -each st=1 -maxmoves 9 \
            -draw movenumber=1 movecount=2 score=3 -resign movecount=4 score=5 -tb d";
        let terms = Terms::of(&Tournament::from_args(&shlex::split(line).unwrap()).unwrap());
        assert_eq!(terms.to_string(), "v1 41347f81 e36b7d86 51cd55b5 6f39bcc2");
        assert_eq!(Terms::parse(&terms.to_string()), Some(terms));
    }
}

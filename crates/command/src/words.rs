//! The shape of a `cutechess-cli` command line: flags, each followed by words or `key=value` settings.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

use crate::error::{Error, usage};

/// A flag and the words after it.
#[derive(Clone, Copy)]
pub struct Flag<'a> {
    /// The flag with a single dash.
    pub name: &'a str,
    pub words: &'a [String],
}

impl<'a> Flag<'a> {
    pub fn split(words: &'a [String], command: &str) -> Result<Vec<Self>, Error> {
        if let Some(word) = words.first().filter(|word| !is_flag(word)) {
            return usage(format!("'{word}' is not a flag; `ettu {command} -help` lists them"));
        }
        let flag = |group: &'a [String]| {
            let name = &group[0];
            Self { name: if name.starts_with("--") { &name[1..] } else { name }, words: &group[1..] }
        };
        Ok(words.chunk_by(|_, next| !is_flag(next)).map(flag).collect())
    }

    /// Reads a flag that takes nothing, and so is true.
    pub fn switch(self) -> Result<bool, Error> {
        self.words.first().map_or(Ok(true), |word| usage(format!("{} takes no value, but has '{word}'", self.name)))
    }

    /// Reads a flag that takes one word.
    pub fn value(self) -> Result<Setting<'a>, Error> {
        match self.words {
            [word] => Ok(Setting { flag: self.name, key: "", value: word }),
            [] => usage(format!("{} needs a value", self.name)),
            [_, word, ..] => usage(format!("{} takes one value, but has also '{word}'", self.name)),
        }
    }

    pub fn settings(self) -> impl Iterator<Item = Setting<'a>> {
        self.words.iter().map(move |word| {
            let (key, value) = word.split_once('=').unwrap_or((word, ""));
            Setting { flag: self.name, key, value }
        })
    }

    pub fn has(self, key: &str) -> bool {
        self.settings().any(|setting| setting.key == key)
    }

    /// Reads a flag that takes exactly these settings, in any order. The last of a name holds.
    pub fn pick<const N: usize>(self, keys: [&'static str; N]) -> Result<[Picked<'a>; N], Error> {
        if let Some(other) = self.settings().find(|setting| !keys.contains(&setting.key)) {
            return usage(format!("{} has no setting '{}'; it has {}", self.name, other.key, keys.join(", ")));
        }
        Ok(keys.map(|key| Picked { flag: self.name, key, setting: self.settings().filter(|it| it.key == key).last() }))
    }
}

/// A negative number is a value, not a flag.
fn is_flag(word: &str) -> bool {
    word.starts_with('-') && word.trim_start_matches('-').starts_with(char::is_alphabetic)
}

/// A setting that may have been left out.
#[derive(Clone, Copy)]
pub struct Picked<'a> {
    flag: &'a str,
    key: &'static str,
    pub setting: Option<Setting<'a>>,
}

impl<'a> Picked<'a> {
    pub fn required(self) -> Result<Setting<'a>, Error> {
        self.setting.map_or_else(|| usage(format!("{} needs {}=", self.flag, self.key)), Ok)
    }

    pub fn or(self, value: &'a str) -> Setting<'a> {
        self.setting.unwrap_or(Setting { flag: self.flag, key: self.key, value })
    }
}

/// A value, with the place that an error must name.
#[derive(Clone, Copy)]
pub struct Setting<'a> {
    pub flag: &'a str,
    pub key: &'a str,
    pub value: &'a str,
}

impl<'a> Setting<'a> {
    pub fn read<T>(self, expected: &str, parse: impl FnOnce(&'a str) -> Option<T>) -> Result<T, Error> {
        let Self { flag, key, value } = self;
        let equals = if key.is_empty() { "" } else { "=" };
        parse(value.trim()).map_or_else(|| usage(format!("{flag} {key}{equals}{value}: expected {expected}")), Ok)
    }

    pub fn number<T: FromStr + PartialOrd + Display>(self, range: RangeInclusive<T>) -> Result<T, Error> {
        let expected = format!("a number from {} to {}", range.start(), range.end());
        self.read(&expected, |text| text.parse().ok().filter(|number| range.contains(number)))
    }

    pub fn milliseconds(self) -> Result<Duration, Error> {
        Ok(Duration::from_millis(self.number(0..=u32::MAX)?.into()))
    }

    pub fn text(self) -> Result<&'a str, Error> {
        self.read("a value", |text| (!text.is_empty()).then_some(text))
    }

    pub fn choice<T: Copy>(self, choices: &[(&str, T)]) -> Result<T, Error> {
        let names: Vec<_> = choices.iter().map(|(name, _)| *name).collect();
        let find = |text: &str| choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(text)).map(|(_, it)| *it);
        self.read(&names.join(" or "), find)
    }

    /// A bare key counts as true.
    pub fn truth(self) -> Result<bool, Error> {
        if self.value.is_empty() { Ok(true) } else { self.choice(&[("true", true), ("false", false)]) }
    }
}

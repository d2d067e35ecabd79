//! A game as it was read.

use ettu_core::Rules;
use ettu_records::pgn::{self, Record};

pub(crate) struct Source {
    pub record: Record,
    pub line: u64,
    /// The faults that leave its main line sound.
    pub warnings: Vec<ettu_records::Error>,
    /// The rules that its tags name, where the user has asked for others.
    pub overruled: Option<Rules>,
}

impl Source {
    pub fn new(entry: &pgn::Entry, rules: Option<Rules>) -> Result<Self, ettu_records::Error> {
        let (record, warnings) = entry.mended_record(rules)?;
        let overruled =
            entry.rules().ok().flatten().filter(|&tagged| rules.is_some() && tagged != record.start().rules());
        Ok(Self { record, line: entry.line(), warnings, overruled })
    }
}

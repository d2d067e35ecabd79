//! `-debug`: the traffic with an engine, on standard error.

use std::io::{self, Write};
use std::sync::LazyLock;
use std::time::Instant;

static START: LazyLock<Instant> = LazyLock::new(Instant::now);

/// Holds the label of the engine's lines, if they are to be shown.
#[derive(Clone, Debug)]
pub(crate) struct Trace(pub Option<String>);

impl Trace {
    pub fn sent(&self, text: &str) {
        self.show('>', text);
    }

    pub fn received(&self, text: &str) {
        self.show('<', text);
    }

    fn show(&self, direction: char, text: &str) {
        let Some(label) = &self.0 else { return };
        for line in text.lines() {
            let line = format!("{} {direction}{label}: {line}\n", START.elapsed().as_millis());
            // A log that cannot be written is no reason to stop a game.
            let _ = io::stderr().write_all(line.as_bytes());
        }
    }
}

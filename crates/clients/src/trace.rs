//! `-debug` and `-log`: the traffic with the engines, and their faults.

use std::fs::File;
use std::io::{self, Write};
use std::sync::{Arc, LazyLock};
use std::time::Instant;

static START: LazyLock<Instant> = LazyLock::new(Instant::now);

#[derive(Clone, Debug, Default)]
pub struct Trace {
    /// Whose lines these are.
    label: String,
    shows_traffic: bool,
    logs_traffic: bool,
    log: Option<Arc<File>>,
}

impl Trace {
    /// Traffic that is shown goes to standard error.
    pub fn new(shows_traffic: bool, log: Option<File>, logs_traffic: bool) -> Self {
        Self { label: String::new(), shows_traffic, logs_traffic, log: log.map(Arc::new) }
    }

    pub fn of(&self, label: String) -> Self {
        Self { label, ..self.clone() }
    }

    pub fn sent(&self, text: &str) {
        self.show('>', text);
    }

    pub fn received(&self, text: &str) {
        self.show('<', text);
    }

    pub fn log(&self, line: &str) {
        if let Some(mut log) = self.log.as_deref() {
            // A log that cannot be written is no reason to stop a game.
            let _ = log.write_all(stamped(line).as_bytes());
        }
    }

    fn show(&self, direction: char, text: &str) {
        for line in text.lines().filter(|_| self.shows_traffic || self.logs_traffic) {
            let line = format!("{direction}{}: {line}", self.label);
            if self.shows_traffic {
                let _ = io::stderr().write_all(stamped(&line).as_bytes());
            }
            if self.logs_traffic {
                self.log(&line);
            }
        }
    }
}

fn stamped(line: &str) -> String {
    format!("{} {line}\n", START.elapsed().as_millis())
}

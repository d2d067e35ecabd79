//! What a request gets: one value at once, or a search that sends values as it finds them.

use ettu_search::{Searcher, Signals};
use serde::Serialize;

/// The answer to a request that is in order.
pub enum Answer {
    /// One JSON value.
    Ready(String),
    /// Work for the transport to run where it holds nothing up.
    Search(Search),
}

/// A request that needs the engine.
pub struct Search(Box<dyn FnOnce(&mut Engine) + Send>);

/// A searcher, and its way to the page.
pub(crate) struct Engine<'a> {
    pub searcher: &'a mut Searcher,
    pub page: Page<'a>,
}

#[derive(Clone, Copy)]
pub(crate) struct Page<'a> {
    pub signals: &'a Signals,
    receive: &'a dyn Fn(String),
}

impl Answer {
    pub(crate) fn ready(value: &impl Serialize) -> Self {
        Self::Ready(json(value))
    }

    pub(crate) fn search(job: impl FnOnce(&mut Engine) + Send + 'static) -> Self {
        Self::Search(Search(Box::new(job)))
    }
}

impl Search {
    /// Hands `receive` each JSON value, until the work is done or `signals` stop it.
    pub fn run(self, searcher: &mut Searcher, signals: &Signals, receive: &dyn Fn(String)) {
        (self.0)(&mut Engine { searcher, page: Page { signals, receive } });
    }
}

impl Page<'_> {
    /// What a stopped search has found is not to be trusted, and nobody waits for it.
    pub fn send(self, value: &impl Serialize) {
        if !self.signals.is_stopped() {
            (self.receive)(json(value));
        }
    }
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("views are plain data")
}

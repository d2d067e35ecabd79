//! A few searchers for all pages. A search lives no longer than the response that it writes to.

use std::convert::Infallible;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use axum::body::Body;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use ettu_search::{Searcher, Signals};
use serde::Serialize;
use tokio::sync::{Semaphore, mpsc};
use tokio_stream::StreamExt;
use tokio_stream::wrappers::UnboundedReceiverStream;

use crate::refused::Refused;

const MAX_SEARCHES: usize = 4;
/// Long enough for abandoned searches to end, and for the engine to finish a move in another tab.
const PATIENCE: Duration = Duration::from_secs(2);

#[derive(Clone)]
pub(crate) struct Pool {
    seats: Arc<Semaphore>,
    /// The last one in is the first out, since it remembers the positions that come next.
    idle: Arc<Mutex<Vec<Searcher>>>,
}

/// A search's way to its page.
pub(crate) struct Outlet {
    pub(crate) signals: Arc<Signals>,
    lines: mpsc::UnboundedSender<String>,
}

impl Outlet {
    pub(crate) fn send(&self, value: &impl Serialize) {
        // If the page has gone, the signals are about to say so.
        _ = self.lines.send(serde_json::to_string(value).expect("views are plain data") + "\n");
    }
}

struct StopOnDrop(Arc<Signals>);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.stop();
    }
}

/// Lets the browser draw ahead of the search on this thread, which matters on a machine with few cores.
pub(crate) fn give_way() {
    // A refusal only leaves the priority as it was.
    #[cfg(unix)]
    let _ = rustix::process::nice(19);
}

impl Pool {
    pub(crate) fn new() -> Self {
        Self { seats: Arc::new(Semaphore::new(MAX_SEARCHES)), idle: Arc::default() }
    }

    /// Runs `job` on a thread of its own, and streams what it sends as one JSON value a line.
    pub(crate) async fn run(
        self,
        job: impl FnOnce(&mut Searcher, &Outlet) + Send + 'static,
    ) -> Result<Response, Refused> {
        let Ok(Ok(seat)) = tokio::time::timeout(PATIENCE, self.seats.acquire_owned()).await else {
            return Err(Refused::Busy(MAX_SEARCHES));
        };
        let (lines, receiver) = mpsc::unbounded_channel();
        let outlet = Outlet { signals: Arc::default(), lines };
        let stopper = StopOnDrop(Arc::clone(&outlet.signals));
        tokio::task::spawn_blocking(move || {
            let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
            let spare = idle().pop();
            let mut searcher = spare.unwrap_or_default();
            job(&mut searcher, &outlet);
            idle().push(searcher);
            drop(seat);
        });
        // The body owns the stopper, and is dropped when its connection closes.
        let body = UnboundedReceiverStream::new(receiver).map(move |line| {
            let _owned = &stopper;
            Ok::<_, Infallible>(line)
        });
        Ok(([(header::CONTENT_TYPE, "application/x-ndjson")], Body::from_stream(body)).into_response())
    }
}

//! A few searchers for all pages. A search lives no longer than the response that it writes to.

use std::convert::Infallible;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use axum::body::Body;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use ettu_board::Search;
use ettu_search::{Searcher, Signals};
use ettu_tables::Tables;
use tokio::sync::{Semaphore, mpsc};
use tokio_stream::StreamExt;
use tokio_stream::wrappers::UnboundedReceiverStream;

const MAX_SEARCHES: usize = 4;
/// Long enough for abandoned searches to end, and for the engine to finish a move in another tab.
const PATIENCE: Duration = Duration::from_secs(2);

#[derive(Clone)]
pub(crate) struct Pool {
    seats: Arc<Semaphore>,
    /// The last one in is the first out, since it remembers the positions that come next.
    idle: Arc<Mutex<Vec<Searcher>>>,
    tables: Tables,
}

struct StopOnDrop(Arc<Signals>);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.stop();
    }
}

/// Lets the browser draw ahead of the search on this thread, which matters on a machine with few cores.
pub(crate) fn give_way() {
    // Only on Linux is this the thread's priority, not the whole server's. A refusal leaves it as it was.
    #[cfg(target_os = "linux")]
    let _ = rustix::process::nice(19);
}

impl Pool {
    pub(crate) fn new(tables: Tables) -> Self {
        Self { seats: Arc::new(Semaphore::new(MAX_SEARCHES)), idle: Arc::default(), tables }
    }

    fn new_searcher(&self) -> Searcher {
        let mut searcher = Searcher::new();
        searcher.set_tables(self.tables.clone());
        searcher
    }

    /// Runs `search` on a thread of its own, and streams what it sends as one JSON value a line.
    pub(crate) async fn run(self, search: Search) -> Response {
        let Ok(Ok(seat)) = tokio::time::timeout(PATIENCE, Arc::clone(&self.seats).acquire_owned()).await else {
            let busy = format!(
                "Ettu is busy with {MAX_SEARCHES} other searches. Close a tab that is analysing, and try again."
            );
            return (StatusCode::SERVICE_UNAVAILABLE, busy).into_response();
        };
        let (lines, receiver) = mpsc::unbounded_channel();
        let signals = Arc::<Signals>::default();
        let stopper = StopOnDrop(Arc::clone(&signals));
        tokio::task::spawn_blocking(move || {
            let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
            let spare = idle().pop();
            let mut searcher = spare.unwrap_or_else(|| self.new_searcher());
            // If the page has gone, the signals are about to say so.
            search.run(&mut searcher, &signals, &|json| _ = lines.send(json + "\n"));
            idle().push(searcher);
            drop(seat);
            self.tables.take_faults().iter().for_each(|fault| eprintln!("warning: {fault}"));
        });
        // The body owns the stopper, and is dropped when its connection closes.
        let body = UnboundedReceiverStream::new(receiver).map(move |line| {
            let _owned = &stopper;
            Ok::<_, Infallible>(line)
        });
        ([(header::CONTENT_TYPE, "application/x-ndjson")], Body::from_stream(body)).into_response()
    }
}

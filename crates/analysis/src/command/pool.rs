//! Searches many positions at once, and gives the results back in the order of the input.
//!
//! One thread reads, several search, and the caller writes. The queues between them are bounded, so the reader is
//! never far ahead. Nobody joins these threads, since the reader may wait on a pipe that never closes.

use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, SyncSender, channel, sync_channel};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use ettu_search::{ResourceError, Searcher, Signals};
use indicatif::ProgressBar;

use super::method::{Method, Task};

/// Enough that one slow position does not leave the other threads idle.
const ITEMS_AHEAD_PER_THREAD: usize = 32;
const STOP_CHECK: Duration = Duration::from_millis(50);

type Replies<F> = Receiver<(usize, F)>;
type Job<F> = (usize, Task, Sender<(usize, F)>);

/// Yields each item with the findings for its tasks. After a stop, an item has only those that were finished
/// without a gap.
pub(crate) struct Pool<T, F> {
    items: Receiver<(T, Replies<F>)>,
    signals: Arc<Signals>,
}

impl<T: Send + 'static, F: Send + 'static> Pool<T, F> {
    pub fn start<Tasks: IntoIterator<Item = Task>>(
        items: impl Iterator<Item = (T, Tasks)> + Send + 'static,
        search: impl Fn(&Method, &mut Searcher, &Task) -> F + Clone + Send + 'static,
        method: &Method,
        threads: usize,
        progress: &ProgressBar,
    ) -> Result<Self, ResourceError> {
        let no_threads = |_| ResourceError::Threads(threads);
        let (job_sender, jobs) = sync_channel(threads * ITEMS_AHEAD_PER_THREAD);
        let jobs = Arc::new(Mutex::new(jobs));
        for _ in 0..threads {
            let (searcher, search, method, jobs, progress) =
                (method.searcher()?, search.clone(), method.clone(), jobs.clone(), progress.clone());
            // As much stack as a main thread has.
            let builder = thread::Builder::new().stack_size(8 << 20);
            builder.spawn(move || work(searcher, search, &method, &jobs, &progress)).map_err(no_threads)?;
        }
        let (item_sender, ordered) = sync_channel(threads * ITEMS_AHEAD_PER_THREAD);
        let signals = method.signals.clone();
        let items = items.take_while(move |_| !signals.is_stopped());
        thread::Builder::new().spawn(move || deal(items, &item_sender, &job_sender)).map_err(no_threads)?;
        Ok(Self { items: ordered, signals: method.signals.clone() })
    }
}

impl<T, F> Iterator for Pool<T, F> {
    type Item = (T, Vec<F>);

    fn next(&mut self) -> Option<Self::Item> {
        let (item, replies) = receive(&self.items, &self.signals)?;
        let mut replies: Vec<_> = replies.into_iter().collect();
        replies.sort_by_key(|&(index, _)| index);
        let unbroken = replies.into_iter().enumerate().take_while(|(expected, (index, _))| expected == index);
        Some((item, unbroken.map(|(_, (_, findings))| findings).collect()))
    }
}

/// Waits for a value, unless a stop comes first.
pub(crate) fn receive<T>(receiver: &Receiver<T>, signals: &Signals) -> Option<T> {
    loop {
        match receiver.recv_timeout(STOP_CHECK) {
            Err(RecvTimeoutError::Timeout) if !signals.is_stopped() => {}
            received => return received.ok(),
        }
    }
}

/// Ends with the input, or when no one is left to search or to write.
fn deal<T, F>(
    items: impl Iterator<Item = (T, impl IntoIterator<Item = Task>)>,
    ordered: &SyncSender<(T, Replies<F>)>,
    jobs: &SyncSender<Job<F>>,
) -> Option<()> {
    for (item, tasks) in items {
        let (reply, replies) = channel();
        ordered.send((item, replies)).ok()?;
        for (index, task) in tasks.into_iter().enumerate() {
            jobs.send((index, task, reply.clone())).ok()?;
        }
    }
    Some(())
}

fn work<F>(
    mut searcher: Searcher,
    search: impl Fn(&Method, &mut Searcher, &Task) -> F,
    method: &Method,
    jobs: &Mutex<Receiver<Job<F>>>,
    progress: &ProgressBar,
) {
    let next_job = || jobs.lock().ok()?.recv().ok();
    while let Some((index, task, reply)) = next_job() {
        if method.signals.is_stopped() {
            continue;
        }
        let findings = search(method, &mut searcher, &task);
        if !method.signals.is_stopped() && reply.send((index, findings)).is_ok() {
            progress.inc(1);
        }
    }
}

//! The thread that owns the searcher and does the jobs in the order given, so that input is always being read.

use std::collections::VecDeque;
use std::sync::{Arc, Condvar, Mutex, MutexGuard};
use std::thread::{self, JoinHandle};

use ettu_book::BookMove;
use ettu_core::{Game, Move};
use ettu_search::{Limits, Report, Searcher, Signals};

/// A search's news. `Finished` comes once, and last.
pub enum Event<'a> {
    Progress(&'a Report),
    /// The book has a move, so there is no search.
    Book(BookMove),
    /// Why a table, a network or a book is not used.
    Fault(String),
    Finished(Answer),
}

#[derive(Clone, Copy)]
pub struct Answer {
    /// The move to play, unless there is no legal one.
    pub best: Option<Move>,
    /// The expected reply.
    pub ponder: Option<Move>,
}

pub struct Search {
    pub game: Game,
    pub limits: Limits,
    pub book_move: Option<BookMove>,
    /// Whether the result must wait for a stop, even if the search runs out of things to do.
    pub is_infinite: bool,
    pub listener: Box<dyn FnMut(Event) + Send>,
}

impl Search {
    fn answer(&mut self, searcher: &mut Searcher, signals: &Signals) -> Answer {
        let Self { game, limits, book_move, listener, .. } = self;
        if let Some(known) = *book_move {
            listener(Event::Book(known));
            return Answer { best: Some(known.mv), ponder: None };
        }
        let report = searcher.search(game, limits, signals, |report| listener(Event::Progress(report)));
        searcher.tables().take_faults().iter().for_each(|fault| listener(Event::Fault(fault.to_string())));
        Answer { best: report.best_move(), ponder: report.ponder_move() }
    }
}

type Task = Box<dyn FnOnce(&mut Searcher, &Signals) + Send>;

pub enum Job {
    Search(Box<Search>),
    /// Anything else that needs the searcher or takes time.
    Task(Task),
    /// An answer that should follow the tasks before it, but need not wait for a search.
    Reply(Box<dyn FnOnce() + Send>),
}

/// A job that is running or waiting, as far as it can be steered.
pub struct Handle {
    pub signals: Arc<Signals>,
    pub is_search: bool,
    /// Whether nothing but a signal would end it.
    pub is_endless: bool,
}

impl Handle {
    fn new(job: &Job, signals: Arc<Signals>) -> Self {
        let is_endless = matches!(job, Job::Search(search) if search.is_infinite || !search.limits.has_an_end());
        Self { signals, is_search: matches!(job, Job::Search(_)), is_endless }
    }
}

#[derive(Default)]
struct State {
    waiting: VecDeque<(Job, Handle)>,
    running: Option<Handle>,
    is_closing: bool,
}

#[derive(Default)]
struct Queue {
    state: Mutex<State>,
    changed: Condvar,
}

impl Queue {
    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().expect("no job runs while the queue is locked")
    }

    fn wait_while(&self, condition: impl FnMut(&mut State) -> bool) -> MutexGuard<'_, State> {
        self.changed.wait_while(self.lock(), condition).expect("no job runs while the queue is locked")
    }

    fn next(&self) -> Option<(Job, Arc<Signals>)> {
        self.lock().running = None;
        let mut state = self.wait_while(|state| state.waiting.is_empty() && !state.is_closing);
        // Replies that have queued up behind a search go first: it may not end until they are answered.
        let search_is_next = state.waiting.front()?.1.is_search;
        let reply = state.waiting.iter().position(|(job, _)| search_is_next && matches!(job, Job::Reply(_)));
        let (job, handle) = state.waiting.remove(reply.unwrap_or(0))?;
        Some((job, Arc::clone(&state.running.insert(handle).signals)))
    }

    fn work(&self) {
        let mut searcher = Searcher::new();
        while let Some((job, signals)) = self.next() {
            match job {
                Job::Reply(reply) => reply(),
                Job::Task(task) => task(&mut searcher, &signals),
                Job::Search(mut search) => {
                    let answer = search.answer(&mut searcher, &signals);
                    let must_wait = || !signals.is_stopped() && (search.is_infinite || signals.is_pondering());
                    self.wait_while(|_| must_wait()).running = None;
                    (search.listener)(Event::Finished(answer));
                }
            }
        }
    }
}

/// Dropping it waits for the jobs that it has been given.
pub struct Runner {
    queue: Arc<Queue>,
    thread: Option<JoinHandle<()>>,
}

impl Runner {
    pub fn start() -> Self {
        let queue = Arc::new(Queue::default());
        let shared = Arc::clone(&queue);
        Self { queue, thread: Some(thread::spawn(move || shared.work())) }
    }

    pub fn submit(&self, job: Job, signals: Signals) {
        let mut state = self.queue.lock();
        match job {
            Job::Reply(reply) if state.running.as_ref().is_some_and(|job| job.is_search) => {
                drop(state);
                reply();
            }
            job => {
                let handle = Handle::new(&job, Arc::new(signals));
                state.waiting.push_back((job, handle));
                drop(state);
                self.queue.changed.notify_all();
            }
        }
    }

    /// Lets `steer` signal each job that has not finished.
    pub fn signal(&self, steer: impl Fn(&Handle)) {
        let state = self.queue.lock();
        state.running.iter().chain(state.waiting.iter().map(|(_, handle)| handle)).for_each(steer);
        self.queue.changed.notify_all();
    }
}

impl Drop for Runner {
    fn drop(&mut self) {
        self.queue.lock().is_closing = true;
        self.queue.changed.notify_all();
        if let Some(Err(panic)) = self.thread.take().map(JoinHandle::join) {
            std::panic::resume_unwind(panic);
        }
    }
}

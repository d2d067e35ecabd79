use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;
use std::time::{Duration, Instant};

use signal_hook::{consts, flag};

/// A flag for [`Tournament::run`](crate::Tournament::run) that is set, from now on, by Ctrl-C or a request to end.
pub fn interrupt_on_signals() -> io::Result<Arc<AtomicBool>> {
    let interrupt = Arc::new(AtomicBool::new(false));
    flag::register(consts::SIGINT, Arc::clone(&interrupt))?;
    flag::register(consts::SIGTERM, Arc::clone(&interrupt))?;
    #[cfg(unix)]
    {
        // `nohup` takes the output off the terminal, and under it a hang-up must stay ignored.
        if io::IsTerminal::is_terminal(&io::stdout()) {
            flag::register(consts::SIGHUP, Arc::clone(&interrupt))?;
        }
        // A limit on the size of files then shows as an error, like a full disk.
        flag::register(consts::SIGXFSZ, Arc::default())?;
    }
    Ok(interrupt)
}

/// Ends the games in progress, at the user's wish or the tournament's own.
pub(crate) struct Stop<'a> {
    interrupt: &'a AtomicBool,
    own: AtomicBool,
}

impl<'a> Stop<'a> {
    /// How often a wait looks whether it should end.
    pub const POLL: Duration = Duration::from_millis(50);

    pub const fn new(interrupt: &'a AtomicBool) -> Self {
        Self { interrupt, own: AtomicBool::new(false) }
    }

    pub fn request(&self) {
        self.own.store(true, Relaxed);
    }

    pub fn sleep(&self, time: Duration) {
        let start = Instant::now();
        while start.elapsed() < time && !self.is_requested() {
            thread::sleep(time.saturating_sub(start.elapsed()).min(Self::POLL));
        }
    }

    pub fn is_requested(&self) -> bool {
        self.own.load(Relaxed) || self.interrupt.load(Relaxed)
    }
}

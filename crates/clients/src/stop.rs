use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;
use std::time::{Duration, Instant};

/// Ends the games in progress, at the user's wish or the tournament's own.
pub struct Stop<'a> {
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

//! Ctrl-C, and the system's requests to end.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;
use std::{io, thread};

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

/// Calls `handler` once, on a thread of its own, when that flag is set.
#[doc(hidden)]
pub fn on_signals(handler: impl FnOnce() + Send + 'static) -> io::Result<()> {
    let interrupt = interrupt_on_signals()?;
    let watch = move || {
        while !interrupt.load(Relaxed) {
            thread::sleep(Duration::from_millis(10));
        }
        handler();
    };
    thread::Builder::new().spawn(watch).map(drop)
}

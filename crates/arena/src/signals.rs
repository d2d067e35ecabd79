//! Ctrl-C, and the system's requests to end.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

type Handler = Box<dyn Fn() + Send>;

/// `ctrlc` takes one handler in the life of a process, which calls all of these.
static HANDLERS: Mutex<Vec<Handler>> = Mutex::new(Vec::new());

/// A flag for [`Tournament::run`](crate::Tournament::run) that is set, from now on, by Ctrl-C or a request to end.
///
/// It takes the process's one `ctrlc` handler. A program that sets its own should have that set a flag instead.
pub fn interrupt_on_signals() -> io::Result<Arc<AtomicBool>> {
    let interrupt = Arc::new(AtomicBool::new(false));
    let flag = Arc::clone(&interrupt);
    on_signals(move || flag.store(true, Relaxed)).map(|()| interrupt)
}

/// Calls `handler` at every Ctrl-C or request to end, but not at a hang-up under `nohup`.
#[doc(hidden)]
pub fn on_signals(handler: impl Fn() + Send + 'static) -> io::Result<()> {
    let mut registered = handlers();
    if registered.is_empty() {
        install()?;
    }
    registered.push(Box::new(handler));
    Ok(())
}

fn handlers() -> MutexGuard<'static, Vec<Handler>> {
    HANDLERS.lock().unwrap_or_else(PoisonError::into_inner)
}

fn install() -> io::Result<()> {
    #[cfg(unix)]
    let before = set_action(libc::SIGHUP, libc::SIG_IGN);
    let installed = ctrlc::set_handler(|| handlers().iter().for_each(|handler| handler())).map_err(io::Error::other);
    #[cfg(unix)]
    {
        // `ctrlc` takes the hang-up even where `nohup` had it ignored.
        if before == libc::SIG_IGN || installed.is_err() {
            set_action(libc::SIGHUP, before);
        }
        // A limit on the size of files then shows as an error, like a full disk.
        set_action(libc::SIGXFSZ, libc::SIG_IGN);
    }
    installed
}

/// Returns the action that the signal had.
#[cfg(unix)]
#[allow(unsafe_code)]
fn set_action(signal: libc::c_int, action: libc::sighandler_t) -> libc::sighandler_t {
    // SAFETY: the action is to ignore the signal, or the one that it had before, so no new code runs in a handler.
    unsafe { libc::signal(signal, action) }
}

//! Ctrl-C, and the system's requests to end.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;
use std::{io, thread};

/// A flag for [`Tournament::run`](crate::Tournament::run) that is set, from now on, by Ctrl-C or a request to end.
pub fn interrupt_on_signals() -> io::Result<Arc<AtomicBool>> {
    let interrupt = Arc::new(AtomicBool::new(false));
    register(Arc::clone(&interrupt))?;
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

#[cfg(not(windows))]
fn register(interrupt: Arc<AtomicBool>) -> io::Result<()> {
    use signal_hook::{consts, flag};

    flag::register(consts::SIGINT, Arc::clone(&interrupt))?;
    flag::register(consts::SIGTERM, Arc::clone(&interrupt))?;
    // `nohup` takes the output off the terminal, and under it a hang-up must stay ignored.
    if io::IsTerminal::is_terminal(&io::stdout()) {
        flag::register(consts::SIGHUP, interrupt)?;
    }
    // A limit on the size of files then shows as an error, like a full disk.
    flag::register(consts::SIGXFSZ, Arc::default()).map(drop)
}

/// Asks the console itself. The C runtime only imitates signals, and Wine's crashes `signal-hook` at a Ctrl-C.
#[cfg(windows)]
#[allow(unsafe_code)]
fn register(interrupt: Arc<AtomicBool>) -> io::Result<()> {
    use std::sync::{Mutex, PoisonError};

    use windows_sys::Win32::System::Console::{CTRL_C_EVENT, SetConsoleCtrlHandler};

    static FLAGS: Mutex<Vec<Arc<AtomicBool>>> = Mutex::new(Vec::new());

    extern "system" fn handle(event: u32) -> i32 {
        if event == CTRL_C_EVENT {
            FLAGS.lock().unwrap_or_else(PoisonError::into_inner).iter().for_each(|flag| flag.store(true, Relaxed));
        }
        (event == CTRL_C_EVENT).into()
    }

    FLAGS.lock().unwrap_or_else(PoisonError::into_inner).push(interrupt);
    // SAFETY: `handle` lasts as long as the program, and gets a thread of its own, on which it may take a lock.
    if unsafe { SetConsoleCtrlHandler(Some(handle), 1) } == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

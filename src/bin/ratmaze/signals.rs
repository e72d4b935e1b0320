//! Ctrl-C and SIGTERM, for a count that can save its progress.

use std::ffi::c_int;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, LazyLock};
use std::time::Duration;
use std::{process, thread};

use ratmaze::Monitor;
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

use crate::failure::INTERRUPTED;
use crate::output::tell;

const POLL: Duration = Duration::from_millis(10);
/// Signals this close are one request: `timeout` sends its own to the process and then to the whole group.
const ECHO: Duration = Duration::from_millis(100);

static CAUGHT_SIGINT: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// The first signal cancels `monitor`, and a second ends the program. SIGHUP is left alone, so that `nohup` holds.
pub fn cancel_on_signal(monitor: Monitor) {
    let signalled = Arc::new(AtomicBool::new(false));
    let watched = Arc::clone(&signalled);
    let watcher = thread::Builder::new().spawn(move || {
        wait_for(&watched);
        tell("saving the progress; a second signal ends at once");
        monitor.cancel();
        thread::sleep(ECHO);
        watched.store(false, Relaxed);
        wait_for(&watched);
        die_if_interrupted();
        process::exit(INTERRUPTED.into());
    });
    // Without a watcher or a handler a signal is a kill, which the last save survives.
    if watcher.is_ok() {
        // A shell starts background jobs with SIGINT ignored, so that a Ctrl-C meant for another does not stop them.
        for signal in [SIGINT, SIGTERM].into_iter().filter(|&signal| !is_ignored(signal)) {
            if signal == SIGINT {
                let _ = flag::register(signal, Arc::clone(&CAUGHT_SIGINT));
            }
            let _ = flag::register(signal, Arc::clone(&signalled));
        }
    }
}

/// Dies by SIGINT if one was caught. A shell takes any exit, even with status 130, to mean that the program has dealt
/// with the Ctrl-C, and goes on with its loop or script.
pub fn die_if_interrupted() {
    // The first process of a container cannot kill itself, and Windows would turn the signal into status 3.
    if cfg!(unix) && process::id() != 1 && CAUGHT_SIGINT.load(Relaxed) {
        let _ = low_level::emulate_default_handler(SIGINT);
    }
}

#[cfg(unix)]
#[allow(unsafe_code)]
fn is_ignored(signal: c_int) -> bool {
    // SAFETY: All zeros is a valid `sigaction`. Given no new action, the call only writes the current one to `action`.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0 && action.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(not(unix))]
fn is_ignored(_: c_int) -> bool {
    false
}

fn wait_for(flag: &AtomicBool) {
    while !flag.load(Relaxed) {
        thread::sleep(POLL);
    }
}

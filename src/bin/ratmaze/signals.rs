//! Ctrl-C and SIGTERM, for a count that can save its progress.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;
use std::{process, thread};

use ratmaze::Monitor;
use signal_hook::consts::{SIGINT, SIGTERM};

use crate::failure::INTERRUPTED;
use crate::output::tell;

const POLL: Duration = Duration::from_millis(10);
/// Signals this close are one request: `timeout` sends its own to the process and then to the whole group.
const ECHO: Duration = Duration::from_millis(100);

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
        process::exit(INTERRUPTED.into());
    });
    // Without a watcher or a handler a signal is a kill, which the last save survives.
    if watcher.is_ok() {
        for signal in [SIGINT, SIGTERM] {
            let _ = signal_hook::flag::register(signal, Arc::clone(&signalled));
        }
    }
}

fn wait_for(flag: &AtomicBool) {
    while !flag.load(Relaxed) {
        thread::sleep(POLL);
    }
}

//! The progress bar.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use ratmaze::Monitor;

use crate::units;

/// Work that ends sooner shows no bar.
const QUIET: Duration = Duration::from_millis(500);
const REDRAW: Duration = Duration::from_millis(100);
const STEPS: u64 = 1_000_000;

/// Runs `work`, and shows the progress of `monitor` meanwhile if standard error is a terminal.
pub fn show_during<T>(monitor: &Monitor, work: impl FnOnce() -> T) -> T {
    if !io::stderr().is_terminal() {
        return work();
    }
    thread::scope(|scope| {
        // Dropping the sender wakes the drawing thread at once, even if `work` panics.
        let (_running, ended) = mpsc::channel();
        scope.spawn(move || draw(monitor, &ended));
        work()
    })
}

fn draw(monitor: &Monitor, ended: &Receiver<()>) {
    let runs_after = |wait| ended.recv_timeout(wait) == Err(RecvTimeoutError::Timeout);
    // Paths may still be printed once the counting is done, and the bar must not mix with them.
    let is_counting = |wait| runs_after(wait) && monitor.progress() < 0.999_999;
    if !is_counting(QUIET) {
        return;
    }
    let style = ProgressStyle::with_template("counting {wide_bar} {percent:>3}%  {elapsed} so far{msg}");
    let bar = ProgressBar::new(STEPS).with_style(style.expect("the template is valid")).with_elapsed(QUIET);
    loop {
        let done = monitor.progress();
        bar.set_position((done * STEPS as f64) as u64);
        // The mean rate so far: progress comes in bursts, which would make a recent rate swing.
        let left = bar.elapsed().as_secs_f64() * (1.0 - done) / done;
        bar.set_message(if done > 0.0 { format!(", about {} left", units::time(left)) } else { String::new() });
        if !is_counting(REDRAW) {
            return bar.finish_and_clear();
        }
    }
}

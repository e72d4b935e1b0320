//! The progress bar, and the notice of work that will take long.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use ratmaze::Monitor;

use crate::output::tell;
use crate::units;

/// Work that ends sooner shows no bar.
const QUIET: Duration = Duration::from_millis(500);
const REDRAW: Duration = Duration::from_millis(100);
const STEPS: u64 = 1_000_000;
/// Work that is forecast to take longer says so once, even to a file.
const LONG_SECONDS: f64 = 60.0;

/// Runs `work`, and shows the progress of `monitor` meanwhile if standard error is a terminal.
pub fn show_during<T>(monitor: &Monitor, work: impl FnOnce() -> T) -> T {
    show_with_advice(monitor, "", work)
}

/// `advice` ends the notice of long work. With it, work that has no forecast gets a notice too, once it has been long.
pub fn show_with_advice<T>(monitor: &Monitor, advice: &str, work: impl FnOnce() -> T) -> T {
    thread::scope(|scope| {
        // Dropping the sender wakes the watching thread at once, even if `work` panics.
        let (_running, ended) = mpsc::channel();
        // If the system refuses the thread, the work goes on unwatched.
        let _ = thread::Builder::new().spawn_scoped(scope, move || watch(monitor, advice, &ended));
        work()
    })
}

fn watch(monitor: &Monitor, advice: &str, ended: &Receiver<()>) {
    let runs_after = |wait| ended.recv_timeout(wait) == Err(RecvTimeoutError::Timeout);
    // Paths may still be printed once the counting is done, and the bar must not mix with them.
    let is_counting = |wait| runs_after(wait) && monitor.progress() < 0.999_999;
    if !is_counting(QUIET) {
        return;
    }
    let style = ProgressStyle::with_template("counting {wide_bar} {percent:>3}%  {elapsed} so far{msg}");
    let bar = if io::stderr().is_terminal() { ProgressBar::new(STEPS) } else { ProgressBar::hidden() };
    let (bar, mut has_told) = (bar.with_style(style.expect("the template is valid")).with_elapsed(QUIET), false);
    loop {
        let (done, elapsed) = (monitor.progress(), bar.elapsed().as_secs_f64());
        if !has_told && let Some(notice) = notice(monitor.forecast_seconds(), elapsed, advice) {
            bar.suspend(|| tell(notice));
            has_told = true;
        }
        bar.set_position((done * STEPS as f64) as u64);
        // The mean rate so far: progress comes in bursts, which would make a recent rate swing.
        let left = elapsed * (1.0 - done) / done;
        bar.set_message(if done > 0.0 { format!(", about {} left", units::time(left)) } else { String::new() });
        if !is_counting(REDRAW) {
            return bar.finish_and_clear();
        }
    }
}

fn notice(forecast: Option<f64>, elapsed: f64, advice: &str) -> Option<String> {
    match forecast {
        Some(seconds @ LONG_SECONDS..) => {
            Some(format!("this is forecast to take about {}{advice}", units::time(seconds)))
        }
        None if elapsed >= LONG_SECONDS && !advice.is_empty() => {
            Some(format!("this has taken a minute, and has no forecast yet{advice}"))
        }
        _ => None,
    }
}

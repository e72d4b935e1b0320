//! Progress and cancellation of long calls.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Instant;

use crate::Error;
use crate::control::lock::lock;

/// Shares of the work are summed in fixed point, with this as the whole.
const WHOLE: f64 = (1u64 << 60) as f64;

/// Watches a long call from another thread, and can cancel it. Clones watch the same call.
#[derive(Clone, Debug)]
pub struct Monitor {
    cancelled: Arc<AtomicBool>,
    report: Arc<Report>,
    /// The share of the call that the holder's work is.
    share: f64,
    /// From then on, the holder's work is cancelled.
    deadline: Option<Instant>,
}

#[derive(Debug, Default)]
struct Report {
    done: AtomicU64,
    seconds: Mutex<Option<f64>>,
}

impl Default for Monitor {
    fn default() -> Monitor {
        Monitor { cancelled: Arc::default(), report: Arc::default(), share: 1.0, deadline: None }
    }
}

impl Monitor {
    /// Makes the call return [`Error::Cancelled`] soon.
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    /// The share of the work that is done, from 0 to 1. It falls back if a count has to begin again.
    pub fn progress(&self) -> f64 {
        let done = self.report.done.load(Relaxed) as f64 / WHOLE;
        debug_assert!(done < 1.01, "the shares of the work add up to {done}");
        done.min(1.0)
    }

    /// The seconds that the work planned so far should take from its beginning. A search has no forecast.
    pub fn forecast_seconds(&self) -> Option<f64> {
        *lock(&self.report.seconds)
    }

    /// For work on the side: it is cancelled with this one, but its progress is its own.
    pub(crate) fn quiet(&self) -> Monitor {
        Monitor { report: Arc::default(), share: 1.0, ..self.clone() }
    }

    /// For work that is only this share of the holder's.
    pub(crate) fn part(&self, share: f64) -> Monitor {
        Monitor { share: self.share * share, ..self.clone() }
    }

    pub(crate) fn until(&self, deadline: Option<Instant>) -> Monitor {
        Monitor { deadline: deadline.into_iter().chain(self.deadline).min(), ..self.clone() }
    }

    pub(crate) fn expect(&self, seconds: f64) {
        *lock(&self.report.seconds).get_or_insert(0.0) += seconds;
    }

    pub(crate) fn advance(&self, share: f64) {
        self.report.done.fetch_add((share * self.share * WHOLE) as u64, Relaxed);
    }

    /// For work that is the whole call, and knows only how far it has come.
    pub(crate) fn reach(&self, share: f64) {
        self.report.done.fetch_max((share * WHOLE) as u64, Relaxed);
    }

    /// Calling the result takes back all the progress made since now.
    pub(crate) fn undo_point(&self) -> impl FnOnce() {
        let before = self.report.done.load(Relaxed);
        move || self.report.done.store(before, Relaxed)
    }

    #[inline]
    pub(crate) fn check(&self) -> Result<(), Error> {
        let is_late = self.deadline.is_some_and(|deadline| Instant::now() >= deadline);
        if is_late || self.cancelled.load(Relaxed) { Err(Error::Cancelled) } else { Ok(()) }
    }
}

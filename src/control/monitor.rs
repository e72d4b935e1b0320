//! Progress and cancellation of long calls.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use crate::Error;

/// Shares of the work are summed in fixed point, with this as the whole.
const WHOLE: f64 = (1u64 << 60) as f64;

/// Watches a long call from another thread, and can cancel it. Clones watch the same call.
#[derive(Clone, Debug, Default)]
pub struct Monitor {
    cancelled: Arc<AtomicBool>,
    done: Arc<AtomicU64>,
}

impl Monitor {
    /// Makes the call return [`Error::Cancelled`] soon.
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    /// The share of the work that is done, from 0 to 1.
    pub fn progress(&self) -> f64 {
        (self.done.load(Relaxed) as f64 / WHOLE).min(1.0)
    }

    /// For work on the side: it is cancelled with this one, but its progress is its own.
    pub(crate) fn quiet(&self) -> Monitor {
        Monitor { cancelled: self.cancelled.clone(), done: Arc::default() }
    }

    pub(crate) fn advance(&self, share: f64) {
        self.done.fetch_add((share * WHOLE) as u64, Relaxed);
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        if self.cancelled.load(Relaxed) { Err(Error::Cancelled) } else { Ok(()) }
    }
}

//! How much memory the system has for this process.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use sysinfo::{MemoryRefreshKind, System};

use crate::control::lock::lock;

/// The limit on a system that does not report its memory.
const ASSUMED_BYTES: u64 = 4 << 30;
/// Asking the system takes longer than a small count, so its answer serves for this long.
const SHELF_LIFE: Duration = Duration::from_millis(100);

/// Most of the available memory. The rest is a margin for the allocator and for other programs.
pub(crate) fn default_limit() -> u64 {
    static LATEST: Mutex<Option<(Instant, u64)>> = Mutex::new(None);
    // The lock is not held meanwhile, as a process that forks would leave it locked in the child.
    let known = lock(&LATEST).filter(|(time, _)| time.elapsed() < SHELF_LIFE);
    let (_, limit) = known.unwrap_or_else(|| {
        let fresh = (Instant::now(), available().map_or(ASSUMED_BYTES, |bytes| bytes - bytes / 8));
        *lock(&LATEST).insert(fresh)
    });
    limit
}

fn available() -> Option<u64> {
    let host = System::new().ok().map(|mut system| {
        system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
        system.available_memory()
    });
    let amounts = host.filter(|&bytes| bytes > 0).into_iter();
    #[cfg(target_os = "linux")]
    let amounts = amounts.chain(super::linux::left_under_limits());
    amounts.min()
}

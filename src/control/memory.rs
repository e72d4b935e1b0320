//! How much memory the process may use.

use sysinfo::{MemoryRefreshKind, ProcessRefreshKind, ProcessesToUpdate, System};

/// The limit on a system that does not report its memory.
const ASSUMED_BYTES: u64 = 4 << 30;

/// Most of the available memory. The rest is a margin for the allocator and for other programs.
pub(crate) fn default_limit() -> u64 {
    available().map_or(ASSUMED_BYTES, |bytes| bytes - bytes / 8)
}

fn available() -> Option<u64> {
    let mut system = System::new().ok()?;
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    let host = Some(system.available_memory()).filter(|&bytes| bytes > 0)?;
    Some(left_in_cgroup(&mut system).map_or(host, |left| left.min(host)))
}

fn left_in_cgroup(system: &mut System) -> Option<u64> {
    let pid = sysinfo::get_current_pid().ok()?;
    let nothing = ProcessRefreshKind::nothing().without_tasks();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, nothing);
    let limits = system.process(pid)?.cgroup_limits()?;
    // Not `free_memory`: that treats the page cache as taken, though the kernel gives it up on demand.
    Some(limits.total_memory.saturating_sub(limits.rss))
}

//! The allocator, which ends the program with a refusal before it takes more than the memory limit.
//!
//! The library holds its own work to the limit. This also covers what it cannot see: reading a file, drawing a picture
//! and printing a result. And it turns memory that the system denies into a refusal, where Rust would abort.

use std::alloc::{GlobalAlloc, Layout};
use std::cell::Cell;
use std::sync::Once;
use std::sync::atomic::{AtomicBool, AtomicI64, AtomicU64, Ordering::Relaxed};

use mimalloc::{MiMalloc, sys};
use ratmaze::{Error, Options};

use crate::failure::{Failure, PAST_LIMIT};
use crate::output::tell;

/// What the process takes beside its allocations. The library allows a little more, so that its refusal, which knows
/// the whole need, comes first.
const PROGRAM_BYTES: u64 = 15_000_000;
/// A thread adds to the total only in steps of this size, so that threads seldom share a cache line.
const STEP_BYTES: i64 = 1 << 16;
const LARGE_BYTES: usize = 2 << 20;

static LIMIT: AtomicU64 = AtomicU64::new(u64::MAX);
static TOTAL: AtomicI64 = AtomicI64::new(0);
static IS_REFUSING: AtomicBool = AtomicBool::new(false);
static CONFIGURED: Once = Once::new();
thread_local! {
    static UNREPORTED: Cell<i64> = const { Cell::new(0) };
}

pub struct Limited;

/// It must precede the first allocation, which Rust makes before `main`.
fn configure() {
    // Large blocks go back to the system as soon as they are freed, and small ones are kept a while for reuse.
    mimalloc::option_set(sys::mi_option_arena_max_object_size, (LARGE_BYTES >> 10) as _);
    // `ulimit -v` counts address space that is only reserved, so it is taken in small pieces. Both sizes are in KiB.
    mimalloc::option_set(sys::mi_option_arena_reserve, 32 << 10);
    // Huge pages under small blocks would add up to 20 MB to any run.
    mimalloc::option_set(sys::mi_option_allow_thp, 0);
    // The C library would reserve 64 MiB of address space for each thread, which never uses it.
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    #[allow(unsafe_code)]
    // SAFETY: it only sets a number, before any other thread has begun.
    unsafe {
        libc::mallopt(libc::M_ARENA_MAX, 1);
    }
}

pub fn limit() -> u64 {
    LIMIT.load(Relaxed)
}

pub fn set_limit(bytes: u64) {
    LIMIT.store(bytes, Relaxed);
}

/// Notes that so many more bytes, or fewer, are about to be in use.
#[inline(always)]
fn note(bytes: i64) {
    let unreported = UNREPORTED.get() + bytes;
    UNREPORTED.set(unreported);
    if unreported.abs() >= STEP_BYTES {
        report();
    }
}

#[cold]
fn report() {
    let bytes = UNREPORTED.take();
    let need = PROGRAM_BYTES.saturating_add_signed(TOTAL.fetch_add(bytes, Relaxed) + bytes);
    if bytes > 0 && need > LIMIT.load(Relaxed).max(Options::LEAST_MEMORY) {
        refuse(need, LIMIT.load(Relaxed));
    }
}

/// Returns only if a refusal is under way, whose message needs a little memory too.
#[cold]
fn refuse(need: u64, limit: u64) {
    if !IS_REFUSING.swap(true, Relaxed) {
        tell(Failure::Work(Error::Memory { need: need as f64, lower_bound: true, limit }));
        std::process::exit(PAST_LIMIT.into());
    }
}

/// Asks for huge pages under a large block, which then fills several times as fast.
#[allow(unsafe_code, unused_variables)]
fn advise(block: *mut u8, size: usize) {
    #[cfg(target_os = "linux")]
    {
        let skipped = block.align_offset(LARGE_BYTES).min(size);
        // SAFETY: the range is inside the block, and this advice changes no contents. A refusal costs only time.
        unsafe { libc::madvise(block.add(skipped).cast(), (size - skipped) & !(LARGE_BYTES - 1), libc::MADV_HUGEPAGE) };
    }
}

/// Passes on the block of this `size` that `allocate` gives, which puts so many more `bytes` in use.
#[inline(always)]
fn granted(size: usize, bytes: usize, allocate: impl FnOnce() -> *mut u8) -> *mut u8 {
    CONFIGURED.call_once(configure);
    note(bytes as i64);
    let block = allocate();
    if block.is_null() {
        let need = PROGRAM_BYTES.saturating_add_signed(TOTAL.load(Relaxed));
        refuse(need, need.saturating_sub(bytes as u64));
    } else if size >= LARGE_BYTES {
        advise(block, size);
    }
    block
}

// SAFETY: every call is passed on to `MiMalloc` as it came, and nothing here unwinds.
#[allow(unsafe_code)]
unsafe impl GlobalAlloc for Limited {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promises are those that `MiMalloc` needs.
        granted(layout.size(), layout.size(), || unsafe { MiMalloc.alloc(layout) })
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as above.
        granted(layout.size(), layout.size(), || unsafe { MiMalloc.alloc_zeroed(layout) })
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // The contents may be copied, and are then there twice for a moment.
        let peak = size.max(layout.size() + layout.size().min(size));
        // SAFETY: as above.
        let moved = granted(size, peak - layout.size(), || unsafe { MiMalloc.realloc(block, layout, size) });
        note(size as i64 - peak as i64);
        moved
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        note(-(layout.size() as i64));
        // SAFETY: as above.
        unsafe { MiMalloc.dealloc(block, layout) }
    }
}

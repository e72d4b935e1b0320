//! A table that several workers write at once, each in blocks of its own.

use std::marker::PhantomData;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// In a debug build, the most lanes of a table whose owners are checked. In a larger one they are evenly spaced.
const WATCHED_LANES: usize = 1 << 16;

/// The blocks of one worker are scattered through the table, so the slice cannot be split.
pub struct Shared<'a, Lane> {
    start: *mut Lane,
    len: usize,
    is_writable: bool,
    /// For each watched lane, the job that has had it, or 0.
    owners: Vec<AtomicUsize>,
    borrow: PhantomData<&'a mut [Lane]>,
}

// SAFETY: it stands for a borrowed slice, and `block` makes its callers keep their ranges apart.
#[allow(unsafe_code)]
unsafe impl<Lane: Send + Sync> Sync for Shared<'_, Lane> {}

impl<'a, Lane> Shared<'a, Lane> {
    pub fn new(lanes: &'a mut [Lane]) -> Self {
        Shared::at(lanes.as_mut_ptr(), lanes.len(), true)
    }

    /// It serves only [`Shared::read`].
    pub fn read_only(lanes: &'a [Lane]) -> Self {
        Shared::at(lanes.as_ptr().cast_mut(), lanes.len(), false)
    }

    fn at(start: *mut Lane, len: usize, is_writable: bool) -> Self {
        let watched = if cfg!(debug_assertions) { len.min(WATCHED_LANES) } else { 0 };
        let owners = (0..watched).map(|_| AtomicUsize::new(0)).collect();
        Shared { start, len, is_writable, owners, borrow: PhantomData }
    }

    pub fn addresses(&self, range: Range<usize>) -> Range<usize> {
        let address = |lane: usize| self.start.addr() + lane * size_of::<Lane>();
        address(range.start)..address(range.end)
    }

    /// `job` is any value that stands for the caller's part of the work, and stays at one address meanwhile.
    ///
    /// # Safety
    /// While the result lives, no other block may overlap it. A debug build asserts that no other job's ever does.
    #[allow(unsafe_code, clippy::mut_from_ref)]
    #[inline(always)]
    pub unsafe fn block<Job>(&self, job: &Job, range: Range<usize>) -> &mut [Lane] {
        assert!(self.is_writable);
        // SAFETY: the range is inside the mutably borrowed slice, and the caller holds it alone.
        unsafe { std::slice::from_raw_parts_mut(self.start_of(job, &range), range.len()) }
    }

    /// # Safety
    /// As for [`Shared::block`].
    #[allow(unsafe_code)]
    #[inline(always)]
    pub unsafe fn read<Job>(&self, job: &Job, range: Range<usize>) -> &[Lane] {
        // SAFETY: the range is inside the borrowed slice, and nobody writes it meanwhile.
        unsafe { std::slice::from_raw_parts(self.start_of(job, &range), range.len()) }
    }

    #[inline(always)]
    fn start_of<Job>(&self, job: &Job, range: &Range<usize>) -> *mut Lane {
        assert!(range.start <= range.end && range.end <= self.len);
        if cfg!(debug_assertions) {
            self.assert_owned(std::ptr::from_ref(job).addr(), range);
        }
        self.start.wrapping_add(range.start)
    }

    #[inline(never)]
    fn assert_owned(&self, job: usize, range: &Range<usize>) {
        let spacing = self.len.div_ceil(WATCHED_LANES).max(1);
        for owner in &self.owners[range.start.div_ceil(spacing)..range.end.div_ceil(spacing)] {
            let is_ours = owner.load(Relaxed) == job || owner.swap(job, Relaxed) == 0;
            assert!(is_ours, "two jobs have some of the lanes {range:?}");
        }
    }
}

#[cfg(all(test, debug_assertions))]
mod tests {
    use super::*;

    #[test]
    #[should_panic = "two jobs have some of the lanes 3..6"]
    #[allow(unsafe_code)]
    fn blocks_of_two_jobs_may_not_overlap() {
        let (mut lanes, jobs) = ([0u64; 8], [0u8; 2]);
        let table = Shared::new(&mut lanes);
        for (job, range) in [(0, 0..4), (0, 2..4), (1, 4..8), (1, 3..6)] {
            // SAFETY: each block is dropped before the next is taken.
            unsafe { table.block(&jobs[job], range) };
        }
    }
}

//! Memory for tables, within a budget.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut, Range};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use bytemuck::Pod;
use memmap2::MmapMut;

use crate::Error;

/// From this size a table gets pages of its own: huge ones, zeroed by whichever worker first touches them.
const MAPPED_BYTES: usize = 1 << 21;

/// Counts the bytes of large tables. The plan is checked against the limit before anything is
/// allocated; this catches numbers that grow longer than the plan expected.
pub struct Budget {
    limit: u64,
    taken: AtomicU64,
}

impl Budget {
    pub fn new(limit: u64) -> Budget {
        Budget { limit, taken: AtomicU64::new(0) }
    }

    /// `len` lanes of zeros.
    pub fn zeros<Lane: Pod>(&self, len: usize) -> Result<Storage<'_, Lane>, Error> {
        self.roomy_zeros(len, len)
    }

    /// At least `room` lanes of zeros. Pages cost nothing until they are touched, so it counts only the first `len`.
    pub fn roomy_zeros<Lane: Pod>(&self, len: usize, room: usize) -> Result<Storage<'_, Lane>, Error> {
        let bytes = room * size_of::<Lane>();
        if bytes < MAPPED_BYTES {
            return Ok(Storage::Heap(vec![Lane::zeroed(); room]));
        }
        let pages = fresh_pages(bytes).map_err(|_| self.refusal(self.taken.load(Relaxed) + bytes as u64))?;
        let mut storage = Storage::Mapped(Mapping { pages, counted: 0, budget: self });
        storage.claim(len).map(|()| storage)
    }

    fn refusal(&self, need: u64) -> Error {
        Error::Memory { need: need as f64, lower_bound: true, limit: self.limit }
    }
}

/// Zeros that go back to the system as soon as they are dropped.
pub fn fresh_pages(bytes: usize) -> std::io::Result<MmapMut> {
    let pages = MmapMut::map_anon(bytes)?;
    // Huge pages are only faster, so a refusal does not matter.
    #[cfg(target_os = "linux")]
    let _ = pages.advise(memmap2::Advice::HugePage);
    Ok(pages)
}

pub struct Mapping<'a> {
    pages: MmapMut,
    counted: u64,
    budget: &'a Budget,
}

impl Drop for Mapping<'_> {
    fn drop(&mut self) {
        self.budget.taken.fetch_sub(self.counted, Relaxed);
    }
}

pub enum Storage<'a, Lane> {
    Heap(Vec<Lane>),
    Mapped(Mapping<'a>),
}

impl<Lane> Storage<'_, Lane> {
    /// Counts the first `len` lanes against the budget, before they are touched.
    pub fn claim(&mut self, len: usize) -> Result<(), Error> {
        let Storage::Mapped(Mapping { counted, budget, .. }) = self else { return Ok(()) };
        let more = ((len * size_of::<Lane>()) as u64).saturating_sub(*counted);
        *counted += more;
        let need = budget.taken.fetch_add(more, Relaxed) + more;
        if need <= budget.limit { Ok(()) } else { Err(budget.refusal(need)) }
    }
}

impl<Lane: Pod> Deref for Storage<'_, Lane> {
    type Target = [Lane];

    #[inline(always)]
    fn deref(&self) -> &[Lane] {
        match self {
            Storage::Heap(lanes) => lanes,
            Storage::Mapped(mapping) => bytemuck::cast_slice(&mapping.pages),
        }
    }
}

impl<Lane: Pod> DerefMut for Storage<'_, Lane> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [Lane] {
        match self {
            Storage::Heap(lanes) => lanes,
            Storage::Mapped(mapping) => bytemuck::cast_slice_mut(&mut mapping.pages),
        }
    }
}

/// A table that several workers write at once, each in blocks of its own. The blocks of one worker
/// are scattered through the table, so the slice cannot be split.
pub struct Shared<'a, Lane> {
    start: *mut Lane,
    len: usize,
    borrow: PhantomData<&'a mut [Lane]>,
}

// SAFETY: it stands for a `&mut [Lane]`, and `block` makes its callers keep their ranges apart.
#[allow(unsafe_code)]
unsafe impl<Lane: Send> Sync for Shared<'_, Lane> {}

impl<'a, Lane> Shared<'a, Lane> {
    pub fn new(lanes: &'a mut [Lane]) -> Self {
        Shared { start: lanes.as_mut_ptr(), len: lanes.len(), borrow: PhantomData }
    }

    pub fn addresses(&self, range: Range<usize>) -> Range<usize> {
        let address = |lane: usize| self.start.addr() + lane * size_of::<Lane>();
        address(range.start)..address(range.end)
    }

    /// # Safety
    /// While the result lives, no other block may overlap it.
    #[allow(unsafe_code, clippy::mut_from_ref)]
    #[inline(always)]
    pub unsafe fn block(&self, range: Range<usize>) -> &mut [Lane] {
        assert!(range.start <= range.end && range.end <= self.len);
        // SAFETY: the range is inside the borrowed slice, and the caller holds it alone.
        unsafe { std::slice::from_raw_parts_mut(self.start.add(range.start), range.len()) }
    }
}

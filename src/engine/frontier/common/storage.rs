//! Memory for tables, within a budget.

use std::ops::{Deref, DerefMut};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use bytemuck::Pod;
use memmap2::MmapMut;
use rayon::prelude::*;

use crate::Error;
use crate::control::lock::lock;
use crate::control::memory::Memory;

/// From this size a table gets pages of its own: huge ones, zeroed by whichever worker first touches them.
const MAPPED_BYTES: usize = 1 << 21;

pub const HUGE_PAGE_BYTES: usize = 2 << 20;
/// From this size a table's pages are kept for the next, as the system is slow to hand over fresh ones.
const RECYCLED_BYTES: usize = 4 * HUGE_PAGE_BYTES;

/// Counts the bytes of large tables. The plan is checked against the limit before anything is
/// allocated; this catches numbers that grow longer than the plan expected.
pub struct Budget {
    /// With all but the tables held.
    memory: Memory,
    taken: AtomicU64,
    /// The pages of tables that are gone, and the bytes of each that were used. The latest come last.
    freed: Mutex<Vec<(MmapMut, u64)>>,
    /// They are kept only while they and the tables together stay below this.
    most_kept: u64,
}

impl Budget {
    /// `peak_bytes` is the most that the tables are forecast to take at once, or 0 to keep no pages.
    pub fn new(memory: Memory, peak_bytes: f64) -> Budget {
        // Only Linux can give pages another size.
        let most_kept = if cfg!(target_os = "linux") { peak_bytes.min(memory.left() / 2.0) as u64 } else { 0 };
        Budget { memory, taken: AtomicU64::new(0), freed: Mutex::default(), most_kept }
    }

    /// No bytes so far.
    pub fn reservation(&self) -> Reservation<'_> {
        Reservation { bytes: 0, budget: self }
    }

    /// `len` lanes of zeros.
    pub fn zeros<Lane: Pod>(&self, len: usize) -> Result<Storage<'_, Lane>, Error> {
        self.lanes(len, len, None)
    }

    /// The same, sooner. It makes a parallel call.
    pub fn recycled_zeros<Lane: Pod>(&self, len: usize) -> Result<Storage<'_, Lane>, Error> {
        let Some((mut pages, used)) = self.recycled(len * size_of::<Lane>()) else { return self.zeros(len) };
        pages[..used as usize].par_chunks_mut(HUGE_PAGE_BYTES).for_each(|page| page.fill(0));
        self.lanes(len, len, Some((pages, used)))
    }

    /// `room` lanes that may hold anything. Pages cost nothing until they are touched, so it counts only the first
    /// `len`.
    pub fn rubbish<Lane: Pod>(&self, len: usize, room: usize) -> Result<Storage<'_, Lane>, Error> {
        self.lanes(len, room, self.recycled(room * size_of::<Lane>()))
    }

    fn lanes<Lane: Pod>(
        &self,
        len: usize,
        room: usize,
        old: Option<(MmapMut, u64)>,
    ) -> Result<Storage<'_, Lane>, Error> {
        let bytes = room * size_of::<Lane>();
        if bytes < MAPPED_BYTES {
            self.memory.with(bytes as f64)?;
            return Ok(Storage::Heap(vec![Lane::zeroed(); room]));
        }
        let (pages, used) = old.map_or_else(|| self.fresh_pages(self.mapped_len(bytes)).map(|pages| (pages, 0)), Ok)?;
        let mut storage = Storage::Mapped(Mapping { pages: Some(pages), bytes, counted: 0, budget: self });
        storage.claim(len.max(used as usize / size_of::<Lane>())).map(|()| storage)
    }

    fn may_keep(&self, bytes: usize) -> bool {
        bytes >= RECYCLED_BYTES && bytes as u64 <= self.most_kept
    }

    /// Whole huge pages stay huge when they are moved.
    fn mapped_len(&self, bytes: usize) -> usize {
        if self.may_keep(bytes) { bytes.next_multiple_of(HUGE_PAGE_BYTES) } else { bytes }
    }

    /// The freed pages that are nearest to so many bytes, at that size, and how many of those bytes were used.
    #[allow(unsafe_code)]
    fn recycled(&self, bytes: usize) -> Option<(MmapMut, u64)> {
        let (mut pages, used) = {
            let mut freed = lock(&self.freed);
            let nearest = (0..freed.len()).min_by_key(|&index| freed[index].1.abs_diff(bytes as u64));
            freed.remove(nearest.filter(|_| self.may_keep(bytes))?)
        };
        // SAFETY: no file lies behind the pages, so all of them can be used at any size.
        #[cfg(target_os = "linux")]
        unsafe { pages.remap(self.mapped_len(bytes), memmap2::RemapOptions::new().may_move(true)) }.ok()?;
        // What lay past the new end, in its last huge page, could come back as untouched when the pages grow again.
        let end = pages.len().min(used as usize);
        pages[bytes.min(end)..end].fill(0);
        Some((pages, used.min(bytes as u64)))
    }

    /// Gives freed pages back to the system, the oldest first, until the rest may stay.
    fn trim(&self) {
        let mut freed = lock(&self.freed);
        let mut kept: u64 = freed.iter().map(|pages| pages.1).sum();
        while kept > self.most_kept.saturating_sub(self.taken.load(Relaxed)) {
            kept -= freed.remove(0).1;
        }
    }

    /// Zeros that go back to the system as soon as they are dropped. They are not counted.
    pub fn fresh_pages(&self, bytes: usize) -> Result<MmapMut, Error> {
        let Ok(pages) = MmapMut::map_anon(bytes) else {
            return Err(self.memory.with(self.taken.load(Relaxed) as f64)?.denial(bytes as f64));
        };
        // Huge pages are only faster, so a refusal does not matter.
        #[cfg(target_os = "linux")]
        let _ = pages.advise(memmap2::Advice::HugePage);
        Ok(pages)
    }
}

/// Bytes that count against a budget while this lives, for memory that is taken elsewhere.
pub struct Reservation<'a> {
    bytes: u64,
    budget: &'a Budget,
}

impl Reservation<'_> {
    pub fn size(&self) -> usize {
        self.bytes as usize
    }

    /// Makes it at least so large, and fails if that does not fit.
    #[inline]
    pub fn cover(&mut self, bytes: usize) -> Result<(), Error> {
        let Some(more @ 1..) = (bytes as u64).checked_sub(self.bytes) else { return Ok(()) };
        self.bytes += more;
        self.budget.memory.with((self.budget.taken.fetch_add(more, Relaxed) + more) as f64).map(drop)
    }
}

impl Drop for Reservation<'_> {
    fn drop(&mut self) {
        self.budget.taken.fetch_sub(self.bytes, Relaxed);
    }
}

pub struct Mapping<'a> {
    /// `None` only while it is being dropped.
    pages: Option<MmapMut>,
    bytes: usize,
    /// All that has been used.
    counted: u64,
    budget: &'a Budget,
}

impl Drop for Mapping<'_> {
    fn drop(&mut self) {
        self.budget.taken.fetch_sub(self.counted, Relaxed);
        if let Some(pages) = self.pages.take().filter(|_| self.budget.may_keep(self.bytes)) {
            lock(&self.budget.freed).push((pages, self.counted));
            self.budget.trim();
        }
    }
}

pub enum Storage<'a, Lane> {
    Heap(Vec<Lane>),
    Mapped(Mapping<'a>),
    /// One of the others, which several tables read and none may write.
    Common(Arc<Storage<'a, Lane>>),
}

impl<Lane> Default for Storage<'_, Lane> {
    fn default() -> Self {
        Storage::Heap(Vec::new())
    }
}

impl<Lane> Storage<'_, Lane> {
    pub fn share(&mut self) -> Self {
        let common = match std::mem::take(self) {
            Storage::Common(common) => common,
            own => Arc::new(own),
        };
        *self = Storage::Common(common.clone());
        Storage::Common(common)
    }

    pub fn is_shared(&self) -> bool {
        matches!(self, Storage::Common(_))
    }

    pub fn is_shared_with(&self, other: &Self) -> bool {
        matches!((self, other), (Storage::Common(one), Storage::Common(other)) if Arc::ptr_eq(one, other))
    }

    /// `None` if another table still reads it.
    pub fn into_own(self) -> Option<Self> {
        match self {
            Storage::Common(common) => Arc::into_inner(common),
            own => Some(own),
        }
    }

    /// Counts the first `len` lanes against the budget, before they are touched.
    pub fn claim(&mut self, len: usize) -> Result<(), Error> {
        let Storage::Mapped(Mapping { counted, budget, .. }) = self else { return Ok(()) };
        let more = ((len * size_of::<Lane>()) as u64).saturating_sub(*counted);
        *counted += more;
        let need = budget.taken.fetch_add(more, Relaxed) + more;
        budget.trim();
        budget.memory.with(need as f64).map(drop)
    }
}

impl<Lane: Pod> Deref for Storage<'_, Lane> {
    type Target = [Lane];

    #[inline(always)]
    fn deref(&self) -> &[Lane] {
        match if let Storage::Common(common) = self { &**common } else { self } {
            Storage::Heap(lanes) => lanes,
            Storage::Mapped(mapping) => {
                bytemuck::cast_slice(&mapping.pages.as_deref().unwrap_or_default()[..mapping.bytes])
            }
            Storage::Common(_) => unreachable!("sharing does not nest"),
        }
    }
}

impl<Lane: Pod> DerefMut for Storage<'_, Lane> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [Lane] {
        match self {
            Storage::Heap(lanes) => lanes,
            Storage::Mapped(mapping) => {
                bytemuck::cast_slice_mut(&mut mapping.pages.as_deref_mut().unwrap_or_default()[..mapping.bytes])
            }
            Storage::Common(_) => unreachable!("a shared table is only read"),
        }
    }
}

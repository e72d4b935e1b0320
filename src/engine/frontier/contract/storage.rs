//! Memory for tables, within a budget.

use std::ops::{Deref, DerefMut};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use bytemuck::Pod;
use memmap2::MmapMut;

use crate::Error;
use crate::control::memory::Memory;

/// From this size a table gets pages of its own: huge ones, zeroed by whichever worker first touches them.
const MAPPED_BYTES: usize = 1 << 21;

/// Counts the bytes of large tables. The plan is checked against the limit before anything is
/// allocated; this catches numbers that grow longer than the plan expected.
pub struct Budget {
    /// With all but the tables held.
    memory: Memory,
    taken: AtomicU64,
}

impl Budget {
    pub fn new(memory: Memory) -> Budget {
        Budget { memory, taken: AtomicU64::new(0) }
    }

    /// `len` lanes of zeros.
    pub fn zeros<Lane: Pod>(&self, len: usize) -> Result<Storage<'_, Lane>, Error> {
        self.roomy_zeros(len, len)
    }

    /// At least `room` lanes of zeros. Pages cost nothing until they are touched, so it counts only the first `len`.
    pub fn roomy_zeros<Lane: Pod>(&self, len: usize, room: usize) -> Result<Storage<'_, Lane>, Error> {
        let bytes = room * size_of::<Lane>();
        if bytes < MAPPED_BYTES {
            self.memory.with(bytes as f64)?;
            return Ok(Storage::Heap(vec![Lane::zeroed(); room]));
        }
        let mut storage = Storage::Mapped(Mapping { pages: self.fresh_pages(bytes)?, counted: 0, budget: self });
        storage.claim(len).map(|()| storage)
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
        budget.memory.with(need as f64).map(drop)
    }
}

impl<Lane: Pod> Deref for Storage<'_, Lane> {
    type Target = [Lane];

    #[inline(always)]
    fn deref(&self) -> &[Lane] {
        match if let Storage::Common(common) = self { &**common } else { self } {
            Storage::Heap(lanes) => lanes,
            Storage::Mapped(mapping) => bytemuck::cast_slice(&mapping.pages),
            Storage::Common(_) => unreachable!("sharing does not nest"),
        }
    }
}

impl<Lane: Pod> DerefMut for Storage<'_, Lane> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [Lane] {
        match self {
            Storage::Heap(lanes) => lanes,
            Storage::Mapped(mapping) => bytemuck::cast_slice_mut(&mut mapping.pages),
            Storage::Common(_) => unreachable!("a shared table is only read"),
        }
    }
}

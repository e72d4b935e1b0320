//! An array that costs only as much as is used of it, so that a short search in a huge maze stays short.

use crate::Error;
use crate::control::memory::Memory;

const PAGE: usize = 256;
/// Pages are allocated so many at a time, and never move.
const PAGES_PER_BLOCK: usize = 64;

/// Every item is its default until it is written.
pub(crate) struct Paged<T> {
    /// For each page of the array, its number among those in `blocks`. All unwritten ones share page 0.
    pages: Vec<u32>,
    blocks: Vec<Box<[T; PAGE * PAGES_PER_BLOCK]>>,
    used_pages: usize,
}

impl<T: Copy + Default> Paged<T> {
    /// `memory` holds what it takes, now and whenever it is written.
    pub fn new(len: usize, memory: &mut Memory) -> Result<Paged<T>, Error> {
        *memory = memory.with((len.div_ceil(PAGE) * size_of::<u32>()) as f64)?;
        let mut paged = Paged { pages: vec![0; len.div_ceil(PAGE)], blocks: Vec::new(), used_pages: 0 };
        paged.add_page(memory).map(|_| paged)
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> T {
        let page = self.pages[index / PAGE] as usize;
        self.blocks[page / PAGES_PER_BLOCK][page % PAGES_PER_BLOCK * PAGE + index % PAGE]
    }

    #[inline(always)]
    pub fn at(&mut self, index: usize, memory: &mut Memory) -> Result<&mut T, Error> {
        let mut page = self.pages[index / PAGE] as usize;
        if page == 0 {
            page = self.add_page(memory)?;
            self.pages[index / PAGE] = page as u32;
        }
        Ok(&mut self.blocks[page / PAGES_PER_BLOCK][page % PAGES_PER_BLOCK * PAGE + index % PAGE])
    }

    #[cold]
    fn add_page(&mut self, memory: &mut Memory) -> Result<usize, Error> {
        if self.used_pages.is_multiple_of(PAGES_PER_BLOCK) {
            *memory = memory.with((PAGE * PAGES_PER_BLOCK * size_of::<T>()) as f64)?;
            self.blocks.extend(vec![T::default(); PAGE * PAGES_PER_BLOCK].try_into().ok());
        }
        self.used_pages += 1;
        Ok(self.used_pages - 1)
    }
}

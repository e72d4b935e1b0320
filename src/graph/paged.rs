//! An array that costs only as much as is used of it, so that a short search in a huge maze stays short.

use crate::Error;
use crate::control::memory::Memory;

const PAGE: usize = 256;
/// Once one page in so many is used, the array is laid out whole, which is faster to index.
const SPARSEST: usize = 32;

/// Every item is its default until it is written. With a default of zero bits, the system need not write them either.
pub(crate) struct Paged<T> {
    len: usize,
    /// All the items, or none while it is in pages.
    whole: Vec<T>,
    /// For each page of the array, its number among the `pages`. All unwritten ones share page 0.
    numbers: Vec<u32>,
    pages: Vec<[T; PAGE]>,
}

impl<T: Copy + Default> Paged<T> {
    /// `memory` holds what it takes, now and whenever it is written.
    pub fn new(len: usize, memory: &mut Memory) -> Result<Paged<T>, Error> {
        let mut paged = Paged { len, whole: Vec::new(), numbers: Vec::new(), pages: Vec::new() };
        if !paged.lay_out_if_due(memory) {
            *memory = memory.with((len.div_ceil(PAGE) * size_of::<u32>()) as f64)?;
            paged.numbers = vec![0; len.div_ceil(PAGE)];
            memory.push(&mut paged.pages, [T::default(); PAGE])?;
        }
        Ok(paged)
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> T {
        match self.whole.get(index) {
            Some(&item) => item,
            None => self.pages[self.numbers[index / PAGE] as usize][index % PAGE],
        }
    }

    #[inline(always)]
    pub fn set(&mut self, index: usize, item: T, memory: &mut Memory) -> Result<(), Error> {
        match self.whole.get_mut(index) {
            Some(place) => *place = item,
            None => self.set_in_page(index, item, memory)?,
        }
        Ok(())
    }

    #[inline(never)]
    fn set_in_page(&mut self, index: usize, item: T, memory: &mut Memory) -> Result<(), Error> {
        if self.numbers[index / PAGE] == 0 {
            if self.lay_out_if_due(memory) {
                self.whole[index] = item;
                return Ok(());
            }
            self.numbers[index / PAGE] = self.pages.len() as u32;
            memory.push(&mut self.pages, [T::default(); PAGE])?;
        }
        self.pages[self.numbers[index / PAGE] as usize][index % PAGE] = item;
        Ok(())
    }

    /// Whether it has done so. If the whole would take most of the memory that is left, it stays in pages.
    fn lay_out_if_due(&mut self, memory: &mut Memory) -> bool {
        let bytes = (self.len * size_of::<T>()) as f64;
        let is_due = (self.pages.len() + 1) * PAGE * SPARSEST >= self.len && 2.0 * bytes <= memory.left();
        let Some(held) = memory.with(bytes).ok().filter(|_| is_due) else { return false };
        (*memory, self.whole) = (held, vec![T::default(); self.len]);
        let pages = std::mem::take(&mut self.pages);
        for (items, &number) in self.whole.chunks_mut(PAGE).zip(&self.numbers).filter(|(_, number)| **number != 0) {
            items.copy_from_slice(&pages[number as usize][..items.len()]);
        }
        true
    }
}

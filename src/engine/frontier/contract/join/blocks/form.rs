//! How a batch holds its weights. An entry has the weights of one pattern, from each member of the batch.

use std::ops::Range;

use crate::engine::frontier::pattern::PatternMap;

/// A block of a table, and the order in which to read it.
#[derive(Clone, Copy)]
pub struct Source<'a, Lane> {
    /// The members that get it.
    pub members: (usize, usize),
    pub lanes: &'a [Lane],
    pub stride: usize,
    pub order: &'a [u32],
}

impl<Lane> Source<'_, Lane> {
    /// Some lanes of the weight that comes at `index` in the order.
    #[inline(always)]
    pub fn weight(&self, index: usize, lanes: Range<usize>) -> &[Lane] {
        &self.lanes[self.order[index] as usize * self.stride..][lanes]
    }

    /// Asks for a vector's worth of that weight, if there is one.
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    pub fn prefetch(&self, index: usize, lane: usize) {
        use crate::engine::frontier::common::vectors::{VECTOR_BYTES, request};
        if let Some(&state) = self.order.get(index) {
            let address = self.lanes.as_ptr().wrapping_add(state as usize * self.stride + lane).addr();
            [address, address + VECTOR_BYTES - 1].into_iter().for_each(request);
        }
    }
}

/// The tables of a join, by their index in [`Form::entries`].
pub const A: usize = 0;
pub const B: usize = 1;
pub const C: usize = 2;

pub trait Form<Lane> {
    /// The lanes of an entry of `a`, `b` and `c`. Each is whole vectors.
    fn entries(&self) -> [usize; 3];

    /// Fills a block of `table`, which is `A` or `B`. Members with no source get zeros. `false` if all is zero.
    fn gather(&self, table: usize, block: &mut [Lane], sources: &[Source<Lane>]) -> bool;

    /// Makes `target` the block `source` of `a` after a change.
    fn connect(&self, target: &mut [Lane], source: &[Lane], moves: &PatternMap);

    /// Adds each entry of `block`, times the entry `factor`, to the entry of `sums` that `map` gives.
    fn multiply(&self, sums: &mut [Lane], block: &[Lane], map: &[u32], factor: &[Lane]);

    /// Adds `sums` to blocks of `c` with this stride, which the members take in turn. It may spoil `sums`.
    fn scatter(&self, sums: &mut [Lane], blocks: &mut [&mut [Lane]], stride: usize);
}

//! The form for any weights: they lie end to end in an entry, as they are.

use fearless_simd::Level;

use super::form::{A, B, C, Form, Source};
use crate::engine::frontier::common::vectors::dispatch;
use crate::engine::frontier::common::vectors::{copy_entries, vector_lanes};
use crate::engine::frontier::common::weights::{Weights, trimmed};
use crate::engine::frontier::pattern::PatternMap;

pub struct Packed<'a, W> {
    level: Level,
    weights: &'a W,
    pub members: usize,
    strides: [usize; 3],
    entries: [usize; 3],
}

impl<'a, W: Weights> Packed<'a, W> {
    pub fn new(level: Level, weights: &'a W, strides: [usize; 3]) -> Self {
        let vector = vector_lanes::<W::Lane>();
        let members = if strides[A] < vector { vector } else { 1 };
        let entries = strides.map(|stride| (members * stride).next_multiple_of(vector));
        Packed { level, weights, members, strides, entries }
    }
}

impl<W: Weights> Form<W::Lane> for Packed<'_, W> {
    fn entries(&self) -> [usize; 3] {
        self.entries
    }

    fn gather(&self, table: usize, block: &mut [W::Lane], sources: &[Source<W::Lane>]) -> bool {
        let (stride, entry) = (self.strides[table], self.entries[table]);
        block.fill(W::Lane::default());
        for source in sources {
            for member in source.members.0..source.members.1 {
                let entries = block.chunks_exact_mut(entry);
                if source.stride == 1 {
                    entries.zip(source.order).for_each(|(entry, &from)| entry[member] = source.lanes[from as usize]);
                } else {
                    for (index, entry) in entries.enumerate() {
                        entry[member * stride..][..stride].copy_from_slice(source.weight(index, 0..stride));
                    }
                }
            }
        }
        !trimmed(block).is_empty()
    }

    fn connect(&self, target: &mut [W::Lane], source: &[W::Lane], moves: &PatternMap) {
        let ((copied, added), entry) = (moves.pairs.split_at(moves.firsts), self.entries[A]);
        let vector = vector_lanes::<W::Lane>();
        dispatch!(self.level, simd => {
            // As a constant, the length of an entry unrolls the loops.
            if entry == vector {
                copy_entries(target, source, copied, vector);
                self.weights.add_each(simd, target, source, added, vector);
            } else {
                copy_entries(target, source, copied, entry);
                self.weights.add_each(simd, target, source, added, entry);
            }
        });
    }

    fn multiply(&self, sums: &mut [W::Lane], block: &[W::Lane], map: &[u32], factor: &[W::Lane]) {
        let (&Packed { weights, members, strides, entries, .. }, vector) = (self, vector_lanes::<W::Lane>());
        if trimmed(factor).is_empty() {
            return;
        }
        dispatch!(self.level, simd => {
            for (entry, &to) in block.chunks_exact(entries[A]).zip(map) {
                let sums = &mut sums[to as usize * entries[C]..][..entries[C]];
                if strides == [1; 3] {
                    weights.add_pairwise(simd, &mut sums[..vector], &entry[..vector], &factor[..vector]);
                    continue;
                }
                for member in 0..members {
                    let [value, by, sum] = [A, B, C].map(|table| member * strides[table]..(member + 1) * strides[table]);
                    weights.add_product(simd, &mut sums[sum], &entry[value], &factor[by]);
                }
            }
        });
    }

    fn scatter(&self, sums: &mut [W::Lane], blocks: &mut [&mut [W::Lane]], stride: usize) {
        dispatch!(self.level, simd => {
            for member in 0..self.members {
                let block = &mut *blocks[member % blocks.len()];
                for (weight, entry) in block.chunks_exact_mut(stride).zip(sums.chunks_exact(self.entries[C])) {
                    self.weights.add(simd, weight, &entry[member * stride..][..stride]);
                }
            }
        });
    }
}

//! Runs a program on a batch of groups. A group is all the blocks under one key of the passive slots.
//!
//! Groups whose passive slots have as many ends between the same gaps get the same additions at the same
//! patterns. So a batch of them is interleaved into a cache-sized scratch table, where one entry is
//! whole vectors holding a weight from each group, and the program is nothing but vector additions.

use fearless_simd::Simd;

use super::effect::Factor;
use super::program::{Addition, Program};
use super::side::{Batch, Group, Registers, Side};
use crate::Error;
use crate::engine::frontier::common::storage::Budget;
use crate::engine::frontier::common::vectors::{copy_entries, vector_lanes};
use crate::engine::frontier::common::weights::{Spacing, Weights};
use crate::engine::frontier::contract::scratch::Scratch;
use crate::engine::frontier::pattern::{Maps, PatternMap};

pub struct Kernel<'a, W: Weights> {
    pub weights: &'a W,
    pub maps: &'a Maps,
    pub budget: &'a Budget,
    pub program: &'a Program,
    pub factors: &'a [&'a [W::Lane]],
    pub input: Side<'a, W::Lane>,
    pub output: Side<'a, W::Lane>,
    /// A bound on the output, if it is to be measured while it is in cache.
    pub measure: Option<u64>,
}

impl<W: Weights> Kernel<'_, W> {
    pub const VECTOR: usize = vector_lanes::<W::Lane>();

    #[inline(always)]
    pub fn batch<'g>(&self, groups: &'g [Group]) -> Batch<'g> {
        let (class, stride) = (groups[0].class, self.output.stride);
        let spacing = Spacing { stride, entry: (groups.len() * stride).next_multiple_of(Self::VECTOR) };
        Batch { groups, class, registers: Registers::new(self.program, self.input.layout.far_end, class), spacing }
    }

    /// Gives the measure of a batch, if one is wanted. `next` is the batch that is likely to follow.
    ///
    /// # Safety
    /// No other thread may work on any of the `groups` meanwhile.
    #[allow(unsafe_code)]
    #[inline(always)]
    pub unsafe fn run(
        &self,
        simd: impl Simd,
        groups: &[Group],
        next: &[Group],
        scratch: &mut Scratch,
    ) -> Result<u64, Error> {
        let batch = self.batch(groups);
        let (registers, entry) = (&batch.registers, batch.spacing.entry);
        let (lanes, prefetch) = (scratch.pages.lanes(self.budget, registers.entries * entry)?, &mut scratch.prefetch);
        // SAFETY: the caller has the groups to itself.
        unsafe { self.input.load(simd.level(), &batch, lanes) };
        prefetch.plan(self.input.addresses(next), registers.work(self.program));
        for addition in &self.program.additions {
            prefetch.advance(registers.len(addition.source));
            self.add_in(simd, addition, &batch, lanes);
        }
        // SAFETY: as above.
        unsafe { self.output.store(simd.level(), &batch, lanes) };
        Ok(self.measure.map_or(0, |bits| self.measure(simd, bits, registers, entry, lanes)))
    }

    /// Sums the output's entries into one, whose weights are then few enough to measure.
    #[inline(always)]
    fn measure(&self, simd: impl Simd, bits: u64, registers: &Registers, entry: usize, scratch: &[W::Lane]) -> u64 {
        let mut sum = vec![W::Lane::default(); 8 * entry];
        for &(_, register) in &self.program.outputs {
            for run in scratch[registers.lanes(register, entry)].chunks(sum.len()) {
                self.weights.add(simd, &mut sum, run);
            }
        }
        self.weights.measure(sum.chunks_exact(entry).flat_map(|run| run.chunks_exact(self.output.stride)), bits)
    }

    /// `None` for one.
    #[inline(always)]
    pub fn factor(&self, addition: &Addition) -> Option<&[W::Lane]> {
        match addition.factor {
            Factor::One => None,
            Factor::Listed(index) => Some(self.factors[usize::from(index)]).filter(|it| **it != [self.weights.one()]),
        }
    }

    /// `None` if every pattern stays as it is.
    #[inline(always)]
    pub fn moves(&self, addition: &Addition, class: u32) -> Option<&PatternMap> {
        let ends = usize::from(addition.source.ends) + class.count_ones() as usize;
        addition.change(ends, class).map(|change| self.maps.moves(ends, change))
    }

    #[inline(always)]
    pub fn add_in(&self, simd: impl Simd, addition: &Addition, batch: &Batch, scratch: &mut [W::Lane]) {
        // Most time goes to the largest blocks, whose entries are one vector. As a constant, that unrolls loops.
        if batch.spacing.entry == Self::VECTOR {
            self.add(simd, addition, batch, Self::VECTOR, scratch);
        } else {
            self.add(simd, addition, batch, batch.spacing.entry, scratch);
        }
    }

    #[inline(always)]
    fn add(&self, simd: impl Simd, addition: &Addition, batch: &Batch, entry: usize, scratch: &mut [W::Lane]) {
        let (registers, spacing) = (&batch.registers, Spacing { entry, ..batch.spacing });
        let source = registers.lanes(addition.source, entry);
        if source.is_empty() {
            return;
        }
        let [target, source] = scratch
            .get_disjoint_mut([registers.lanes(addition.target, entry), source])
            .expect("a register is never added to itself");
        let factor = self.factor(addition);
        let copies = addition.fresh && factor.is_none();
        let Some(moves) = self.moves(addition, batch.class) else {
            if copies {
                return target.copy_from_slice(source);
            } else if addition.fresh {
                target.fill(W::Lane::default());
            }
            return match factor {
                None => self.weights.add(simd, target, source),
                Some(factor) => self.weights.add_products(simd, target, source, spacing, factor),
            };
        };
        let (copied, added) = moves.pairs.split_at(if copies { moves.firsts } else { 0 });
        if addition.fresh {
            copy_entries(target, source, copied, entry);
        }
        let run = |pattern: u32| pattern as usize * entry..(pattern as usize + 1) * entry;
        match factor {
            None => self.weights.add_each(simd, target, source, added, entry),
            Some(factor) => {
                for &[from, to] in added {
                    self.weights.add_products(simd, &mut target[run(to)], &source[run(from)], spacing, factor);
                }
            }
        }
    }
}

//! Runs a program on a batch of groups. A group is all the blocks under one key of the onlookers.
//!
//! Groups whose onlookers have as many ends between the same gaps get the same additions at the same
//! patterns. So a batch of them is interleaved into a cache-sized scratch table, where one entry is
//! whole vectors holding a weight from each group, and the program is nothing but vector additions.

use std::ops::Range;

use fearless_simd::Simd;

use super::interleave::{gather, scatter};
use super::prefetch::Prefetch;
use super::program::{Addition, Program, Register};
use super::step::Factor;
use crate::frontier::boundary::FarEnd;
use crate::frontier::contract::layout::{Key, Layout, block_len};
use crate::frontier::contract::storage::Shared;
use crate::frontier::pattern::{MAX_ENDS, Maps};
use crate::frontier::weights::Weights;

pub const VECTOR_BYTES: usize = 64;

/// A table as a pass reads or writes it.
pub struct Side<'a, Lane> {
    pub layout: &'a Layout,
    pub lanes: &'a Shared<'a, Lane>,
    pub stride: usize,
    pub spacing: usize,
    /// Each key of the window, and its register if it has one.
    pub blocks: Vec<(Key, Option<Register>)>,
}

/// A key of the onlookers.
#[derive(Clone, Copy)]
pub struct Group {
    /// The onlookers that hold an end, moved to the front of each run between gaps.
    pub class: u32,
    pub input: Key,
    pub output: Key,
}

pub struct Kernel<'a, W: Weights> {
    pub weights: &'a W,
    pub maps: &'a Maps,
    pub program: &'a Program,
    pub factors: &'a [&'a [W::Lane]],
    pub input: Side<'a, W::Lane>,
    pub output: Side<'a, W::Lane>,
    /// A bound on the output, if it is to be measured while it is in cache.
    pub measure: Option<u64>,
}

#[derive(Default)]
pub struct Scratch<Lane> {
    lanes: Vec<Lane>,
    prefetch: Prefetch,
}

impl<Lane> Side<'_, Lane> {
    #[inline(always)]
    fn block(&self, key: Key, states: usize) -> Range<usize> {
        let start = self.layout.first_state(key) * self.spacing;
        start..start + states * self.stride
    }
}

/// Where the registers lie in the scratch table, in entries.
pub struct Registers {
    /// For each number of ends in the window: the first entry of its pool, and the entries of a register.
    pools: [(usize, usize); MAX_ENDS + 1],
    pub entries: usize,
}

impl Registers {
    pub fn new(program: &Program, far_end: FarEnd, class: u32) -> Registers {
        let mut entries = 0;
        let pools = std::array::from_fn(|ends| {
            let (first, registers) = (entries, program.pools.sizes[ends] as usize);
            let len = if registers == 0 { 0 } else { block_len(far_end, ends + class.count_ones() as usize) };
            entries += len * registers;
            (first, len)
        });
        Registers { pools, entries }
    }

    #[inline(always)]
    fn len(&self, register: Register) -> usize {
        self.pools[usize::from(register.ends)].1
    }

    /// The entries that the program's additions read.
    pub fn work(&self, program: &Program) -> usize {
        self.pools.iter().zip(program.reads).map(|(pool, reads)| pool.1 * reads).sum()
    }

    #[inline(always)]
    fn lanes(&self, register: Register, entry: usize) -> Range<usize> {
        let (first, len) = self.pools[usize::from(register.ends)];
        let start = (first + register.number as usize * len) * entry;
        start..start + len * entry
    }
}

impl<W: Weights> Kernel<'_, W> {
    pub const VECTOR: usize = VECTOR_BYTES / size_of::<W::Lane>();

    /// Gives the batch's measure, if one is wanted. `next` is the batch that is likely to follow.
    ///
    /// # Safety
    /// No other thread may work on any group of `batch` meanwhile.
    #[allow(unsafe_code)]
    #[inline(always)]
    pub unsafe fn run(&self, simd: impl Simd, batch: &[Group], next: &[Group], scratch: &mut Scratch<W::Lane>) -> u64 {
        let (class, far_end) = (batch[0].class, self.input.layout.far_end);
        let registers = Registers::new(self.program, far_end, class);
        let (narrow, wide) = (self.input.stride, self.output.stride);
        let entry = (batch.len() * wide).next_multiple_of(Self::VECTOR);
        let Scratch { lanes: scratch, prefetch } = scratch;
        if scratch.len() < registers.entries * entry + Self::VECTOR {
            *scratch = Vec::new();
            scratch.resize(registers.entries * entry + Self::VECTOR, W::Lane::default());
        }
        let misalignment = scratch.as_ptr().align_offset(VECTOR_BYTES).min(Self::VECTOR);
        let scratch = &mut scratch[misalignment..];

        for &(key, register) in &self.input.blocks {
            let Some(register) = register.filter(|&register| registers.len(register) > 0) else { continue };
            let (target, len) = (&mut scratch[registers.lanes(register, entry)], registers.len(register));
            if batch.len() * narrow != entry || narrow > wide {
                target.fill(W::Lane::default());
            }
            gather(
                target,
                [len, entry],
                wide,
                batch.len(),
                #[inline(always)]
                |index: usize| {
                    // SAFETY: the block belongs to one of the caller's groups, and is borrowed only until it is copied.
                    unsafe { &*self.input.lanes.block(self.input.block(batch[index].input + key, len)) }
                },
                narrow,
            );
        }

        let upcoming = self.input.blocks.iter().filter(|_| !next.is_empty()).flat_map(|&(key, _)| {
            let len = block_len(far_end, key.end_count() + next[0].class.count_ones() as usize);
            let groups = if len == 0 { &[] } else { next };
            groups.iter().map(move |group| self.input.lanes.addresses(self.input.block(group.input + key, len)))
        });
        prefetch.plan(upcoming, registers.work(self.program));
        for addition in &self.program.additions {
            prefetch.advance(registers.len(addition.source));
            // Most time goes to the largest blocks, whose entries are one vector. As a constant, that unrolls loops.
            if entry == Self::VECTOR {
                self.add(simd, addition, class, &registers, Self::VECTOR, scratch);
            } else {
                self.add(simd, addition, class, &registers, entry, scratch);
            }
        }

        for &(key, register) in &self.output.blocks {
            let len = block_len(far_end, key.end_count() + class.count_ones() as usize);
            if len == 0 {
                continue;
            }
            let block = std::convert::identity(
                #[inline(always)]
                |index: usize| {
                    // SAFETY: each of the caller's groups has a block of its own, and `scatter` asks for each once.
                    // In place, a group's output blocks are the very ones that it read.
                    unsafe { self.output.lanes.block(self.output.block(batch[index].output + key, len)) }
                },
            );
            match register {
                None => (0..batch.len()).for_each(|index| block(index).fill(W::Lane::default())),
                Some(register) => {
                    scatter(&scratch[registers.lanes(register, entry)], [len, entry], wide, batch.len(), block)
                }
            }
        }
        self.measure.map_or(0, |bits| self.measure(simd, bits, &registers, entry, scratch))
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

    #[inline(always)]
    fn add(
        &self,
        simd: impl Simd,
        addition: &Addition,
        class: u32,
        registers: &Registers,
        entry: usize,
        scratch: &mut [W::Lane],
    ) {
        let source = registers.lanes(addition.source, entry);
        if source.is_empty() {
            return;
        }
        let [target, source] = scratch
            .get_disjoint_mut([registers.lanes(addition.target, entry), source])
            .expect("a register is never added to itself");
        let ends = usize::from(addition.source.ends) + class.count_ones() as usize;
        let factor = match addition.factor {
            Factor::One => None,
            Factor::Listed(index) => Some(self.factors[usize::from(index)]),
        };
        let copies = addition.fresh && factor.is_none();
        let Some(change) = addition.change(ends, class) else {
            if copies {
                return target.copy_from_slice(source);
            } else if addition.fresh {
                target.fill(W::Lane::default());
            }
            return match factor {
                None => self.weights.add(simd, target, source),
                Some(factor) => self.weights.add_product(simd, target, source, factor),
            };
        };
        let moves = self.maps.moves(ends, change);
        let (copied, added) = moves.pairs.split_at(if copies { moves.firsts } else { 0 });
        if addition.fresh && copied.len() * entry < target.len() {
            target.fill(W::Lane::default());
        }
        let run = |pattern: u32| pattern as usize * entry..(pattern as usize + 1) * entry;
        let (target_vectors, vectors) =
            (bytemuck::cast_slice_mut::<_, [u8; VECTOR_BYTES]>(target), bytemuck::cast_slice(source));
        let width = entry / Self::VECTOR;
        for &[from, to] in copied {
            for vector in 0..width {
                target_vectors[to as usize * width + vector] = vectors[from as usize * width + vector];
            }
        }
        match factor {
            None => self.weights.add_each(simd, target, source, added, entry),
            Some(factor) => {
                for &[from, to] in added {
                    self.weights.add_product(simd, &mut target[run(to)], &source[run(from)], factor);
                }
            }
        }
    }
}

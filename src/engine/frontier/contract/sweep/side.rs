//! A table as a pass sees it, and the moves of a batch between it and the scratch table.

use std::ops::Range;

use bytemuck::Pod;
use fearless_simd::{Level, Simd};

use super::interleave::{gather, scatter};
use super::program::{self, Digits, Program, Register};
use super::squares;
use crate::engine::frontier::boundary::FarEnd;
use crate::engine::frontier::common::shared::Shared;
use crate::engine::frontier::common::vectors::dispatch;
use crate::engine::frontier::common::vectors::{VECTOR_BYTES, request};
use crate::engine::frontier::common::weights::Spacing;
use crate::engine::frontier::contract::layout::{Key, Layout, block_len};
use crate::engine::frontier::pattern::MAX_ENDS;
use crate::engine::frontier::window::Window;

/// For weights of one lane: so many keys ahead, so much of each block is asked for.
const PREFETCHED_KEYS: usize = 3;
const PREFETCHED_BYTES: usize = 256;

/// A key of the passive slots.
#[derive(Clone, Copy)]
pub struct Group {
    /// One bit for each passive slot that holds a fragment end. Only the number of ends between two links of the pass
    /// matters, so within each such stretch the bits are packed to the front, and more groups get the same class.
    pub class: u32,
    pub input: Key,
    pub output: Key,
}

/// Groups of one class, and their place in the scratch table.
pub struct Batch<'a> {
    pub groups: &'a [Group],
    pub class: u32,
    pub registers: Registers,
    pub spacing: Spacing,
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
    pub fn len(&self, register: Register) -> usize {
        self.pools[usize::from(register.ends)].1
    }

    /// The entries that the program's additions read.
    pub fn work(&self, program: &Program) -> usize {
        self.pools.iter().zip(program.reads).map(|(pool, reads)| pool.1 * reads).sum()
    }

    #[inline(always)]
    pub fn lanes(&self, register: Register, entry: usize) -> Range<usize> {
        let (first, len) = self.pools[usize::from(register.ends)];
        let start = (first + register.number as usize * len) * entry;
        start..start + len * entry
    }
}

/// The table before a pass, or the one after it.
pub struct Side<'a, Lane> {
    pub layout: &'a Layout,
    lanes: &'a Shared<'a, Lane>,
    pub stride: usize,
    spacing: usize,
    is_output: bool,
    /// Each key of the window, and its register if it has one.
    blocks: Vec<(Key, Option<Register>)>,
}

impl<'a, Lane: Pod + Default> Side<'a, Lane> {
    /// `registers` are sorted.
    pub fn new(
        window: &Window,
        layout: &'a Layout,
        registers: &[(Digits, Register)],
        lanes: &'a Shared<'a, Lane>,
        [stride, spacing]: [usize; 2],
        is_output: bool,
    ) -> Self {
        let positions: Vec<usize> = window.positions(true).collect();
        let register = |digits| registers.binary_search_by_key(&digits, |it| it.0).ok().map(|index| registers[index].1);
        let blocks = layout.keys(positions).into_iter().zip(program::keys(window).into_iter().map(register)).collect();
        Side { layout, lanes, stride, spacing, is_output, blocks }
    }

    #[inline(always)]
    fn block(&self, group: &Group, key: Key, states: usize) -> Range<usize> {
        let start =
            self.layout.first_state(key + if self.is_output { group.output } else { group.input }) * self.spacing;
        start..start + states * self.stride
    }

    #[inline(always)]
    fn block_len(&self, key: Key, class: u32) -> usize {
        block_len(self.layout.far_end, key.end_count() + class.count_ones() as usize)
    }

    /// Where the blocks of some groups of one class are in memory.
    #[inline(always)]
    pub fn addresses(&self, groups: &[Group]) -> impl Iterator<Item = Range<usize>> {
        self.blocks.iter().filter(|_| !groups.is_empty()).flat_map(move |&(key, _)| {
            let len = self.block_len(key, groups[0].class);
            let groups = if len == 0 { &[] } else { groups };
            groups.iter().map(move |group| self.lanes.addresses(self.block(group, key, len)))
        })
    }

    /// It is not inlined, so that it is compiled once for each size of lane and not for each kind of weight.
    ///
    /// # Safety
    /// No other thread may work on any group of `batch` meanwhile.
    #[allow(unsafe_code)]
    #[inline(never)]
    pub unsafe fn load(&self, level: Level, batch: &Batch, scratch: &mut [Lane]) {
        // SAFETY: the caller has promised the same.
        dispatch!(level, simd => unsafe { self.load_by(simd, batch, scratch) });
    }

    /// The side has the batch's stride.
    ///
    /// # Safety
    /// As for [`Side::load`].
    #[allow(unsafe_code)]
    #[inline(never)]
    pub unsafe fn store(&self, level: Level, batch: &Batch, scratch: &[Lane]) {
        // SAFETY: the caller has promised the same.
        dispatch!(level, simd => unsafe { self.store_by(simd, batch, scratch) });
    }

    #[allow(unsafe_code)]
    #[inline(always)]
    unsafe fn load_by(&self, simd: impl Simd, batch: &Batch, scratch: &mut [Lane]) {
        let (Batch { groups, registers, .. }, Spacing { stride, entry }) = (batch, batch.spacing);
        for (index, &(key, register)) in self.blocks.iter().enumerate() {
            if let Some(&(later, _)) = self.blocks.get(index + PREFETCHED_KEYS).filter(|_| stride == 1) {
                let len = self.block_len(later, batch.class).min(PREFETCHED_BYTES / size_of::<Lane>());
                for group in groups.iter().filter(|_| len > 0) {
                    self.lanes.addresses(self.block(group, later, len)).step_by(VECTOR_BYTES).for_each(request);
                }
            }
            let Some(register) = register.filter(|&register| registers.len(register) > 0) else { continue };
            let (target, len) = (&mut scratch[registers.lanes(register, entry)], registers.len(register));
            let block = std::convert::identity(
                #[inline(always)]
                |index: usize| {
                    // SAFETY: the block belongs to one of the caller's groups, and is borrowed only until it is copied.
                    unsafe { self.lanes.read(&groups[index], self.block(&groups[index], key, len)) }
                },
            );
            if [stride, self.stride] == [1, 1] && squares::gather(simd, target, [len, entry], groups.len(), &block) {
                continue;
            }
            if groups.len() * self.stride != entry || self.stride > stride {
                target.fill(Lane::default());
            }
            gather(target, [len, entry], stride, groups.len(), block, self.stride);
        }
    }

    #[allow(unsafe_code)]
    #[inline(always)]
    unsafe fn store_by(&self, simd: impl Simd, batch: &Batch, scratch: &[Lane]) {
        let (Batch { groups, registers, .. }, Spacing { stride, entry }) = (batch, batch.spacing);
        for &(key, register) in &self.blocks {
            let len = self.block_len(key, batch.class);
            if len == 0 {
                continue;
            }
            let block = std::convert::identity(
                #[inline(always)]
                |index: usize| {
                    // SAFETY: each of the caller's groups has a block of its own, and `scatter` asks for each once.
                    // In place, a group's output blocks are the very ones that it read.
                    unsafe { self.lanes.block(&groups[index], self.block(&groups[index], key, len)) }
                },
            );
            let Some(source) = register.map(|register| &scratch[registers.lanes(register, entry)]) else {
                (0..groups.len()).for_each(|index| block(index).fill(Lane::default()));
                continue;
            };
            if stride > 1 || !squares::scatter(simd, source, [len, entry], groups.len(), &block) {
                scatter(source, [len, entry], stride, groups.len(), block);
            }
        }
    }
}

//! Runs one job of a join. Each member of its batch has a key of `a`'s own slots and a shared key, and all members go
//! through the same additions and products side by side.

use std::cmp::Ordering;
use std::ops::Range;

use smallvec::SmallVec;

use super::form::{A, B, C, Form, Source};
use super::jobs::{Job, Segment};
use crate::Error;
use crate::control::lock::lock;
use crate::engine::frontier::common::shared::Shared;
use crate::engine::frontier::common::weights::Weights;
use crate::engine::frontier::contract::layout::{Key, Layout, block_len};
use crate::engine::frontier::contract::products::enumeration::{Connector, Enumeration, SharedKey};
use crate::engine::frontier::contract::run::Run;
use crate::engine::frontier::contract::table::Table;
use crate::engine::frontier::pattern::{self, Change, MAX_ENDS, Maps};

pub struct Kernel<'a, W: Weights> {
    pub run: &'a Run<'a, W>,
    pub enumeration: &'a Enumeration<'a>,
    pub tables: [&'a Table<'a, W>; 2],
    /// The blocks of `a` that count, by their [`place`].
    pub slice: &'a Range<u64>,
    /// If given, only the shared keys count whose keys in `a` and `b` compare so.
    pub order: Option<Ordering>,
    pub c: Shared<'a, W::Lane>,
    pub c_stride: usize,
    pub members: usize,
}

/// Orders the blocks of `a` by the index of their own key, and then as they lie in memory.
#[inline(always)]
pub fn place(a: &Layout, own_key: usize, first_state: usize) -> u64 {
    own_key as u64 * a.states as u64 + first_state as u64
}

/// The scratch entries that a job needs.
pub struct ScratchSizes {
    /// The entries of the stack of `a`'s blocks, of a shared key's blocks of `b`, and of the blocks of `c`.
    pub entries: [usize; 3],
    /// For each of the enumeration's `b_keys`, the first entry of its block of `c`; and their end.
    c_starts: Vec<usize>,
}

/// Where blocks with these keys begin, if they lie end to end; and their end.
fn starts(layout: &Layout, keys: impl Iterator<Item = Key>) -> impl Iterator<Item = usize> {
    [0].into_iter().chain(keys.scan(0, |end, key| {
        *end += block_len(layout.far_end, key.end_count());
        Some(*end)
    }))
}

/// The entries of a block with so many ends and of all the changed copies that can lie above it.
fn stack_entries(ends: usize, may_stop: bool) -> usize {
    // A cap takes two ends, and an even block may lose one to the far end first, which makes more patterns.
    let capped = |ends: usize| (0..=ends).rev().step_by(2).map(pattern::count).sum::<usize>();
    let stopped =
        if may_stop && ends.is_multiple_of(2) && ends > 0 { pattern::count(ends) + capped(ends - 1) } else { 0 };
    capped(ends).max(stopped)
}

struct Multiplier<'a, Lane> {
    form: &'a dyn Form<Lane>,
    maps: &'a Maps,
    entries: [usize; 3],
    stack: &'a mut [Lane],
    /// For each depth, where its block begins in the stack, which is where the one below it ends.
    bounds: [usize; MAX_ENDS / 2 + 3],
    factors: &'a mut [Lane],
    b_starts: Vec<usize>,
    sums: &'a mut [Lane],
    c_starts: &'a [usize],
}

impl<Lane> Connector for Multiplier<'_, Lane> {
    #[inline(always)]
    fn connect(&mut self, depth: usize, ends: usize, change: Change) {
        let (below, above) = self.stack.split_at_mut(self.bounds[depth + 1]);
        let len = pattern::count(change.ends_after(ends)) * self.entries[A];
        self.bounds[depth + 2] = below.len() + len;
        self.form.connect(&mut above[..len], &below[self.bounds[depth]..], self.maps.moves(ends, change));
    }

    #[inline(always)]
    fn emit(&mut self, depth: usize, b_key: usize, pattern: usize, map: &[u32]) {
        let factor = &self.factors[(self.b_starts[b_key] + pattern) * self.entries[B]..][..self.entries[B]];
        let sums = &mut self.sums[self.c_starts[b_key] * self.entries[C]..];
        self.form.multiply(sums, &self.stack[self.bounds[depth]..self.bounds[depth + 1]], map, factor);
    }
}

impl<W: Weights> Kernel<'_, W> {
    pub fn sizes(&self, job: &Job) -> ScratchSizes {
        let enumeration = self.enumeration;
        let (a_own, c_own) = enumeration.a_keys[job.batch.keys[0]];
        let c_key = c_own + job.segments[0].first.c;
        let c_starts: Vec<usize> =
            starts(&enumeration.c, enumeration.b_keys.iter().map(|keys| c_key + keys.1)).collect();
        let mut entries = [0, 0, c_starts[enumeration.b_keys.len()]];
        for class in job.segments.chunk_by(|one, next| one.first.class() == next.first.class()) {
            let (shared_key, ends) = (class[0].first, (a_own + class[0].first.a).end_count());
            if enumeration.a.far_end.allows(ends) {
                let factors =
                    starts(&enumeration.b, enumeration.b_keys.iter().map(|keys| shared_key.b + keys.0)).last();
                entries[A] = entries[A].max(stack_entries(ends, enumeration.b.far_end.allows(1)));
                entries[B] = entries[B].max(factors.unwrap_or(0));
            }
        }
        ScratchSizes { entries, c_starts }
    }

    pub fn run(&self, job: &Job, sizes: &ScratchSizes, form: &dyn Form<W::Lane>) -> Result<(), Error> {
        let (enumeration, entries) = (self.enumeration, form.entries());
        let lens = [A, B, C].map(|table| sizes.entries[table] * entries[table]);
        let pages = &mut self.run.worker().scratch.pages;
        let (stack, rest) = pages.lanes(&self.run.budget, lens.iter().sum())?.split_at_mut(lens[A]);
        let (factors, sums) = rest.split_at_mut(lens[B]);
        sums.fill(W::Lane::default());
        let (maps, c_starts, bounds, b_starts) = (self.run.maps, &sizes.c_starts, [0; _], Vec::new());
        let mut multiplier = Multiplier { form, maps, entries, stack, bounds, factors, b_starts, sums, c_starts };

        let (keys, mut map, mut has_added) = (job.batch.keys, Vec::new(), false);
        for class in job.segments.chunk_by(|one, next| one.first.class() == next.first.class()) {
            let first = class[0].first;
            if !enumeration.a.far_end.allows((enumeration.a_keys[keys[0]].0 + first.a).end_count()) {
                continue;
            }
            multiplier.b_starts.clear();
            multiplier.b_starts.extend(starts(&enumeration.b, enumeration.b_keys.iter().map(|keys| first.b + keys.0)));
            let minors = |segment: &Segment| {
                let major = segment.major;
                enumeration.minor[segment.minors.clone()].iter().map(move |&minor| major.with(minor))
            };
            let counts =
                |shared_key: &SharedKey| self.order.is_none_or(|order| shared_key.a.cmp(&shared_key.b) == order);
            let mut shared_keys = class.iter().flat_map(minors).filter(counts).peekable();
            while shared_keys.peek().is_some() {
                self.run.check()?;
                let shared_keys: SmallVec<[SharedKey; 32]> =
                    shared_keys.by_ref().take(self.members / keys.len()).collect();
                has_added |= self.add_shared_keys(keys, &shared_keys, &mut multiplier, &mut map);
            }
        }
        if has_added {
            self.add_to_c(job, &mut multiplier);
        }
        Ok(())
    }

    /// `false` if they have nothing to add.
    fn add_shared_keys(
        &self,
        keys: &[usize],
        shared_keys: &[SharedKey],
        multiplier: &mut Multiplier<W::Lane>,
        map: &mut Vec<u32>,
    ) -> bool {
        let (enumeration, form, [a, b]) = (self.enumeration, multiplier.form, self.tables);
        let mut sources = SmallVec::<[Source<W::Lane>; 32]>::new();
        for (&shared_key, first_member) in shared_keys.iter().zip((0..).step_by(keys.len())) {
            for (&own, member) in keys.iter().zip(first_member..) {
                let key = enumeration.a_keys[own].0 + shared_key.a;
                if self.slice.contains(&place(&enumeration.a, own, enumeration.a.first_state(key))) {
                    let (lanes, order) = (
                        &a.lanes[a.block(&enumeration.a, key)],
                        enumeration.unturned(key, enumeration.a_turn(key, shared_key)),
                    );
                    sources.push(Source { members: (member, member + 1), lanes, stride: a.stride, order });
                }
            }
        }
        let ends = (enumeration.a_keys[keys[0]].0 + shared_keys[0].a).end_count();
        multiplier.bounds[1] = pattern::count(ends) * multiplier.entries[A];
        if sources.is_empty() || !form.gather(A, &mut multiplier.stack[..multiplier.bounds[1]], &sources) {
            return false;
        }
        let mut has_factors = false;
        for (&(own, _), block) in enumeration.b_keys.iter().zip(multiplier.b_starts.windows(2)) {
            if block[0] == block[1] {
                continue;
            }
            sources.clear();
            for (&shared_key, member) in shared_keys.iter().zip((0..).step_by(keys.len())) {
                let key = own + shared_key.b;
                let (lanes, order) = (
                    &b.lanes[b.block(&enumeration.b, key)],
                    enumeration.unturned(key, enumeration.b_turn(key, shared_key)),
                );
                sources.push(Source { members: (member, member + keys.len()), lanes, stride: b.stride, order });
            }
            let entry = multiplier.entries[B];
            has_factors |= form.gather(B, &mut multiplier.factors[block[0] * entry..block[1] * entry], &sources);
        }
        if has_factors {
            enumeration.connect(ends, shared_keys[0], map, multiplier);
        }
        has_factors
    }

    #[allow(unsafe_code)]
    fn add_to_c(&self, job: &Job, Multiplier { form, entries, sums, c_starts, .. }: &mut Multiplier<W::Lane>) {
        let (enumeration, _turn) = (self.enumeration, lock(&job.batch.lock));
        for (&(_, b_own), block) in enumeration.b_keys.iter().zip(c_starts.windows(2)).filter(|(_, it)| it[0] < it[1]) {
            let block_of = |&own: &usize| {
                let first = enumeration.c.first_state(enumeration.a_keys[own].1 + job.segments[0].first.c + b_own);
                let lanes = first * self.c_stride..(first + block[1] - block[0]) * self.c_stride;
                // SAFETY: the key is part of the block's key. It is in one batch, once, and the batch is locked.
                unsafe { self.c.block(job.batch, lanes) }
            };
            let mut blocks: SmallVec<[&mut [W::Lane]; 32]> = job.batch.keys.iter().map(block_of).collect();
            form.scatter(&mut sums[block[0] * entries[C]..block[1] * entries[C]], &mut blocks, self.c_stride);
        }
    }
}

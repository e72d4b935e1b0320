//! Joins of large tables, block by block on every worker.

use std::ops::Range;

use fearless_simd::{Simd, dispatch};
use rayon::prelude::*;

use super::walk::{Meeting, Visitor, Walk};
use crate::Error;
use crate::engine::frontier::contract::Run;
use crate::engine::frontier::contract::layout::Key;
use crate::engine::frontier::contract::shared::Shared;
use crate::engine::frontier::contract::table::Table;
use crate::engine::frontier::pattern::{DEAD, MAX_ENDS};
use crate::engine::frontier::weights::{Weights, trimmed};

/// A join whose larger table has few keys of its own is cut into so many parts, each with a copy of the result.
const PARTS: usize = 16;

/// A block of the larger table, and above it the changed copies that a walk asks for.
pub struct Stack<'a, W: Weights, S> {
    pub simd: S,
    pub weights: &'a W,
    a: &'a Table<'a, W>,
    /// The weights are sums of `a`'s, so its bound holds for them.
    stride: usize,
    blocks: &'a mut [Vec<W::Lane>],
}

impl<'a, W: Weights, S: Simd> Stack<'a, W, S> {
    #[inline(always)]
    pub fn new(simd: S, weights: &'a W, a: &'a Table<'a, W>, blocks: &'a mut Vec<Vec<W::Lane>>) -> Self {
        blocks.resize(MAX_ENDS / 2 + 2, Vec::new());
        Stack { simd, weights, a, stride: a.stride.min(weights.stride(a.bits)), blocks }
    }

    #[inline(always)]
    pub fn weights_at(&self, depth: usize) -> impl Iterator<Item = &[W::Lane]> {
        self.blocks[depth].chunks_exact(self.stride)
    }

    /// `false` if the block is all zeros.
    #[inline(always)]
    pub fn load(&mut self, first: usize, map: &[u32]) -> bool {
        let (block, stride) = (&mut self.blocks[0], self.stride);
        block.resize(map.len() * stride, W::Lane::default());
        for (from, &to) in map.iter().enumerate() {
            block[to as usize * stride..][..stride].copy_from_slice(&self.a.weight(first, from)[..stride]);
        }
        !trimmed(block).is_empty()
    }

    #[inline(always)]
    pub fn connect(&mut self, depth: usize, map: &[u32], len: usize) {
        let (below, above) = self.blocks.split_at_mut(depth + 1);
        let (block, stride) = (&mut above[0], self.stride);
        block.clear();
        block.resize(len * stride, W::Lane::default());
        for (weight, &to) in below[depth].chunks_exact(stride).zip(map) {
            if to != DEAD {
                self.weights.add(self.simd, &mut block[to as usize * stride..][..stride], weight);
            }
        }
    }
}

struct Multiplier<'a, W: Weights, S> {
    stack: Stack<'a, W, S>,
    slice: &'a Range<usize>,
    b: &'a Table<'a, W>,
    c: &'a Shared<'a, W::Lane>,
    c_stride: usize,
    /// The one of the walk's `a_keys` that is being visited.
    job: &'a (Key, Key),
}

impl<W: Weights, S: Simd> Visitor for Multiplier<'_, W, S> {
    #[inline(always)]
    fn load(&mut self, first: usize, map: &[u32]) -> bool {
        self.slice.contains(&first) && self.stack.load(first, map)
    }

    #[inline(always)]
    fn connect(&mut self, depth: usize, map: &[u32], len: usize) {
        self.stack.connect(depth, map, len);
    }

    #[allow(unsafe_code)]
    #[inline(always)]
    fn emit(&mut self, depth: usize, b: (usize, usize), first: usize, map: &[u32]) {
        let factor = trimmed(self.b.weight(b.0, b.1));
        if factor.is_empty() {
            return;
        }
        for (weight, &to) in self.stack.weights_at(depth).zip(map) {
            let start = (first + to as usize) * self.c_stride;
            // SAFETY: the worker has either a copy of `c` to itself, or one of the walk's `a_keys`,
            // which no other worker has and which is part of every key of `c` that it writes.
            let sum = unsafe { self.c.block(self.job, start..start + self.c_stride) };
            self.stack.weights.add_product(self.stack.simd, sum, weight, factor);
        }
    }
}

/// Adds the join of `b` and the blocks of `a` in `slice` to `c`, and reports it as `share` of the progress.
pub fn multiply<W: Weights>(
    run: &Run<W>,
    walk: &Walk,
    [a, b]: [&Table<W>; 2],
    slice: Range<usize>,
    c: &mut [W::Lane],
    c_stride: usize,
    share: f64,
) -> Result<(), Error> {
    let weights = run.weights;
    let scratch = || (Vec::new(), Vec::new());
    let share = share / (walk.a_keys.len() * walk.major.len()) as f64;
    let visit = |(stack, map): &mut (Vec<Vec<W::Lane>>, Vec<u32>),
                 c: &Shared<W::Lane>,
                 keys: &[(Key, Key)],
                 majors: &[Meeting]| {
        for job in keys {
            for &major in majors {
                run.check()?;
                dispatch!(run.settings.level, simd => {
                    walk.visit(*job, major, map, &mut Multiplier { stack: Stack::new(simd, weights, a, stack), slice: &slice, b, c, c_stride, job });
                });
            }
        }
        run.monitor.advance(share * (keys.len() * majors.len()) as f64);
        Ok(())
    };

    if walk.a_keys.len() >= run.settings.few_keys {
        let c = Shared::new(c);
        let parts = walk.a_keys.par_chunks(walk.a_keys.len().div_ceil(1024));
        return parts.try_for_each_init(scratch, |scratch, keys| visit(scratch, &c, keys, &walk.major));
    }
    // The parts and the order of their sum do not depend on the threads, so that rounding repeats.
    let parts: Vec<&[Meeting]> = walk.major.chunks(walk.major.len().div_ceil(PARTS)).collect();
    for wave in parts.chunks(rayon::current_num_threads()) {
        let part = |majors: &&[Meeting]| {
            let mut part = run.budget.zeros(c.len())?;
            visit(&mut scratch(), &Shared::new(&mut part), &walk.a_keys, majors).map(|()| part)
        };
        for part in wave.par_iter().map(part).collect::<Result<Vec<_>, Error>>()? {
            dispatch!(run.settings.level, simd => weights.add(simd, c, &part));
        }
    }
    Ok(())
}

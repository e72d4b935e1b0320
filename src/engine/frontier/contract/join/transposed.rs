//! A join in reverse: from the ways to finish the states of `c` to those of `a` and `b`.

use fearless_simd::Simd;

use super::joint::Joint;
use crate::Error;
use crate::control::parallel;
use crate::engine::frontier::common::vectors::dispatch;
use crate::engine::frontier::common::weights::{Bounded, Weights, trimmed};
use crate::engine::frontier::contract::products::enumeration::Visitor;
use crate::engine::frontier::contract::run::Run;
use crate::engine::frontier::contract::table::Outside;
use crate::engine::frontier::contract::table::Table;
use crate::engine::frontier::pattern::{DEAD, MAX_ENDS};

/// Each has its own copy of the results, so more would take too much memory.
const MOST_PARTS: usize = 4;

/// A block of the larger table, and above it the changed copies that an enumeration asks for.
struct Stack<'a, W: Weights, S> {
    simd: S,
    weights: &'a W,
    a: &'a Table<'a, W>,
    /// The weights are sums of `a`'s, so its bound holds for them.
    stride: usize,
    blocks: &'a mut [Vec<W::Lane>],
}

impl<'a, W: Weights, S: Simd> Stack<'a, W, S> {
    #[inline(always)]
    fn new(simd: S, weights: &'a W, a: &'a Table<'a, W>, blocks: &'a mut Vec<Vec<W::Lane>>) -> Self {
        blocks.resize(MAX_ENDS / 2 + 2, Vec::new());
        Stack { simd, weights, a, stride: a.tight_stride(weights), blocks }
    }

    #[inline(always)]
    fn weights_at(&self, depth: usize) -> impl Iterator<Item = &[W::Lane]> {
        self.blocks[depth].chunks_exact(self.stride)
    }

    /// `false` if the block is all zeros.
    #[inline(always)]
    fn load(&mut self, first: usize, map: &[u32]) -> bool {
        let (block, stride) = (&mut self.blocks[0], self.stride);
        block.resize(map.len() * stride, W::Lane::default());
        for (from, &to) in map.iter().enumerate() {
            block[to as usize * stride..][..stride].copy_from_slice(&self.a.weight(first, from)[..stride]);
        }
        !trimmed(block).is_empty()
    }

    #[inline(always)]
    fn connect(&mut self, depth: usize, map: &[u32], len: usize) {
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

/// The ways to finish a block of the stack, and how it came from the one below or from `a`.
#[derive(Clone, Default)]
struct Level<Lane> {
    outside: Vec<Lane>,
    map: Vec<u32>,
}

struct Transposer<'a, W: Bounded, S> {
    stack: Stack<'a, W, S>,
    b: &'a Table<'a, W>,
    c_outside: &'a [W::Lane],
    outsides: [&'a mut [W::Lane]; 2],
    levels: Vec<Level<W::Lane>>,
    /// The levels that are in use, and the first state of `a` in the lowest.
    height: usize,
    first: usize,
}

impl<W: Bounded, S: Simd> Transposer<'_, W, S> {
    /// Hands the levels from `height` up back to where they came from.
    #[inline(always)]
    fn lower_to(&mut self, height: usize) {
        let (simd, weights) = (self.stack.simd, self.stack.weights);
        let stride = weights.longest_stride();
        while self.height > height {
            self.height -= 1;
            let (below, [level, ..]) = self.levels.split_at_mut(self.height) else { return };
            let sums =
                below.last_mut().map_or(&mut self.outsides[0][self.first * stride..], |below| &mut below.outside);
            for (sum, &to) in sums.chunks_exact_mut(stride).zip(&level.map) {
                if to != DEAD {
                    weights.add(simd, sum, &level.outside[to as usize * stride..][..stride]);
                }
            }
        }
    }

    #[inline(always)]
    fn raise(&mut self, map: &[u32], len: usize) {
        let level = &mut self.levels[self.height];
        level.outside.clear();
        level.outside.resize(len * self.stack.weights.longest_stride(), W::Lane::default());
        map.clone_into(&mut level.map);
        self.height += 1;
    }
}

impl<W: Bounded, S: Simd> Visitor for Transposer<'_, W, S> {
    #[inline(always)]
    fn load(&mut self, first: usize, map: &[u32]) -> bool {
        self.lower_to(0);
        self.first = first;
        self.raise(map, map.len());
        self.stack.load(first, map)
    }

    #[inline(always)]
    fn connect(&mut self, depth: usize, map: &[u32], len: usize) {
        self.lower_to(depth + 1);
        self.raise(map, len);
        self.stack.connect(depth, map, len);
    }

    #[inline(always)]
    fn emit(&mut self, depth: usize, b: (usize, usize), first: usize, map: &[u32]) {
        let (simd, weights) = (self.stack.simd, self.stack.weights);
        let (stride, factor) = (weights.longest_stride(), trimmed(self.b.weight(b.0, b.1)));
        if factor.is_empty() {
            return;
        }
        let b_sum = &mut self.outsides[1][(b.0 + b.1) * stride..][..stride];
        let sums = self.levels[depth].outside.chunks_exact_mut(stride);
        for ((weight, sum), &to) in self.stack.weights_at(depth).zip(sums).zip(map) {
            let outside = &self.c_outside[(first + to as usize) * stride..][..stride];
            weights.add_product(simd, sum, outside, factor);
            weights.add_product(simd, b_sum, outside, weight);
        }
    }
}

/// The outsides of `a` and `b`, from that of their join `c`. All three are plain.
pub fn transposed<'r, W: Bounded>(
    run: &'r Run<W>,
    [a, b]: [&Table<W>; 2],
    small: bool,
    c_outside: &[W::Lane],
) -> Result<[Outside<'r, W>; 2], Error> {
    let (weights, stride, joint) = (run.weights, run.weights.longest_stride(), Joint::new(run, a, b));
    let zeros = || Ok([run.budget.zeros(a.states * stride)?, run.budget.zeros(b.states * stride)?]);
    if small {
        let [mut a_outside, mut b_outside] = zeros()?;
        let value = |state: usize| state * stride..(state + 1) * stride;
        dispatch!(run.settings.level, simd => {
            for (in_b, in_a, in_c) in joint.recipe(&mut run.worker().recipes).products() {
                let outside = &c_outside[value(in_c)];
                weights.add_product(simd, &mut a_outside[value(in_a)], outside, b.weight(in_b, 0));
                weights.add_product(simd, &mut b_outside[value(in_b)], outside, a.weight(in_a, 0));
            }
        });
        return Ok([a_outside, b_outside]);
    }

    let (enumeration, parts) = (joint.enumeration(run), MOST_PARTS);
    let part = |part: usize| {
        let [mut a_outside, mut b_outside] = zeros()?;
        let (mut blocks, mut map) = (Vec::new(), Vec::new());
        let jobs =
            enumeration.a_keys.iter().flat_map(|&keys| enumeration.major.iter().map(move |&major| (keys, major)));
        dispatch!(run.settings.level, simd => {
            let mut transposer = Transposer {
                stack: Stack::new(simd, weights, a, &mut blocks),
                b,
                c_outside,
                outsides: [&mut a_outside, &mut b_outside],
                levels: vec![Level::default(); MAX_ENDS / 2 + 2],
                height: 0,
                first: 0,
            };
            for (keys, major) in jobs.skip(part).step_by(parts) {
                run.monitor.check()?;
                enumeration.visit(keys, major, &mut map, &mut transposer);
            }
            transposer.lower_to(0);
            Ok(())
        })?;
        Ok([a_outside, b_outside])
    };
    let sum = |mut sums: [Outside<'r, W>; 2], parts: [Outside<'r, W>; 2]| {
        dispatch!(run.settings.level, simd => (0..2).for_each(|side| weights.add(simd, &mut sums[side], &parts[side])));
        sums
    };
    // Summed in order, so that rounding repeats.
    parallel::map(parts, part)?.into_iter().reduce(sum).map_or_else(zeros, Ok)
}

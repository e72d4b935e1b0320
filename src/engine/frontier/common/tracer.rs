//! One path that is being traced back through the tables, and how it picks a term of a sum.

use std::ops::Range;

use fearless_simd::Level;
use rayon::prelude::*;

use super::vectors::dispatch;
use super::weights::Traceable;
use crate::numbers::random::Random;
use crate::{Error, Path};

/// Each worker lists the terms of every table anew, which fewer paths would not repay.
const FEWEST_TRACED: usize = 64;

/// Where a path is in a table: a state, and a degree of its weight.
#[derive(Clone, Copy, Default)]
pub struct Place {
    pub state: usize,
    pub degree: u32,
}

/// One path on its way down.
pub struct Tracer<Lane> {
    random: Random,
    level: Level,
    /// The links that it uses, by their index in the network.
    pub links: Vec<u32>,
    threshold: Vec<Lane>,
    sum: Vec<Lane>,
}

type Trace<'a, Lane> = &'a (dyn Fn(&mut [Tracer<Lane>]) -> Result<Vec<Path>, Error> + Sync);

impl<Lane: Default + Clone + Send> Tracer<Lane> {
    /// The random paths with these indices, which `trace` makes a batch at a time, on every core.
    pub fn draw(indices: Range<u64>, seed: u64, level: Level, trace: Trace<Lane>) -> Result<Vec<Path>, Error> {
        // Each path has a stream of its own, so it depends on neither the threads nor the batches.
        let tracer = |random| Tracer { random, level, links: Vec::new(), threshold: Vec::new(), sum: Vec::new() };
        let mut tracers: Vec<_> = indices.map(|index| tracer(Random::stream(seed, index))).collect();
        let part = tracers.len().div_ceil(rayon::current_num_threads()).max(FEWEST_TRACED);
        let paths = tracers.par_chunks_mut(part).map(trace).collect::<Result<Vec<_>, Error>>()?;
        Ok(paths.into_iter().flatten().collect())
    }

    /// Picks one of the `terms` of `total` at `degree`, each the product of the two weights that `factors` gives.
    /// With it come the degrees of those two.
    pub fn pick<'t, W: Traceable<Lane = Lane>, T: Copy>(
        &mut self,
        weights: &W,
        (total, degree): (&[Lane], u32),
        terms: impl IntoIterator<Item = T>,
        factors: impl Fn(T) -> [&'t [Lane]; 2],
    ) -> (T, [u32; 2])
    where
        Lane: 't,
    {
        let total = weights.coefficient(total, degree);
        let splits = |term: T| weights.splits(factors(term), degree).map(move |split| (term, split));
        let mut choices = terms.into_iter().flat_map(splits).peekable();
        self.threshold.clear();
        loop {
            let (term, (part, [one, other])) = choices.next().expect("a state with a weight has a term");
            if choices.peek().is_some() {
                if self.threshold.is_empty() {
                    weights.threshold(total, &mut self.random, &mut self.threshold);
                    self.sum.clear();
                    self.sum.resize(total.len(), Lane::default());
                }
                dispatch!(self.level, simd => weights.add_product(simd, &mut self.sum, one, other));
                if !weights.passes(&self.sum, &self.threshold) {
                    continue;
                }
            }
            return (term, [part, degree - part]);
        }
    }

    /// Divides a degree of `product` between its two factors.
    pub fn divide<W: Traceable<Lane = Lane>>(
        &mut self,
        weights: &W,
        product: (&[Lane], u32),
        factors: [&[Lane]; 2],
    ) -> [u32; 2] {
        self.pick(weights, product, [()], |_| factors).1
    }
}

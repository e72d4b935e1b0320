//! One path that is being traced back through the tables, and how it picks a term of a sum.

use super::run::Run;
use crate::engine::frontier::common::vectors::dispatch;
use crate::engine::frontier::common::weights::Traceable;
use crate::numbers::random::Random;

/// Where a path is in a table: a state, and a degree of its weight.
#[derive(Clone, Copy, Default)]
pub struct Place {
    pub state: usize,
    pub degree: u32,
}

/// One path on its way down.
pub struct Tracer<Lane> {
    random: Random,
    /// The links that it uses, by their index in the network.
    pub links: Vec<u32>,
    threshold: Vec<Lane>,
    sum: Vec<Lane>,
}

impl<Lane: Default + Clone> Tracer<Lane> {
    pub fn new(random: Random) -> Self {
        Tracer { random, links: Vec::new(), threshold: Vec::new(), sum: Vec::new() }
    }

    /// Picks one of the `terms` of `total` at `degree`, each the product of the two weights that `factors` gives.
    /// With it come the degrees of those two.
    pub(super) fn pick<'t, W: Traceable<Lane = Lane>, T>(
        &mut self,
        run: &Run<W>,
        (total, degree): (&[Lane], u32),
        terms: &'t [T],
        factors: impl Fn(&'t T) -> [&'t [Lane]; 2],
    ) -> (&'t T, [u32; 2])
    where
        Lane: 't,
    {
        let (weights, total) = (run.weights, run.weights.coefficient(total, degree));
        let splits = |term: &'t T| weights.splits(factors(term), degree).map(move |split| (term, split));
        let mut choices = terms.iter().flat_map(splits).peekable();
        self.threshold.clear();
        loop {
            let (term, (part, [one, other])) = choices.next().expect("a state with a weight has a term");
            if choices.peek().is_some() {
                if self.threshold.is_empty() {
                    weights.threshold(total, &mut self.random, &mut self.threshold);
                    self.sum.clear();
                    self.sum.resize(total.len(), Lane::default());
                }
                dispatch!(run.settings.level, simd => weights.add_product(simd, &mut self.sum, one, other));
                if !weights.passes(&self.sum, &self.threshold) {
                    continue;
                }
            }
            return (term, [part, degree - part]);
        }
    }

    /// Divides a degree of `product` between its two factors.
    pub(super) fn divide<W: Traceable<Lane = Lane>>(
        &mut self,
        run: &Run<W>,
        product: (&[Lane], u32),
        factors: [&[Lane]; 2],
    ) -> [u32; 2] {
        self.pick(run, product, &[()], |_| factors).1
    }
}

//! Follows paths from the last table back to the links. Each state's weight is a sum of terms, and a path
//! picks one of them by their weights, which gives it a state in each table that the term came from.

use fearless_simd::{Level, dispatch};
use rayon::prelude::*;

use super::origin::Making;
use super::table::Table;
use super::{Run, join, sweep};
use crate::Error;
use crate::frontier::weights::Traceable;
use crate::random::Random;

/// Fewer paths than this are not worth another worker in a pass.
const TRACED_TOGETHER: usize = 64;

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

    /// Picks one of the `terms` of `total`, each the product of the two weights that `factors` gives.
    pub(super) fn pick<'t, W: Traceable<Lane = Lane>, T>(
        &mut self,
        (weights, level): (&W, Level),
        total: &[Lane],
        terms: &'t [T],
        factors: impl Fn(&'t T) -> [&'t [Lane]; 2],
    ) -> &'t T
    where
        Lane: 't,
    {
        let (last, others) = terms.split_last().expect("a state with a weight has a term");
        if others.is_empty() {
            return last;
        }
        self.threshold.clear();
        weights.threshold(total, &mut self.random, &mut self.threshold);
        self.sum.clear();
        self.sum.resize(total.len(), Lane::default());
        let passes = |term: &&'t T| {
            let [one, other] = factors(term);
            dispatch!(level, simd => weights.add_product(simd, &mut self.sum, one, other));
            weights.passes(&self.sum, &self.threshold)
        };
        others.iter().find(passes).unwrap_or(last)
    }
}

impl<W: Traceable> Run<'_, W> {
    /// Gives each tracer the links of a path. `top` is the last table of a run that keeps origins.
    pub fn trace(&self, top: &Table<W>, tracers: &mut [Tracer<W::Lane>]) -> Result<(), Error> {
        let mut todo = vec![(top, vec![0u32; tracers.len()])];
        while let Some((table, states)) = todo.pop() {
            self.monitor.check()?;
            let origin = table.origin.as_ref().expect("the run keeps origins");
            let inputs = &origin.inputs;
            let input_states: Vec<Vec<u32>> = match origin.making {
                Making::Link(index) => {
                    // The used state is the last. A pruned maze has no link without one.
                    let users = tracers.iter_mut().zip(states).filter(|(_, state)| *state as usize + 1 == table.states);
                    users.for_each(|(tracer, _)| tracer.links.push(index));
                    continue;
                }
                Making::Product => vec![states.clone(), states],
                Making::Join => {
                    let products = join::products(self, [&inputs[0], &inputs[1]], table, &states);
                    let factors = |&(b, a, _): &(u32, u32, u32)| {
                        [inputs[0].weight(a as usize, 0), inputs[1].weight(b as usize, 0)]
                    };
                    let pick = |(tracer, state): (&mut Tracer<W::Lane>, u32)| {
                        let terms = &products[products.partition_point(|product| product.2 < state)..];
                        let terms = &terms[..terms.partition_point(|product| product.2 == state)];
                        let &(b, a, _) =
                            tracer.pick((self.weights, self.level), table.weight(state as usize, 0), terms, factors);
                        (a, b)
                    };
                    let (a, b) = tracers.iter_mut().zip(states).map(pick).unzip();
                    vec![a, b]
                }
                Making::Pass => {
                    let rewind = sweep::Rewind::new(self, inputs, table);
                    let picked = tracers.par_iter_mut().zip(states).with_min_len(TRACED_TOGETHER);
                    let picked: Vec<_> = picked
                        .map_init(Default::default, |ways, (tracer, state)| rewind.pick(tracer, state, ways))
                        .collect();
                    (0..inputs.len())
                        .map(|input| picked.iter().map(|&picked| rewind.state_of(input, picked)).collect())
                        .collect()
                }
            };
            todo.extend(inputs.iter().zip(input_states));
        }
        Ok(())
    }
}

//! Tables that are kept with the terms of each sum, and the two ways back through them: along one path, and along all.

use bytemuck::Zeroable;
use foldhash::HashMap;

use super::join::Terms;
use super::run::Run;
use super::table::{Held, Shape};
use super::values::Lengths;
use crate::Error;
use crate::engine::frontier::common::storage::{Budget, Reservation};
use crate::engine::frontier::common::tracer::Tracer;
use crate::engine::frontier::common::tree::Id;
use crate::engine::frontier::common::vectors::dispatch;
use crate::engine::frontier::common::weights::{Traceable, Weights, trimmed};

/// For each state that a join has made of one bin, the pairs of states that make it.
pub struct Sums<'b> {
    ends: Vec<usize>,
    terms: Vec<[u32; 2]>,
    _bytes: Reservation<'b>,
}

impl<'b> Sums<'b> {
    /// `members` are the indices that the states of the bin have in their table.
    pub fn new(terms: &Terms, members: &[u32], states: usize, budget: &'b Budget) -> Result<Sums<'b>, Error> {
        let mut bytes = budget.reservation();
        bytes.cover(size_of_val(&terms.pairs[..]) + states * size_of::<usize>())?;
        let (mut ends, mut sorted) = (vec![0; states], vec![[0; 2]; terms.pairs.len()]);
        terms.pairs.iter().for_each(|&[_, made]| ends[made as usize] += 1);
        ends.iter_mut().fold(0, |start, size| start + std::mem::replace(size, start));
        for (side, pairs) in terms.by_side() {
            for &[main, made] in pairs {
                sorted[ends[made as usize]] = [members[main as usize], side as u32];
                ends[made as usize] += 1;
            }
        }
        Ok(Sums { ends, terms: sorted, _bytes: bytes })
    }

    fn of(&self, state: usize) -> &[[u32; 2]] {
        &self.terms[state.checked_sub(1).map_or(0, |earlier| self.ends[earlier])..self.ends[state]]
    }
}

/// The two inputs of a join, and the sums that it has made of them.
pub struct Kept<'b, Lane> {
    tables: [(Held<'b, Lane>, Shape); 2],
    /// For each part of the result, its first state and its sums.
    sums: Vec<(usize, Sums<'b>)>,
}

/// A state of a table, and the index of one of its weights in the whole table.
#[derive(Clone, Copy)]
pub struct Entry {
    pub state: u32,
    pub weight: u32,
}

impl<'b, Lane: bytemuck::Pod> Kept<'b, Lane> {
    pub fn new(tables: [(Held<'b, Lane>, Shape); 2], sums: impl Iterator<Item = Sums<'b>>) -> Self {
        let sums = sums.scan(0, |end, sums| Some((std::mem::replace(end, *end + sums.ends.len()), sums)));
        Kept { tables, sums: sums.collect() }
    }

    fn value(&self, input: usize, entry: Entry) -> &[Lane] {
        let (held, shape) = &self.tables[input];
        &held.part.values[entry.weight as usize * shape.stride..][..shape.stride]
    }

    fn length(&self, input: usize, entry: Entry, lengths: Lengths) -> u32 {
        let span = self.tables[input].0.part.span(entry.state as usize);
        lengths.of(span, entry.weight - span.first)
    }

    /// The pairs of entries whose products add up to the weight of `state` for one `length`.
    fn terms(&self, state: u32, length: u32, lengths: Lengths) -> impl Iterator<Item = [Entry; 2]> {
        let (first, sums) = &self.sums[self.sums.partition_point(|part| part.0 <= state as usize) - 1];
        sums.of(state as usize - first).iter().flat_map(move |&states| {
            let [main, side] = [0, 1].map(|input| self.tables[input].0.part.span(states[input] as usize));
            (0..side.len).filter_map(move |index| {
                let own = length.checked_sub(lengths.of(side, index) + main.least)? >> lengths.shift;
                let entry = |input: usize, weight| Entry { state: states[input], weight };
                (own < main.len).then(|| [entry(0, main.first + own), entry(1, side.first + index)])
            })
        })
    }
}

/// For each join, the nodes of its inputs and what is kept of it.
pub type History<'b, Lane> = HashMap<Id, ([Id; 2], Kept<'b, Lane>)>;

/// A finished contraction that has kept its tables.
pub struct Records<'b, 'w, W: Weights> {
    pub run: Run<'b>,
    pub weights: &'w W,
    pub records: History<'b, W::Lane>,
    pub top: Id,
    /// For each length that the rules allow and some path has: the state of the last table, the length, and the weight.
    pub totals: Vec<(u32, u32, Vec<W::Lane>)>,
}

impl<W: Weights> Records<'_, '_, W> {
    /// Without lengths, every weight is that of the length 0.
    fn lengths(&self) -> Lengths {
        self.run.lengths.unwrap_or(Lengths { limit: 0, shift: 0 })
    }

    /// Whether a state of a single link is the one that uses it.
    fn is_used(&self, link: Id, state: u32) -> bool {
        state == u32::from(!self.run.network.links[link as usize].is_required)
    }

    /// The weight of all paths.
    pub fn total(&self) -> Vec<W::Lane> {
        let mut total = vec![W::Lane::zeroed(); self.totals.first().map_or(1, |total| total.2.len())];
        dispatch!(self.run.settings.level, simd => self.totals.iter().for_each(|it| self.weights.add(simd, &mut total, &it.2)));
        total
    }

    /// For each link, the weight of the paths that use it. A weight is one lane.
    pub fn usage(&self) -> Result<Vec<W::Lane>, Error> {
        let (zero, lengths) = (W::Lane::zeroed(), self.lengths());
        let mut usage = vec![zero; self.run.network.links.len()];
        // For each table that is still to be gone through, its entries with the weight of the ways to finish them.
        let mut todo = vec![(self.top, Vec::from_iter(self.totals.iter().map(|it| (it.0, it.1, self.weights.one()))))];
        while let Some((node, entries)) = todo.pop() {
            self.run.monitor.check()?;
            let (inputs, record) = &self.records[&node];
            let mut outsides = [0, 1].map(|input| vec![zero; record.tables[input].0.part.values.len()]);
            dispatch!(self.run.settings.level, simd => for &(state, length, outside) in &entries {
                for term in record.terms(state, length, lengths) {
                    for input in 0..2 {
                        let sum = &mut outsides[input][term[input].weight as usize..][..1];
                        self.weights.add_product(simd, sum, &[outside], record.value(1 - input, term[1 - input]));
                    }
                }
            });
            for (input, outsides) in outsides.iter().enumerate() {
                let (id, (held, shape)) = (inputs[input], &record.tables[input]);
                let entries = (0..held.part.len(*shape) as u32).flat_map(|state| {
                    let span = held.part.span(state as usize);
                    (0..span.len).map(move |i| (state, lengths.of(span, i), outsides[(span.first + i) as usize]))
                });
                let mut entries = entries.filter(|entry| entry.2 != zero);
                if self.records.contains_key(&id) {
                    todo.push((id, entries.collect()));
                } else if let Some((.., outside)) = entries.find(|entry| self.is_used(id, entry.0)) {
                    usage[id as usize] = outside;
                }
            }
        }
        Ok(usage)
    }
}

impl<W: Traceable> Records<'_, '_, W> {
    /// Gives `tracer` the links of one path. There is one.
    pub fn trace(&self, tracer: &mut Tracer<W::Lane>) -> Result<(), Error> {
        self.run.monitor.check()?;
        let (weights, one, lengths) = (self.weights, [self.weights.one()], self.lengths());
        let (last, _) = tracer.pick(weights, (&self.total(), 0), &self.totals, |total| [&total.2, &one]);
        let mut todo = vec![(self.top, last.0, last.1, &last.2[..])];
        while let Some((node, state, length, value)) = todo.pop() {
            let Some((inputs, record)) = self.records.get(&node) else {
                tracer.links.extend(self.is_used(node, state).then_some(node));
                continue;
            };
            let factors = |term: [Entry; 2]| [0, 1].map(|input| record.value(input, term[input]));
            // A weight between two lengths that occur may be zero.
            let terms =
                record.terms(state, length, lengths).filter(|&it| factors(it).iter().all(|it| !trimmed(it).is_empty()));
            let (term, _) = tracer.pick(weights, (value, 0), terms, factors);
            let below = |i: usize| (inputs[i], term[i].state, record.length(i, term[i], lengths), factors(term)[i]);
            todo.extend([0, 1].map(below));
        }
        Ok(())
    }
}

//! A pass in reverse: from the ways to finish the states of its output to those of its table and its links.
//!
//! Each batch runs a program that overwrites nothing, and then the transpose of each addition, last first.

use fearless_simd::Simd;

use super::batches;
use super::effect::{Factor, WeightedLink, link_states, window_of};
use super::kernel::Kernel;
use super::program::{Addition, Program};
use super::side::{Batch, Group, Side};
use crate::Error;
use crate::engine::frontier::common::shared::Shared;
use crate::engine::frontier::common::storage::Storage;
use crate::engine::frontier::common::vectors::dispatch;
use crate::engine::frontier::common::weights::{Bounded, Spacing, trimmed};
use crate::engine::frontier::contract::run::Run;
use crate::engine::frontier::contract::scratch::Scratch;
use crate::engine::frontier::contract::table::Making;
use crate::engine::frontier::contract::table::Outside;
use crate::engine::frontier::contract::table::Table;

/// The outside of each of `inputs`, a table and then its links, from that of the `output` of their pass.
#[allow(unsafe_code)]
pub fn transposed<'r, W: Bounded>(
    run: &'r Run<W>,
    inputs: &mut [Table<W>],
    output: &Table<W>,
    mut outside: Outside<W>,
) -> Result<Vec<Outside<'r, W>>, Error> {
    let (weights, stride) = (run.weights, run.weights.longest_stride());
    let (table, links) = inputs.split_first_mut().expect("a pass has a table");
    // Each factor whose outside is wanted is listed, with its link and state.
    let (mut factors, mut places) = (Vec::new(), Vec::new());
    let mut steps = Vec::new();
    for (index, link) in links.iter().enumerate() {
        let is_plain = link.origin.as_ref().is_some_and(|origin| matches!(origin.making, Making::Link(_)));
        let factor = |state: Option<usize>| {
            let (state, weight) = (state?, trimmed(link.weight(state?, 0)));
            if weight.is_empty() || (is_plain && state != link.used_state() && weight == [weights.one()]) {
                return (!weight.is_empty()).then_some(Factor::One);
            }
            factors.push(weight);
            places.push((index, state));
            Some(Factor::Listed(factors.len() as u16 - 1))
        };
        steps.push(WeightedLink { slots: &link.boundary, factors: link_states(link).map(factor) });
    }

    let before = window_of(&table.boundary, &steps);
    let mut after = before.clone();
    let program = Program::new(&mut after, &steps, false);
    let layouts = [table.layout(), output.layout()];
    let groups = batches::groups([&before, &after], [&layouts[0], &layouts[1]], program.gaps);
    let mut table_outside = run.budget.zeros(table.states * stride)?;
    let (inside, outside, result) =
        (Shared::new(&mut table.lanes), Shared::new(&mut outside), Shared::new(&mut table_outside));
    let kernel = Kernel {
        weights,
        maps: run.maps,
        budget: &run.budget,
        program: &program,
        factors: &factors,
        measure: None,
        input: Side::new(&before, &layouts[0], &program.inputs, &inside, [table.stride; 2], false),
        output: Side::new(&after, &layouts[1], &program.outputs, &outside, [stride; 2], true),
    };
    let result = Side::new(&before, &layouts[0], &program.inputs, &result, [stride; 2], false);
    let sums = batches::run(run, &kernel, &groups, 0.0, |groups, _, scratch| {
        // SAFETY: `batches::run` gives each group to one call.
        dispatch!(run.settings.level, simd => unsafe { kernel.run_back(simd, groups, &result, scratch) })
    })?;

    let mut outsides: Vec<_> = links.iter().map(|link| vec![W::Lane::default(); link.states * stride]).collect();
    dispatch!(run.settings.level, simd => {
        for (sum, &(link, state)) in sums.iter().flat_map(|sums| sums.chunks_exact(stride).zip(&places)) {
            weights.add(simd, &mut outsides[link][state * stride..], sum);
        }
    });
    Ok([table_outside].into_iter().chain(outsides.into_iter().map(Storage::Heap)).collect())
}

impl<W: Bounded> Kernel<'_, W> {
    /// Reads outsides from the kernel's output and writes them to `result`. Gives the batch's part of the outside
    /// of each listed factor.
    ///
    /// # Safety
    /// No other thread may work on any of the `groups` meanwhile.
    #[allow(unsafe_code)]
    #[inline(always)]
    unsafe fn run_back(
        &self,
        simd: impl Simd,
        groups: &[Group],
        result: &Side<W::Lane>,
        scratch: &mut Scratch,
    ) -> Result<Vec<W::Lane>, Error> {
        let batch = self.batch(groups);
        let Spacing { stride, entry } = batch.spacing;
        let len = batch.registers.entries * entry;
        let (insides, rest) = scratch.pages.lanes(self.budget, 2 * len + self.factors.len() * entry)?.split_at_mut(len);
        rest.fill(W::Lane::default());
        let (outsides, dots) = rest.split_at_mut(len);
        // SAFETY: the caller has the groups to itself.
        unsafe {
            self.input.load(simd.level(), &batch, insides);
            self.output.load(simd.level(), &batch, outsides);
        }
        for addition in &self.program.additions {
            self.add_in(simd, addition, &batch, insides);
        }
        for addition in self.program.additions.iter().rev() {
            if entry == Self::VECTOR {
                self.add_back(simd, addition, &batch, Self::VECTOR, insides, [outsides, dots]);
            } else {
                self.add_back(simd, addition, &batch, entry, insides, [outsides, dots]);
            }
        }
        // SAFETY: as above.
        unsafe { result.store(simd.level(), &batch, outsides) };

        let mut sums = vec![W::Lane::default(); self.factors.len() * stride];
        for (sum, dots) in sums.chunks_exact_mut(stride).zip(dots.chunks_exact(entry)) {
            dots.chunks_exact(stride).for_each(|dot| self.weights.add(simd, sum, dot));
        }
        Ok(sums)
    }

    #[inline(always)]
    fn add_back(
        &self,
        simd: impl Simd,
        addition: &Addition,
        batch: &Batch,
        entry: usize,
        insides: &[W::Lane],
        [outsides, dots]: [&mut [W::Lane]; 2],
    ) {
        let [source, target] =
            [addition.source, addition.target].map(|register| batch.registers.lanes(register, entry));
        if source.is_empty() {
            return;
        }
        let inside = &insides[source.clone()];
        let [sum, outside] = outsides.get_disjoint_mut([source, target]).expect("a register is never added to itself");
        let (weights, spacing, factor) = (self.weights, Spacing { entry, ..batch.spacing }, self.factor(addition));
        let mut step = std::convert::identity(
            #[inline(always)]
            |from: usize, to: usize, len: usize| {
                let (sum, outside) = (&mut sum[from..][..len], &outside[to..][..len]);
                match factor {
                    None => weights.add(simd, sum, outside),
                    Some(factor) => weights.add_products(simd, sum, outside, spacing, factor),
                }
                if let Factor::Listed(index) = addition.factor {
                    let dot = &mut dots[usize::from(index) * entry..][..entry];
                    weights.add_dot(simd, dot, [&inside[from..][..len], outside], spacing.stride);
                }
            },
        );
        match self.moves(addition, batch.class) {
            None => step(0, 0, inside.len()),
            Some(moves) => {
                for &[from, to] in &moves.pairs {
                    step(from as usize * entry, to as usize * entry, entry);
                }
            }
        }
    }
}

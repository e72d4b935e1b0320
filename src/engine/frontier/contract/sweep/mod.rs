//! Sweeps: a wide table takes in many links, a window at a time, in one pass over memory for each window.

mod batches;
mod effect;
mod interleave;
mod kernel;
mod program;
mod rewind;
mod side;
mod squares;
mod transposed;

use super::layout::{DigitOrder, Layout, plain_digit_order};
use super::run::Run;
use super::table::{Making, Table};
use crate::Error;
use crate::engine::frontier::common::shared::Shared;
use crate::engine::frontier::common::storage::Storage;
use crate::engine::frontier::common::vectors::dispatch;
use crate::engine::frontier::common::weights::{Weights, sum_of_powers, trimmed};
use crate::engine::frontier::schedule::Pass;
use crate::engine::frontier::window::Window;
use effect::{Factor, WeightedLink, link_states, window_of};
use kernel::Kernel;
use program::Program;
pub use rewind::Rewind;
use side::Side;
pub use transposed::transposed;

/// Bits. A table is measured when one more pass might otherwise need a longer stride.
const LIKELY_GROWTH: u64 = 20;

/// Takes `links` into `table`. `spare` is memory that an earlier pass left, and gets what this one leaves.
#[allow(unsafe_code)]
pub fn sweep<'a, W: Weights>(
    run: &'a Run<W>,
    mut table: Table<'a, W>,
    mut links: Vec<Table<'a, W>>,
    pass: &Pass,
    spare: &mut Option<Storage<'a, W::Lane>>,
    share: f64,
) -> Result<Table<'a, W>, Error> {
    let weights = run.weights;
    links.iter_mut().for_each(|link| link.tighten(weights));
    let mut factors = Vec::new();
    let steps: Vec<WeightedLink> = links.iter().map(|link| as_link(weights, link, &mut factors)).collect();
    let (before, bits) = (window_of(&table.boundary, &steps), table.bits + growth(&table, &links, &steps));
    let stride = weights.stride(bits);

    let mut after = before.clone();
    let program = Program::new(&mut after, &steps, true);
    let may_stay = pass.in_place && stride <= table.spacing && !table.lanes.is_shared();
    let digit_order =
        may_stay.then(|| digit_order_in_place(table.digit_order.as_deref(), &before, &after)).flatten().map(Box::new);
    let in_place = digit_order.is_some();
    let (old_layout, layout) = (table.layout(), Layout::new(&after.boundary, digit_order.as_deref(), table.far_end));
    // In doubt it takes the room that was forecast, as running out of it means a second table.
    let last_bits = pass.expected_bits.clamp(bits + pass.spare_bits, bits + pass.spare_bits + LIKELY_GROWTH);
    let spacing = if in_place { table.spacing } else { weights.stride(last_bits) };
    let mut fresh = None;
    if !in_place {
        let len = layout.states * spacing;
        fresh = spare.take().filter(|spare| spare.len() >= len && pass.reserve.is_some());
        match &mut fresh {
            Some(spare) => spare.claim(len)?,
            None => fresh = Some(run.budget.rubbish(len, (len as f64 * pass.reserve.unwrap_or(1.0)).ceil() as usize)?),
        }
    }

    let groups = batches::groups([&before, &after], [&old_layout, &layout], program.gaps);
    let input = if in_place { Shared::new(&mut table.lanes) } else { Shared::read_only(&table.lanes) };
    let output = fresh.as_mut().map(|fresh| Shared::new(fresh));
    let may_widen = weights.stride(bits + 64) > stride;
    let is_measured = may_widen && (pass.last || weights.stride(bits + LIKELY_GROWTH) > weights.stride(table.bits));
    let kernel = Kernel {
        weights,
        maps: run.maps,
        budget: &run.budget,
        program: &program,
        factors: &factors,
        measure: is_measured.then_some(bits),
        input: Side::new(&before, &old_layout, &program.inputs, &input, [table.stride, table.spacing], false),
        output: Side::new(
            &after,
            &layout,
            &program.outputs,
            output.as_ref().unwrap_or(&input),
            [stride, spacing],
            true,
        ),
    };
    let measures = batches::run(run, &kernel, &groups, share, |groups, next, scratch| {
        // SAFETY: `batches::run` gives each group to one call.
        dispatch!(run.settings.level, simd => unsafe { kernel.run(simd, groups, next, scratch) })
    })?;
    let bits = kernel.measure.map_or(bits, |bits| bits.min(sum_of_powers(&measures)));

    let exits = [table.exits, table.stage_exits];
    let lanes = fresh.unwrap_or_else(|| std::mem::take(&mut table.lanes));
    if !in_place && !run.keeps_origins {
        *spare = std::mem::take(&mut table.lanes).into_own();
    }
    if pass.last {
        *spare = None;
    }
    let (boundary, states, origin) =
        (after.boundary, layout.states, run.origin(Making::Pass, [table].into_iter().chain(links)));
    Ok(Table { digit_order, states, stride, ..Table::plain(boundary, exits, bits, spacing, lanes, origin) })
}

/// A piece with two slots and no exit is either crossed or not, as one link is.
fn as_link<'t, W: Weights>(weights: &W, piece: &'t Table<W>, factors: &mut Vec<&'t [W::Lane]>) -> WeightedLink<'t> {
    let factors = link_states(piece).map(|state| {
        let weight = trimmed(piece.weight(state?, 0));
        if weight == [weights.one()] {
            return Some(Factor::One);
        }
        factors.push(weight);
        (!weight.is_empty()).then_some(Factor::Listed(factors.len() as u16 - 1))
    });
    WeightedLink { slots: &piece.boundary, factors }
}

/// The bits by which the links can raise the sum of the table.
fn growth<W: Weights>(table: &Table<W>, links: &[Table<W>], steps: &[WeightedLink]) -> u64 {
    let (mut window, mut growth) = (Window::new(&table.boundary), 0);
    for (link, step) in links.iter().zip(steps) {
        // Where a junction closes, each state has only one way to go on.
        let one_way = window.absorb(step.slots).is_some_and(|absorption| absorption.gluing.closes_any());
        if !one_way || step.factors.iter().flatten().any(|&factor| factor != Factor::One) {
            growth += link.bits;
        }
    }
    growth
}

/// The passive slots keep their places in the key. The window's new slots take those of its old ones, if they fit.
fn digit_order_in_place(old: Option<&DigitOrder>, before: &Window, after: &Window) -> Option<DigitOrder> {
    let old = old.cloned().unwrap_or_else(|| plain_digit_order(&before.boundary));
    let digits = |position: usize| after.boundary[position].kind().digits().len();
    let by_size = |window: &Window, size: &dyn Fn(usize) -> usize| {
        let mut inside: Vec<usize> = window.positions(true).collect();
        inside.sort_by_key(|&position| size(position));
        inside.into_iter().chain(window.positions(false).collect::<Vec<_>>())
    };
    let mut digit_order = Some(old.clone()).filter(|_| before.boundary.len() == after.boundary.len())?;
    for (new, was) in by_size(after, &digits).zip(by_size(before, &|position| old.radix(position))) {
        (digits(new) == old.radix(was) || (digits(new), old.radix(was)) == (2, 3)).then_some(())?;
        digit_order.places[new] = old.places[was];
    }
    Some(digit_order)
}

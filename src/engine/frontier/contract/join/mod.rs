//! Joins any two tables into the table of their union.

mod blocks;
mod joint;
mod transposed;

use fixedbitset::FixedBitSet;
use rayon::prelude::*;

use super::products::recipe::{self, Product};
use super::run::Run;
use super::table::Making;
use super::table::Table;
use crate::Error;
use crate::engine::frontier::common::vectors::dispatch;
use crate::engine::frontier::common::weights::Weights;
use joint::Joint;
pub use transposed::transposed;

/// The larger table first, with the bound of their join.
fn prepare<'a, W: Weights>(weights: &W, [mut a, mut b]: [Table<'a, W>; 2]) -> ([Table<'a, W>; 2], u64) {
    if (a.joined_so_far.is_some(), a.states) < (b.joined_so_far.is_some(), b.states) {
        std::mem::swap(&mut a, &mut b);
    }
    if a.joined_so_far.is_none() && weights.stride(a.bits + b.bits) > a.stride.max(b.stride) {
        a.tighten(weights);
        b.tighten(weights);
    }
    let bits = a.bits + b.bits;
    ([a, b], bits)
}

/// For a join with few enough products to list them.
pub fn by_recipe<'a, W: Weights>(run: &'a Run<W>, tables: [Table<'a, W>; 2]) -> Result<Table<'a, W>, Error> {
    let ([a, b], bits) = prepare(run.weights, tables);
    let (joint, stride) = (Joint::new(run, &a, &b), run.weights.stride(bits));
    let lanes = if a.is_plain() && b.is_plain() {
        let recipes = &mut run.worker().recipes;
        let recipe = joint.recipe(recipes);
        let mut lanes = run.budget.zeros(recipe.states * stride)?;
        dispatch!(run.settings.level, simd => recipe.apply(simd, run.weights, &a, &b, &mut lanes, stride));
        lanes
    } else {
        let enumeration = joint.enumeration(run);
        let mut lanes = run.budget.zeros(enumeration.c.states * stride)?;
        blocks::multiply(&joint, &enumeration, blocks::all_places(&enumeration), &mut lanes, stride, 0.0)?;
        lanes
    };
    let (boundary, exits) = (joint.boundary(), joint.exits);
    Ok(Table::plain(boundary, exits, bits, stride, lanes, run.origin(Making::Join { small: true }, [a, b])))
}

pub enum Outcome<'a, W: Weights> {
    Done(Table<'a, W>),
    /// For a checkpoint. To join these gives the same.
    Paused([Table<'a, W>; 2]),
}

/// For a join that is forecast to take `cost`. Each nanosecond of it is `rate` of the progress.
pub fn by_blocks<'a, W: Weights>(
    run: &'a Run<W>,
    tables: [Table<'a, W>; 2],
    cost: f64,
    rate: f64,
) -> Result<Outcome<'a, W>, Error> {
    let ([mut a, b], bits) = prepare(run.weights, tables);
    let so_far = a.joined_so_far.take();
    let (joint, stride) = (Joint::new(run, &a, &b), run.weights.stride(bits));
    let enumeration = joint.enumeration(run);
    let places = blocks::all_places(&enumeration).end;
    let first = so_far.as_ref().map_or(0, |_| blocks::first_place(&enumeration, &a).unwrap_or(places));
    let mut c = match so_far {
        Some(c) => *c,
        None => Table::plain(
            joint.boundary(),
            joint.exits,
            bits,
            stride,
            run.budget.recycled_zeros(enumeration.c.states * stride)?,
            None,
        ),
    };
    // A pause clears what is done of `a`, which a twin may still need.
    let may_pause = run.checkpoint.is_some() && !a.lanes.is_shared();
    let slices = if may_pause { (cost / run.settings.slice_cost).max(1.0) } else { 1.0 };
    let mut done = first;
    while done < places {
        let end = if may_pause { places.min(done + 1 + (places as f64 / slices) as u64) } else { places };
        let share = cost * rate * (end - done) as f64 / places as f64;
        blocks::multiply(&joint, &enumeration, done..end, &mut c.lanes, c.stride, share)?;
        done = end;
        if done < places && run.is_due() {
            blocks::clear(&enumeration, &mut a, first..done);
            a.joined_so_far = Some(Box::new(c));
            return Ok(Outcome::Paused([a, b]));
        }
    }
    Ok(Outcome::Done(Table { origin: run.origin(Making::Join { small: false }, [a, b]), ..c }))
}

/// The products that were added to the `wanted` states of `c`, the join of two plain tables, sorted by those states.
pub fn products<W: Weights>(
    run: &Run<W>,
    [a, b]: [&Table<W>; 2],
    c: &Table<W>,
    small: bool,
    wanted: impl Iterator<Item = usize>,
) -> Vec<Product> {
    let (joint, mut is_wanted) = (Joint::new(run, a, b), FixedBitSet::with_capacity(c.states));
    is_wanted.extend(wanted);
    let keeps = |product: &Product| is_wanted.contains(product.2);
    let mut products: Vec<_> = if small {
        joint.recipe(&mut run.worker().recipes).products().filter(keeps).collect()
    } else {
        let enumeration = joint.enumeration(run);
        let mut a_keys: Vec<usize> = is_wanted.ones().map(|state| enumeration.a_key_of(state)).collect();
        a_keys.sort_unstable();
        a_keys.dedup();
        let a_keys: Vec<_> = a_keys.into_iter().map(|index| enumeration.a_keys[index]).collect();
        a_keys.par_chunks(4).flat_map_iter(|keys| recipe::record(&enumeration, keys, keeps)).collect()
    };
    products.sort_unstable_by_key(|&(b, a, c)| (c, a, b));
    products
}

//! Joins any two tables into the table of their union.

mod blocks;
mod recipe;
mod split;
mod walk;

use fearless_simd::dispatch;
use fixedbitset::FixedBitSet;
use foldhash::HashMap;
use rayon::prelude::*;

use super::Run;
use super::layout::Layout;
use super::origin::Making;
use super::table::Table;
use crate::Error;
use crate::frontier::boundary::{FarEnd, Gluing};
use crate::frontier::weights::Weights;
use recipe::{Product, Recipe, Shape};
pub use walk::Splits;
use walk::Walk;

/// The products of a larger table are listed on every worker.
const SHARED_STATES: usize = 2000;

pub type Recipes = HashMap<Shape, Recipe>;

/// `small` says that the join has few enough products to list them. If not, it reports `share` of the progress.
pub fn join<'a, W: Weights>(
    run: &'a Run<W>,
    mut a: Table<'a, W>,
    mut b: Table<'a, W>,
    small: bool,
    share: f64,
) -> Result<Table<'a, W>, Error> {
    if a.states < b.states {
        std::mem::swap(&mut a, &mut b);
    }
    let weights = run.weights;
    if weights.stride(a.bits + b.bits) > a.stride.max(b.stride) {
        a.tighten(weights);
        b.tighten(weights);
    }
    let (bits, exits) = (a.bits + b.bits, a.exits + b.exits);
    let (stride, far_end) = (weights.stride(bits), FarEnd::of(exits, a.stage_exits));
    let gluing = Gluing::of(&a.boundary, &b.boundary).expect("the plan joins only pieces that glue");
    let boundary = gluing.unite(&a.boundary, &b.boundary);
    let walk =
        || Walk::new([a.layout(), b.layout(), Layout::new(&boundary, None, far_end)], gluing, &run.maps, &run.splits);

    let (states, lanes) = if small && a.is_plain() && b.is_plain() {
        let mut worker = run.worker();
        let shape = Shape::new(&a.boundary, &b.boundary, &gluing, [a.far_end, b.far_end, far_end]);
        let recipe = worker.recipes.entry(shape).or_insert_with(|| Recipe::new(&walk()));
        let mut lanes = run.budget.zeros(recipe.states * stride)?;
        dispatch!(run.level, simd => recipe.apply(simd, weights, &a, &b, &mut lanes, stride));
        (recipe.states, lanes)
    } else {
        let walk = walk();
        let mut lanes = run.budget.zeros(walk.c.states * stride)?;
        blocks::multiply(run, &walk, [&a, &b], &mut lanes, stride, if small { 0.0 } else { share })?;
        (walk.c.states, lanes)
    };
    let (stage_exits, origin) = (a.stage_exits, run.origin(Making::Join, [a, b]));
    Ok(Table {
        boundary,
        seating: None,
        exits,
        stage_exits,
        far_end,
        states,
        bits,
        stride,
        spacing: stride,
        lanes,
        origin,
    })
}

/// The products that were added to the `wanted` states of `c`, the join of two plain tables, sorted by those states.
pub fn products<W: Weights>(run: &Run<W>, [a, b]: [&Table<W>; 2], c: &Table<W>, wanted: &[u32]) -> Vec<Product> {
    let gluing = Gluing::of(&a.boundary, &b.boundary).expect("the join has run");
    let walk = Walk::new([a, b, c].map(Table::layout), gluing, &run.maps, &run.splits);
    let mut is_wanted = FixedBitSet::with_capacity(c.states);
    let distinct = wanted.iter().filter(|&&state| !is_wanted.put(state as usize));
    let mut a_keys: Vec<usize> = distinct.map(|&state| walk.a_key_of(state as usize)).collect();
    a_keys.sort_unstable();
    a_keys.dedup();
    let a_keys: Vec<_> = a_keys.into_iter().map(|index| walk.a_keys[index]).collect();
    let record = |keys: &[_]| recipe::record(&walk, keys, |product| is_wanted.contains(product.2 as usize));
    let mut products =
        if a.states > SHARED_STATES { a_keys.par_chunks(4).flat_map_iter(record).collect() } else { record(&a_keys) };
    products.sort_unstable_by_key(|&(b, a, c)| (c, a, b));
    products
}

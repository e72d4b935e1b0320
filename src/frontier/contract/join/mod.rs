//! Joins any two tables into the table of their union.

mod blocks;
mod recipe;
mod split;
mod transposed;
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
use crate::frontier::boundary::{Boundary, FarEnd, Gluing};
use crate::frontier::weights::Weights;
pub use recipe::Product;
use recipe::{Recipe, Shape};
pub use transposed::transposed;
pub use walk::Splits;
use walk::Walk;

pub type Recipes = HashMap<Shape, Recipe>;

/// Two tables that glue.
struct Joint<'a, W: Weights> {
    run: &'a Run<'a, W>,
    tables: [&'a Table<'a, W>; 2],
    gluing: Gluing,
    last_chances: u32,
    /// That of their union.
    far_end: FarEnd,
}

impl<'a, W: Weights> Joint<'a, W> {
    fn new(run: &'a Run<W>, a: &'a Table<W>, b: &'a Table<W>, far_end: FarEnd) -> Self {
        let gluing = Gluing::of(&a.boundary, &b.boundary).expect("the plan joins only pieces that glue");
        Joint { run, tables: [a, b], gluing, last_chances: gluing.last_chances(&a.boundary, &b.boundary), far_end }
    }

    fn boundary(&self) -> Boundary {
        self.gluing.unite(&self.tables[0].boundary, &self.tables[1].boundary)
    }

    fn walk(&self) -> Walk<'a> {
        let layouts =
            [self.tables[0].layout(), self.tables[1].layout(), Layout::new(&self.boundary(), None, self.far_end)];
        Walk::new(layouts, self.gluing, self.last_chances, &self.run.maps, &self.run.splits)
    }

    /// Both tables are plain.
    fn recipe<'r>(&self, recipes: &'r mut Recipes) -> &'r Recipe {
        let [a, b] = self.tables;
        let far_ends = [a.far_end, b.far_end, self.far_end];
        let shape = Shape::new(&a.boundary, &b.boundary, &self.gluing, self.last_chances, far_ends);
        recipes.entry(shape).or_insert_with(|| Recipe::new(&self.walk()))
    }
}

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
    let (bits, exits) = (a.bits + b.bits, [a.exits + b.exits, a.stage_exits]);
    let (stride, joint) = (weights.stride(bits), Joint::new(run, &a, &b, FarEnd::of(exits[0], exits[1])));
    let lanes = if small && a.is_plain() && b.is_plain() {
        let recipes = &mut run.worker().recipes;
        let recipe = joint.recipe(recipes);
        let mut lanes = run.budget.zeros(recipe.states * stride)?;
        dispatch!(run.settings.level, simd => recipe.apply(simd, weights, &a, &b, &mut lanes, stride));
        lanes
    } else {
        let walk = joint.walk();
        let mut lanes = run.budget.zeros(walk.c.states * stride)?;
        blocks::multiply(run, &walk, [&a, &b], &mut lanes, stride, if small { 0.0 } else { share })?;
        lanes
    };
    Ok(Table::plain(joint.boundary(), exits, bits, stride, lanes, run.origin(Making::Join { small }, [a, b])))
}

/// The products that were added to the `wanted` states of `c`, the join of two plain tables, sorted by those states.
pub fn products<W: Weights>(
    run: &Run<W>,
    [a, b]: [&Table<W>; 2],
    c: &Table<W>,
    small: bool,
    wanted: impl Iterator<Item = u32>,
) -> Vec<Product> {
    let (joint, mut is_wanted) = (Joint::new(run, a, b, c.far_end), FixedBitSet::with_capacity(c.states));
    is_wanted.extend(wanted.map(|state| state as usize));
    let keeps = |product: &Product| is_wanted.contains(product.2 as usize);
    let mut products: Vec<_> = if small {
        joint.recipe(&mut run.worker().recipes).products().filter(keeps).collect()
    } else {
        let walk = joint.walk();
        let mut a_keys: Vec<usize> = is_wanted.ones().map(|state| walk.a_key_of(state)).collect();
        a_keys.sort_unstable();
        a_keys.dedup();
        let a_keys: Vec<_> = a_keys.into_iter().map(|index| walk.a_keys[index]).collect();
        a_keys.par_chunks(4).flat_map_iter(|keys| recipe::record(&walk, keys, keeps)).collect()
    };
    products.sort_unstable_by_key(|&(b, a, c)| (c, a, b));
    products
}

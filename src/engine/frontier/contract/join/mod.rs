//! Joins any two tables into the table of their union.

mod blocks;
mod recipe;
mod split;
mod transposed;
mod walk;

use fearless_simd::dispatch;
use fixedbitset::FixedBitSet;
use rayon::prelude::*;

use super::Run;
use super::layout::Layout;
use super::origin::Making;
use super::table::Table;
use crate::Error;
use crate::engine::frontier::boundary::{Boundary, FarEnd, Gluing};
use crate::engine::frontier::weights::Weights;
pub use recipe::{MOST_RECIPE_BYTES, Product, Recipes};
use recipe::{Recipe, Shape};
pub use transposed::transposed;
pub use walk::Splits;
use walk::Walk;

/// Two tables that glue.
struct Joint<'a, W: Weights> {
    run: &'a Run<'a, W>,
    tables: [&'a Table<'a, W>; 2],
    gluing: Gluing,
    last_chances: u32,
    /// Those of their union, and of its stage.
    exits: [u32; 2],
    far_end: FarEnd,
}

impl<'a, W: Weights> Joint<'a, W> {
    fn new(run: &'a Run<W>, a: &'a Table<W>, b: &'a Table<W>) -> Self {
        let (exits, far_end) = ([a.exits + b.exits, a.stage_exits], FarEnd::of(a.exits + b.exits, a.stage_exits));
        let gluing = Gluing::of(&a.boundary, &b.boundary).expect("the plan joins only pieces that glue");
        Joint {
            run,
            tables: [a, b],
            gluing,
            last_chances: gluing.last_chances(&a.boundary, &b.boundary),
            exits,
            far_end,
        }
    }

    fn boundary(&self) -> Boundary {
        self.gluing.unite(&self.tables[0].boundary, &self.tables[1].boundary)
    }

    fn walk(&self) -> Walk<'a> {
        let layouts =
            [self.tables[0].layout(), self.tables[1].layout(), Layout::new(&self.boundary(), None, self.far_end)];
        Walk::new(layouts, self.gluing, self.last_chances, self.run.maps, &self.run.caches.splits)
    }

    /// Both tables are plain.
    fn recipe<'r>(&self, recipes: &'r mut Recipes) -> &'r Recipe {
        let [a, b] = self.tables;
        let far_ends = [a.far_end, b.far_end, self.far_end];
        let shape = Shape::new(&a.boundary, &b.boundary, &self.gluing, self.last_chances, far_ends);
        recipes.get(shape, || Recipe::new(&self.walk()))
    }
}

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
        let walk = joint.walk();
        let mut lanes = run.budget.zeros(walk.c.states * stride)?;
        blocks::multiply(run, &walk, [&a, &b], 0..a.states, &mut lanes, stride, 0.0)?;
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
    let walk = joint.walk();
    let mut done = so_far.as_ref().map_or(0, |_| a.first_with_weight(&walk.a));
    let mut c = match so_far {
        Some(c) => *c,
        None => {
            Table::plain(joint.boundary(), joint.exits, bits, stride, run.budget.zeros(walk.c.states * stride)?, None)
        }
    };
    let slices = if run.checkpoint.is_some() { (cost / run.settings.slice_cost).max(1.0) } else { 1.0 };
    while done < a.states {
        let end = walk.a.block_of((done + (a.states as f64 / slices) as usize).min(a.states - 1)).end;
        let share = cost * rate * (end - done) as f64 / a.states as f64;
        blocks::multiply(run, &walk, [&a, &b], done..end, &mut c.lanes, c.stride, share)?;
        done = end;
        if done < a.states && run.is_due() {
            a.lanes[..done * a.spacing].fill(W::Lane::default());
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

//! Joins of small tables. A large maze has millions, of few shapes, so each shape is walked once.

use fearless_simd::Simd;
use foldhash::HashMap;

use super::enumeration::{Enumeration, Visitor};
use crate::engine::frontier::boundary::{FarEnd, Gluing, Slot};
use crate::engine::frontier::common::weights::{Weights, trimmed};
use crate::engine::frontier::contract::layout::Key;
use crate::engine::frontier::contract::table::Table;
use crate::engine::frontier::pattern::DEAD;

/// All that an enumeration depends on.
#[derive(PartialEq, Eq, Hash)]
pub struct Shape([u64; 4]);

impl Shape {
    pub fn new(a: &[Slot], b: &[Slot], gluing: &Gluing, last_chances: u32, far_ends: [FarEnd; 3]) -> Shape {
        let radices =
            |slots: &[Slot]| slots.iter().fold(0, |packed, slot| packed << 2 | slot.kind().digits().len() as u64);
        let corner = |slot: Option<Slot>| slot.map_or(0, |slot| 1 + slot.kind() as u8);
        let [a_end, b_end, c_end] = far_ends.map(|far_end| far_end as u8);
        let (a_start, b_start, shared) = (gluing.a_start as u8, gluing.b_start as u8, gluing.shared as u8);
        let rest = [a_start, b_start, shared, corner(gluing.first), corner(gluing.last), a_end, b_end, c_end];
        Shape([radices(a), radices(b), u64::from_le_bytes(rest), last_chances.into()])
    }
}

/// The products of a join, by the states that they read and write.
pub struct Recipe {
    pub states: usize,
    /// Each state of `b`, and where its run of `pairs` ends.
    factors: Vec<(u32, u32)>,
    /// A state of `a` and a state of `c`.
    pairs: Vec<(u32, u32)>,
}

/// States of `b`, `a` and `c`.
pub type Product = (usize, usize, usize);

pub const MOST_RECIPE_BYTES: usize = 4 << 20;

/// One worker's recipes. When they take too much it starts afresh, which costs little as the common ones are small.
#[derive(Default)]
pub struct Recipes {
    known: HashMap<Shape, Recipe>,
    bytes: usize,
}

impl Recipes {
    pub fn get(&mut self, shape: Shape, make: impl FnOnce() -> Recipe) -> &Recipe {
        if self.bytes > MOST_RECIPE_BYTES {
            *self = Recipes::default();
        }
        self.known.entry(shape).or_insert_with(|| {
            let recipe = make();
            self.bytes += 3 * size_of::<(Shape, Recipe)>() + 8 * (recipe.factors.capacity() + recipe.pairs.len());
            recipe
        })
    }
}

struct Recorder<F> {
    is_wanted: F,
    /// At each depth, the states of `a` that are still alive, and the pattern that each has become.
    stack: Vec<Vec<(usize, u32)>>,
    products: Vec<Product>,
}

impl<F: Fn(&Product) -> bool> Visitor for Recorder<F> {
    fn load(&mut self, first: usize, map: &[u32]) -> bool {
        self.stack.resize_with(self.stack.len().max(1), Vec::new);
        self.stack[0].clear();
        self.stack[0].extend((first..).zip(map.iter().copied()));
        true
    }

    fn connect(&mut self, depth: usize, map: &[u32], _len: usize) {
        self.stack.resize_with(self.stack.len().max(depth + 2), Vec::new);
        let (below, above) = self.stack.split_at_mut(depth + 1);
        let mapped = below[depth].iter().map(|&(state, pattern)| (state, map[pattern as usize]));
        above[0].clear();
        above[0].extend(mapped.filter(|&(_, pattern)| pattern != DEAD));
    }

    fn emit(&mut self, depth: usize, b: (usize, usize), first: usize, map: &[u32]) {
        let product = |&(state, pattern): &(usize, u32)| (b.0 + b.1, state, first + map[pattern as usize] as usize);
        self.products.extend(self.stack[depth].iter().map(product).filter(&self.is_wanted));
    }
}

/// The wanted products of some of the enumeration's `a_keys`.
pub fn record(enumeration: &Enumeration, a_keys: &[(Key, Key)], is_wanted: impl Fn(&Product) -> bool) -> Vec<Product> {
    let (mut recorder, mut map) = (Recorder { is_wanted, stack: Vec::new(), products: Vec::new() }, Vec::new());
    for &keys in a_keys {
        enumeration.major.iter().for_each(|&major| enumeration.visit(keys, major, &mut map, &mut recorder));
    }
    recorder.products
}

impl Recipe {
    pub fn new(enumeration: &Enumeration) -> Recipe {
        let mut products = record(enumeration, &enumeration.a_keys, |_| true);
        products.sort_by_key(|product| product.0);
        let narrow = |number: usize| u32::try_from(number).expect("the tables of a recipe are small");
        let (mut factors, mut end) = (Vec::new(), 0);
        for run in products.chunk_by(|one, next| one.0 == next.0) {
            end += run.len();
            factors.push((narrow(run[0].0), narrow(end)));
        }
        Recipe {
            states: enumeration.c.states,
            factors,
            pairs: products.iter().map(|&(_, a, c)| (narrow(a), narrow(c))).collect(),
        }
    }

    pub fn products(&self) -> impl Iterator<Item = Product> {
        let starts = [0].into_iter().chain(self.factors.iter().map(|factor| factor.1));
        self.factors.iter().zip(starts).flat_map(|(&(b, end), start)| {
            self.pairs[start as usize..end as usize].iter().map(move |&(a, c)| (b as usize, a as usize, c as usize))
        })
    }

    /// Adds the join of two plain tables to `c`, whose weights have `stride` lanes.
    #[inline(always)]
    pub fn apply<W: Weights>(
        &self,
        simd: impl Simd,
        weights: &W,
        a: &Table<W>,
        b: &Table<W>,
        c: &mut [W::Lane],
        stride: usize,
    ) {
        let (a_lanes, a_len) = (&*a.lanes, a.tight_stride(weights));
        let mut start = 0;
        for &(b_state, end) in &self.factors {
            let factor = trimmed(b.weight(b_state as usize, 0));
            let pairs =
                self.pairs[start..end as usize].iter().map(|&(from, to)| (from as usize * a.stride, to as usize));
            start = end as usize;
            match factor {
                [] => {}
                [only] if *only == weights.one() && stride == 1 => {
                    pairs.for_each(|(from, to)| weights.add(simd, &mut c[to..=to], &a_lanes[from..=from]));
                }
                [only] if *only == weights.one() => {
                    for (from, to) in pairs {
                        weights.add(simd, &mut c[to * stride..][..stride], &a_lanes[from..][..a_len]);
                    }
                }
                _ => {
                    for (from, to) in pairs {
                        weights.add_product(simd, &mut c[to * stride..][..stride], &a_lanes[from..][..a_len], factor);
                    }
                }
            }
        }
    }
}

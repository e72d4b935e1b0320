//! What a table and a join will cost, before either is made. Times are nanoseconds on one core.

use std::sync::LazyLock;

use crate::engine::frontier::boundary::{Boundary, Census, FarEnd, Gluing, Kind, wrap};
use crate::engine::frontier::common::tree;
use crate::engine::frontier::pattern;

/// No plan has a longer boundary. Its table would have over 10 to the 26 states.
pub const MAX_SLOTS: usize = 60;

/// The growth of a count with each face that a piece encloses. It is at most 1, and about this on open ground.
const BITS_PER_FACE: f32 = 0.8;

const BLOCKS_OVERHEAD: f64 = 2e4;
const LARGE_BYTES: f64 = 4e9;
/// One join of large tables that does not fit makes the whole count go by residues, which take many times as long.
const OVERFLOW_CHARGE: f64 = 10.0;

/// A join with more products is not listed as a recipe.
pub const MAX_RECIPE: f64 = 8000.0;

#[derive(Clone, Default)]
pub struct Piece {
    pub boundary: Boundary,
    pub links: u32,
    pub exits: u32,
    /// The expected length of its weights.
    pub bits: f32,
    pub states: f64,
    /// Over the ends of its links: the sums of the row, of the column and of their squares, which may wrap.
    pub moments: [u32; 3],
    /// The share by which the cost of its join exceeds the time. That steers plans away from making or reading tables
    /// that few machines could hold.
    pub surcharge: f32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Method {
    #[default]
    Recipe,
    /// One side is a link, or as good as one, and the join is a step of a pass.
    Sweep,
    Blocks,
}

/// How the joins of a plan will be made.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Prices {
    /// Of whole numbers, with eight products at a time.
    Vector,
    /// With additions in vectors, and one product at a time.
    #[default]
    Scalar,
    /// With one addition at a time too: they are gone through again in reverse, or their weights are polynomials.
    Slow,
}

#[derive(Clone, Copy, Default)]
pub struct Pricing {
    /// The exits of the stage that is being planned.
    pub stage_exits: u32,
    pub prices: Prices,
    /// What the tables of a plain count may take, in whole numbers.
    pub most_bytes: Option<f64>,
}

/// By ternary slots, binary slots and fixed slots: the states with an even and with an odd number of ends.
static STATES: LazyLock<Vec<Vec<[[f64; 2]; 3]>>> = LazyLock::new(|| {
    // `row[k]` is the states that the slots so far have, if `k` more ends come with them.
    let add_slot = |row: &[[f64; 2]], idle_digits: f64| -> Vec<[f64; 2]> {
        row.windows(2).map(|pair| [0, 1].map(|parity| idle_digits * pair[0][parity] + pair[1][parity])).collect()
    };
    let (mut row, mut catalan) = (Vec::new(), 1.0);
    for pairs in 0..=MAX_SLOTS / 2 + 2 {
        row.extend([[catalan, 0.0], [0.0, catalan * (2 * pairs + 1) as f64]]);
        catalan *= (4 * pairs + 2) as f64 / (pairs + 2) as f64;
    }
    let ternary_rows = std::iter::successors(Some(row), |row| Some(add_slot(row, 2.0))).take(MAX_SLOTS + 1);
    let binary_rows = |row| std::iter::successors(Some(row), |row: &Vec<_>| Some(add_slot(row, 1.0)));
    ternary_rows.map(|row| binary_rows(row).map_while(|row| row.first_chunk().copied()).collect()).collect()
});

/// The states of a table with at most [`MAX_SLOTS`] slots.
pub fn states(census: Census, far_end: FarEnd) -> f64 {
    let [even, odd] = STATES[census.ternary][census.binary][census.fixed];
    match far_end {
        FarEnd::Outside => even,
        FarEnd::Either => even + odd,
        FarEnd::Inside => odd,
    }
}

/// The mean states in the block of a key of these slots, if so many other slots hold ends.
pub fn mean_block(census: Census, other_ends: usize, far_end: FarEnd) -> f64 {
    // By the number of ends, the share of the keys.
    let mut shares = vec![1.0];
    for end in std::iter::repeat_n(0.5, census.binary).chain(std::iter::repeat_n(1.0 / 3.0, census.ternary)) {
        let (idle, ending) = (shares.iter().chain([&0.0]), [&0.0].into_iter().chain(&shares));
        shares = idle.zip(ending).map(|(idle, ending)| idle * (1.0 - end) + ending * end).collect();
    }
    let allowed = shares.iter().zip(census.fixed + other_ends..).filter(|&(_, ends)| far_end.allows(ends));
    allowed.map(|(share, ends)| share * pattern::count(ends.min(pattern::MAX_ENDS)) as f64).sum()
}

/// The states of a straight cut across open ground, or fewer if it is over [`MAX_SLOTS`] long.
pub fn open_states(width: usize) -> f64 {
    states(Census { binary: width.min(MAX_SLOTS), ..Census::default() }, FarEnd::Outside)
}

/// The size of a table of counts that add up to so many bits.
pub fn bytes(states: f64, bits: f64) -> f64 {
    states * 8.0 * (bits / 64.0 + 1.0).floor()
}

impl tree::Piece for Piece {
    type Pricing = Pricing;
    type Method = Method;

    fn width(&self) -> usize {
        self.boundary.len()
    }

    fn links(&self) -> u32 {
        self.links
    }

    fn states(&self) -> f64 {
        self.states
    }

    fn remade_as(&mut self, same: &Piece) {
        self.surcharge = same.surcharge;
    }

    fn unite(&mut self, a: &Piece, b: &Piece, pricing: Pricing) -> Option<(f64, Method)> {
        let Pricing { stage_exits, prices, most_bytes } = pricing;
        let gluing = Gluing::of(&a.boundary, &b.boundary)?;
        if gluing.united_len(a.boundary.len(), b.boundary.len()) > MAX_SLOTS {
            return None;
        }
        gluing.unite_into(&a.boundary, &b.boundary, &mut self.boundary);
        (self.links, self.exits) = (a.links + b.links, a.exits + b.exits);
        self.moments = [0, 1, 2].map(|i| a.moments[i].wrapping_add(b.moments[i]));
        self.bits = a.bits + b.bits + BITS_PER_FACE * (gluing.shared - 1) as f32;
        self.states = states(Census::of(&self.boundary), FarEnd::of(self.exits, stage_exits)).max(1.0);
        let bytes = [&*self, a, b].map(|piece| piece.states * 8.0 * piece.limbs());
        let largest = bytes[0].max(bytes[1]).max(bytes[2]);
        let mut crowding = 1.0 + (largest / LARGE_BYTES).powi(2).min(100.0);
        if largest > LARGE_BYTES / 4.0 {
            // The charge sets in below the limit, as other tables are held meanwhile.
            let overflow = bytes.iter().sum::<f64>() / most_bytes.unwrap_or(f64::INFINITY);
            crowding *= 1.0 + OVERFLOW_CHARGE * ((overflow - 0.6) / 0.6).clamp(0.0, 1.0);
        }
        self.surcharge = (crowding - 1.0) as f32;
        Some(self.cost_from(a, b, &gluing, prices))
    }

    fn compact(&self) -> Piece {
        Piece { boundary: self.boundary.as_slice().into(), ..*self }
    }
}

impl Piece {
    pub fn link(boundary: &Boundary, exits: u32, stage_exits: u32) -> Piece {
        let states = states(Census::of(boundary), FarEnd::of(exits, stage_exits));
        Piece { boundary: boundary.clone(), links: 1, exits, bits: 0.0, states, moments: [0; 3], surcharge: 0.0 }
    }

    /// The cost of making it from `a` and `b`.
    pub fn price(&self, a: &Piece, b: &Piece, prices: Prices) -> Option<(f64, Method)> {
        Gluing::of(&a.boundary, &b.boundary).map(|gluing| self.cost_from(a, b, &gluing, prices))
    }

    pub fn faces(&self) -> f32 {
        self.bits / BITS_PER_FACE
    }

    pub fn is_link(&self) -> bool {
        self.boundary.len() == 2 && self.exits == 0
    }

    /// The expected bound on the sum of its weights, in bits.
    pub fn total_bits(&self) -> f64 {
        f64::from(self.bits) + self.boundary.len() as f64
    }

    /// Not rounded, so that the planner feels every change.
    pub fn limbs(&self) -> f64 {
        (self.total_bits() / 64.0 + 0.5).max(1.0)
    }

    pub fn bytes(&self) -> f64 {
        bytes(self.states, self.total_bits())
    }

    /// The cost of its join, divided by the time.
    pub fn crowding(&self) -> f64 {
        1.0 + f64::from(self.surcharge)
    }

    /// The cost of taking in one link in a sweep.
    pub fn step_cost(&self) -> f64 {
        5000.0 + self.states * (0.3 + 0.2 * self.limbs())
    }

    /// As in any tensor network, the products of a join grow as the root of the three tables' sizes multiplied.
    pub fn products(&self, a: &Piece, b: &Piece) -> f64 {
        (0.7 * (a.states * b.states * self.states).sqrt()).max(a.states).max(b.states)
    }

    /// The scratch table of a worker that makes it from `a`, the larger table, and `b` by blocks.
    pub fn join_bytes(&self, a: &Piece, b: &Piece) -> f64 {
        let Some(gluing) = Gluing::of(&a.boundary, &b.boundary) else { return 0.0 };
        let own = Census::of(
            b.boundary.iter().cycle().skip(gluing.b_start + gluing.shared).take(b.boundary.len() - gluing.shared),
        );
        let far_end = if self.exits == 0 { FarEnd::Outside } else { FarEnd::Either };
        // The most that the blocks under all of `b`'s own keys can have, with so many other slots.
        let largest = |own: Census, others: usize| {
            own.keys() * mean_block(own, others, far_end).max(mean_block(own, others.saturating_sub(1), far_end))
        };
        let stack = 1.5 * largest(Census::default(), a.boundary.len());
        let sums = largest(own, self.boundary.len() + gluing.shared - b.boundary.len());
        let b_limbs = b.limbs().ceil();
        let a_limbs = a.limbs().ceil().min(least_part(b_limbs as usize) as f64);
        80.0 * (stack * a_limbs + largest(own, gluing.shared) * b_limbs + sums * (a_limbs + b_limbs))
    }

    fn cost_from(&self, a: &Piece, b: &Piece, gluing: &Gluing, prices: Prices) -> (f64, Method) {
        let (time, method) = self.time_from(a, b, gluing, prices);
        (time * self.crowding(), method)
    }

    fn time_by_blocks(&self, a: &Piece, b: &Piece, gluing: &Gluing, prices: Prices) -> f64 {
        let (large, small) = if a.states >= b.states { (a, b) } else { (b, a) };
        let (products, connections) = (self.products(a, b), large.states * 1.25f64.powi(gluing.shared as i32));
        let product = prices.product(large, small);
        if prices == Prices::Slow {
            return 1e4
                + 0.6 * self.states * self.limbs()
                + connections * (5.0 + 0.3 * large.limbs())
                + products * product;
        }
        // Where both sides have two links of a junction, a state that uses neither meets two of the other side's.
        let shared = (0..gluing.shared).map(|i| wrap(gluing.a_start + i, a.boundary.len()));
        let repeats = 1.25f64.powi(shared.filter(|&at| a.boundary[at].kind() == Kind::Ternary).count() as i32);
        let reading = large.states * (4.0 + 1.5 * large.limbs()) + small.states * (4.0 + 1.5 * small.limbs());
        let additions = connections * (0.1 + 0.05 * large.limbs());
        BLOCKS_OVERHEAD
            + self.states * (2.0 + 4.0 * self.limbs())
            + repeats * (reading + additions + products * product)
    }

    fn time_from(&self, a: &Piece, b: &Piece, gluing: &Gluing, prices: Prices) -> (f64, Method) {
        let (large, small) = if a.states >= b.states { (a, b) } else { (b, a) };
        let (products, product) = (self.products(a, b), scalar_product(large, small));
        // Recipes of wider shapes repeat less often, so more of their making shows.
        let recipe = 100.0 + 0.5 * self.states * self.limbs() + products * (2.0 + product + products / 1000.0);
        let mut general = (if products <= MAX_RECIPE { recipe } else { f64::INFINITY }, Method::Recipe);
        if general.0 > BLOCKS_OVERHEAD
            && let blocks = self.time_by_blocks(a, b, gluing, prices)
            && (products > MAX_RECIPE || (prices == Prices::Vector && blocks < recipe))
        {
            general = (blocks, Method::Blocks);
        }
        if !small.is_link() {
            return general;
        }
        let renames = gluing.shared == 1 && self.states == large.states;
        let step = if self.states > large.states { self.step_cost() } else { large.step_cost() };
        let scaling = if small.bits == 0.0 { 0.0 } else { 0.5 * large.states * product };
        // A link that only renames a slot is nearly free in a pass, but is no reason to make one.
        let is_swept = step + scaling < general.0;
        if is_swept { (if renames { 2000.0 } else { step } + scaling, Method::Sweep) } else { general }
    }
}

/// The cost of multiplying a weight of each.
fn scalar_product(large: &Piece, small: &Piece) -> f64 {
    let (long, short) = (large.limbs().max(small.limbs()), large.limbs().min(small.limbs()));
    if small.bits == 0.0 {
        return 0.15 * large.limbs();
    }
    long * (1.0 + 0.8 * if short < 30.0 { short } else { (30.0 * short).sqrt() })
}

impl Prices {
    /// The least factor by which all the rounds of residues take longer than whole numbers, in a maze of wide joins.
    pub fn of_residues(self) -> f64 {
        match self {
            Prices::Vector => 15.0,
            Prices::Scalar => 3.0,
            Prices::Slow => 1.0,
        }
    }

    /// The cost of one product in a join by blocks.
    pub fn product(self, large: &Piece, small: &Piece) -> f64 {
        match self {
            Prices::Vector => 1.5 + 0.08 * (large.limbs() + 1.0) * (small.limbs() + 1.0),
            Prices::Scalar => 3.0 + scalar_product(large, small),
            Prices::Slow => 8.0 + scalar_product(large, small),
        }
    }
}

/// The fewest limbs of the larger table's weights that a join by blocks takes at a time, given those of the other.
/// Each part brings sums that are so much longer.
pub fn least_part(other_limbs: usize) -> usize {
    2 * other_limbs + 2
}

//! A set of links as the planner sees it, with a model of its table and of what joins cost.

use std::sync::OnceLock;

use smallvec::SmallVec;

use crate::engine::frontier::common::tree;
use crate::engine::frontier::sparse::network::{BEYOND, Network};

/// The most junctions that the boundaries of the two sides of a join may have together.
pub const MOST_SLOTS: usize = 63;
/// The bits that a count gains with each link, as in the open.
const BITS_PER_LINK: f64 = 0.4;
/// Nanoseconds: for a join; for each state of its larger side, of its smaller side and of its result; for each pair of
/// states that fit; and for each product of two limbs.
const JOIN_COST: f64 = 1500.0;
const STATE_COSTS: [f64; 3] = [8.0, 60.0, 3.0];
pub const TERM_COST: f64 = 7.0;
pub const LIMB_COST: f64 = 0.6;
/// The grades of [`Pricing::crossing`].
pub const MOST_CROSSING: usize = 8;

/// A junction that has links both inside a piece and outside it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Slot {
    pub junction: u32,
    pub inside: u32,
    pub outside: u32,
}

impl Slot {
    /// The slots of a link. A dead end is on no boundary.
    pub fn of_link(network: &Network, link: u32) -> impl Iterator<Item = Slot> {
        let ends = network.links[link as usize].ends.into_iter().filter(|&end| end != BEYOND);
        ends.map(|junction| Slot { junction, inside: 1, outside: network.degree(junction) - 1 })
            .filter(|it| it.outside > 0)
    }

    /// With the links that another piece has at the same junction.
    pub fn with(self, other: Slot) -> Slot {
        Slot { inside: self.inside + other.inside, outside: self.outside - other.inside, ..self }
    }

    /// Whether a state must tell that a path passes through it. With one link outside, that is as good as unused.
    pub fn can_be_full(self) -> bool {
        self.inside > 1 && self.outside > 1
    }
}

/// What the tables are expected to hold.
#[derive(Clone, Copy, Default)]
pub struct Pricing {
    /// From 0, if only the pairings of ends that do not cross occur, to [`MOST_CROSSING`], if all do.
    pub crossing: usize,
    /// The most lengths that a state tells apart, less one, and how many more it does for each link.
    pub more_lengths: f64,
    pub lengths_per_link: f64,
    /// The most bits of a weight.
    pub most_bits: f64,
}

impl Pricing {
    pub fn lengths(self, piece: &Piece) -> f64 {
        1.0 + self.more_lengths.min(self.lengths_per_link * f64::from(piece.links - 1))
    }

    pub fn limbs(self, piece: &Piece) -> f64 {
        (self.most_bits.min(BITS_PER_LINK * f64::from(piece.links)) / 64.0 + 0.7).max(1.0)
    }

    /// For a boundary with so many slots that cannot be full, and so many that can.
    fn states(self, plain: usize, can_be_full: usize) -> f64 {
        static TABLES: [OnceLock<Vec<f64>>; MOST_CROSSING + 1] = [const { OnceLock::new() }; _];
        TABLES[self.crossing].get_or_init(|| state_table(self.crossing))[plain * (MOST_SLOTS + 1) + can_be_full]
    }
}

fn state_table(crossing: usize) -> Vec<f64> {
    const SIDE: usize = MOST_SLOTS + 1;
    // By the number of ends. Half of those numbers have the wrong parity.
    let (mut pairings, mut planar, mut all) = ([0.5; SIDE], 1.0f64, 1.0f64);
    for (ends, pairings) in pairings.iter_mut().enumerate().skip(1) {
        let pairs = ends.div_ceil(2) as f64;
        if ends % 2 == 1 {
            (planar, all) = (planar * (4.0 * pairs - 2.0) / (pairs + 1.0), all * (2.0 * pairs - 1.0));
        }
        // An odd end is paired with a terminal, which only one of two pieces has.
        let mean = if ends % 2 == 1 { 0.6 } else { 0.8 };
        *pairings = mean * planar * (all / planar).powf(crossing as f64 / MOST_CROSSING as f64);
    }
    // One more slot is an end, or else one of so many other things.
    let with_slot =
        |sums: &mut [f64; SIDE], others: f64| (1..SIDE).for_each(|i| sums[i - 1] = others * sums[i - 1] + sums[i]);
    let mut table = vec![f64::INFINITY; SIDE * SIDE];
    for plain in 0..SIDE {
        let mut sums = pairings;
        for can_be_full in 0..SIDE - plain {
            table[plain * SIDE + can_be_full] = sums[0].max(1.0);
            with_slot(&mut sums, 2.0);
        }
        with_slot(&mut pairings, 1.0);
    }
    table
}

#[derive(Clone, Default)]
pub struct Piece {
    /// Ascending by junction.
    pub boundary: SmallVec<[Slot; 3]>,
    pub links: u32,
    pub states: f64,
}

impl Piece {
    pub fn link(network: &Network, link: u32) -> Piece {
        let mut boundary: SmallVec<_> = Slot::of_link(network, link).collect();
        boundary.sort_unstable_by_key(|slot: &Slot| slot.junction);
        Piece { boundary, links: 1, states: if network.links[link as usize].is_required { 1.0 } else { 2.0 } }
    }
}

impl tree::Piece for Piece {
    type Pricing = Pricing;
    /// The forecast number of pairs of states that fit.
    type Method = f64;

    fn width(&self) -> usize {
        self.boundary.len()
    }

    fn links(&self) -> u32 {
        self.links
    }

    fn states(&self) -> f64 {
        self.states
    }

    fn unite(&mut self, a: &Piece, b: &Piece, pricing: Pricing) -> Option<(f64, f64)> {
        let (mut ones, mut others) = (&a.boundary[..], &b.boundary[..]);
        let (mut fitting, mut closed) = (1.0, 0);
        self.boundary.clear();
        while let ([one, later_ones @ ..], [other, later_others @ ..]) = (ones, others) {
            if one.junction < other.junction {
                self.boundary.push(*one);
                ones = later_ones;
            } else if other.junction < one.junction {
                self.boundary.push(*other);
                others = later_others;
            } else {
                let (slot, fulls) =
                    (one.with(*other), usize::from(one.can_be_full()) + usize::from(other.can_be_full()));
                // Of the pairs of what the two sides can have there, the share that fit.
                if slot.outside == 0 {
                    (fitting, closed) = (fitting * [2.0 / 4.0, 3.0 / 6.0, 4.0 / 9.0][fulls], closed + 1);
                } else {
                    fitting *= [1.0, 5.0 / 6.0, 6.0 / 9.0][fulls];
                    self.boundary.push(slot);
                }
                (ones, others) = (later_ones, later_others);
            }
        }
        self.boundary.extend_from_slice(ones);
        self.boundary.extend_from_slice(others);
        if self.boundary.len() + closed > MOST_SLOTS {
            return None;
        }
        self.links = a.links + b.links;
        let can_be_full = self.boundary.iter().filter(|slot| slot.can_be_full()).count();
        self.states = pricing.states(self.boundary.len() - can_be_full, can_be_full);
        if self.links < u64::BITS {
            self.states = self.states.min((1u64 << self.links) as f64);
        }
        let terms = (a.states * b.states * fitting).max(1.0);
        let lanes = |piece| pricing.lengths(piece) * pricing.limbs(piece);
        let sizes = [a.states.max(b.states), a.states.min(b.states), self.states];
        let handling: f64 = sizes.iter().zip(STATE_COSTS).map(|(states, cost)| states * cost).sum();
        Some((JOIN_COST + handling + terms * (TERM_COST + LIMB_COST * lanes(a) * lanes(b)), terms))
    }

    fn compact(&self) -> Piece {
        Piece { boundary: self.boundary.as_slice().into(), ..*self }
    }
}

pub type Tree = tree::Tree<Piece>;

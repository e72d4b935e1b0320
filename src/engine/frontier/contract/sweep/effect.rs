//! What one link does to the digits of its two junctions, as a few additions between blocks.

use smallvec::SmallVec;

use crate::engine::frontier::boundary::{Digit, END, Kind, Slot};
use crate::engine::frontier::common::weights::Weights;
use crate::engine::frontier::contract::table::Table;
use crate::engine::frontier::pattern::Change;
use crate::engine::frontier::window::{Absorption, Window};

/// A weight that a link contributes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Factor {
    One,
    /// By its index in the pass's list of other weights.
    Listed(u16),
}

/// A piece with two slots, with its weights when unused and when used. `None` is zero.
pub struct WeightedLink<'a> {
    pub slots: &'a [Slot],
    pub factors: [Option<Factor>; 2],
}

/// What using a link does to the patterns.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effect {
    None,
    Cup,
    Cap,
    /// The link spans the two ends of the boundary's list, and these say which of them hold an end.
    Across {
        last: bool,
        first: bool,
    },
}

impl Effect {
    /// The change to patterns on `ends` ends, of which `place` come before the link.
    #[inline(always)]
    pub fn change(self, place: u8, ends: usize) -> Option<Change> {
        let total = ends as u8;
        match self {
            Effect::None => None,
            Effect::Cup => Some(Change::Cup(place)),
            Effect::Cap => Some(Change::Cap(place)),
            Effect::Across { last: false, first: false } => Some(Change::Cup(total + 1)),
            Effect::Across { last: true, first: true } => Some(Change::Cap(total - 1)),
            Effect::Across { last: true, .. } => Some(Change::Rotate(total - 1)),
            Effect::Across { .. } => Some(Change::Rotate(1)),
        }
    }
}

/// The digits of the link's junctions as one number, below 9.
pub fn pair(digits: [Digit; 2]) -> usize {
    usize::from(3 * digits[0] + digits[1])
}

/// One way for a link to extend the states of a block.
#[derive(Clone, Copy)]
pub struct Term {
    /// The [`pair`] before.
    pub source: usize,
    pub target: [Digit; 2],
    pub used: bool,
    pub effect: Effect,
    pub factor: Factor,
}

impl Term {
    fn is_plain(&self) -> bool {
        self.effect == Effect::None && self.factor == Factor::One
    }
}

/// The block for some digits afterwards.
pub struct Sum {
    pub digits: [Digit; 2],
    /// The source whose block it takes over and adds to, if any.
    pub reuses: Option<usize>,
    pub terms: SmallVec<[Term; 3]>,
}

/// The sums, in an order in which none overwrites a block that a later one reads.
/// The bits of `present` are the pairs that have a block. With `overwrites`, a sum may be added up in the block of one
/// of its sources. Without it, a sum reuses such a block only if it has no other term, so no block ever changes.
pub fn sums(absorption: &Absorption, link: &WeightedLink, present: u16, overwrites: bool) -> Vec<Sum> {
    let mut terms = terms(absorption, link, present);
    let mut sums: Vec<Sum> = Vec::new();
    while let Some(&first) = terms.first() {
        let unclaimed = |term: &&Term| term.is_plain() && sums.iter().all(|sum| sum.reuses != Some(term.source));
        let alone = |term: &&Term| terms.iter().filter(|other| other.target == term.target).count() == 1;
        let last_reader = |term: &&Term| terms.iter().filter(|other| other.source == term.source).count() == 1;
        let reusable = terms.iter().filter(unclaimed);
        let reused =
            reusable.clone().find(alone).or_else(|| reusable.clone().find(last_reader).filter(|_| overwrites)).copied();
        let never_reuses = |term: &&Term| !terms.iter().any(|other| other.target == term.target && other.is_plain());
        let digits = reused.or_else(|| terms.iter().find(never_reuses).copied()).unwrap_or(first).target;

        let reuses = reused.map(|reused| reused.source);
        let own = terms.extract_if(.., |term| term.target == digits);
        sums.push(Sum { digits, reuses, terms: own.filter(|term| Some(term.source) != reuses).collect() });
    }
    sums
}

pub fn terms(absorption: &Absorption, link: &WeightedLink, present: u16) -> Vec<Term> {
    let across = absorption.old[0].is_some() && absorption.old[1] == Some(0);
    let kinds = absorption.new.map(|new| new.map_or(Kind::Closed, |(slot, _)| slot.kind()));
    let term = |before: [Digit; 2], used: u8| {
        let effect = match before.map(|digit| digit == END) {
            _ if used == 0 => Effect::None,
            [last, first] if across => Effect::Across { last, first },
            [false, false] => Effect::Cup,
            [true, true] => Effect::Cap,
            _ => Effect::None,
        };
        if used == 0 && (0..2).any(|end| absorption.last_chances[end] && before[end] == 0) {
            return None;
        }
        let target = [kinds[0].settle(before[0] + used)?, kinds[1].settle(before[1] + used)?];
        Some(Term { source: pair(before), target, used: used == 1, effect, factor: link.factors[usize::from(used)]? })
    };
    let sources = (0..9).filter(|source| present >> source & 1 == 1).map(|source| [source / 3, source % 3]);
    sources.flat_map(|before| [term(before, 0), term(before, 1)]).flatten().collect()
}

/// The states of a piece with two slots when it is unused and when it is used, where it has them.
pub fn link_states<W: Weights>(piece: &Table<W>) -> [Option<usize>; 2] {
    let layout = piece.layout();
    [0, 1].map(|digit| Some(layout.first_state(layout.key(0, digit)? + layout.key(1, digit)?)))
}

/// The window that the links touch.
pub fn window_of(boundary: &[Slot], steps: &[WeightedLink]) -> Window {
    let touches = |junction| steps.iter().flat_map(|step| step.slots).any(|slot| slot.junction == junction);
    let touched = boundary.iter().rev().fold(0, |bits, slot| bits << 1 | u64::from(touches(slot.junction)));
    Window { boundary: boundary.into(), touched }
}

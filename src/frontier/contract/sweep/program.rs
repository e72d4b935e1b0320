//! Turns the links of a pass into a straight list of additions between blocks.
//!
//! The digits of the onlookers never change, so one program serves every key of theirs. It works on
//! registers, one block for each key of the window. Where a block only changes its key, the register
//! is renamed and nothing moves; that leaves about one addition for each state and cell.

use smallvec::SmallVec;

use crate::frontier::boundary::{Digit, END, Kind, Slot};
use crate::frontier::pattern::{Change, MAX_ENDS};
use crate::frontier::window::{Absorption, Window};

/// A key of the window: two bits for each position of the boundary, and zero for the onlookers.
pub type Digits = u64;

pub fn digit(digits: Digits, position: usize) -> Digit {
    (digits >> (2 * position) & 3) as Digit
}

fn ends_before(digits: Digits, position: usize) -> u8 {
    (digits & 0x5555_5555_5555_5555 & ((1 << (2 * position)) - 1)).count_ones() as u8
}

/// Registers are pooled by the ends in their key, which decide their size.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Register {
    pub ends: u8,
    pub number: u32,
}

/// What using a link does to the patterns.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effect {
    None,
    /// At the place after so many of the window's ends, and the ends of so many onlookers.
    Cup {
        ends: u8,
        onlookers: u8,
    },
    Cap {
        ends: u8,
        onlookers: u8,
    },
    /// The link spans the two ends of the list, and these say which of them hold an end.
    Across {
        last: bool,
        first: bool,
    },
}

impl Effect {
    /// The change to patterns on `ends` ends, where the bits of `onlooking` are the onlookers that hold one.
    #[inline(always)]
    pub fn change(self, ends: usize, onlooking: u32) -> Option<Change> {
        let place = |ends: u8, onlookers: u8| ends + (onlooking & ((1 << onlookers) - 1)).count_ones() as u8;
        let total = ends as u8;
        match self {
            Effect::None => None,
            Effect::Cup { ends, onlookers } => Some(Change::Cup(place(ends, onlookers))),
            Effect::Cap { ends, onlookers } => Some(Change::Cap(place(ends, onlookers))),
            Effect::Across { last: false, first: false } => Some(Change::Cup(total + 1)),
            Effect::Across { last: true, first: true } => Some(Change::Cap(total - 1)),
            Effect::Across { last: true, .. } => Some(Change::Rotate(total - 1)),
            Effect::Across { .. } => Some(Change::Rotate(1)),
        }
    }
}

/// A weight that a link contributes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Factor {
    One,
    /// By its index in the pass's list of other weights.
    Listed(u16),
}

/// A piece with two slots, with its weights when unused and when used. `None` is zero.
pub struct Link<'a> {
    pub slots: &'a [Slot],
    pub factors: [Option<Factor>; 2],
}

/// `target += factor * effect(source)`.
#[derive(Clone, Copy)]
pub struct Addition {
    pub target: Register,
    pub source: Register,
    pub effect: Effect,
    pub factor: Factor,
    /// The target holds rubbish, to be taken as zero.
    pub fresh: bool,
}

pub struct Program {
    pub inputs: Vec<(Digits, Register)>,
    pub additions: Vec<Addition>,
    /// Sorted. The keys that are missing have no weight.
    pub outputs: Vec<(Digits, Register)>,
    pub pools: Pools,
    /// The additions that read a register with each number of ends.
    pub reads: [usize; MAX_ENDS + 1],
    /// Bit `i`: some change takes place between onlookers `i - 1` and `i`.
    pub gaps: u32,
}

#[derive(Default)]
pub struct Pools {
    /// The registers that there are with each number of ends.
    pub sizes: [u32; MAX_ENDS + 1],
    free: [Vec<u32>; MAX_ENDS + 1],
}

impl Pools {
    fn take(&mut self, digits: Digits) -> Register {
        let ends = ends_before(digits, MAX_ENDS);
        let number = self.free[usize::from(ends)].pop().unwrap_or_else(|| {
            self.sizes[usize::from(ends)] += 1;
            self.sizes[usize::from(ends)] - 1
        });
        Register { ends, number }
    }
}

/// One way for a link to extend the states of a register.
#[derive(Clone, Copy)]
struct Term {
    /// The digits of the link's two junctions afterwards.
    target: [Digit; 2],
    source: Register,
    effect: Effect,
    factor: Factor,
}

impl Term {
    fn is_plain(&self) -> bool {
        self.effect == Effect::None && self.factor == Factor::One
    }
}

impl Program {
    /// `window` already marks every slot that the links will touch. It ends as the boundary after them.
    pub fn new(window: &mut Window, links: &[Link]) -> Program {
        let mut pools = Pools::default();
        let inputs: Vec<_> = keys(window).into_iter().map(|digits| (digits, pools.take(digits))).collect();
        let mut program =
            Program { outputs: inputs.clone(), inputs, additions: Vec::new(), pools, reads: [0; _], gaps: 0 };
        let mut links = links;
        while !links.is_empty() {
            let (count, pane) = pane(&window.boundary, links);
            let steps: Vec<_> = links[..count]
                .iter()
                .map(|link| {
                    (!window.touched, window.absorb(link.slots).expect("the plan sweeps only links that glue"), link)
                })
                .collect();
            links = &links[count..];
            let mut sources = std::mem::take(&mut program.outputs);
            sources.sort_unstable_by_key(|&(digits, _)| digits & !pane);
            let mut finished = Vec::with_capacity(sources.len());
            for part in sources.chunk_by(|one, next| one.0 & !pane == next.0 & !pane) {
                program.outputs.extend_from_slice(part);
                steps.iter().for_each(|(onlookers, absorption, link)| program.absorb(absorption, *onlookers, link));
                finished.append(&mut program.outputs);
            }
            program.outputs = finished;
        }
        program.outputs.sort_unstable_by_key(|output| output.0);
        program
    }

    fn absorb(&mut self, absorption: &Absorption, onlookers: u64, link: &Link) {
        let [one, other] = absorption.old;
        let at = one.or(other).unwrap_or(0);
        let across = one.is_some() && other == Some(0);
        let onlookers = (onlookers & ((1 << at) - 1)).count_ones() as u8;
        self.gaps |= 1 << onlookers;
        let kinds = absorption.new.map(|new| new.map_or(Kind::Closed, |(slot, _)| slot.kind()));
        let own: Digits = absorption.old.iter().flatten().map(|position| 3 << (2 * position)).sum();

        let mut sources = std::mem::take(&mut self.outputs);
        sources.sort_unstable_by_key(|&(digits, _)| digits & !own);
        // Keys that differ only at the link's junctions feed each other, and no others.
        for family in sources.chunk_by(|one, next| one.0 & !own == next.0 & !own) {
            let mut terms = SmallVec::<[Term; 18]>::new();
            for &(digits, source) in family {
                let before = absorption.old.map(|position| position.map_or(0, |position| digit(digits, position)));
                for used in 0..2 {
                    let after = [0, 1].map(|i| kinds[i].settle(before[i] + used));
                    let (Some(factor), [Some(left), Some(right)]) = (link.factors[usize::from(used)], after) else {
                        continue;
                    };
                    let ends = ends_before(digits, at);
                    let effect = match before.map(|digit| digit == END) {
                        _ if used == 0 => Effect::None,
                        [last, first] if across => Effect::Across { last, first },
                        [false, false] => Effect::Cup { ends, onlookers },
                        [true, true] => Effect::Cap { ends, onlookers },
                        _ => Effect::None,
                    };
                    terms.push(Term { target: [left, right], source, effect, factor });
                }
            }
            let key = |target: [Digit; 2]| absorption.rearrange(family[0].0, 2, target.map(u64::from));
            let first_output = self.outputs.len();
            self.emit(terms, key);
            for &(_, source) in family {
                if self.outputs[first_output..].iter().all(|output| output.1 != source) {
                    self.pools.free[usize::from(source.ends)].push(source.number);
                }
            }
        }
    }

    /// Sums the terms of each target, in a source's own register wherever nothing else still needs it.
    fn emit(&mut self, mut terms: SmallVec<[Term; 18]>, key: impl Fn([Digit; 2]) -> Digits) {
        let first_output = self.outputs.len();
        while !terms.is_empty() {
            let unclaimed = |term: &&Term| {
                term.is_plain() && self.outputs[first_output..].iter().all(|output| output.1 != term.source)
            };
            let alone = |term: &&Term| terms.iter().filter(|other| other.target == term.target).count() == 1;
            let last_reader = |term: &&Term| terms.iter().filter(|other| other.source == term.source).count() == 1;
            let heir =
                terms.iter().filter(unclaimed).find(alone).or_else(|| terms.iter().filter(unclaimed).find(last_reader));
            let heir = heir.copied();
            let needs_fresh = |term: &&Term| !terms.iter().any(|other| other.target == term.target && other.is_plain());
            let chosen = heir.or_else(|| terms.iter().find(needs_fresh).copied()).unwrap_or(terms[0]).target;

            let digits = key(chosen);
            let target = heir.map_or_else(|| self.pools.take(digits), |heir| heir.source);
            let mut fresh = heir.is_none();
            for &Term { source, effect, factor, .. } in
                terms.iter().filter(|term| term.target == chosen && term.source != target)
            {
                self.additions.push(Addition { target, source, effect, factor, fresh });
                self.reads[usize::from(source.ends)] += 1;
                fresh = false;
            }
            terms.retain(|term| term.target != chosen);
            self.outputs.push((digits, target));
        }
    }
}

/// A window within the window: how many of `links` touch only a few slots of `boundary`, and those slots' digits.
/// Finishing them for one key of the other slots before the next keeps their blocks in a nearer cache.
fn pane(boundary: &[Slot], links: &[Link]) -> (usize, Digits) {
    let mut pane: Digits = 0;
    for (count, link) in links.iter().enumerate() {
        let touched =
            boundary.iter().enumerate().filter(|(_, slot)| link.slots.iter().any(|end| end.junction == slot.junction));
        let wider = touched.fold(pane, |pane, (position, _)| pane | 3 << (2 * position));
        if wider.count_ones() > 2 * crate::frontier::plan::knob("PANE", 4.0) as u32 {
            return (count, pane);
        }
        pane = wider;
    }
    (links.len(), pane)
}

/// Every key of the window, in ascending order.
pub fn keys(window: &Window) -> Vec<Digits> {
    let inside = window.boundary.iter().enumerate().filter(|&(position, _)| window.holds(position));
    inside.fold(vec![0], |keys, (position, slot)| {
        let digits = slot.kind().digits().map(|digit| u64::from(digit) << (2 * position));
        digits.flat_map(|digit| keys.iter().map(move |key| key | digit)).collect()
    })
}

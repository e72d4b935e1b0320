//! Turns the links of a pass into a straight list of additions between blocks.
//!
//! The digits of the passive slots never change, so one program serves every key of theirs. It works on
//! registers, one block for each key of the window. Where a block only changes its key, the register
//! is renamed and nothing moves; that leaves about one addition for each state and cell.

use super::effect::{self, Effect, Factor, Sum, Term, WeightedLink};
use crate::engine::frontier::boundary::{Digit, Slot};
use crate::engine::frontier::pattern::{Change, MAX_ENDS};
use crate::engine::frontier::window::{Absorption, Window};

/// So many slots keep a typical tile in the first-level cache.
const TILE_SLOTS: u32 = 4;

/// A key of the window: two bits for each position of the boundary, and zero for the passive slots.
pub type Digits = u64;

pub fn digit(digits: Digits, position: usize) -> Digit {
    (digits >> (2 * position) & 3) as Digit
}

pub fn ends_before(digits: Digits, position: usize) -> u8 {
    (digits & 0x5555_5555_5555_5555 & ((1 << (2 * position)) - 1)).count_ones() as u8
}

/// Registers are pooled by the ends in their key, which decide their size.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Register {
    pub ends: u8,
    pub number: u32,
}

/// `target += factor * effect(source)`.
#[derive(Clone, Copy)]
pub struct Addition {
    pub target: Register,
    pub source: Register,
    effect: Effect,
    /// The link lies after so many of the window's ends, and so many passive slots.
    ends_before: u8,
    passives_before: u8,
    pub factor: Factor,
    /// The target holds rubbish, to be taken as zero.
    pub fresh: bool,
}

impl Addition {
    /// The change to patterns on `ends` ends, where the bits of `passive_ends` are the passive slots that hold one.
    #[inline(always)]
    pub fn change(&self, ends: usize, passive_ends: u32) -> Option<Change> {
        let place = self.ends_before + (passive_ends & ((1 << self.passives_before) - 1)).count_ones() as u8;
        self.effect.change(place, ends)
    }
}

pub struct Program {
    pub inputs: Vec<(Digits, Register)>,
    pub additions: Vec<Addition>,
    /// Sorted. The keys that are missing have no weight.
    pub outputs: Vec<(Digits, Register)>,
    pub pools: Pools,
    /// The additions that read a register with each number of ends.
    pub reads: [usize; MAX_ENDS + 1],
    /// Bit `i`: some change takes place between passive slots `i - 1` and `i`.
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

/// A link of the pass, and its sums for each set of blocks that has been met.
struct LinkSums<'a> {
    link: &'a WeightedLink<'a>,
    absorption: Absorption,
    /// The positions of the passive slots beforehand, as bits.
    passives: u64,
    known: Vec<(u16, Vec<Sum>)>,
}

impl Program {
    /// `window` already marks every slot that the links will touch. It ends as the boundary after them.
    /// Unless it `overwrites`, each register keeps its first sum to the end.
    pub fn new(window: &mut Window, mut links: &[WeightedLink], overwrites: bool) -> Program {
        let mut pools = Pools::default();
        let inputs: Vec<_> = keys(window).into_iter().map(|digits| (digits, pools.take(digits))).collect();
        let mut program =
            Program { outputs: inputs.clone(), inputs, additions: Vec::new(), pools, reads: [0; _], gaps: 0 };
        let (mut part, mut next) = (Vec::new(), Vec::new());
        while !links.is_empty() {
            let (count, tile) = tile(&window.boundary, links);
            let step = |link| {
                let (link, passives): (&WeightedLink, _) = (link, !window.touched);
                let absorption = window.absorb(link.slots).expect("the plan sweeps only links that glue");
                LinkSums { link, absorption, passives, known: Vec::new() }
            };
            let mut steps: Vec<LinkSums> = links[..count].iter().map(step).collect();
            links = &links[count..];
            let mut sources = std::mem::take(&mut program.outputs);
            sources.sort_unstable_by_key(|&(digits, _)| digits & !tile);
            for blocks in sources.chunk_by(|one, next| one.0 & !tile == next.0 & !tile) {
                part.extend_from_slice(blocks);
                for step in &mut steps {
                    program.absorb(step, &mut part, &mut next, overwrites);
                    std::mem::swap(&mut part, &mut next);
                    next.clear();
                }
                program.outputs.append(&mut part);
            }
        }
        program.outputs.sort_unstable_by_key(|output| output.0);
        program
    }

    fn absorb(
        &mut self,
        step: &mut LinkSums,
        sources: &mut [(Digits, Register)],
        targets: &mut Vec<(Digits, Register)>,
        overwrites: bool,
    ) {
        let Absorption { old, new, .. } = step.absorption;
        let at = step.absorption.position();
        let passives_before = (step.passives & ((1 << at) - 1)).count_ones() as u8;
        self.gaps |= 1 << passives_before;
        let own: Digits = old.iter().flatten().map(|position| 3 << (2 * position)).sum();
        let placed = |i: usize, digit: Digit| new[i].map_or(0, |(_, position)| u64::from(digit) << (2 * position));

        sources.sort_unstable_by_key(|&(digits, _)| digits & !own);
        // Keys that differ only at the link's junctions feed each other, and no others.
        for family in sources.chunk_by(|one, next| one.0 & !own == next.0 & !own) {
            let (mut registers, mut present) = ([family[0].1; 9], 0u16);
            for &(digits, register) in family {
                let pair = effect::pair(old.map(|position| position.map_or(0, |position| digit(digits, position))));
                registers[pair] = register;
                present |= 1 << pair;
            }
            let known = step.known.iter().position(|known| known.0 == present).unwrap_or_else(|| {
                step.known.push((present, effect::sums(&step.absorption, step.link, present, overwrites)));
                step.known.len() - 1
            });
            let (others, ends_before) =
                (step.absorption.rearrange(family[0].0, 2, [0, 0]), ends_before(family[0].0, at));
            for sum in &step.known[known].1 {
                let digits = others | placed(0, sum.digits[0]) | placed(1, sum.digits[1]);
                let target = sum.reuses.map_or_else(|| self.pools.take(digits), |source| registers[source]);
                present &= !sum.reuses.map_or(0, |source| 1 << source);
                for (index, &Term { source, effect, factor, .. }) in sum.terms.iter().enumerate() {
                    let (source, fresh) = (registers[source], index == 0 && sum.reuses.is_none());
                    self.additions.push(Addition {
                        target,
                        source,
                        effect,
                        ends_before,
                        passives_before,
                        factor,
                        fresh,
                    });
                    self.reads[usize::from(source.ends)] += 1;
                }
                targets.push((digits, target));
            }
            for spent in (0..9).filter(|pair| overwrites && present >> pair & 1 == 1).map(|pair| registers[pair]) {
                self.pools.free[usize::from(spent.ends)].push(spent.number);
            }
        }
    }
}

/// A window within the window: how many of `links` touch only a few slots of `boundary`, and those slots' digits.
/// Finishing them for one key of the other slots before the next keeps their blocks in a nearer cache.
fn tile(boundary: &[Slot], links: &[WeightedLink]) -> (usize, Digits) {
    let mut tile: Digits = 0;
    for (count, link) in links.iter().enumerate() {
        let touched =
            boundary.iter().enumerate().filter(|(_, slot)| link.slots.iter().any(|end| end.junction == slot.junction));
        let wider = touched.fold(tile, |tile, (position, _)| tile | 3 << (2 * position));
        if wider.count_ones() > 2 * TILE_SLOTS {
            return (count, tile);
        }
        tile = wider;
    }
    (links.len(), tile)
}

/// Every key of the window, in ascending order.
pub fn keys(window: &Window) -> Vec<Digits> {
    let inside = window.boundary.iter().enumerate().filter(|&(position, _)| window.holds(position));
    inside.fold(vec![0], |keys, (position, slot)| {
        let digits = slot.kind().digits().map(|digit| u64::from(digit) << (2 * position));
        digits.flat_map(|digit| keys.iter().map(move |key| key | digit)).collect()
    })
}

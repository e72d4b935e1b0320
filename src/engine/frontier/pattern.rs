//! Link patterns: how the fragment ends on a boundary pair up inside the piece.
//!
//! An even number of ends pair up without crossing. Of an odd number, one leads to the path's far
//! end and the others pair up. Patterns are numbered densely, and all that happens to them is a few
//! [`Change`]s, each worked out once into a table of numbers.

use std::sync::OnceLock;

use fixedbitset::FixedBitSet;
use smallvec::SmallVec;

use crate::engine::brackets::{CLOSING, FAR, Meeting, OPENING, Symbol, meet, partner};

/// The most ends that a pattern can have, and so the most slots that a table can have.
pub const MAX_ENDS: usize = 30;
/// In a map: the change closes a loop, so the pattern is dropped.
pub const DEAD: u32 = u32::MAX;

/// `COMPLETIONS[n][d]`: the ways to close `d` open brackets with `n` more brackets.
const COMPLETIONS: [[u32; MAX_ENDS + 3]; MAX_ENDS + 1] = {
    let mut table = [[0; MAX_ENDS + 3]; MAX_ENDS + 1];
    table[0][0] = 1;
    let mut n = 1;
    while n <= MAX_ENDS {
        let mut depth = 0;
        while depth <= n {
            table[n][depth] = table[n - 1][depth + 1] + if depth > 0 { table[n - 1][depth - 1] } else { 0 };
            depth += 1;
        }
        n += 1;
    }
    table
};

/// The number of patterns on so many ends.
pub fn count(ends: usize) -> usize {
    COMPLETIONS[ends & !1][0] as usize * if ends % 2 == 1 { ends } else { 1 }
}

/// A change to the ends of a pattern, at a position among them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Change {
    /// Connects this end to the next, cyclically.
    Cap(u8),
    /// Inserts the two ends of a new fragment. One past the last place, it puts them last and first.
    Cup(u8),
    /// Connects this end to the path's far end.
    Stop(u8),
    /// Inserts an end that leads to the path's far end.
    Spring(u8),
    /// Makes this end the first.
    Rotate(u8),
    /// Reverses the order of the ends.
    Reflect,
}

impl Change {
    pub fn ends_after(self, ends: usize) -> usize {
        match self {
            Change::Cap(_) => ends - 2,
            Change::Cup(_) => ends + 2,
            Change::Stop(_) => ends - 1,
            Change::Spring(_) => ends + 1,
            Change::Rotate(_) | Change::Reflect => ends,
        }
    }
}

/// A pattern spelled out.
pub struct Brackets(pub SmallVec<[Symbol; 32]>);

impl Brackets {
    pub fn of(ends: usize, pattern: usize) -> Brackets {
        let paired = ends & !1;
        let pairings = COMPLETIONS[paired][0] as usize;
        let (mut symbols, mut rank, mut depth) = (SmallVec::new(), (pattern % pairings) as u32, 0);
        for left in (0..paired).rev() {
            let opening = COMPLETIONS[left][depth + 1];
            symbols.push(if rank < opening { OPENING } else { CLOSING });
            (rank, depth) = if rank < opening { (rank, depth + 1) } else { (rank - opening, depth - 1) };
        }
        if ends > paired {
            symbols.insert(pattern / pairings, FAR);
        }
        Brackets(symbols)
    }

    fn number(&self) -> u32 {
        let paired = self.0.len() & !1;
        let (mut number, mut depth, mut left) = (0, 0, paired);
        for (position, &symbol) in self.0.iter().enumerate() {
            match symbol {
                FAR => number += position as u32 * COMPLETIONS[paired][0],
                OPENING => (left, depth) = (left - 1, depth + 1),
                _ => (number, left, depth) = (number + COMPLETIONS[left - 1][depth + 1], left - 1, depth - 1),
            }
        }
        number
    }

    fn partner(&self, at: usize) -> usize {
        partner(at, self.0[at], |place| self.0.get(place).copied()).expect("brackets are balanced")
    }

    /// `None` if it closes a loop.
    fn changed(mut self, change: Change) -> Option<Brackets> {
        let ends = self.0.len();
        match change {
            Change::Cap(at) if usize::from(at) + 1 == ends => {
                return self.changed(Change::Rotate(1))?.changed(Change::Cap(at - 1));
            }
            Change::Cap(at) => {
                let at = usize::from(at);
                match meet(self.0[at], self.0[at + 1]) {
                    Meeting::Loop => return None,
                    Meeting::Relabels(side, symbol) => {
                        let partner = self.partner(at + side);
                        self.0[partner] = symbol;
                    }
                    Meeting::Plain | Meeting::Complete => {}
                }
                self.0.drain(at..at + 2);
            }
            Change::Cup(at) => {
                self.0.insert(usize::from(at).min(ends), CLOSING);
                self.0.insert(usize::from(at) % (ends + 1), OPENING);
            }
            Change::Stop(at) => return self.changed(Change::Spring(at))?.changed(Change::Cap(at)),
            Change::Spring(at) => self.0.insert(at.into(), FAR),
            Change::Rotate(at) => {
                // A fragment that spans the new beginning has its ends change places.
                let (mut turned, at) = (self.0.clone(), usize::from(at));
                let fragments = (0..at).filter(|&end| self.0[end] == OPENING).map(|end| (end, self.partner(end)));
                fragments.filter(|&(_, other)| other >= at).for_each(|(end, other)| turned.swap(end, other));
                turned.rotate_left(at);
                self.0 = turned;
            }
            Change::Reflect => {
                let mirrored = |&symbol: &Symbol| match symbol {
                    OPENING => CLOSING,
                    CLOSING => OPENING,
                    other => other,
                };
                self.0 = self.0.iter().rev().map(mirrored).collect();
            }
        }
        Some(self)
    }
}

const PLACES: usize = MAX_ENDS + 1;
const CHANGES: usize = 6;

/// A map as a list of patterns and what they become, without the dead ones, so that a loop over it never branches.
pub struct PatternMap {
    pub pairs: Box<[[u32; 2]]>,
    /// So many pairs at the front are the first to reach their pattern, and no later pair is.
    pub firsts: usize,
}

#[derive(Default)]
struct Forms {
    map: OnceLock<Box<[u32]>>,
    moves: OnceLock<PatternMap>,
    /// For each pattern afterwards, those that become it.
    sources: OnceLock<Box<[SmallVec<[u32; 4]>]>>,
}

/// The maps of all changes, each made on first use.
#[derive(Default)]
pub struct Maps([OnceLock<Box<[Forms]>>; PLACES]);

impl Maps {
    #[inline(always)]
    fn forms(&self, ends: usize, change: Change) -> &Forms {
        let (kind, at) = match change {
            Change::Cap(at) => (0, at),
            Change::Cup(at) => (1, at),
            Change::Stop(at) => (2, at),
            Change::Spring(at) => (3, at),
            Change::Rotate(at) => (4, at),
            Change::Reflect => (5, 0),
        };
        let forms = self.0[ends].get_or_init(|| (0..CHANGES * (ends + 2)).map(|_| Forms::default()).collect());
        &forms[usize::from(at) * CHANGES + kind]
    }

    /// For each pattern on `ends` ends, the pattern that `change` makes of it, or [`DEAD`].
    #[inline(always)]
    pub fn get(&self, ends: usize, change: Change) -> &[u32] {
        self.forms(ends, change).map.get_or_init(|| map(ends, change).collect())
    }

    /// The patterns on `ends` ends that `change` makes into `pattern`.
    pub fn sources(&self, ends: usize, change: Change, pattern: u32) -> &[u32] {
        let sources = self.forms(ends, change).sources.get_or_init(|| {
            let mut sources = vec![SmallVec::new(); count(change.ends_after(ends))];
            self.moves(ends, change).pairs.iter().for_each(|&[from, to]| sources[to as usize].push(from));
            sources.into()
        });
        &sources[pattern as usize]
    }

    #[inline(always)]
    pub fn moves(&self, ends: usize, change: Change) -> &PatternMap {
        self.forms(ends, change).moves.get_or_init(|| {
            let mut reached = FixedBitSet::with_capacity(count(change.ends_after(ends)));
            let alive = (0..).zip(map(ends, change)).filter(|&(_, to)| to != DEAD).map(<[u32; 2]>::from);
            let (firsts, rest): (Vec<_>, Vec<_>) = alive.partition(|&[_, to]| !reached.put(to as usize));
            PatternMap { firsts: firsts.len(), pairs: [firsts, rest].concat().into() }
        })
    }
}

fn map(ends: usize, change: Change) -> impl Iterator<Item = u32> {
    (0..count(ends)).map(move |pattern| Brackets::of(ends, pattern).changed(change).map_or(DEAD, |it| it.number()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbering_is_dense() {
        assert_eq!((0..9).map(count).collect::<Vec<_>>(), [1, 1, 1, 3, 2, 10, 5, 35, 14]);
        for ends in 0..12 {
            assert!((0..count(ends)).all(|pattern| Brackets::of(ends, pattern).number() as usize == pattern));
        }
    }

    #[test]
    fn a_cap_closes_its_own_cup_and_straightens_a_neighbour() {
        let maps = Maps::default();
        for ends in 3..10 {
            for (pattern, &cupped) in maps.get(ends, Change::Cup(1)).iter().enumerate() {
                assert_eq!(maps.get(ends + 2, Change::Cap(1))[cupped as usize], DEAD);
                assert_eq!(maps.get(ends + 2, Change::Cap(2))[cupped as usize] as usize, pattern);
            }
        }
    }
}

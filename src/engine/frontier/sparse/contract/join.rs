//! Which states of two tables fit together, and the state that each such pair makes. No weight is touched here.
//!
//! The smaller table is the side. Each of its states is a list of fragments, which are laid into copies of the main
//! table's states one by one. Both tables are sorted into classes that agree on the slots they share, so whether two
//! states fit is decided once for two classes, and the loops over a class hardly branch.

use std::array::from_fn;
use std::ops::Range;

use bytemuck::{cast_slice, cast_slice_mut};

use super::fragment::{COMPLETE, Fragment, lay};
use super::state::{
    END, FULL, HEAD, MATE, MOST_WORDS, Mask, Numbering, TERMINAL, bytes_of, ends, fulls, occupancy, slots_mut,
};
use super::table::{Part, Span};
use crate::Error;
use crate::engine::frontier::sparse::network::Network;
use crate::engine::frontier::sparse::plan::{MOST_SLOTS, Slot};

/// So many states get a fragment before the next is taken up, so that no load waits for a store.
const BATCH: usize = 256;
/// The terms are handed on when they are so many, unless all are wanted at once.
const MOST_WAITING: usize = 1 << 14;

struct SideState {
    index: u32,
    fragments: Range<u32>,
    is_complete: bool,
}

struct SideClass {
    /// Its ends among the closing slots, by which the classes are sorted.
    signature: u64,
    occupancy: Mask,
    states: Range<usize>,
}

/// The pairs of states that fit.
#[derive(Default)]
pub struct Terms {
    /// A state of the main table, and the state that it makes.
    pub pairs: Vec<[u32; 2]>,
    /// A state of the side, and where the pairs that are made with it end.
    runs: Vec<(u32, usize)>,
}

impl Terms {
    /// Each state of the side, with its pairs.
    pub fn by_side(&self) -> impl Iterator<Item = (usize, &[[u32; 2]])> {
        let mut start = 0;
        self.runs.iter().map(move |&(side, end)| (side as usize, &self.pairs[std::mem::replace(&mut start, end)..end]))
    }

    /// What they may take, even while they grow.
    pub fn bytes(&self) -> usize {
        3 * (size_of_val(&self.pairs[..]) + size_of_val(&self.runs[..]))
    }

    pub fn clear(&mut self) {
        self.pairs.clear();
        self.runs.clear();
    }
}

/// The memory that a worker keeps from one join to the next.
#[derive(Default)]
pub struct Scratch {
    classes: Numbering,
    class_of: Vec<u32>,
    /// The main states by class: where each class ends, their indices, and the states.
    class_ends: Vec<u32>,
    indices: Vec<u32>,
    sorted: Vec<u64>,
    batch: Vec<u64>,
    pub made: Numbering,
    pub terms: Terms,
}

/// Gets the terms so far and the number of states that have been made. It may clear the terms.
pub type Flush<'a> = &'a mut dyn FnMut(&mut Terms, usize) -> Result<(), Error>;

pub struct Join {
    /// The slots that both tables have.
    pub shared: Mask,
    /// Of those, the slots with no link left outside; with at most one; and that must have been visited by now.
    closing: Mask,
    nearly_closed: Mask,
    required: Mask,
    is_directed: bool,
    /// One more than the highest slot that is in use during the join.
    pub slots: usize,
    classes: Vec<SideClass>,
    states: Vec<SideState>,
    fragments: Vec<Fragment>,
}

impl Join {
    /// What it takes for each state of the side, at most.
    pub const BYTES_PER_STATE: usize = 2 * size_of::<Mask>() + size_of::<SideClass>() + 64;

    /// Turns `slots`, those of the main table, into those of the result. New ones are taken from `first_slot` on.
    pub fn new<Lane>(
        network: &Network,
        slots: &mut Vec<Option<Slot>>,
        first_slot: usize,
        (side_slots, side, words): (&[Option<Slot>], &Part<Lane>, usize),
    ) -> Join {
        let (classes, states, fragments) = Default::default();
        let [shared, closing, nearly_closed, required] = [Mask::default(); 4];
        let is_directed = network.is_directed;
        let mut join =
            Join { shared, closing, nearly_closed, required, is_directed, slots: 0, classes, states, fragments };
        let mut places = [TERMINAL; MOST_SLOTS + 1];
        for (index, &theirs) in side_slots.iter().enumerate().filter_map(|(i, slot)| Some((i, slot.as_ref()?))) {
            places[index] = join.take_slot(network, slots, first_slot, theirs) as u8;
        }
        join.slots = slots.len();
        slots.iter_mut().for_each(|slot| *slot = slot.filter(|slot| slot.outside > 0));
        while slots.pop_if(|slot| slot.is_none()).is_some() {}
        join.read_side(side, words, &places[..side_slots.len()]);
        join
    }

    /// Gives the place of a slot of the side among `slots`.
    fn take_slot(
        &mut self,
        network: &Network,
        slots: &mut Vec<Option<Slot>>,
        first_slot: usize,
        theirs: Slot,
    ) -> usize {
        let own =
            slots.iter().enumerate().find_map(|(i, it)| Some((i, it.filter(|it| it.junction == theirs.junction)?)));
        let Some((place, own)) = own else {
            let is_free = |&place: &usize| slots.get(place).is_none_or(Option::is_none);
            let place = (first_slot..=MOST_SLOTS).chain(1..first_slot).find(is_free).expect("the plan has room");
            slots.resize(slots.len().max(place + 1), None);
            slots[place] = Some(theirs);
            return place;
        };
        let slot = own.with(theirs);
        // A side that is down to one link outside has been held to the rule, and no longer tells full from unused.
        let is_settled = [own, theirs].iter().any(|it| it.inside > 1 && it.outside <= 1);
        let is_required = network.is_required[slot.junction as usize] && !is_settled;
        let sets = [&mut self.shared, &mut self.closing, &mut self.nearly_closed, &mut self.required];
        let belongs = [true, slot.outside == 0, slot.outside <= 1, slot.outside <= 1 && is_required];
        sets.into_iter().zip(belongs).for_each(|(set, belongs)| slots_mut(set)[place] = if belongs { END } else { 0 });
        slots[place] = Some(slot);
        place
    }

    fn read_side<Lane>(&mut self, side: &Part<Lane>, words: usize, places: &[u8]) {
        let mut entries = Vec::with_capacity(side.states.len() / words);
        for (index, state) in side.states.chunks_exact(words).enumerate() {
            if side.spans.get(index).is_some_and(|span| span.len == 0) {
                continue;
            }
            let (bytes, first, mut occupancy) = (cast_slice::<_, u8>(state), self.fragments.len(), Mask::default());
            for (slot, &byte) in bytes.iter().enumerate().take(places.len()).skip(1).filter(|(_, byte)| **byte != 0) {
                slots_mut(&mut occupancy)[usize::from(places[slot])] = if byte & END != 0 { END } else { FULL };
                let mate = usize::from(byte & MATE);
                if byte & END != 0 && mate < slot {
                    let is_head = byte & HEAD != 0;
                    let heads =
                        [is_head, if mate == usize::from(TERMINAL) { !is_head } else { bytes[mate] & HEAD != 0 }];
                    self.fragments.push(Fragment { ends: [places[slot], places[mate]], heads });
                }
            }
            let fragments = first as u32..self.fragments.len() as u32;
            let state = SideState { index: index as u32, fragments, is_complete: bytes[0] != 0 };
            entries.push((self.signature(&occupancy), occupancy, state));
        }
        entries.sort_unstable_by_key(|(signature, occupancy, state)| (*signature, *occupancy, state.index));
        for (signature, occupancy, state) in entries {
            match self.classes.last_mut().filter(|class| class.occupancy == occupancy) {
                Some(class) => class.states.end += 1,
                None => self.classes.push(SideClass {
                    signature,
                    occupancy,
                    states: self.states.len()..self.states.len() + 1,
                }),
            }
            self.states.push(state);
        }
    }

    /// Two states can fit only if it is the same for both.
    #[inline(always)]
    fn signature(&self, occupancy: &[u64]) -> u64 {
        let words = occupancy.iter().zip(&self.closing).map(|(word, closing)| ends(word & closing));
        // The words have only their top bits, so each gets another place in the bytes.
        words.zip(0..).fold(0, |signature, (word, shift)| signature | word >> shift)
    }

    /// Leaves the states that are made from `states`, which have so many `words`, and the last terms in `scratch`.
    pub fn find_terms(
        &self,
        (states, spans, words): (&[u64], &[Span], usize),
        scratch: &mut Scratch,
        flush: Flush,
    ) -> Result<(), Error> {
        match words {
            2 => self.find::<2>(states.as_chunks().0, spans, scratch, flush),
            3 => self.find::<3>(states.as_chunks().0, spans, scratch, flush),
            4 => self.find::<4>(states.as_chunks().0, spans, scratch, flush),
            _ => self.find::<MOST_WORDS>(states.as_chunks().0, spans, scratch, flush),
        }
    }

    fn find<const K: usize>(
        &self,
        states: &[[u64; K]],
        spans: &[Span],
        scratch: &mut Scratch,
        flush: Flush,
    ) -> Result<(), Error> {
        self.sort_by_class(states, spans, scratch);
        let Scratch { classes, class_ends, indices, sorted, batch, made, terms, .. } = scratch;
        made.clear(states.len());
        terms.clear();
        batch.resize(BATCH * K + MOST_WORDS, 0);
        let (mut start, mut flushed) = (0, 0);
        for (class, &end) in classes.words.as_chunks::<K>().0.iter().zip(&class_ends[..]) {
            let members = std::mem::replace(&mut start, end) as usize..end as usize;
            let signature = self.signature(class);
            let candidates = &self.classes[self.classes.partition_point(|side| side.signature < signature)..];
            for side in candidates.iter().take_while(|side| side.signature == signature) {
                let Some(finish) = self.fit(class, &side.occupancy) else { continue };
                for state in &self.states[side.states.clone()] {
                    for first in members.clone().step_by(BATCH) {
                        let members = first..members.end.min(first + BATCH);
                        batch[..members.len() * K].copy_from_slice(&sorted[members.start * K..members.end * K]);
                        self.add_state(state, &finish, &indices[members], batch, made, &mut terms.pairs);
                    }
                    terms.runs.push((state.index, terms.pairs.len()));
                    if terms.pairs.len() + terms.runs.len() >= flushed + MOST_WAITING {
                        flush(terms, made.len)?;
                        flushed = terms.pairs.len() + terms.runs.len();
                    }
                }
            }
        }
        Ok(())
    }

    fn sort_by_class<const K: usize>(&self, states: &[[u64; K]], spans: &[Span], scratch: &mut Scratch) {
        let Scratch { classes, class_of, class_ends, indices, sorted, .. } = scratch;
        classes.clear(states.len().min(BATCH));
        class_of.clear();
        for states in states.chunks(BATCH) {
            let class = |state: &[u64; K]| from_fn(|i| occupancy(state[i], self.shared[i]));
            classes.extend::<K>(states.len(), |classes| {
                class_of.extend(states.iter().map(|it| classes.number(class(it))))
            });
        }
        let live =
            || class_of.iter().enumerate().filter(|(index, _)| spans.get(*index).is_none_or(|span| span.len > 0));
        class_ends.clear();
        class_ends.resize(classes.len, 0);
        live().for_each(|(_, &class)| class_ends[class as usize] += 1);
        class_ends.iter_mut().fold(0, |start, size| start + std::mem::replace(size, start));
        indices.resize(indices.len().max(states.len()), 0);
        sorted.resize(sorted.len().max(states.len() * K), 0);
        let sorted = sorted.as_chunks_mut::<K>().0;
        for (index, &class) in live() {
            let place = class_ends[class as usize] as usize;
            (indices[place], sorted[place]) = (index as u32, states[index]);
            class_ends[class as usize] += 1;
        }
    }

    /// If two classes with one signature fit: the bits of a state to keep once it has the fragments, and those to set.
    #[inline(always)]
    fn fit<const K: usize>(&self, main: &[u64; K], side: &Mask) -> Option<[[u64; K]; 2]> {
        let used = |word| ends(word) | fulls(word);
        let faults = |i: usize| {
            let is_crowded = fulls(main[i]) & used(side[i]) | fulls(side[i]) & used(main[i]);
            is_crowded | self.required[i] & !(used(main[i]) | used(side[i]))
        };
        if (0..K).fold(0, |all, i| all | faults(i)) != 0 {
            return None;
        }
        let filled: [u64; K] = from_fn(|i| ends(main[i] & side[i]) | fulls(side[i]));
        let keep = from_fn(|i| !bytes_of(filled[i] | fulls(main[i]) & self.nearly_closed[i]));
        Some([keep, from_fn(|i| (filled[i] & !self.nearly_closed[i]) >> 1)])
    }

    /// Joins a state of the side to each in `batch`, which are the main states with these `indices`.
    #[inline(always)]
    fn add_state<const K: usize>(
        &self,
        side: &SideState,
        [keep, set]: &[[u64; K]; 2],
        indices: &[u32],
        batch: &mut [u64],
        made: &mut Numbering,
        pairs: &mut Vec<[u32; 2]>,
    ) {
        let (bytes, mut outcomes) = (cast_slice_mut::<_, u8>(batch), [0u8; BATCH]);
        let outcomes = &mut outcomes[..indices.len()];
        for (outcome, state) in outcomes.iter_mut().zip(bytes.chunks_exact_mut(8 * K)) {
            *outcome = std::mem::take(&mut state[0]) | if side.is_complete { COMPLETE } else { 0 };
        }
        for fragment in &self.fragments[side.fragments.start as usize..side.fragments.end as usize] {
            if self.is_directed {
                lay::<true>(fragment, bytes, 8 * K, outcomes);
            } else {
                lay::<false>(fragment, bytes, 8 * K, outcomes);
            }
        }
        made.extend::<K>(indices.len(), |made| {
            for ((state, &outcome), &index) in batch.as_chunks::<K>().0.iter().zip(&*outcomes).zip(indices) {
                let mut state: [u64; K] = from_fn(|i| state[i] & keep[i] | set[i]);
                if outcome != 0 {
                    // A complete path leaves no room for another fragment.
                    if outcome != COMPLETE || state.iter().any(|&word| ends(word) != 0) {
                        continue;
                    }
                    state[0] |= u64::from_ne_bytes([FULL, 0, 0, 0, 0, 0, 0, 0]);
                }
                pairs.push([index, made.number(state)]);
            }
        });
    }
}

//! Where each state of a table lies.
//!
//! A key gives every slot a digit. The states of a key, one for each pattern on its ends, form a dense block.

use std::ops::Range;

use smallvec::SmallVec;

use crate::engine::frontier::boundary::{Census, Digit, END, FarEnd, Slot};
use crate::engine::frontier::pattern;

/// Some slots' share of a key. The shares of disjoint slots add up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key {
    /// Two mixed-radix numbers, one in each half, so that the tables they index stay small.
    index: u64,
    /// The slots that hold an end, by position on the boundary.
    pub ends: u32,
}

impl std::ops::Add for Key {
    type Output = Key;

    #[inline(always)]
    fn add(self, other: Key) -> Key {
        Key { index: self.index + other.index, ends: self.ends | other.ends }
    }
}

impl Key {
    #[inline(always)]
    pub fn end_count(self) -> usize {
        self.ends.count_ones() as usize
    }
}

/// A key is a mixed-radix number, and this says which of its places holds the digit of each slot. Tables with one
/// census have the same places, so a sweep can reuse a table's memory by giving the places of old slots to new ones.
#[derive(Clone)]
pub struct DigitOrder {
    /// That of the layout's places. A slot may have a place with more values than it needs.
    pub census: Census,
    /// For each slot, which of them holds it.
    pub places: SmallVec<[u8; 16]>,
}

impl DigitOrder {
    /// The values of a slot's place.
    pub fn radix(&self, position: usize) -> usize {
        match usize::from(self.places[position]) {
            place if place < self.census.binary => 2,
            place if place < self.census.binary + self.census.ternary => 3,
            _ => 1,
        }
    }
}

pub struct Layout {
    pub far_end: FarEnd,
    /// For each slot, the keys of its digits 0, 1 and 2, where it has them.
    keys: Vec<[Option<Key>; 3]>,
    /// For each high index, the first state, and where its row of `low` begins.
    high: Vec<(usize, usize)>,
    /// A row for each number of ends in the high half: the first state of each low index.
    low: Vec<usize>,
    row_len: usize,
    pub states: usize,
}

/// The order in which the slots of each kind take their places as they come on the boundary.
pub fn plain_digit_order(slots: &[Slot]) -> DigitOrder {
    let census = Census::of(slots);
    let mut next = [census.binary + census.ternary, 0, census.binary];
    let place = |slot: &Slot| {
        let next = &mut next[slot.kind().digits().len() - 1];
        *next += 1;
        *next as u8 - 1
    };
    DigitOrder { census, places: slots.iter().map(place).collect() }
}

/// The number of ends at each mixed-radix index.
fn end_counts(radices: &[usize]) -> Vec<u8> {
    let mut counts = Vec::with_capacity(radices.iter().product());
    counts.push(0);
    for &radix in radices {
        let len = counts.len();
        for index in len..len * radix {
            counts.push(counts[index % len] + u8::from(index / len == usize::from(END)));
        }
    }
    counts
}

/// The states in the block of a key with so many ends.
#[inline(always)]
pub fn block_len(far_end: FarEnd, ends: usize) -> usize {
    if far_end.allows(ends) { pattern::count(ends) } else { 0 }
}

impl Layout {
    pub fn new(slots: &[Slot], digit_order: Option<&DigitOrder>, far_end: FarEnd) -> Layout {
        let DigitOrder { census, places } = digit_order.cloned().unwrap_or_else(|| plain_digit_order(slots));
        let radices: Vec<usize> = [vec![2; census.binary], vec![3; census.ternary]].concat();
        let (low_radices, high_radices) = radices.split_at(radices.len() / 2);
        let low_ends = end_counts(low_radices);
        let (mut low, mut row_states) = (Vec::new(), Vec::new());
        for high_ends in 0..=high_radices.len() {
            let mut states = 0;
            for &ends in &low_ends {
                low.push(states);
                states += block_len(far_end, census.fixed + high_ends + usize::from(ends));
            }
            row_states.push(states);
        }
        let mut states = 0;
        let place_row = |ends: u8| {
            let first = states;
            states += row_states[usize::from(ends)];
            (first, usize::from(ends) * low_ends.len())
        };
        let high = end_counts(high_radices).into_iter().map(place_row).collect();

        let unit = |place: usize| match place.checked_sub(low_radices.len()) {
            None => low_radices[..place].iter().product::<usize>() as u64,
            Some(place) if place < high_radices.len() => (high_radices[..place].iter().product::<usize>() as u64) << 32,
            Some(_) => 0,
        };
        let keys_of = |(position, slot): (usize, &Slot)| {
            let unit = unit(places[position].into());
            [0, 1, 2].map(|digit| {
                let key = Key { index: unit * u64::from(digit), ends: u32::from(digit == END) << position };
                slot.kind().digits().contains(&digit).then_some(key)
            })
        };
        Layout {
            far_end,
            keys: slots.iter().enumerate().map(keys_of).collect(),
            high,
            low,
            row_len: low_ends.len(),
            states,
        }
    }

    /// `None` if the slot cannot hold the digit.
    pub fn key(&self, position: usize, digit: Digit) -> Option<Key> {
        self.keys[position][usize::from(digit)]
    }

    /// Every key of the slots at `positions`, in an order that depends only on their kinds.
    pub fn keys(&self, positions: impl IntoIterator<Item = usize>) -> Vec<Key> {
        let mut keys = vec![Key::default()];
        for position in positions {
            let digits = self.keys[position].iter().flatten();
            keys = digits.flat_map(|&digit| keys.iter().map(move |&key| key + digit)).collect();
        }
        keys
    }

    /// As [`Layout::keys`], in two short lists: each key is one of the first plus one of the second.
    pub fn half_keys(&self, positions: impl IntoIterator<Item = usize>) -> [Vec<Key>; 2] {
        let positions: SmallVec<[usize; 32]> = positions.into_iter().collect();
        let (low, high) = positions.split_at(positions.len() / 2);
        [low, high].map(|half| self.keys(half.iter().copied()))
    }

    /// The keys of [`Layout::keys`] one by one, without a list of them all.
    pub fn each_key(&self, positions: impl IntoIterator<Item = usize>) -> impl Iterator<Item = Key> {
        let [low, high] = self.half_keys(positions);
        high.into_iter().flat_map(move |high| low.clone().into_iter().map(move |low| low + high))
    }

    /// The lanes of a whole key's block, in a table with this stride and spacing.
    #[inline(always)]
    pub fn block(&self, key: Key, [stride, spacing]: [usize; 2]) -> Range<usize> {
        let start = self.first_state(key) * spacing;
        start..start + block_len(self.far_end, key.end_count()) * stride
    }

    pub fn slots(&self) -> usize {
        self.keys.len()
    }

    /// The digit of each slot in a state, and its pattern.
    pub fn locate(&self, state: usize) -> (impl DoubleEndedIterator<Item = Digit>, usize) {
        // Of blocks that begin at one state, all but the last are empty.
        let high = self.high.partition_point(|&(first, _)| first <= state) - 1;
        let (first, row) = self.high[high];
        let row = &self.low[row..][..self.row_len];
        let low = row.partition_point(|&start| first + start <= state) - 1;
        let digit = move |keys: &[Option<Key>; 3]| match (keys[0], keys[1].map_or(0, |key| key.index)) {
            (None, _) => END,
            (_, unit) => {
                let index = if unit >> 32 == 0 { low / unit as usize } else { high / (unit >> 32) as usize };
                (index % keys.iter().flatten().count()) as Digit
            }
        };
        (self.keys.iter().map(digit), state - first - row[low])
    }

    /// The first state of a whole key's block.
    #[inline(always)]
    pub fn first_state(&self, key: Key) -> usize {
        let (first, row) = self.high[(key.index >> 32) as usize];
        first + self.low[row + key.index as u32 as usize]
    }
}

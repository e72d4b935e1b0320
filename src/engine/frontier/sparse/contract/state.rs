//! A state as a byte for each slot, read eight at a time, and the hash table that numbers states.
//!
//! A slot is unused (0), [`FULL`] if a fragment passes through it, or an [`END`] with the slot of its fragment's other
//! end. Slot 0 stands for no junction. An end that names it belongs to a fragment that runs to the start or the goal,
//! and it is full once the path is complete.

use std::hint::select_unpredictable;

pub const FULL: u8 = 0x40;
pub const END: u8 = 0x80;
/// On an end: one-way links force a path to leave the fragment there. The other end of a fragment to a terminal has no
/// byte, so with one-way links the lack of this bit says that the path enters there.
pub const HEAD: u8 = 0x40;
pub const MATE: u8 = 0x3f;
pub const TERMINAL: u8 = 0;

pub const MOST_WORDS: usize = 8;
/// The lengths that a state may have, in words.
pub const WORDS: [usize; 4] = [2, 3, 4, MOST_WORDS];

/// A state, or a set of slots as the top bits of their bytes.
pub type Mask = [u64; MOST_WORDS];

const TOP_BITS: u64 = u64::from_ne_bytes([END; 8]);

/// The top bit of each slot that is an end.
#[inline(always)]
pub fn ends(word: u64) -> u64 {
    word & TOP_BITS
}

/// The top bit of each slot that is full.
#[inline(always)]
pub fn fulls(word: u64) -> u64 {
    word << 1 & !word & TOP_BITS
}

/// The state without its pairing, in the slots of `set` alone.
#[inline(always)]
pub fn occupancy(word: u64, set: u64) -> u64 {
    ends(word) & set | (fulls(word) & set) >> 1
}

/// All the bits of each slot in `set`.
#[inline(always)]
pub fn bytes_of(set: u64) -> u64 {
    (set >> 7) * 0xff
}

pub fn slots_mut(mask: &mut Mask) -> &mut [u8] {
    bytemuck::bytes_of_mut(mask)
}

#[inline(always)]
pub fn hash(words: impl IntoIterator<Item = u64>) -> u64 {
    let (mut words, mut hash) = (words.into_iter(), 0x243f_6a88_85a3_08d3);
    while let Some(word) = words.next() {
        let product = u128::from(word ^ hash) * u128::from(words.next().unwrap_or(0) ^ 0x9e37_79b9_7f4a_7c15);
        hash = product as u64 ^ (product >> 64) as u64;
    }
    hash
}

const VACANT: u32 = u32::MAX;
/// So many places for each state that most are found at the first try, which takes no branch.
const PLACES_PER_STATE: usize = 3;

/// Numbers states in the order in which they first come.
#[derive(Default)]
pub struct Numbering {
    places: Vec<u32>,
    /// The states, and room for more.
    pub words: Vec<u64>,
    pub len: usize,
}

impl Numbering {
    pub fn clear(&mut self, expected: usize) {
        self.places.clear();
        self.places.resize((PLACES_PER_STATE * expected).max(16).next_power_of_two(), VACANT);
        self.len = 0;
    }

    /// What it may take once it has so many states, even while it grows.
    pub fn bytes(states: usize, words: usize) -> usize {
        states * (3 * PLACES_PER_STATE * size_of::<u32>() + 3 * words * size_of::<u64>())
    }

    /// Lets `work` number at most so many `more` states.
    #[inline(always)]
    pub fn extend<const K: usize>(&mut self, more: usize, work: impl FnOnce(&mut Numberer<K>)) {
        let most = self.len + more;
        if self.words.len() < most * K {
            self.words.resize(most * K + 64, 0);
        }
        if PLACES_PER_STATE * most > self.places.len() {
            self.grow::<K>(most);
        }
        let mut numberer = Numberer { places: &mut self.places, states: self.words.as_chunks_mut().0, len: self.len };
        work(&mut numberer);
        self.len = numberer.len;
    }

    #[cold]
    fn grow<const K: usize>(&mut self, most: usize) {
        let len = self.len;
        self.clear(most);
        let mut numberer = Numberer::<K> { places: &mut self.places, states: self.words.as_chunks_mut().0, len: 0 };
        (0..len).for_each(|index| _ = numberer.number(numberer.states[index]));
        self.len = len;
    }
}

pub struct Numberer<'a, const K: usize> {
    places: &'a mut [u32],
    states: &'a mut [[u64; K]],
    len: usize,
}

impl<const K: usize> Numberer<'_, K> {
    #[inline(always)]
    pub fn number(&mut self, state: [u64; K]) -> u32 {
        // The state is written as if it were new, so that a vacant place and a match need the same test.
        self.states[self.len] = state;
        let mut place = hash(state) as usize;
        loop {
            place &= self.places.len() - 1;
            let is_new = self.places[place] == VACANT;
            let number = select_unpredictable(is_new, self.len as u32, self.places[place]);
            if self.states[number as usize].iter().zip(state).fold(0, |differs, (one, other)| differs | one ^ other)
                == 0
            {
                self.places[place] = number;
                self.len += usize::from(is_new);
                return number;
            }
            place += 1;
        }
    }
}

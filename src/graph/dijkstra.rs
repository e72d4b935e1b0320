//! Dijkstra's search, or A* if it is given estimates, over states that its caller numbers and expands.

use super::paged::Paged;
use crate::Error;
use crate::control::memory::Memory;

/// The cost of a state that has not been reached.
pub(crate) const INFINITE: u64 = u64::MAX;

#[derive(Clone, Copy)]
struct Entry {
    /// The cost and the estimate together.
    key: u64,
    state: u32,
    /// The low half of the cost, which tells whether the state has since been reached for less.
    stamp: u32,
}

pub(crate) struct Dijkstra {
    /// For each state, the two halves of its cost with every bit flipped, so that zeros mean unreached; and its parent.
    labels: Paged<[u32; 3]>,
    /// A radix heap, after Ahuja, Mehlhorn, Orlin and Tarjan. An entry's bucket is the number of low bits that hold
    /// its difference from `least`. So bucket 0 is due now, and the last to come leaves first, which suits A*.
    buckets: [Vec<Entry>; 64],
    /// One bit for each bucket that has entries. Bit 0 means nothing.
    filled: u64,
    least: u64,
    memory: Memory,
}

impl Dijkstra {
    pub fn new(states: usize, mut memory: Memory) -> Result<Dijkstra, Error> {
        if u32::try_from(states).is_err() {
            return Err(Error::unsupported("with a cost for turns, the maze has too many cells to search"));
        }
        let labels = Paged::new(states, &mut memory)?;
        Ok(Dijkstra { labels, buckets: std::array::from_fn(|_| Vec::new()), filled: 0, least: 0, memory })
    }

    /// Offers a way to `state`. A source is its own `parent`. The `estimate` of the cost still to come must fall by
    /// no more than the step costs, and both together stay below 2 to the 63.
    #[inline(always)]
    pub fn reach(
        &mut self,
        state: usize,
        cost: u64,
        parent: usize,
        estimate: impl FnOnce() -> u64,
    ) -> Result<(), Error> {
        if cost >= self.cost(state) {
            return Ok(());
        }
        self.labels.set(state, [!cost as u32, (!cost >> 32) as u32, parent as u32], &mut self.memory)?;
        self.push(Entry { key: cost + estimate(), state: state as u32, stamp: cost as u32 })
    }

    /// The next state whose least cost is certain, and that cost. `None` once all keys are above `most`.
    #[inline(always)]
    pub fn settle(&mut self, most: u64) -> Result<Option<(usize, u64)>, Error> {
        loop {
            let Some(Entry { state, stamp, .. }) = self.buckets[0].pop() else {
                if self.filled <= 1 || self.refill()? > most {
                    return Ok(None);
                }
                continue;
            };
            let cost = self.cost(state as usize);
            if cost as u32 == stamp {
                return Ok(Some((state as usize, cost)));
            }
        }
    }

    /// The least so far.
    #[inline(always)]
    pub fn cost(&self, state: usize) -> u64 {
        let [low, high, _] = self.labels.get(state);
        !(u64::from(high) << 32 | u64::from(low))
    }

    /// `state`, which has been reached, and those before it, back to a source.
    pub fn way_back(&self, state: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(state), |&state| Some(self.labels.get(state)[2] as usize).filter(|&it| it != state))
    }

    /// With the search held.
    pub fn memory(&self) -> Memory {
        self.memory
    }

    #[inline(always)]
    fn push(&mut self, entry: Entry) -> Result<(), Error> {
        debug_assert!(entry.key >= self.least, "the estimate is consistent");
        let bucket = (u64::BITS - (entry.key ^ self.least).leading_zeros()) as usize;
        self.filled |= 1 << bucket;
        self.memory.push(&mut self.buckets[bucket], entry)
    }

    /// Spreads the lowest bucket over those below it, and gives the least key.
    fn refill(&mut self) -> Result<u64, Error> {
        let bucket = (self.filled & !1).trailing_zeros() as usize;
        let mut entries = std::mem::take(&mut self.buckets[bucket]);
        self.filled &= !(1 << bucket);
        self.least = entries.iter().fold(INFINITE, |least, entry| least.min(entry.key));
        entries.drain(..).try_for_each(|entry| self.push(entry))?;
        self.buckets[bucket] = entries;
        Ok(self.least)
    }
}

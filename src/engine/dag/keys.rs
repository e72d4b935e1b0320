//! What a path under a length limit must remember, and how a move changes it.
//!
//! A key is the head, then a bit for each required cell that is still to be visited, then the bars in ascending
//! order. A bar is a move into a visited cell. It is kept only while the rest of the path might make that move
//! and still end in time, and cells deep in the trail have none, so many paths share a key.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use hashbrown::HashTable;

use super::bounds::Bounds;
use super::edges::NumberedEdges;

const WORD_BITS: usize = u32::BITS as usize;

pub(super) struct Stepper<'a, G> {
    maze: &'a G,
    bounds: Bounds,
    /// Bounds worked out so far.
    pub work: u64,
}

impl<'a, G: NumberedEdges> Stepper<'a, G> {
    pub fn new(maze: &'a G) -> Self {
        Stepper { maze, bounds: Bounds::new(maze), work: 0 }
    }

    pub fn first_key(&self) -> Vec<u32> {
        let pending = self.bounds.required.chunks(WORD_BITS).map(|cells| u32::MAX >> (WORD_BITS - cells.len()));
        std::iter::once(self.maze.start() as u32).chain(pending).collect()
    }

    /// How many moves the limit allows beyond those that a path is known to need.
    pub fn slack(&self) -> usize {
        let needed = self.bounds.to_finish(self.maze.start(), self.bounds.stops_among(&self.first_key()[1..]));
        self.maze.demands().max_length.saturating_sub(needed as usize)
    }

    /// Makes `next` the key after `edge`, which is the path's move number `made`. False if no path goes on so.
    pub fn step(&mut self, key: &[u32], edge: u32, made: usize, next: &mut Vec<u32>) -> bool {
        let (maze, bounds) = (self.maze, &self.bounds);
        let (tail, (pending, bars)) = (key[0] as usize, key[1..].split_at(bounds.required.len().div_ceil(WORD_BITS)));
        let Some(left) = maze.demands().max_length.checked_sub(made).filter(|_| !bars.contains(&edge)) else {
            return false;
        };
        let (head, left) = (maze.ends(edge).1, left as u64);
        next.clear();
        next.push(head as u32);
        if maze.is_goal(head) {
            return made >= maze.demands().min_length && pending.iter().all(|&word| word == 0);
        }

        next.extend(pending);
        let mut unvisited = 0;
        self.work += 1 + bounds.required.len() as u64;
        for (index, &cell) in bounds.required.iter().enumerate() {
            let (word, bit) = (&mut next[1 + index / WORD_BITS], 1 << (index % WORD_BITS));
            if cell == head {
                *word &= !bit;
            } else if *word & bit != 0 {
                unvisited += 1;
                if unvisited >= left || bounds.between(head, cell) + bounds.to_finish(cell, 0) > left {
                    return false;
                }
            }
        }
        let stops = bounds.stops_among(&next[1..]);
        if bounds.to_finish(head, stops) > left {
            return false;
        }

        // A neighbour that the tail is barred from is visited, so no move will be made from there.
        let own = &bars[bars.partition_point(|&bar| maze.ends(bar).0 < tail)..];
        let own = &own[..own.iter().take_while(|&&bar| maze.ends(bar).0 == tail).count()];
        let may_leave = |from: usize| !maze.is_goal(from) && own.iter().all(|&bar| maze.ends(bar).1 != from);
        let old = bars.iter().copied().filter(|&bar| maze.ends(bar).0 != tail);
        for bar in old.chain(maze.edges_in(tail).filter(|&edge| may_leave(maze.ends(edge).0))) {
            if bounds.might_take(head, stops, maze.ends(bar), left, &mut self.work) {
                next.push(bar);
            }
        }
        next[1 + pending.len()..].sort_unstable();
        true
    }
}

/// The keys of one level, numbered as they come.
#[derive(Default)]
pub(super) struct Keys {
    words: Vec<u32>,
    ends: Vec<usize>,
    /// The hash and the number of each key.
    by_hash: HashTable<(u64, u32)>,
}

impl Keys {
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// With room for each part to double.
    pub fn bytes(&self) -> usize {
        2 * (4 * self.words.capacity() + 8 * self.ends.capacity() + 20 * self.by_hash.capacity())
    }

    pub fn get(&self, index: usize) -> &[u32] {
        &self.words[index.checked_sub(1).map_or(0, |previous| self.ends[previous])..self.ends[index]]
    }

    pub fn number(&mut self, key: &[u32]) -> u32 {
        let (new, hash) = (self.len() as u32, FixedState::default().hash_one(key));
        if let Some(known) = self.by_hash.find(hash, |known| known.0 == hash && self.get(known.1 as usize) == key) {
            return known.1;
        }
        self.by_hash.insert_unique(hash, (hash, new), |entry| entry.0);
        self.words.extend(key);
        self.ends.push(self.words.len());
        new
    }

    pub fn clear(&mut self) {
        self.words.clear();
        self.ends.clear();
        // A table that a wide level left behind would make each narrow one slow to clear.
        let needed = self.by_hash.len();
        self.by_hash.clear();
        self.by_hash.shrink_to(4 * needed, |entry| entry.0);
    }
}

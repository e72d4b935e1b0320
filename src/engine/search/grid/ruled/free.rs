//! The cells that a path may still use: not those that it has cut off, nor blind corridors.

use std::sync::Arc;

use fixedbitset::FixedBitSet;

use super::split::{Side, Split};
use super::totals::{Contribution, Totals};
use crate::Move;
use crate::graph::Grid;
use crate::graph::{GOAL, Graph, OPEN};

#[derive(Clone)]
pub(super) struct FreeCells {
    /// No goal is free. A large part that is cut off may stay in here, out of reach, but it leaves the `totals`.
    free: FixedBitSet,
    /// Whether such a part is taken out too, so that equal regions look equal.
    is_tidy: bool,
    totals: Totals,
    contributions: Arc<[Contribution]>,
    /// The cells taken out of `free`, in order.
    taken: Vec<u32>,
    visits: Vec<Visit>,
    split: Split,
    /// Scratch space for `drop_blind_corridors`.
    doubtful: Vec<usize>,
    work: u64,
}

/// A cell of the path, and the free cells as they were before.
#[derive(Clone, Copy)]
struct Visit {
    cell: u32,
    taken: u32,
    totals: Totals,
}

impl FreeCells {
    pub fn new(maze: &Grid, is_tidy: bool) -> FreeCells {
        let cells = maze.cells.len();
        let contributions: Arc<[Contribution]> = (0..cells).map(|cell| Contribution::of(maze, cell)).collect();
        let (mut free, mut totals) = (FixedBitSet::with_capacity(cells), Totals::default());
        for cell in (0..cells).filter(|&cell| maze.cells[cell] & (OPEN | GOAL) == OPEN) {
            free.insert(cell);
            totals += contributions[cell].totals();
        }
        let (taken, visits, doubtful) = Default::default();
        FreeCells { free, is_tidy, totals, contributions, taken, visits, split: Split::new(cells), doubtful, work: 0 }
    }

    pub fn free(&self) -> &FixedBitSet {
        &self.free
    }

    pub fn is_free(&self, cell: usize) -> bool {
        self.free.contains(cell)
    }

    pub fn totals(&self) -> Totals {
        self.totals
    }

    /// The number of cells of the path.
    pub fn visited(&self) -> usize {
        self.visits.len()
    }

    pub fn work(&self) -> u64 {
        self.work
    }

    /// Visits the free `cell`, and says whether a goal and the `missing` required cells can still be reached.
    pub fn enter(&mut self, maze: &Grid, cell: usize, missing: u32) -> bool {
        let behind = self.visits.last().map(|visit| visit.cell as usize);
        self.visits.push(Visit { cell: cell as u32, taken: self.taken.len() as u32, totals: self.totals });
        self.work += 4;
        self.doubtful.clear();
        if let Some(behind) = behind {
            let beside = Move::each_of(maze.cells[behind]).map(|step| maze.neighbour(behind, step));
            self.doubtful.extend(beside.filter(|&next| next != cell && self.free.contains(next)));
        }
        if !self.doubtful.is_empty() && !self.keep_side_of(maze, cell, missing) {
            return false;
        }
        self.take(cell);
        self.drop_blind_corridors(maze, cell);
        self.totals.required == missing && self.totals.doors + self.contributions[cell].totals().doors > 0
    }

    /// Undoes the latest [`FreeCells::enter`], and tells `on_freed` of each cell that comes back.
    pub fn leave(&mut self, mut on_freed: impl FnMut(usize, &FixedBitSet)) {
        let visit = self.visits.pop().expect("a cell is entered before it is left");
        self.totals = visit.totals;
        for cell in self.taken.drain(visit.taken as usize..).rev() {
            self.free.insert(cell as usize);
            on_freed(cell as usize, &self.free);
        }
    }

    fn take(&mut self, cell: usize) {
        self.free.remove(cell);
        self.taken.push(cell as u32);
        self.totals -= self.contributions[cell].totals();
    }

    /// Gives up what only the doubtful cells lead to, unless it is plain that the rest will not do.
    fn keep_side_of(&mut self, maze: &Grid, cell: usize, missing: u32) -> bool {
        let side = self.split.run(maze, &self.free, cell, &self.doubtful, self.is_tidy);
        self.work += self.split.work();
        self.doubtful.retain(|&seed| self.split.is_joined(seed));
        let mut totals = Totals::default();
        self.split.cells(side).for_each(|cell| totals += self.contributions[cell].totals());
        match side {
            Side::Own => self.totals = totals,
            Side::Others => self.totals -= totals,
        }
        let will_do = self.totals.doors > 0 && self.totals.required >= missing;
        if will_do && side == Side::Others {
            for cell in self.split.cells(side) {
                self.free.remove(cell);
                self.taken.push(cell as u32);
            }
        }
        will_do
    }

    fn drop_blind_corridors(&mut self, maze: &Grid, head: usize) {
        while let Some(cell) = self.doubtful.pop() {
            let ways = maze.passages_to(cell, |next| self.free.contains(next) || next == head || maze.is_goal(next));
            if ways.count_ones() < 2 && self.free.contains(cell) {
                self.take(cell);
                self.work += 1;
                let next = Move::first_of(ways).map(|step| maze.neighbour(cell, step));
                self.doubtful.extend(next.filter(|&next| self.free.contains(next)));
            }
        }
    }
}

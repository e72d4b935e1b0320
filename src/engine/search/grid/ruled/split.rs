//! Finds out how one cell parts the free cells, at the cost of the smaller side.
//!
//! A flood spreads from each of its neighbours in turn, and floods that meet become one. In the open they all meet
//! within a few cells.

use fixedbitset::FixedBitSet;

use crate::Move;
use crate::graph::Grid;

#[derive(Clone)]
pub(super) struct Split {
    /// For each cell, `epoch` plus the flood that reached it. Anything less is from an earlier split.
    marks: Vec<u32>,
    epoch: u32,
    /// The cells that each flood has reached, and from how many of them it has spread.
    floods: [(Vec<u32>, usize); 4],
    /// For each flood, one bit for each that it has met, itself included.
    groups: [u8; 4],
}

/// The side that a split has gone through in full.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Side {
    Own,
    Others,
}

impl Split {
    pub fn new(cells: usize) -> Split {
        Split { marks: vec![0; cells], epoch: 0, floods: Default::default(), groups: [0; 4] }
    }

    /// Floods the `free` cells from `own` and from the `others`, until one side is whole. With `all_others`, that
    /// side is always the others.
    pub fn run(&mut self, maze: &Grid, free: &FixedBitSet, own: usize, others: &[usize], all_others: bool) -> Side {
        if self.epoch > u32::MAX - 8 {
            self.marks.fill(0);
            self.epoch = 0;
        }
        self.epoch += 4;
        self.groups = [1, 2, 4, 8];
        self.floods.iter_mut().for_each(|(cells, spread)| (_, *spread) = (cells.clear(), 0));
        for (flood, &seed) in std::iter::once(&own).chain(others).enumerate() {
            self.marks[seed] = self.epoch + flood as u32;
            self.floods[flood].0.push(seed as u32);
        }
        let mut running = (2u8 << others.len()) - 1;
        loop {
            if running & !self.groups[0] == 0 {
                return Side::Others;
            } else if running & self.groups[0] == 0 && !all_others {
                return Side::Own;
            }
            for flood in 0..=others.len() {
                if running >> flood & 1 != 0 && !self.spread(maze, free, flood) {
                    running &= !(1 << flood);
                }
            }
        }
    }

    /// The cells that the latest split reached on one side.
    pub fn cells(&self, side: Side) -> impl Iterator<Item = usize> {
        let floods = (0..4).filter(move |flood| (self.groups[0] >> flood & 1 != 0) == (side == Side::Own));
        floods.flat_map(|flood| &self.floods[flood].0).map(|&cell| cell as usize)
    }

    /// Whether `seed`, one of the latest split's, is joined to its own.
    pub fn is_joined(&self, seed: usize) -> bool {
        self.groups[0] >> (self.marks[seed] - self.epoch) & 1 != 0
    }

    /// The cells that the latest split spread from.
    pub fn work(&self) -> u64 {
        self.floods.iter().map(|&(_, spread)| spread as u64).sum()
    }

    /// Spreads from one cell, and says whether the flood has more.
    fn spread(&mut self, maze: &Grid, free: &FixedBitSet, flood: usize) -> bool {
        let (cells, spread) = &mut self.floods[flood];
        let cell = cells[*spread] as usize;
        *spread += 1;
        for next in Move::each_of(maze.cells[cell]).map(|step| maze.neighbour(cell, step)) {
            if !free.contains(next) {
                continue;
            }
            match self.marks[next].checked_sub(self.epoch) {
                None => {
                    self.marks[next] = self.epoch + flood as u32;
                    cells.push(next as u32);
                }
                Some(other) if self.groups[flood] >> other & 1 == 0 => {
                    let joined = self.groups[flood] | self.groups[other as usize];
                    self.groups = self.groups.map(|group| if group & joined != 0 { joined } else { group });
                }
                Some(_) => {}
            }
        }
        *spread < cells.len()
    }
}

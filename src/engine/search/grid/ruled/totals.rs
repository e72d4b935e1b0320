//! What a set of cells holds for a path.

use std::ops::{AddAssign, SubAssign};

use crate::graph::{Graph, Grid};

/// Sums over cells that are no goals.
#[derive(Clone, Copy, Default)]
pub(super) struct Totals {
    /// The cells of each colour.
    pub colours: [u32; 2],
    pub required: u32,
    /// The cells beside a goal.
    pub doors: u32,
}

/// One cell's part of some [`Totals`], worked out beforehand: its colour takes a division.
#[derive(Clone, Copy)]
pub(super) struct Contribution(u8);

impl Contribution {
    pub fn of(maze: &Grid, cell: usize) -> Contribution {
        let is_door = maze.passages_to(cell, |next| maze.is_goal(next)) != 0;
        Contribution(maze.colour(cell) as u8 | u8::from(maze.is_required(cell)) << 1 | u8::from(is_door) << 2)
    }

    pub fn totals(self) -> Totals {
        let bit = |index: u8| u32::from(self.0 >> index & 1);
        Totals { colours: [1 - bit(0), bit(0)], required: bit(1), doors: bit(2) }
    }
}

impl Totals {
    fn combine(&mut self, other: Totals, by: impl Fn(u32, u32) -> u32) {
        self.colours = [0, 1].map(|colour| by(self.colours[colour], other.colours[colour]));
        self.required = by(self.required, other.required);
        self.doors = by(self.doors, other.doors);
    }
}

impl AddAssign for Totals {
    fn add_assign(&mut self, other: Totals) {
        self.combine(other, |own, more| own + more);
    }
}

impl SubAssign for Totals {
    fn sub_assign(&mut self, other: Totals) {
        self.combine(other, |own, less| own - less);
    }
}

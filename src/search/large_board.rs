//! The board for a maze of any size: one bit a cell, and no copy of them for each step.

use std::convert::Infallible;
use std::ops::ControlFlow;

use fixedbitset::FixedBitSet;

use super::board::Board;
use crate::prune::flood_from_goals;
use crate::{Maze, Move};

#[derive(Clone)]
pub(super) struct LargeBoard<'a> {
    maze: &'a Maze,
    prune: bool,
    visited: FixedBitSet,
    /// Scratch space for the flood fill.
    flooded: FixedBitSet,
}

impl<'a> LargeBoard<'a> {
    pub fn new(maze: &'a Maze, prune: bool) -> Self {
        LargeBoard { maze, prune, visited: FixedBitSet::with_capacity(maze.cells.len()), flooded: FixedBitSet::new() }
    }

    /// Those of the `passages` of `cell` that lead on to a goal through unvisited cells.
    fn passages_to_goal(&mut self, cell: usize, passages: u8) -> u8 {
        let maze = self.maze;
        let mut reached = 0;
        self.flooded.clone_from(&self.visited);
        let _ = flood_from_goals(maze, &mut self.flooded, |found| {
            if found.abs_diff(cell) <= maze.width {
                reached |=
                    Move::each_of(passages).find(|&step| maze.neighbour(cell, step) == found).map_or(0, Move::bit);
            }
            if reached == passages { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        reached
    }
}

impl Board for LargeBoard<'_> {
    type Region = Infallible;

    const HAS_REGIONS: bool = false;

    fn enter(&mut self, cell: usize) -> u8 {
        self.visited.insert(cell);
        let passages = self.maze.passages_to(cell, |next| !self.visited.contains(next));
        // The cell itself leads on to a goal, so a lone way on does too.
        if self.prune && passages.count_ones() > 1 { self.passages_to_goal(cell, passages) } else { passages }
    }

    fn leave(&mut self, cell: usize) {
        self.visited.remove(cell);
    }

    fn region(&self) -> Option<Infallible> {
        None
    }
}

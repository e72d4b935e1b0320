//! The board for a maze of any size: two bits a cell, and no copy of them for each step.
//!
//! It prunes by hindsight, as Johnson's search for cycles does. A cell that is left with no free successor
//! reaches no goal, so it stays blocked until a cell that its dead region leads to is freed. The wait for the next path
//! is then linear in the maze's size.

use std::convert::Infallible;
use std::ops::Deref;

use fixedbitset::FixedBitSet;

use super::board::{Board, Searchable};
use crate::graph::EdgeSet;

#[derive(Clone)]
pub(super) struct LargeBoard<M> {
    maze: M,
    prune: bool,
    /// The cells of the path, and the dead ones.
    blocked: FixedBitSet,
    /// Cells off the path whose successors are all blocked. A goal is never blocked.
    dead: FixedBitSet,
    /// Scratch space for `free`.
    freed: Vec<u32>,
}

impl<G: Searchable, M: Deref<Target = G>> LargeBoard<M> {
    pub fn new(maze: M, prune: bool) -> Self {
        let no_cells = || FixedBitSet::with_capacity(maze.vertices());
        LargeBoard { prune, blocked: no_cells(), dead: no_cells(), freed: Vec::new(), maze }
    }

    fn free_passages(&self, cell: usize) -> G::Edges {
        self.maze.edges_to(cell, |next| !self.blocked.contains(next))
    }

    /// Frees `cell` and the dead regions that lead to it.
    fn free(&mut self, cell: usize) {
        self.freed.push(cell as u32);
        while let Some(cell) = self.freed.pop() {
            let cell = cell as usize;
            self.blocked.remove(cell);
            for next in self.maze.predecessors(cell) {
                if self.dead.contains(next) {
                    self.dead.remove(next);
                    self.freed.push(next as u32);
                }
            }
        }
    }
}

impl<G: Searchable, M: Deref<Target = G> + Clone + Send + Sync> Board for LargeBoard<M> {
    type Maze = G;
    type Region = Infallible;

    const HAS_REGIONS: bool = false;

    fn maze(&self) -> &G {
        &self.maze
    }

    fn admits(&self, _edge: G::Edge, cell: usize) -> bool {
        !self.blocked.contains(cell)
    }

    fn enter(&mut self, _by: Option<G::Edge>, cell: usize) -> G::Edges {
        self.blocked.insert(cell);
        self.free_passages(cell)
    }

    fn leave(&mut self, cell: usize) {
        if self.prune && self.free_passages(cell).is_empty() { self.dead.insert(cell) } else { self.free(cell) }
    }

    fn region(&self) -> Option<Infallible> {
        None
    }
}

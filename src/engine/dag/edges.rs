//! The edges of either kind of graph by number, so that a key can name them.

use crate::graph::{Digraph, Graph, Grid};
use crate::{Move, Step};

/// The numbers ascend with the vertex that an edge leaves, and then in path order.
pub(crate) trait NumberedEdges: Graph {
    fn edges_out(&self, vertex: usize) -> impl Iterator<Item = u32>;

    fn edges_in(&self, vertex: usize) -> impl Iterator<Item = u32>;

    /// The vertex that it leaves, and the one that it enters.
    fn ends(&self, edge: u32) -> (usize, usize);

    fn step_of(&self, edge: u32) -> Step;

    /// `None` if every edge costs 1. Turns are free.
    fn cost_of(&self, edge: u32) -> Option<u64>;
}

/// It fits, as a maze has at most 2 to the 30 cells.
fn number(from: usize, step: Move) -> u32 {
    (from as u32) << 2 | step as u32
}

impl NumberedEdges for Grid {
    fn edges_out(&self, cell: usize) -> impl Iterator<Item = u32> {
        Move::each_of(self.cells[cell]).map(move |step| number(cell, step))
    }

    fn edges_in(&self, cell: usize) -> impl Iterator<Item = u32> {
        Move::each_of(self.cells[cell]).map(move |side| number(self.neighbour(cell, side), side.reverse()))
    }

    #[inline]
    fn ends(&self, edge: u32) -> (usize, usize) {
        let from = (edge >> 2) as usize;
        (from, self.neighbour(from, Move::ALL[edge as usize % 4]))
    }

    fn step_of(&self, edge: u32) -> Step {
        Step::Move(Move::ALL[edge as usize % 4])
    }

    fn cost_of(&self, _edge: u32) -> Option<u64> {
        None
    }
}

impl NumberedEdges for Digraph {
    fn edges_out(&self, vertex: usize) -> impl Iterator<Item = u32> {
        self.outgoing(vertex)
    }

    fn edges_in(&self, vertex: usize) -> impl Iterator<Item = u32> {
        self.incoming(vertex).iter().copied()
    }

    #[inline]
    fn ends(&self, edge: u32) -> (usize, usize) {
        (self.edge(edge).from as usize, self.edge(edge).to as usize)
    }

    fn step_of(&self, edge: u32) -> Step {
        self.step(edge)
    }

    fn cost_of(&self, edge: u32) -> Option<u64> {
        (!self.costs.is_unit()).then(|| self.entry_ticks(self.edge(edge)))
    }
}

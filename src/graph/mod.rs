//! The two forms in which pruning and the engines see a maze, and what they have in common.
//!
//! Each type is a proof. A [`Grid`] is planar, its passages go both ways and cost the same, and its cells alternate
//! in colour as on a chessboard. A [`Digraph`] promises nothing. Code that takes any [`Graph`] assumes nothing either.

pub(crate) mod arcs;
pub(crate) mod cell;
pub(crate) mod cost;
pub(crate) mod demands;
pub(crate) mod digraph;
pub(crate) mod dijkstra;
pub(crate) mod grid;
pub(crate) mod names;
pub(crate) mod paged;
pub(crate) mod path;
pub(crate) mod rectangle;

use demands::Demands;
pub(crate) use digraph::Digraph;
pub(crate) use grid::Grid;
use path::{Path, Step};

/// In a grid, the flags of a cell's passages, one [`Move::bit`](crate::Move::bit) each.
pub(crate) const PASSAGES: u8 = 0b1111;
pub(crate) const OPEN: u8 = 1 << 4;
pub(crate) const GOAL: u8 = 1 << 5;
/// The rules say that every path visits the vertex.
pub(crate) const REQUIRED: u8 = 1 << 6;

/// Vertices that are numbered from 0, the edges between them, the ends of a path and the rules.
pub(crate) trait Graph: Clone + Send + Sync + 'static {
    /// One of the ways out of a vertex.
    type Edge: Copy + Eq + Send + Sync;
    type Edges: EdgeSet<Self::Edge>;

    /// [`OPEN`], [`GOAL`] and [`REQUIRED`], for each vertex.
    fn flags(&self) -> &[u8];

    fn start(&self) -> usize;

    /// Ascending.
    fn goals(&self) -> &[usize];

    fn demands(&self) -> Demands;

    /// The number of cells in the maze.
    fn area(&self) -> usize;

    /// The number of cells in a row.
    fn columns(&self) -> usize;

    /// Whether a path may take the reverse of any step, but for the rules. If not, it may still be so.
    fn is_two_way(&self) -> bool;

    /// The cell that a vertex stands for, in reading order.
    fn cell(&self, vertex: usize) -> usize;

    /// The edges out of `vertex` whose far end `accept` takes.
    fn edges_to(&self, vertex: usize, accept: impl FnMut(usize) -> bool) -> Self::Edges;

    /// Where `edge` leads from `tail`.
    fn head(&self, tail: usize, edge: Self::Edge) -> usize;

    /// Where `edge` came from, if it has led to `head`.
    fn tail(&self, head: usize, edge: Self::Edge) -> usize;

    /// The vertices that the rules let a path step to from `vertex`.
    fn successors(&self, vertex: usize) -> impl Iterator<Item = usize>;

    fn predecessors(&self, vertex: usize) -> impl Iterator<Item = usize>;

    fn step(&self, edge: Self::Edge) -> Step;

    /// The cost of a path from the start, as a whole number in proportion to the true one.
    fn ticks(&self, path: &[Self::Edge]) -> u64;

    /// What it takes in memory.
    fn bytes(&self) -> f64;

    /// The most that one of its paths takes in memory, for each step.
    const STEP_BYTES: f64;

    /// Whether it is a [`Grid`], with all that this proves.
    const IS_GRID: bool;

    fn path(&self, edges: &[Self::Edge]) -> Path {
        edges.iter().map(|&edge| self.step(edge)).collect()
    }

    fn vertices(&self) -> usize {
        self.flags().len()
    }

    fn open_cells(&self) -> usize {
        self.flags().iter().filter(|&&flags| flags & OPEN != 0).count()
    }

    #[inline]
    fn is_goal(&self, vertex: usize) -> bool {
        self.flags()[vertex] & GOAL != 0
    }

    #[inline]
    fn is_required(&self, vertex: usize) -> bool {
        self.flags()[vertex] & REQUIRED != 0
    }

    fn has_rules(&self) -> bool {
        self.demands() != Demands::NONE
    }
}

/// Some of the edges out of one vertex, in path order, and a mark that is its holder's to use.
///
/// A set may also hold edges that lie between those it was made from, so whoever takes an edge must test it again.
pub(crate) trait EdgeSet<Edge>: Copy + Default + Eq + Send + Sync {
    fn only(edge: Edge) -> Self;

    fn first(self) -> Option<Edge>;

    /// The set is not empty. It keeps its mark.
    fn without_first(self) -> Self;

    /// With `edge`, which was the last to be taken from its front.
    fn with_first(self, edge: Edge) -> Self;

    /// With `later` too. `None` if that would take in other edges as well.
    fn then(self, later: Self) -> Option<Self>;

    fn contains(self, edge: Edge) -> bool;

    fn len(self) -> usize;

    /// Whether an unmarked set has more than one edge.
    fn has_several(self) -> bool {
        self.len() > 1
    }

    fn is_empty(self) -> bool {
        self.first().is_none()
    }

    fn is_marked(self) -> bool;

    fn marked(self, is_marked: bool) -> Self;
}

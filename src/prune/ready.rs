//! What pruning gives the engines, and what it asks of a graph.

use std::borrow::Cow;

use super::no_path::NoPath;
use crate::Error;
use crate::control::memory::Memory;
use crate::graph::{Graph, Grid};

/// A cell of a grid that every path visits. The paths between two gates are independent of the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Gate {
    pub cell: usize,
    /// The passages by which a path can leave the cell; the others can only bring it there.
    pub onward: u8,
}

/// What is left of a graph and its gates in path order, or why nothing is left.
pub(crate) type Pruned<G> = Result<(G, Vec<Gate>), NoPath>;

/// In both methods the start is open and no goal, and some goal is open.
pub(crate) trait Prune: Graph {
    /// Whether pruning finds every vertex that all paths visit, if there are no rules.
    const FINDS_GATES: bool;

    /// Why no walk leads to a goal, if none does.
    fn obstacle(&self, memory: Memory) -> Result<Option<NoPath>, Error>;

    /// Drops what plainly lies on no path, and the length limits that cannot bind. There is no obstacle.
    /// If a goal is required, it is the only goal afterwards.
    fn prune(&self, memory: Memory) -> Result<Pruned<Self>, Error>;
}

/// A maze whose start is no goal, and which has a path unless its rules forbid them all.
#[derive(Clone)]
pub(crate) struct Ready<'a, G: Graph = Grid> {
    pub maze: Cow<'a, G>,
    /// In path order, without the start and the goals. `None` if the maze is not pruned.
    pub gates: Option<Vec<Gate>>,
    /// With this maze and the original held.
    pub memory: Memory,
    /// If the longest path through a grid is to go by cost: that of entering each cell.
    pub cell_costs: Option<&'a [u32]>,
}

impl<'a, G: Graph> Ready<'a, G> {
    /// `maze` as it is. It has no rules.
    pub fn unpruned(maze: &'a G, memory: Memory) -> Result<Ready<'a, G>, Error> {
        Ok(Ready { maze: Cow::Borrowed(maze), gates: None, memory: memory.with(maze.bytes())?, cell_costs: None })
    }
}

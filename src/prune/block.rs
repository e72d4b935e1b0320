//! The cells on some path, by Hopcroft and Tarjan's search for biconnected blocks.
//!
//! Take all goals as one vertex, so that no path can pass through one, and join it to the start by a
//! virtual edge. A cell is on a path exactly when it shares a cycle with that edge. In a depth-first
//! search from the start, a subtree with no passage to above its parent hangs by that parent alone.
//! If the goals are in the subtree the parent is a gate, and otherwise the subtree is a dead end.

use super::ready::Gate;
use crate::Error;
use crate::control::memory::Memory;
use crate::graph::Graph;

/// A graph with the directions of its edges set aside. What lies on no path even so lies on none with them.
pub(super) trait Undirected: Graph {
    /// The neighbours of a vertex that are still to be gone through.
    type Rest: Copy;

    fn all_neighbours(&self, vertex: usize) -> Self::Rest;

    /// Takes a neighbour from `rest`. With it come its own neighbours, among which `vertex` need not be.
    fn next_neighbour(&self, vertex: usize, rest: &mut Self::Rest) -> Option<(usize, Self::Rest)>;

    /// For a vertex that every path visits, if this kind of graph has gates.
    fn gate(&self, vertex: usize, is_onward: impl Fn(usize) -> bool) -> Option<Gate>;
}

/// The vertices that lie on some path, and the gates in path order. `maze` has a path, and its start is no goal.
pub(super) fn on_paths<G: Undirected>(maze: &G, memory: Memory) -> Result<(Vec<u32>, Vec<Gate>), Error> {
    let memory = memory.with((maze.vertices() * size_of::<u32>()) as f64)?;
    let (kept, stack, gates) = Default::default();
    Search { maze, rank: vec![0; maze.vertices()], kept, stack, gates, memory }.run()
}

struct Frame<Rest> {
    cell: u32,
    /// The lowest rank that a passage from this cell's subtree leads to.
    low: u32,
    untried: Rest,
}

struct Search<'a, G: Undirected> {
    maze: &'a G,
    /// 0 until a cell is found, then its place in `kept`, from 1. All goals share the first one's rank.
    /// A dropped cell's rank goes stale, but only the cell that it hung by can see it, and ranks lower.
    rank: Vec<u32>,
    /// The cells found and not dropped. A subtree is always a suffix.
    kept: Vec<u32>,
    stack: Vec<Frame<G::Rest>>,
    gates: Vec<Gate>,
    /// With all these held. The result is smaller than `rank`, and takes its place.
    memory: Memory,
}

impl<G: Undirected> Search<'_, G> {
    fn run(mut self) -> Result<(Vec<u32>, Vec<Gate>), Error> {
        let maze = self.maze;
        self.enter(maze.start(), 1, maze.all_neighbours(maze.start()))?;
        while let Some(frame) = self.stack.last_mut() {
            let Some((next, onward)) = maze.next_neighbour(frame.cell as usize, &mut frame.untried) else {
                self.leave()?;
                continue;
            };
            let new_rank = self.kept.len() as u32 + 1;
            if self.rank[next] != 0 {
                frame.low = frame.low.min(self.rank[next]);
            } else if maze.is_goal(next) {
                maze.goals().iter().try_for_each(|&goal| self.enter(goal, new_rank, maze.all_neighbours(goal)))?;
            } else {
                self.enter(next, new_rank, onward)?;
            }
        }
        self.gates.reverse();
        Ok((self.kept, self.gates))
    }

    fn enter(&mut self, cell: usize, rank: u32, untried: G::Rest) -> Result<(), Error> {
        self.rank[cell] = rank;
        self.memory.push(&mut self.kept, cell as u32)?;
        self.memory.push(&mut self.stack, Frame { cell: cell as u32, low: rank, untried })
    }

    fn leave(&mut self) -> Result<(), Error> {
        let (Some(child), Some(parent)) = (self.stack.pop(), self.stack.last_mut()) else { return Ok(()) };
        parent.low = parent.low.min(child.low);
        let cell = parent.cell as usize;
        let (parent_rank, child_rank) = (self.rank[cell], self.rank[child.cell as usize]);
        let both_are_goals = parent_rank == child_rank;
        if child.low < parent_rank || both_are_goals {
            return Ok(());
        }
        let holds_goals = self.rank[self.maze.goals()[0]] >= child_rank;
        if !holds_goals {
            self.kept.truncate(child_rank as usize - 1);
        } else if cell != self.maze.start()
            && let Some(gate) = self.maze.gate(cell, |next| self.rank[next] >= child_rank)
        {
            self.memory.push(&mut self.gates, gate)?;
        }
        Ok(())
    }
}

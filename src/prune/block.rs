//! The cells on some path, by Hopcroft and Tarjan's search for biconnected blocks.
//!
//! Take all goals as one vertex, so that no path can pass through one, and join it to the start by a
//! virtual edge. A cell is on a path exactly when it shares a cycle with that edge. In a depth-first
//! search from the start, a subtree with no passage to above its parent hangs by that parent alone.
//! If the goals are in the subtree the parent is a gate, and otherwise the subtree is a dead end.

use super::Gate;
use crate::control::memory::Memory;
use crate::maze::{GOAL, OPEN, REQUIRED};
use crate::{Error, Maze, Move};

/// The part of `maze` that lies on some path, and its gates in path order.
/// `maze` has a path, and its start is no goal.
pub(super) fn prune(maze: &Maze, memory: Memory) -> Result<(Maze, Vec<Gate>), Error> {
    let (kept, mut gates) = Search::new(maze, memory)?.run()?;
    let pruned = restrict(maze, &kept);
    for gate in &mut gates {
        gate.onward &= pruned.cells[gate.cell];
    }
    Ok((pruned, gates))
}

struct Frame {
    cell: u32,
    /// The lowest rank that a passage from this cell's subtree leads to.
    low: u32,
    untried: u8,
}

struct Search<'a> {
    maze: &'a Maze,
    /// 0 until a cell is found, then its place in `kept`, from 1. All goals share the first one's rank.
    /// A dropped cell's rank goes stale, but only the cell that it hung by can see it, and ranks lower.
    rank: Vec<u32>,
    /// The cells found and not dropped. A subtree is always a suffix.
    kept: Vec<u32>,
    stack: Vec<Frame>,
    gates: Vec<Gate>,
    /// With all these held. The result is smaller than `rank`, and takes its place.
    memory: Memory,
}

impl<'a> Search<'a> {
    fn new(maze: &'a Maze, memory: Memory) -> Result<Search<'a>, Error> {
        let memory = memory.with((maze.cells.len() * size_of::<u32>()) as f64)?;
        let (kept, stack, gates) = Default::default();
        Ok(Search { maze, rank: vec![0; maze.cells.len()], kept, stack, gates, memory })
    }

    fn run(mut self) -> Result<(Vec<u32>, Vec<Gate>), Error> {
        let maze = self.maze;
        self.enter(maze.start, 1, 0)?;
        while let Some(frame) = self.stack.last_mut() {
            let Some(step) = Move::first_of(frame.untried) else {
                self.leave()?;
                continue;
            };
            frame.untried &= !step.bit();
            let next = maze.neighbour(frame.cell as usize, step);
            let new_rank = self.kept.len() as u32 + 1;
            if self.rank[next] != 0 {
                frame.low = frame.low.min(self.rank[next]);
            } else if maze.is_goal(next) {
                maze.goals.iter().try_for_each(|&goal| self.enter(goal, new_rank, 0))?;
            } else {
                self.enter(next, new_rank, step.reverse().bit())?;
            }
        }
        self.gates.reverse();
        Ok((self.kept, self.gates))
    }

    fn enter(&mut self, cell: usize, rank: u32, way_back: u8) -> Result<(), Error> {
        self.rank[cell] = rank;
        self.memory.push(&mut self.kept, cell as u32)?;
        let frame = Frame { cell: cell as u32, low: rank, untried: self.maze.cells[cell] & !way_back };
        self.memory.push(&mut self.stack, frame)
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
        let holds_goals = self.rank[self.maze.goals[0]] >= child_rank;
        if !holds_goals {
            self.kept.truncate(child_rank as usize - 1);
        } else if cell != self.maze.start {
            let onward = self.maze.passages_to(cell, |next| self.rank[next] >= child_rank);
            self.memory.push(&mut self.gates, Gate { cell, onward })?;
        }
        Ok(())
    }
}

/// `maze` with only the `kept` cells, without passages between goals or the goals that this cuts off.
fn restrict(maze: &Maze, kept: &[u32]) -> Maze {
    let mut cells = vec![0; maze.cells.len()];
    for &cell in kept {
        cells[cell as usize] = maze.cells[cell as usize] & (OPEN | GOAL | REQUIRED);
    }
    for &cell in kept {
        let own = cells[cell as usize];
        let passages = maze.passages_to(cell as usize, |next| cells[next] != 0 && cells[next] & own & GOAL == 0);
        cells[cell as usize] = if passages == 0 { 0 } else { own | passages };
    }
    let goals = maze.goals.iter().copied().filter(|&goal| cells[goal] != 0).collect();
    Maze { height: maze.height, width: maze.width, cells, start: maze.start, goals, demands: maze.demands }
}

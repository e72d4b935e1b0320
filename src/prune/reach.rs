//! Breadth-first search back from the goals.

use std::collections::VecDeque;

use fixedbitset::FixedBitSet;

use super::NoPath;
use crate::control::memory::Memory;
use crate::maze::OPEN;
use crate::{Error, Maze, Move};

/// Why `maze` has no path if its rules are set aside.
pub(super) fn obstacle(maze: &Maze, memory: Memory) -> Result<Option<NoPath>, Error> {
    // A bit for each cell, and a queue that begins with the goals.
    memory.with((maze.cells.len() / 8 + 16 * maze.goals.len()) as f64)?;
    Ok(wall_at_an_end(maze).or_else(|| (!start_reaches_goal(maze)).then_some(NoPath::GoalWalledOff)))
}

/// The reasons that take no search.
pub(crate) fn wall_at_an_end(maze: &Maze) -> Option<NoPath> {
    let is_wall = |cell: usize| maze.cells[cell] & OPEN == 0;
    if is_wall(maze.start) {
        return Some(NoPath::StartIsWall);
    }
    maze.goals.iter().all(|&goal| is_wall(goal)).then_some(NoPath::GoalIsWall)
}

fn start_reaches_goal(maze: &Maze) -> bool {
    let mut seen = FixedBitSet::with_capacity(maze.cells.len());
    // With each cell, the passages left to follow: leaving out the way back saves a look in corridors.
    let mut queue: VecDeque<(u32, u8)> = maze.goals.iter().map(|&goal| (goal as u32, maze.cells[goal])).collect();
    seen.extend(maze.goals.iter().copied());
    while let Some((cell, passages)) = queue.pop_front() {
        if cell as usize == maze.start {
            return true;
        }
        for step in Move::each_of(passages) {
            let next = maze.neighbour(cell as usize, step);
            if !seen.put(next) {
                queue.push_back((next as u32, maze.cells[next] & !step.reverse().bit()));
            }
        }
    }
    false
}

//! Breadth-first search back from the goals.

use std::collections::VecDeque;
use std::fmt;

use fixedbitset::FixedBitSet;

use crate::maze::OPEN;
use crate::{Maze, Move};

/// Why a maze has no path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NoPath {
    /// The start is a wall.
    StartIsWall,
    /// Every goal is a wall.
    GoalIsWall,
    /// Walls part the start from every goal.
    GoalWalledOff,
}

impl fmt::Display for NoPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            NoPath::StartIsWall => "the start is a wall",
            NoPath::GoalIsWall => "the goal is a wall",
            NoPath::GoalWalledOff => "the goal is walled off from the start",
        })
    }
}

/// Why `maze` has no path, or `None` if it has one. Takes linear time.
pub fn why_no_path(maze: &Maze) -> Option<NoPath> {
    wall_at_an_end(maze).or_else(|| (!start_reaches_goal(maze)).then_some(NoPath::GoalWalledOff))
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

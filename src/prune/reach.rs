//! Breadth-first search back from the goals.

use std::collections::VecDeque;

use fixedbitset::FixedBitSet;

use super::no_path::NoPath;
use crate::graph::{Graph, Grid, OPEN};
use crate::{Move, Path};

/// The reasons that take no search.
pub(super) fn wall_at_an_end(maze: &impl Graph) -> Option<NoPath> {
    let is_wall = |vertex: usize| maze.flags()[vertex] & OPEN == 0;
    if is_wall(maze.start()) {
        return Some(NoPath::StartIsWall);
    }
    maze.goals().iter().all(|&goal| is_wall(goal)).then_some(NoPath::GoalIsWall)
}

/// If the ends alone decide the matter, with the rules set aside: no path, or only the empty one.
pub(crate) fn settled(maze: &impl Graph) -> Option<Option<Path>> {
    match wall_at_an_end(maze) {
        Some(_) => Some(None),
        None => maze.is_goal(maze.start()).then(|| Some(Path::default())),
    }
}

/// By any moves, whatever the rules say.
pub(super) fn start_reaches_goal(maze: &Grid) -> bool {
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

//! The fewest moves between cells, by the moves that the rules allow.

use std::collections::VecDeque;

use crate::{Maze, Move};

/// The distance of a cell that cannot be reached. Sums of a few do not overflow a `u64`.
pub(crate) const UNREACHED: u32 = u32::MAX;

/// For each cell, the fewest moves from `source` that pass through no goal.
pub(crate) fn distances_from(maze: &Maze, source: usize) -> Vec<u32> {
    spread(maze, &[source], maze.demands.moves, true)
}

/// For each cell, the fewest moves to one of `targets` that pass through no goal.
pub(crate) fn distances_to(maze: &Maze, targets: &[usize]) -> Vec<u32> {
    let reversed = Move::each_of(maze.demands.moves).fold(0, |bits, step| bits | step.reverse().bit());
    spread(maze, targets, reversed, false)
}

fn spread(maze: &Maze, sources: &[usize], moves: u8, enters_goals: bool) -> Vec<u32> {
    let mut distances = vec![UNREACHED; maze.cells.len()];
    sources.iter().for_each(|&source| distances[source] = 0);
    let mut queue: VecDeque<u32> = sources.iter().map(|&source| source as u32).collect();
    while let Some(cell) = queue.pop_front().map(|cell| cell as usize) {
        for step in Move::each_of(maze.cells[cell] & moves) {
            let next = maze.neighbour(cell, step);
            if distances[next] == UNREACHED && (enters_goals || !maze.is_goal(next)) {
                distances[next] = distances[cell] + 1;
                if !maze.is_goal(next) {
                    queue.push_back(next as u32);
                }
            }
        }
    }
    distances
}

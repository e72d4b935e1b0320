//! A quick lower bound on the width of any plan.

use crate::maze::GOAL;
use crate::{Maze, Move};

/// The side of the largest square of cells that has all its passages, and no goal or start inside its rim.
/// Some curve of every plan must cross it from side to side, or by a longer way.
pub fn open_square(maze: &Maze) -> usize {
    let (left, up) = (Move::Left.bit(), Move::Up.bit());
    // For each column, the squares of faces that end at its cell in the row above and in this row.
    let (mut above, mut here) = (vec![0u16; maze.width], vec![0u16; maze.width]);
    let mut largest = 0;
    for (upper, lower) in maze.cells.chunks_exact(maze.width).zip(maze.cells.chunks_exact(maze.width).skip(1)) {
        for column in 1..maze.width {
            let whole = lower[column] & (left | up) == left | up
                && upper[column] & left != 0
                && lower[column - 1] & up != 0
                && upper[column - 1] & GOAL == 0;
            here[column] = if whole { here[column - 1].min(above[column]).min(above[column - 1]).saturating_add(1) } else { 0 };
            largest = largest.max(here[column]);
        }
        std::mem::swap(&mut above, &mut here);
    }
    usize::from(largest) + 1
}

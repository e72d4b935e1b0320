//! Matrices that have 1 as their wall.

use super::border::Border;
use crate::graph::Grid;
use crate::graph::{Graph, OPEN};
use crate::{Cell, Error, Move};

/// `maze` with walls and open cells swapped, but for the `marked` ones, which stay open.
pub(super) fn invert(maze: &Grid, marked: &[Cell]) -> Result<Grid, Error> {
    let mut flags: Vec<u8> = maze.cells.iter().map(|flags| !flags & OPEN).collect();
    marked.iter().for_each(|cell| flags[cell.row * maze.width + cell.col] = OPEN);
    Grid::from_open_flags(maze.height, maze.width, flags)
}

/// Whether the 1s, read as open in `maze`, are plainly the border and the posts around connected corridors.
/// `marked` is sorted.
pub(super) fn is_plainly_inverted(maze: &Grid, marked: &[Cell]) -> bool {
    const SMALLEST_SIDE: usize = 7;
    let Grid { height, width, .. } = *maze;
    let is_one = |cell| maze.is_open(cell) && marked.binary_search(&cell).is_err();
    let lattice = |first| {
        (first..height).step_by(2).flat_map(move |row| (first..width).step_by(2).map(move |col| Cell::new(row, col)))
    };
    height.min(width) >= SMALLEST_SIDE
        && !lattice(1).any(is_one)
        && lattice(0).all(is_one)
        && Border::survey(height, width, |cell| !is_one(cell)).open_cells <= 2
        && invert(maze, marked).is_ok_and(|inverse| is_connected(inverse, width + 1))
}

/// Whether every open cell can be reached from the cell `from`.
fn is_connected(mut maze: Grid, from: usize) -> bool {
    let mut queue = std::collections::VecDeque::from([from]);
    while let Some(cell) = queue.pop_front() {
        let passages = std::mem::take(&mut maze.cells[cell]);
        queue.extend(Move::each_of(passages).map(|step| maze.neighbour(cell, step)));
    }
    maze.open_cells() == 0
}

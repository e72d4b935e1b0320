//! Trims the solid walls round a maze, so that what pruning leaves may fit a smaller board.

use crate::Maze;
use crate::maze::OPEN;

/// The smallest rectangle that holds the open cells of `maze`, whose start is open.
pub(super) fn to_open_cells(maze: &Maze) -> Maze {
    let is_open = |flags: &u8| flags & OPEN != 0;
    let (mut top, mut bottom, mut left, mut right) = (maze.height, 0, maze.width, 0);
    for (row, cells) in maze.cells.chunks_exact(maze.width).enumerate() {
        if let (Some(first), Some(last)) = (cells.iter().position(is_open), cells.iter().rposition(is_open)) {
            (top, bottom, left, right) = (top.min(row), row, left.min(first), right.max(last));
        }
    }
    let (height, width) = (bottom + 1 - top, right + 1 - left);
    if (height, width) == (maze.height, maze.width) {
        return maze.clone();
    }
    let moved = |index: usize| {
        let cell = maze.cell_at(index);
        (cell.row - top) * width + cell.col - left
    };
    let mut cells = Vec::with_capacity(height * width);
    for row in maze.cells.chunks_exact(maze.width).skip(top).take(height) {
        // A goal that is a wall is left out, here as in `goals`.
        cells.extend(row[left..=right].iter().map(|flags| if is_open(flags) { *flags } else { 0 }));
    }
    let goals = maze.goals.iter().filter(|&&goal| is_open(&maze.cells[goal])).map(|&goal| moved(goal)).collect();
    Maze { height, width, cells, start: moved(maze.start), goals, demands: maze.demands }
}

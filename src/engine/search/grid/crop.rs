//! Trims the solid walls round a maze, so that what pruning leaves may fit a smaller board.

use crate::Cell;
use crate::graph::rectangle::Rectangle;
use crate::graph::{Grid, OPEN};

/// The smallest rectangle that holds the open cells of `maze`, whose start is open.
pub(super) fn to_open_cells(maze: &Grid) -> Grid {
    let is_open = |flags: &u8| flags & OPEN != 0;
    let ends_of_rows = maze.cells.chunks_exact(maze.width).enumerate().flat_map(|(row, cells)| {
        [cells.iter().position(is_open), cells.iter().rposition(is_open)].map(|col| Some(Cell::new(row, col?)))
    });
    let part = Rectangle::around(ends_of_rows.flatten());
    if (part.height(), part.width()) == (maze.height, maze.width) {
        return maze.clone();
    }
    let mut cells = Vec::with_capacity(part.height() * part.width());
    for row in maze.cells.chunks_exact(maze.width).skip(part.top).take(part.height()) {
        // A goal that is a wall is left out.
        cells.extend(row[part.left..=part.right].iter().map(|flags| if is_open(flags) { *flags } else { 0 }));
    }
    maze.cropped(part, cells, maze.start)
}

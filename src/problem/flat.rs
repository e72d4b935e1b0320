//! Draws a cylinder in the plane, so that its paths can be counted as those of a grid.
//!
//! Each step across the seam becomes a corridor round the top of the maze, and those nest without crossing. The grid
//! has as many paths as the cylinder, but not of the same lengths.

use crate::control::memory::Memory;
use crate::graph::{Digraph, GOAL, Graph, Grid, OPEN};
use crate::{Cell, Error, Move};

/// The corridors take cells in proportion to the square of the seam's length, so no longer one is drawn.
const LONGEST_SEAM: usize = 2000;

/// A grid with as many paths as the pruned `maze`, if its steps are plain ones that wrap at most one way.
pub(crate) fn flattened(maze: &Digraph, memory: Memory) -> Result<Option<Grid>, Error> {
    let is_plain = maze.is_two_way() && maze.demands.is_only_cells() && maze.edges.iter().all(|it| it.letter.is_some());
    if !is_plain {
        return Ok(None);
    }
    let ends = || maze.edges.iter().map(|edge| [edge.from, edge.to].map(|vertex| maze.place(vertex as usize)));
    let wraps_rows = ends().any(|[from, to]| from.row.abs_diff(to.row) > 1);
    let turned = |cell: Cell| if wraps_rows { Cell::new(cell.col, cell.row) } else { cell };
    let ends = || ends().map(|ends| ends.map(turned));
    let mut seam: Vec<usize> =
        ends().filter(|[from, to]| from.col.abs_diff(to.col) > 1).map(|ends| ends[0].row).collect();
    seam.sort_unstable();
    seam.dedup();
    let (margin, size) = (seam.len(), turned(Cell::new(maze.height, maze.width)));
    let (height, width) = (size.row + margin, size.col + 2 * margin);
    let is_torus = ends().any(|[from, to]| from.row.abs_diff(to.row) > 1);
    // Sparse tables cost about 3 to the way round for each row, which for a thin cylinder is less than the drawing.
    let repays = margin <= size.col + 2 || margin <= 3usize.saturating_pow(size.col as u32) / 8;
    if is_torus || !repays || margin > LONGEST_SEAM || height * width > Grid::MAX_CELLS {
        return Ok(None);
    }
    memory.with((height * width) as f64)?;

    let index = |cell: Cell| (margin + cell.row) * width + margin + cell.col;
    let vertex = |vertex: usize| index(turned(maze.place(vertex)));
    let (start, demands) = (vertex(maze.start), maze.demands);
    let mut grid = Grid { height, width, cells: vec![0; height * width], start, goals: Vec::new(), demands };
    maze.flags.iter().enumerate().for_each(|(number, &flags)| grid.cells[vertex(number)] = flags);
    grid.goals = (0..grid.cells.len()).filter(|&cell| grid.cells[cell] & GOAL != 0).collect();
    let mut dig = |from: usize, legs: &[(Move, usize)]| {
        legs.iter().flat_map(|&(step, times)| std::iter::repeat_n(step, times)).fold(from, |cell, step| {
            let next = grid.neighbour(cell, step);
            grid.cells[cell] |= step.bit();
            grid.cells[next] |= OPEN | step.reverse().bit();
            next
        });
    };
    for [from, to] in ends().filter(|[from, to]| from.col.abs_diff(to.col) <= 1) {
        dig(index(from).min(index(to)), &[(if from.row == to.row { Move::Right } else { Move::Down }, 1)]);
    }
    for (&row, out) in seam.iter().zip(1..) {
        let (up, across) = (row + out, size.col - 1 + 2 * out);
        let legs = [(Move::Left, out), (Move::Up, up), (Move::Right, across), (Move::Down, up), (Move::Left, out)];
        dig(index(Cell::new(row, 0)), &legs);
    }
    Ok(Some(grid))
}

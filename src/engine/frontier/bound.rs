//! Quick bounds from the cells alone, which spare a hopeless maze the cost of planning.

use fixedbitset::FixedBitSet;

use crate::control::memory::Memory;
use crate::graph::demands::Demands;
use crate::graph::{GOAL, Graph, Grid, PASSAGES};
use crate::{Error, Move};

/// The side of the largest square of cells that has all its passages, and no goal or start inside its rim.
/// Some curve of every plan must cross it from side to side, or by a longer way.
pub fn open_square(maze: &Grid) -> usize {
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
            here[column] =
                if whole { here[column - 1].min(above[column]).min(above[column - 1]).saturating_add(1) } else { 0 };
            largest = largest.max(here[column]);
        }
        std::mem::swap(&mut above, &mut here);
    }
    usize::from(largest) + 1
}

/// The same for any graph, by the edges that join adjacent cells, whichever way they run.
pub fn open_square_of(maze: &impl Graph, memory: Memory) -> Result<usize, Error> {
    memory.with(maze.area() as f64)?;
    let (width, height, cells) = (maze.columns(), maze.area() / maze.columns(), vec![0; maze.area()]);
    let mut grid = Grid { height, width, cells, start: 0, goals: Vec::new(), demands: Demands::NONE };
    for vertex in 0..maze.vertices() {
        let own = maze.cell(vertex);
        grid.cells[own] |= maze.flags()[vertex] & GOAL;
        for other in maze.successors(vertex).map(|next| maze.cell(next)) {
            let side = if own.abs_diff(other) == 1 { Move::Left } else { Move::Up };
            grid.cells[own.max(other)] |= if [1, width].contains(&own.abs_diff(other)) { side.bit() } else { 0 };
        }
    }
    Ok(open_square(&grid))
}

/// The links that the maze's network will have, but for a few at its ends.
pub fn links(maze: &Grid) -> usize {
    let link_ends =
        |&cell: &u8| u32::from(((cell & PASSAGES).count_ones() as u8).checked_sub(3).map_or(0, |more| 3 + more));
    maze.cells.chunks(1 << 16).map(|cells| cells.iter().map(link_ends).sum::<u32>() as usize).sum::<usize>() / 2
}

/// The fewest cells, up to `enough`, that a curve must pass to cross the middle of the maze, downward or sideways.
/// So many disjoint routes then run each way, and they weave a mesh as hard as an open square of that side.
pub fn mesh(maze: &Grid, enough: usize) -> usize {
    shortest_crossing(maze, false, shortest_crossing(maze, true, enough))
}

/// Breadth-first search over the points where four cells meet.
fn shortest_crossing(maze: &Grid, downward: bool, enough: usize) -> usize {
    let (height, width) = (maze.height, maze.width);
    // No path goes through a goal, so it blocks nothing.
    let flags =
        |row: usize, column: usize| Some(maze.cells[row * width + column]).filter(|cell| cell & GOAL == 0).unwrap_or(0);
    let mut seen = FixedBitSet::with_capacity((height + 1) * (width + 1));
    // Along the rim a curve would run for free, so it must stay in the middle.
    let (rows, columns) = (height / 8 + 1..=height - height / 8 - 1, width / 8 + 1..=width - width / 8 - 1);
    if rows.is_empty() || columns.is_empty() {
        return 0;
    }
    let mut level: Vec<(usize, usize)> = if downward {
        columns.clone().map(|column| (*rows.start(), column)).collect()
    } else {
        rows.clone().map(|row| (row, *columns.start())).collect()
    };
    for cells in 0..enough {
        let mut next = Vec::new();
        while let Some((row, column)) = level.pop() {
            if !rows.contains(&row) || !columns.contains(&column) || seen.put(row * (width + 1) + column) {
                continue;
            }
            if if downward { row == *rows.end() } else { column == *columns.end() } {
                return cells;
            }
            let (above, left) = (row - 1, column - 1);
            let sides = [
                ((above, column), (above, left), (above, column), Move::Right),
                ((row + 1, column), (row, left), (row, column), Move::Right),
                ((row, left), (above, left), (row, left), Move::Down),
                ((row, column + 1), (above, column), (row, column), Move::Down),
            ];
            for (point, one, other, step) in sides {
                let crosses = flags(one.0, one.1) & step.bit() != 0 && flags(other.0, other.1) != 0;
                if crosses { &mut next } else { &mut level }.push(point);
            }
            next.extend([(above, left), (above, column + 1), (row + 1, left), (row + 1, column + 1)]);
        }
        level = next;
    }
    enough
}

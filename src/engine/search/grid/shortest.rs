//! A shortest path, by A* without a heap.
//!
//! The estimate of what is left is the distance, through walls, to the rectangle round the goals. A move raises
//! the estimated total by 0, 1 or 2, so three stacks hold all open moves in order, as in Hadlock's maze router.

use crate::control::memory::Memory;
use crate::graph::paged::Paged;
use crate::graph::rectangle::Rectangle;
use crate::graph::{Graph, Grid};
use crate::prune::Ready;
use crate::{Cell, Error, Monitor, Move, Path};

/// A shortest path of a maze whose start is open and no goal.
pub(crate) fn shortest(ready: &Ready, monitor: &Monitor) -> Result<Option<Path>, Error> {
    let maze = &*ready.maze;
    let (mut memory, target) = (ready.memory, Rectangle::around(maze.goals.iter().map(|&goal| maze.cell_at(goal))));
    // For each settled cell, the bit of the move that reached it.
    let mut reached_by = Paged::<u8>::new(maze.cells.len(), &mut memory)?;
    // By how much they raise the estimated total. The start's move is never read.
    let mut stacks = [vec![Arrival::new(maze.start, Move::Down)], Vec::new(), Vec::new()];
    while stacks.iter().any(|stack| !stack.is_empty()) {
        while let Some(arrival) = stacks[0].pop() {
            let (cell, step) = (arrival.cell(), arrival.step());
            if reached_by.get(cell) != 0 {
                continue;
            }
            monitor.check()?;
            reached_by.set(cell, step.bit(), &mut memory)?;
            if maze.is_goal(cell) {
                return trace_back(maze, &reached_by, cell, memory).map(Some);
            }
            let rises = rises(target, maze.cell_at(cell));
            for step in Move::ALL {
                let next = maze.neighbour(cell, step);
                if maze.cells[cell] & step.bit() != 0 && reached_by.get(next) == 0 {
                    memory.push(&mut stacks[rises[step as usize]], Arrival::new(next, step))?;
                }
            }
        }
        stacks.rotate_left(1);
    }
    Ok(None)
}

/// A cell and the move into it. Thirty bits hold any cell, by [`Maze::MAX_CELLS`].
#[derive(Clone, Copy)]
struct Arrival(u32);

impl Arrival {
    fn new(cell: usize, step: Move) -> Arrival {
        Arrival((cell as u32) << 2 | step as u32)
    }

    fn cell(self) -> usize {
        (self.0 >> 2) as usize
    }

    fn step(self) -> Move {
        Move::ALL[self.0 as usize & 3]
    }
}

/// By how much each move from a cell raises the estimated total.
fn rises(target: Rectangle, Cell { row, col }: Cell) -> [usize; 4] {
    let rise = |nears: bool, departs: bool| usize::from(!nears) + usize::from(departs);
    [
        rise(row < target.top, row >= target.bottom),
        rise(col > target.right, col <= target.left),
        rise(col < target.left, col >= target.right),
        rise(row > target.bottom, row <= target.top),
    ]
}

fn trace_back(maze: &Grid, reached_by: &Paged<u8>, mut cell: usize, mut memory: Memory) -> Result<Path, Error> {
    let mut moves = Vec::new();
    while let Some(step) = Move::first_of(reached_by.get(cell)).filter(|_| cell != maze.start) {
        memory.push(&mut moves, step)?;
        cell = maze.neighbour(cell, step.reverse());
    }
    moves.reverse();
    Ok(Path::of_moves(moves))
}

//! The most moves that finish a path, where some move is forbidden.
//!
//! A walk that never turns straight back can then close no loop, so the longest is found in linear time.

use crate::Move;
use crate::graph::{Graph, Grid};

const UNKNOWN: u32 = u32::MAX;

/// By a cell and the move into it: the most moves to a goal, that one included, or 0 if there is no way.
pub(super) struct Most(Vec<[u32; 4]>);

impl Most {
    pub fn new(maze: &Grid) -> Most {
        let onward = |cell: usize, barred: u8| {
            let passages = if maze.is_goal(cell) { 0 } else { maze.cells[cell] & maze.demands.moves & !barred };
            Move::each_of(passages).map(move |step| (maze.neighbour(cell, step), step))
        };
        let mut most = vec![[UNKNOWN; 4]; maze.cells.len()];
        let mut stack: Vec<_> = onward(maze.start, 0).collect();
        while let Some(&(cell, arrival)) = stack.last() {
            let mut best = u32::from(maze.is_goal(cell));
            let waiting = stack.len();
            for (next, step) in onward(cell, arrival.reverse().bit()) {
                match most[next][step as usize] {
                    UNKNOWN => stack.push((next, step)),
                    0 => {}
                    moves => best = best.max(moves + 1),
                }
            }
            if stack.len() == waiting {
                most[cell][arrival as usize] = best;
                stack.pop();
            }
        }
        Most(most)
    }

    pub fn moves_by(&self, cell: usize, arrival: Move) -> usize {
        self.0[cell][arrival as usize] as usize
    }
}

//! A path, checked against its maze and spread over the cells.

use crate::maze::OPEN;
use crate::maze::path::letter;
use crate::{Cell, Error, Maze, Move, Path};

#[derive(Clone, Debug)]
pub struct Trail {
    /// For each cell, a [`Move::bit`] for each side that the path crosses.
    pub links: Vec<u8>,
    /// The cell where the path stops.
    pub end: usize,
}

impl Trail {
    pub fn follow(maze: &Maze, path: &Path) -> Result<Trail, Error> {
        let mut trail = Trail { links: vec![0; maze.cells.len()], end: maze.start };
        for (&step, position) in path.moves().iter().zip(1usize..) {
            if let Some(fault) = trail.fault(maze, step) {
                let (letter, from) = (char::from(letter(step)), maze.cell_at(trail.end));
                return Err(Error::input(format!("move {position} of the path, {letter} from {from}, {fault}")));
            }
            trail.links[trail.end] |= step.bit();
            trail.end = maze.neighbour(trail.end, step);
            trail.links[trail.end] |= step.reverse().bit();
        }
        Ok(trail)
    }

    /// Why `step` cannot come next, if it cannot.
    fn fault(&self, maze: &Maze, step: Move) -> Option<String> {
        let (flags, next) = (maze.cells[self.end], maze.neighbour(self.end, step));
        if flags & OPEN == 0 {
            Some("starts on a wall".to_owned())
        } else if maze.is_goal(self.end) {
            Some("goes on past a goal".to_owned())
        } else if flags & step.bit() == 0 {
            let Cell { row, col } = maze.cell_at(self.end);
            let at_edge = match step {
                Move::Down => row + 1 == maze.height,
                Move::Left => col == 0,
                Move::Right => col + 1 == maze.width,
                Move::Up => row == 0,
            };
            Some(if at_edge { "leaves the maze" } else { "runs into a wall" }.to_owned())
        } else {
            (self.links[next] != 0).then(|| format!("revisits {}", maze.cell_at(next)))
        }
    }
}

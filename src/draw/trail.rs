//! A path, checked against its maze and spread over the cells.

use crate::{Cell, Error, Maze, Path};

#[derive(Clone, Debug)]
pub struct Trail {
    /// For each cell, a [`Move::bit`](crate::Move::bit) for each side by which the path goes to the cell beside it.
    pub links: Vec<u8>,
    /// The ends of each other step: a diagonal, a jump, or one through a portal or round the edge of the maze.
    pub hops: Vec<[Cell; 2]>,
    /// If it has hops: for each cell that it visits, the last two digits of the number of steps to there.
    pub numbers: Vec<Option<u8>>,
    /// The cell where the path stops.
    pub end: usize,
}

impl Trail {
    pub fn follow(maze: &Maze, path: &Path) -> Result<Trail, Error> {
        let grid = &maze.grid;
        let mut trail =
            Trail { links: vec![0; grid.cells.len()], hops: Vec::new(), numbers: Vec::new(), end: grid.start };
        maze.follow(path, |landing| {
            match landing.letter.filter(|&step| grid.neighbour(trail.end, step) == landing.cell) {
                Some(step) => {
                    trail.links[trail.end] |= step.bit();
                    trail.links[landing.cell] |= step.reverse().bit();
                }
                None => trail.hops.push([grid.cell_at(trail.end), landing.place]),
            }
            trail.end = landing.cell;
        })?;
        if !trail.hops.is_empty() {
            let mut number = 0;
            trail.numbers = vec![None; grid.cells.len()];
            maze.follow(path, |landing| {
                number = (number + 1) % 100;
                trail.numbers[landing.cell] = Some(number);
            })?;
        }
        Ok(trail)
    }
}

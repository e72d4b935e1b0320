//! Walls between cells, as drawings, micromouse files and pictures of lines have them.

use super::ends::Openings;
use crate::graph::Grid;
use crate::{Cell, Move};

/// The border is included.
#[derive(Default)]
pub(super) struct ThinWalls {
    /// In reading order: whether a wall lies above each cell, and then below each of the last row.
    pub floors: Vec<bool>,
    /// Likewise left of each cell, and right of the last of each row.
    pub sides: Vec<bool>,
}

impl ThinWalls {
    /// Asks whether a wall lies `above` and `left` of each cell, and of those just past the maze.
    pub fn from_fn<E>(
        height: usize,
        width: usize,
        above: impl Fn(Cell) -> Result<bool, E>,
        left: impl Fn(Cell) -> Result<bool, E>,
    ) -> Result<ThinWalls, E> {
        let each =
            |rows: usize, cols: usize| (0..rows).flat_map(move |row| (0..cols).map(move |col| Cell::new(row, col)));
        Ok(ThinWalls {
            floors: each(height + 1, width).map(above).collect::<Result<_, _>>()?,
            sides: each(height, width + 1).map(left).collect::<Result<_, _>>()?,
        })
    }

    /// Puts them into `maze`, and gives the gaps in their border.
    pub fn add_to(&self, maze: &mut Grid) -> Openings {
        let Grid { height, width, .. } = *maze;
        for (row, sides) in self.sides.chunks_exact(width + 1).enumerate() {
            for (cell, &side) in (row * width..).zip(&sides[..width]) {
                [(self.floors[cell], Move::Up), (side, Move::Left)]
                    .into_iter()
                    .filter(|&(is_wall, _)| is_wall)
                    .for_each(|(_, side)| maze.close(cell, side));
            }
        }
        let gaps = |line: usize, row| {
            (0..width).filter(|col| !self.floors[line * width + col]).map(|col| Cell::new(row, col)).collect()
        };
        let ends_of_rows = (0..height).flat_map(|row| [(row, 0, 0), (row, width, width - 1)]);
        let sides = ends_of_rows.filter(|(row, line, _)| !self.sides[row * (width + 1) + line]);
        let sides = sides.map(|(row, _, col)| Cell::new(row, col)).collect();
        Openings { top: gaps(0, 0), sides, bottom: gaps(height, height - 1) }
    }
}

//! A place in a maze, and its spelling.

use std::fmt;
use std::str::FromStr;

use crate::Error;

/// A place in a maze, counted from 0 at the top left and written `ROW,COL`. Cells sort in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// Rows above the cell.
    pub row: usize,
    /// Columns to its left.
    pub col: usize,
}

impl Cell {
    /// The cell at `row` and `col`.
    pub const fn new(row: usize, col: usize) -> Cell {
        Cell { row, col }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.row, self.col)
    }
}

impl FromStr for Cell {
    type Err = Error;

    fn from_str(text: &str) -> Result<Cell, Error> {
        text.split_once(',')
            .and_then(|(row, col)| Some(Cell::new(row.trim().parse().ok()?, col.trim().parse().ok()?)))
            .ok_or_else(|| Error::input("a cell is ROW,COL, counted from 0 at the top left"))
    }
}

//! The outermost cells of a maze.

use crate::Cell;

pub(super) struct Border {
    cells: usize,
    pub open_cells: usize,
    /// Unbroken stretches of open cells.
    pub gaps: usize,
}

impl Border {
    /// A maze with no inside has no border.
    pub fn survey(height: usize, width: usize, is_open: impl Fn(Cell) -> bool) -> Border {
        let mut border = Border { cells: 0, open_cells: 0, gaps: 0 };
        if height < 3 || width < 3 {
            return border;
        }
        let (bottom, right) = (height - 1, width - 1);
        let clockwise = ((0..right).map(|col| Cell::new(0, col)))
            .chain((0..bottom).map(|row| Cell::new(row, right)))
            .chain((1..=right).rev().map(|col| Cell::new(bottom, col)))
            .chain((1..=bottom).rev().map(|row| Cell::new(row, 0)));
        let mut follows_open = is_open(Cell::new(1, 0));
        for is_open in clockwise.map(is_open) {
            border.cells += 1;
            border.open_cells += usize::from(is_open);
            border.gaps += usize::from(is_open && !follows_open);
            follows_open = is_open;
        }
        border
    }

    /// Whether it is a wall, but for a few openings.
    pub fn is_walled(&self) -> bool {
        self.cells > 0 && 4 * self.open_cells <= self.cells
    }
}

//! The smallest rectangle round some cells.

use super::cell::Cell;

/// Each side is a row or a column of the rectangle itself.
#[derive(Clone, Copy)]
pub(crate) struct Rectangle {
    pub top: usize,
    pub bottom: usize,
    pub left: usize,
    pub right: usize,
}

impl Rectangle {
    /// There is at least one cell.
    pub fn around(cells: impl IntoIterator<Item = Cell>) -> Rectangle {
        let nothing = Rectangle { top: usize::MAX, bottom: 0, left: usize::MAX, right: 0 };
        cells.into_iter().fold(nothing, |so_far, Cell { row, col }| Rectangle {
            top: so_far.top.min(row),
            bottom: so_far.bottom.max(row),
            left: so_far.left.min(col),
            right: so_far.right.max(col),
        })
    }

    pub fn height(self) -> usize {
        self.bottom + 1 - self.top
    }

    pub fn width(self) -> usize {
        self.right + 1 - self.left
    }

    /// The place of one of its cells in its own reading order.
    pub fn index_of(self, cell: Cell) -> usize {
        (cell.row - self.top) * self.width() + cell.col - self.left
    }

    /// The rows and the columns between `cell` and the rectangle.
    #[inline]
    pub fn gaps(self, Cell { row, col }: Cell) -> [usize; 2] {
        let gap = |at: usize, low: usize, high: usize| low.saturating_sub(at) + at.saturating_sub(high);
        [gap(row, self.top, self.bottom), gap(col, self.left, self.right)]
    }
}

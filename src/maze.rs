//! The maze that readers produce and engines consume.

/// One step of a path. The order of the variants is the order of paths.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(u8)]
pub enum Move {
    /// `D`: to the next row.
    Down,
    /// `L`: to the previous column.
    Left,
    /// `R`: to the next column.
    Right,
    /// `U`: to the previous row.
    Up,
}

impl Move {
    pub(crate) const ALL: [Move; 4] = [Move::Down, Move::Left, Move::Right, Move::Up];

    /// This move's bit in a cell's flags.
    pub(crate) const fn bit(self) -> u8 {
        1 << self as u8
    }

    pub(crate) const fn reverse(self) -> Move {
        Move::ALL[3 - self as usize]
    }
}

/// The flags of a cell's passages, one [`Move::bit`] each.
pub(crate) const PASSAGES: u8 = 0b1111;
pub(crate) const OPEN: u8 = 1 << 4;
pub(crate) const GOAL: u8 = 1 << 5;

/// A rectangular maze with a start and one or more goals.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Maze {
    pub(crate) height: usize,
    pub(crate) width: usize,
    /// Flags in reading order. A passage joins two open cells and is flagged on both.
    pub(crate) cells: Vec<u8>,
    pub(crate) start: usize,
    /// Ascending and distinct; each is flagged [`GOAL`].
    pub(crate) goals: Vec<usize>,
}

impl Maze {
    /// The cell that a passage of `cell` leads to.
    pub(crate) fn neighbour(&self, cell: usize, step: Move) -> usize {
        match step {
            Move::Down => cell + self.width,
            Move::Left => cell - 1,
            Move::Right => cell + 1,
            Move::Up => cell - self.width,
        }
    }
}

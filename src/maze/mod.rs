//! The maze that readers produce and engines consume.

pub(crate) mod cell;
pub(crate) mod colours;
pub(crate) mod fingerprint;
pub(crate) mod path;
pub(crate) mod rules;

use rules::Demands;

use crate::{Cell, Error};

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

    /// The first move, in path order, whose bit is set in `flags`.
    pub(crate) fn first_of(flags: u8) -> Option<Move> {
        Move::ALL.get(flags.trailing_zeros() as usize).copied()
    }

    /// The moves whose bits are set in `flags`, in path order.
    pub(crate) fn each_of(mut flags: u8) -> impl Iterator<Item = Move> {
        std::iter::from_fn(move || Move::first_of(flags).inspect(|_| flags &= flags - 1))
    }
}

/// The flags of a cell's passages, one [`Move::bit`] each.
pub(crate) const PASSAGES: u8 = 0b1111;
pub(crate) const OPEN: u8 = 1 << 4;
pub(crate) const GOAL: u8 = 1 << 5;
/// The rules say that every path visits the cell.
pub(crate) const REQUIRED: u8 = 1 << 6;

/// A rectangular maze with a start and one or more goals. A wall fills a cell or lies between two.
///
/// ```
/// use ratmaze::{Cell, Maze, Move};
///
/// let mut maze = Maze::from_fn(3, 3, |cell| cell != Cell::new(1, 1))?;
/// maze.add_wall(Cell::new(0, 0), Move::Down)?;
/// maze.set_goals([Cell::new(2, 0)])?;
/// assert!(!maze.can_move(Cell::new(1, 0), Move::Up));
/// # Ok::<(), ratmaze::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Maze {
    pub(crate) height: usize,
    pub(crate) width: usize,
    /// Flags in reading order. A passage joins two open cells and is flagged on both.
    pub(crate) cells: Vec<u8>,
    pub(crate) start: usize,
    /// Ascending and distinct; each is flagged [`GOAL`].
    pub(crate) goals: Vec<usize>,
    pub(crate) demands: Demands,
}

impl Maze {
    /// The most cells that a maze may have: 32,768 x 32,768.
    pub const MAX_CELLS: usize = 1 << 30;

    /// A maze whose open cells are those that `is_open` accepts, from the top left to the bottom right.
    ///
    /// Fails if it would have no cells, or more than [`Maze::MAX_CELLS`].
    pub fn from_fn(height: usize, width: usize, mut is_open: impl FnMut(Cell) -> bool) -> Result<Maze, Error> {
        let mut cells = Vec::with_capacity(Maze::area(height, width)?);
        for row in 0..height {
            cells.extend((0..width).map(|col| if is_open(Cell::new(row, col)) { OPEN } else { 0 }));
        }
        Maze::from_open_flags(height, width, cells)
    }

    /// Moves the start. Fails if `start` is outside the maze.
    pub fn set_start(&mut self, start: Cell) -> Result<(), Error> {
        self.start = self.locate("the start", start)?;
        Ok(())
    }

    /// Replaces the goals. Fails if there are none, or one is outside the maze.
    pub fn set_goals(&mut self, goals: impl IntoIterator<Item = Cell>) -> Result<(), Error> {
        let mut goals = goals.into_iter().map(|goal| self.locate("the goal", goal)).collect::<Result<Vec<_>, _>>()?;
        if goals.is_empty() {
            return Err(Error::input("a maze needs a goal"));
        }
        goals.sort_unstable();
        goals.dedup();
        for &old in &self.goals {
            self.cells[old] &= !GOAL;
        }
        for &new in &goals {
            self.cells[new] |= GOAL;
        }
        self.goals = goals;
        Ok(())
    }

    /// Puts a wall on one side of `cell`, which blocks both ways. Fails if `cell` is outside the maze.
    pub fn add_wall(&mut self, cell: Cell, side: Move) -> Result<(), Error> {
        self.close(self.locate("the cell", cell)?, side);
        Ok(())
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.height
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// Where every path begins.
    pub fn start(&self) -> Cell {
        self.cell_at(self.start)
    }

    /// The goals, in reading order. A path ends at the first one that it enters.
    pub fn goals(&self) -> impl ExactSizeIterator<Item = Cell> {
        self.goals.iter().map(|&goal| self.cell_at(goal))
    }

    /// Whether `cell` is inside the maze and no wall.
    pub fn is_open(&self, cell: Cell) -> bool {
        self.index_of(cell).is_some_and(|index| self.cells[index] & OPEN != 0)
    }

    /// Whether a passage leads out of `cell` by `step`.
    pub fn can_move(&self, cell: Cell, step: Move) -> bool {
        self.index_of(cell).is_some_and(|index| self.cells[index] & step.bit() != 0)
    }

    /// The number of cells that are no wall.
    pub fn open_cells(&self) -> usize {
        self.cells.iter().filter(|&&flags| flags & OPEN != 0).count()
    }

    /// The number of cells with three or four passages.
    pub(crate) fn forks(&self) -> usize {
        self.cells.iter().filter(|&&flags| (flags & PASSAGES).count_ones() > 2).count()
    }

    /// What it takes in memory.
    pub(crate) fn bytes(&self) -> f64 {
        (self.cells.len() + size_of_val(&self.goals[..])) as f64
    }

    /// The number of cells of a maze with these sides, if it may have them.
    pub(crate) fn area(height: usize, width: usize) -> Result<usize, Error> {
        match height.checked_mul(width) {
            Some(0) => Err(Error::input("the maze is empty")),
            Some(area) if area <= Maze::MAX_CELLS => Ok(area),
            _ => Err(Error::TooLarge { height, width }),
        }
    }

    /// Joins all neighbours among `cells`, each of which is [`OPEN`] or 0. The ends are the corners.
    pub(crate) fn from_open_flags(height: usize, width: usize, mut cells: Vec<u8>) -> Result<Maze, Error> {
        fn join(cells: &mut [u8], neighbours: &[u8], step: Move) {
            for (cell, neighbour) in cells.iter_mut().zip(neighbours) {
                *cell |= if *cell & neighbour & OPEN != 0 { step.bit() } else { 0 };
            }
        }

        let goal = Maze::area(height, width)? - 1;
        let mut above: &mut [u8] = &mut [];
        // Reading from a copy of the row lets the sideways loops vectorise.
        let mut copy = vec![0; width];
        for row in cells.chunks_exact_mut(width) {
            copy.copy_from_slice(row);
            join(row, &copy[1..], Move::Right);
            join(&mut row[1..], &copy, Move::Left);
            join(row, above, Move::Up);
            join(above, &copy, Move::Down);
            above = row;
        }
        cells[goal] |= GOAL;
        Ok(Maze { height, width, cells, start: 0, goals: vec![goal], demands: Demands::NONE })
    }

    /// The cell that a passage of `cell` leads to.
    pub(crate) fn neighbour(&self, cell: usize, step: Move) -> usize {
        // A table, as a branch on the move would be mispredicted at every turn of a corridor.
        cell.wrapping_add([self.width, usize::MAX, 1, self.width.wrapping_neg()][step as usize])
    }

    /// The passages of `cell` whose far cell `accept` takes.
    pub(crate) fn passages_to(&self, cell: usize, mut accept: impl FnMut(usize) -> bool) -> u8 {
        Move::each_of(self.cells[cell])
            .fold(0, |taken, step| taken | if accept(self.neighbour(cell, step)) { step.bit() } else { 0 })
    }

    /// Removes a passage, if it is there.
    pub(crate) fn close(&mut self, cell: usize, side: Move) {
        if self.cells[cell] & side.bit() != 0 {
            let far = self.neighbour(cell, side);
            self.cells[cell] &= !side.bit();
            self.cells[far] &= !side.reverse().bit();
        }
    }

    /// On a chessboard, 0 or 1. Every move changes it.
    pub(crate) fn colour(&self, cell: usize) -> usize {
        (cell / self.width + cell % self.width) % 2
    }

    /// The least difference between the lengths of two paths: 2 if all goals have one colour.
    pub(crate) fn length_step(&self) -> usize {
        if self.goals.iter().all(|&goal| self.colour(goal) == self.colour(self.goals[0])) { 2 } else { 1 }
    }

    pub(crate) fn is_goal(&self, cell: usize) -> bool {
        self.cells[cell] & GOAL != 0
    }

    pub(crate) fn cell_at(&self, index: usize) -> Cell {
        Cell::new(index / self.width, index % self.width)
    }

    fn index_of(&self, cell: Cell) -> Option<usize> {
        (cell.row < self.height && cell.col < self.width).then(|| cell.row * self.width + cell.col)
    }

    pub(crate) fn locate(&self, role: &str, cell: Cell) -> Result<usize, Error> {
        self.index_of(cell).ok_or_else(|| {
            let last = self.cell_at(self.cells.len() - 1);
            let swapped = Cell::new(cell.col, cell.row);
            let hint =
                self.index_of(swapped).map(|_| format!("; a cell is ROW,COL, so if that is x,y, give {swapped}"));
            let hint = hint.unwrap_or_default();
            Error::input(format!("{role} {cell} is outside the maze, whose cells run from 0,0 to {last}{hint}"))
        })
    }
}

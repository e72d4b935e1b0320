//! A maze as a byte for each cell. It is the only form small enough for 2 to the 30 cells.

use super::cell::Cell;
use super::demands::Demands;
use super::path::{Move, Path, Step};
use super::rectangle::Rectangle;
use super::{EdgeSet, GOAL, Graph, OPEN, PASSAGES, REQUIRED};
use crate::Error;

/// A rectangle of cells, each of which is a vertex. A wall fills a cell or lies between two.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Grid {
    pub height: usize,
    pub width: usize,
    /// Flags in reading order. A passage joins two open cells and is flagged on both.
    pub cells: Vec<u8>,
    pub start: usize,
    /// Ascending and distinct; each is flagged [`GOAL`].
    pub goals: Vec<usize>,
    pub demands: Demands,
}

impl Grid {
    /// The most cells that a maze may have: 32,768 x 32,768.
    pub const MAX_CELLS: usize = 1 << 30;

    /// A maze whose open cells are those that `is_open` accepts, from the top left to the bottom right.
    ///
    /// Fails if it would have no cells, or more than [`Grid::MAX_CELLS`].
    pub fn from_fn(height: usize, width: usize, mut is_open: impl FnMut(Cell) -> bool) -> Result<Grid, Error> {
        let mut cells = Vec::with_capacity(Grid::area_of(height, width)?);
        for row in 0..height {
            cells.extend((0..width).map(|col| if is_open(Cell::new(row, col)) { OPEN } else { 0 }));
        }
        Grid::from_open_flags(height, width, cells)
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

    /// Whether `cell` is inside the maze and no wall.
    pub fn is_open(&self, cell: Cell) -> bool {
        self.index_of(cell).is_some_and(|index| self.cells[index] & OPEN != 0)
    }

    /// Whether a passage leads out of `cell` by `step`.
    pub fn can_move(&self, cell: Cell, step: Move) -> bool {
        self.index_of(cell).is_some_and(|index| self.cells[index] & step.bit() != 0)
    }

    pub fn passages(&self) -> usize {
        self.cells.iter().map(|flags| (flags & PASSAGES).count_ones() as usize).sum::<usize>() / 2
    }

    /// The number of cells with three or four passages.
    pub fn junctions(&self) -> usize {
        self.cells.iter().filter(|&&flags| (flags & PASSAGES).count_ones() > 2).count()
    }

    /// The number of cells of a maze with these sides, if it may have them.
    pub fn area_of(height: usize, width: usize) -> Result<usize, Error> {
        match height.checked_mul(width) {
            Some(0) => Err(Error::input("the maze is empty")),
            Some(area) if area <= Grid::MAX_CELLS => Ok(area),
            _ => Err(Error::TooLarge { height, width }),
        }
    }

    /// Joins all neighbours among `cells`, each of which is [`OPEN`] or 0. The ends are the corners.
    pub fn from_open_flags(height: usize, width: usize, mut cells: Vec<u8>) -> Result<Grid, Error> {
        fn join(cells: &mut [u8], neighbours: &[u8], step: Move) {
            for (cell, neighbour) in cells.iter_mut().zip(neighbours) {
                *cell |= if *cell & neighbour & OPEN != 0 { step.bit() } else { 0 };
            }
        }

        let goal = Grid::area_of(height, width)? - 1;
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
        Ok(Grid { height, width, cells, start: 0, goals: vec![goal], demands: Demands::NONE })
    }

    /// The cell that a passage of `cell` leads to.
    pub fn neighbour(&self, cell: usize, step: Move) -> usize {
        // A table, as a branch on the move would be mispredicted at every turn of a corridor.
        cell.wrapping_add([self.width, usize::MAX, 1, self.width.wrapping_neg()][step as usize])
    }

    /// The passages of `cell` whose far cell `accept` takes.
    pub fn passages_to(&self, cell: usize, mut accept: impl FnMut(usize) -> bool) -> u8 {
        Move::each_of(self.cells[cell])
            .fold(0, |taken, step| taken | if accept(self.neighbour(cell, step)) { step.bit() } else { 0 })
    }

    /// Removes a passage, if it is there.
    pub fn close(&mut self, cell: usize, side: Move) {
        if self.cells[cell] & side.bit() != 0 {
            let far = self.neighbour(cell, side);
            self.cells[cell] &= !side.bit();
            self.cells[far] &= !side.reverse().bit();
        }
    }

    /// On a chessboard, 0 or 1. Every move changes it.
    pub fn colour(&self, cell: usize) -> usize {
        (cell / self.width + cell % self.width) % 2
    }

    /// The least difference between the lengths of two paths: 2 if all goals have one colour.
    pub fn length_step(&self) -> usize {
        if self.goals.iter().all(|&goal| self.colour(goal) == self.colour(self.goals[0])) { 2 } else { 1 }
    }

    /// Whether some wall lies between two open cells.
    pub fn has_thin_walls(&self) -> bool {
        let parted = |near: &[u8], far: &[u8], side| {
            near.iter().zip(far).fold(false, |found, (&near, &far)| found | is_thin_wall(near, far, side))
        };
        parted(&self.cells, &self.cells[self.width..], Move::Down)
            || self.cells.chunks(self.width).any(|row| parted(row, &row[1..], Move::Right))
    }

    /// A part of the maze as a maze of its own, under the same rules. `cells` has the flags for that `part`.
    pub fn cropped(&self, part: Rectangle, cells: Vec<u8>, start: usize) -> Grid {
        let flagged = |flag: u8| cells.iter().enumerate().filter(move |(_, flags)| *flags & flag != 0).map(|it| it.0);
        let (goals, demands) =
            (flagged(GOAL).collect(), Demands { required: flagged(REQUIRED).count(), ..self.demands });
        Grid {
            height: part.height(),
            width: part.width(),
            start: part.index_of(self.cell_at(start)),
            goals,
            cells,
            demands,
        }
    }

    /// Under a least length alone, the maze without it and the maze of the paths that are too short. Only those few
    /// then need to be told apart by length.
    pub fn as_difference(&self) -> [Grid; 2] {
        let demands = Demands { min_length: 0, ..self.demands };
        [usize::MAX, self.demands.min_length - 1]
            .map(|max_length| Grid { demands: Demands { max_length, ..demands }, ..self.clone() })
    }

    #[inline]
    pub fn cell_at(&self, index: usize) -> Cell {
        // Every index fits, and narrow numbers divide faster.
        let (index, width) = (index as u32, self.width as u32);
        Cell::new((index / width) as usize, (index % width) as usize)
    }

    fn index_of(&self, cell: Cell) -> Option<usize> {
        (cell.row < self.height && cell.col < self.width).then(|| cell.row * self.width + cell.col)
    }

    pub fn locate(&self, role: &str, cell: Cell) -> Result<usize, Error> {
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

/// Whether the cells with these flags are both open, yet parted. `far` lies on that `side` of `near`.
pub(crate) fn is_thin_wall(near: u8, far: u8, side: Move) -> bool {
    (near & far & OPEN != 0) & (near & side.bit() == 0)
}

impl Graph for Grid {
    type Edge = Move;
    type Edges = u8;

    const STEP_BYTES: f64 = 10.0;
    const IS_GRID: bool = true;

    #[inline]
    fn flags(&self) -> &[u8] {
        &self.cells
    }

    fn start(&self) -> usize {
        self.start
    }

    fn goals(&self) -> &[usize] {
        &self.goals
    }

    fn demands(&self) -> Demands {
        self.demands
    }

    fn area(&self) -> usize {
        self.cells.len()
    }

    fn columns(&self) -> usize {
        self.width
    }

    fn is_two_way(&self) -> bool {
        !self.demands.forbids_a_move()
    }

    fn cell(&self, vertex: usize) -> usize {
        vertex
    }

    #[inline]
    fn edges_to(&self, cell: usize, accept: impl FnMut(usize) -> bool) -> u8 {
        self.passages_to(cell, accept)
    }

    #[inline]
    fn head(&self, tail: usize, step: Move) -> usize {
        self.neighbour(tail, step)
    }

    #[inline]
    fn tail(&self, head: usize, step: Move) -> usize {
        self.neighbour(head, step.reverse())
    }

    #[inline]
    fn successors(&self, cell: usize) -> impl Iterator<Item = usize> {
        Move::each_of(self.cells[cell] & self.demands.moves).map(move |step| self.neighbour(cell, step))
    }

    #[inline]
    fn predecessors(&self, cell: usize) -> impl Iterator<Item = usize> {
        // The four moves, read backwards, are their own reverses.
        let reversed = self.demands.moves.reverse_bits() >> 4;
        Move::each_of(self.cells[cell] & reversed).map(move |step| self.neighbour(cell, step))
    }

    fn step(&self, step: Move) -> Step {
        Step::Move(step)
    }

    fn path(&self, moves: &[Move]) -> Path {
        Path::of_moves(moves.to_vec())
    }

    fn ticks(&self, path: &[Move]) -> u64 {
        path.len() as u64
    }

    fn bytes(&self) -> f64 {
        (self.cells.len() + size_of_val(&self.goals[..])) as f64
    }
}

const MARK: u8 = 1 << 7;

/// One [`Move::bit`] for each passage.
impl EdgeSet<Move> for u8 {
    fn only(step: Move) -> u8 {
        step.bit()
    }

    #[inline]
    fn first(self) -> Option<Move> {
        Move::first_of(self)
    }

    #[inline]
    fn without_first(self) -> u8 {
        self & (self - 1)
    }

    fn with_first(self, step: Move) -> u8 {
        self | step.bit()
    }

    fn then(self, later: u8) -> Option<u8> {
        Some(self | later)
    }

    fn contains(self, step: Move) -> bool {
        self & step.bit() != 0
    }

    fn len(self) -> usize {
        (self & PASSAGES).count_ones() as usize
    }

    #[inline]
    fn has_several(self) -> bool {
        self & self.wrapping_sub(1) != 0
    }

    #[inline]
    fn is_marked(self) -> bool {
        self & MARK != 0
    }

    #[inline]
    fn marked(self, is_marked: bool) -> u8 {
        if is_marked { self | MARK } else { self & !MARK }
    }
}

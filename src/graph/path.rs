//! A path through a maze, and its steps.

use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

use super::cell::Cell;
use crate::Error;

/// A step to an adjacent cell. The order of the variants is the order of paths.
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

/// One step of a path. Steps are ordered `D`, `L`, `R`, `U`, and then by their cell in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Step {
    /// To an adjacent cell, which may lie across the edge of a maze that wraps. It displays as its letter.
    Move(Move),
    /// To any other cell. It displays as `[ROW,COL]`.
    To(Cell),
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Step::Move(step) => char::from(letter(step)).fmt(f),
            Step::To(cell) => write!(f, "[{cell}]"),
        }
    }
}

/// The steps from the start to a goal. It displays as they do, and paths are ordered step by step. In a
/// graph, [`Maze::path_text`](crate::Maze::path_text) gives the names of its vertices.
///
/// ```
/// use ratmaze::{Cell, Maze, Options};
///
/// let maze: Maze = "10\n11".parse()?;
/// let path = ratmaze::shortest(&maze, &Options::default())?.expect("the maze has a path");
/// assert_eq!((path.to_string().as_str(), path.len()), ("DR", 2));
/// assert_eq!(path.cells(maze.start()).last(), Some(Cell::new(1, 1)));
/// # Ok::<(), ratmaze::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Path {
    moves: Vec<Move>,
    /// Each other step, and how many steps of any kind come before it. Most paths have none, and so take a byte a step.
    others: Vec<(usize, Cell)>,
}

impl Path {
    pub(crate) fn of_moves(moves: Vec<Move>) -> Path {
        Path { moves, others: Vec::new() }
    }

    /// The steps, from the start on.
    pub fn steps(&self) -> impl Iterator<Item = Step> {
        let (mut moves, mut others) = (self.moves.iter(), self.others.iter().peekable());
        (0..self.len()).map_while(move |index| match others.next_if(|other| other.0 == index) {
            Some(&(_, cell)) => Some(Step::To(cell)),
            None => moves.next().copied().map(Step::Move),
        })
    }

    /// The moves, from the start on. In a maze with other [`Steps`](crate::Steps), use [`Path::steps`], as this leaves
    /// those out.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The number of steps.
    pub fn len(&self) -> usize {
        self.moves.len() + self.others.len()
    }

    /// Whether there are no steps, as when the start is a goal.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// `start`, then the cell after each step. It ends early if a row or column would fall below 0. In a maze that
    /// wraps, use [`Maze::walk`](crate::Maze::walk), as a path does not know the maze's size.
    pub fn cells(&self, start: Cell) -> impl Iterator<Item = Cell> {
        let mut steps = self.steps();
        std::iter::successors(Some(start), move |&Cell { row, col }| {
            Some(match steps.next()? {
                Step::Move(Move::Down) => Cell::new(row.checked_add(1)?, col),
                Step::Move(Move::Left) => Cell::new(row, col.checked_sub(1)?),
                Step::Move(Move::Right) => Cell::new(row, col.checked_add(1)?),
                Step::Move(Move::Up) => Cell::new(row.checked_sub(1)?, col),
                Step::To(cell) => cell,
            })
        })
    }

    fn push(&mut self, step: Step) {
        match step {
            Step::Move(step) => self.moves.push(step),
            Step::To(cell) => self.others.push((self.len(), cell)),
        }
    }
}

impl FromIterator<Step> for Path {
    fn from_iter<I: IntoIterator<Item = Step>>(steps: I) -> Path {
        let mut path = Path::default();
        steps.into_iter().for_each(|step| path.push(step));
        path
    }
}

impl Ord for Path {
    fn cmp(&self, other: &Path) -> Ordering {
        self.steps().cmp(other.steps())
    }
}

impl PartialOrd for Path {
    fn partial_cmp(&self, other: &Path) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.others.is_empty() {
            return f.pad(&self.steps().map(|step| step.to_string()).collect::<String>());
        }
        let letters: Vec<u8> = self.moves.iter().copied().map(letter).collect();
        f.pad(str::from_utf8(&letters).map_err(|_| fmt::Error)?)
    }
}

/// Reads the letters in either case, and ignores white space around the path.
impl FromStr for Path {
    type Err = Error;

    fn from_str(text: &str) -> Result<Path, Error> {
        let (mut path, mut symbols) = (Path::default(), text.trim().chars());
        while let Some(symbol) = symbols.next() {
            let fault = |what: &str| Error::input(format!("move {} of the path is {what}", path.len() + 1));
            let step = if symbol == '[' {
                let cell = symbols.as_str().split_once(']').and_then(|(cell, rest)| Some((cell.parse().ok()?, rest)));
                let (cell, rest) = cell.ok_or_else(|| fault("in brackets, but no cell such as [4,2]"))?;
                symbols = rest.chars();
                Step::To(cell)
            } else {
                let step = Move::ALL.into_iter().find(|&step| char::from(letter(step)) == symbol.to_ascii_uppercase());
                Step::Move(step.ok_or_else(|| fault(&format!("{symbol:?}, not D, L, R or U")))?)
            };
            path.push(step);
        }
        Ok(path)
    }
}

/// A shift, unlike a table, vectorises.
pub(crate) fn letter(step: Move) -> u8 {
    (u32::from_le_bytes(*b"DLRU") >> (8 * step as u32)) as u8
}

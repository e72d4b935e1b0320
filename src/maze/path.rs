//! A path through a maze.

use std::fmt;
use std::str::FromStr;

use crate::{Cell, Error, Move};

/// The moves from the start to a goal. It displays as their letters, and paths are ordered as those strings are.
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
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Path(pub(crate) Vec<Move>);

impl Path {
    /// The moves, from the start on.
    pub fn moves(&self) -> &[Move] {
        &self.0
    }

    /// The number of moves.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether there are no moves, as when the start is a goal.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// `start`, then the cell after each move. From a start that is not the maze's, it ends early if a row or
    /// column would fall below 0.
    pub fn cells(&self, start: Cell) -> impl Iterator<Item = Cell> {
        let mut moves = self.0.iter();
        std::iter::successors(Some(start), move |&Cell { row, col }| {
            Some(match moves.next()? {
                Move::Down => Cell::new(row.checked_add(1)?, col),
                Move::Left => Cell::new(row, col.checked_sub(1)?),
                Move::Right => Cell::new(row, col.checked_add(1)?),
                Move::Up => Cell::new(row.checked_sub(1)?, col),
            })
        })
    }
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letters: Vec<u8> = self.0.iter().copied().map(letter).collect();
        f.pad(str::from_utf8(&letters).map_err(|_| fmt::Error)?)
    }
}

/// Reads the letters in either case, and ignores white space around them.
impl FromStr for Path {
    type Err = Error;

    fn from_str(text: &str) -> Result<Path, Error> {
        let moves = text.trim().chars().zip(1usize..).map(|(symbol, position)| {
            Move::ALL
                .into_iter()
                .find(|&step| char::from(letter(step)) == symbol.to_ascii_uppercase())
                .ok_or_else(|| Error::input(format!("move {position} of the path is {symbol:?}, not D, L, R or U")))
        });
        moves.collect::<Result<_, _>>().map(Path)
    }
}

/// A shift, unlike a table, vectorises.
pub(crate) fn letter(step: Move) -> u8 {
    (u32::from_le_bytes(*b"DLRU") >> (8 * step as u32)) as u8
}

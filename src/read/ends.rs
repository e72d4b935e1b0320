//! Which cells are the start and the goals.

use super::{End, ReadOptions};
use crate::graph::Grid;
use crate::{Cell, Error};

/// The ends that the options name or, where they name none, that the file marks.
pub(super) struct Marks {
    pub start: Result<Option<Cell>, Error>,
    pub goals: Result<Vec<Cell>, Error>,
}

impl Marks {
    /// For a file that has no symbols. `starts` and `goals` are the cells that it marks in other ways.
    pub fn without_symbols(starts: Vec<Cell>, goals: Vec<Cell>, options: &ReadOptions) -> Marks {
        let cells = |named: &[End], marked: Vec<Cell>| {
            let cell = |end: &End| match end {
                End::Cell(cell) => Ok(*cell),
                End::Symbol(symbol) => Err(unknown(format!("this format has no symbols, so none is {symbol:?}"))),
            };
            if named.is_empty() { Ok(marked) } else { named.iter().map(cell).collect() }
        };
        let start = cells(options.start.as_slice(), starts).and_then(|starts: Vec<Cell>| match starts[..] {
            [first, second, ..] => Err(unknown(format!("both {first} and {second} are marked as the start"))),
            _ => Ok(starts.first().copied()),
        });
        Marks { start, goals: cells(&options.goals, goals) }
    }
}

/// Gives `maze` its ends.
pub(super) fn settle(maze: &mut Grid, marks: Marks, defaults: Defaults, options: &ReadOptions) -> Result<(), Error> {
    let (start, goals) = (marks.start?, marks.goals?);
    let has_mark = start.is_some() && options.start.is_none() || !goals.is_empty() && options.goals.is_empty();
    let defaults = if has_mark { Defaults::OtherEndMarked } else { defaults };
    let start = start.map_or_else(|| defaults.start(maze), Ok)?;
    let goals = if goals.is_empty() { defaults.goals(maze)? } else { goals };
    maze.set_start(start)?;
    maze.set_goals(goals)
}

/// The gaps in a maze's border, each as the cell inside it.
pub(super) struct Openings {
    pub top: Vec<Cell>,
    pub sides: Vec<Cell>,
    pub bottom: Vec<Cell>,
}

impl Openings {
    /// The open cells in the border of `maze`.
    pub fn of(maze: &Grid) -> Openings {
        /// More than two are as good as any number.
        fn open(maze: &Grid, cells: impl Iterator<Item = Cell>) -> Vec<Cell> {
            cells.filter(|&cell| maze.is_open(cell)).take(3).collect()
        }

        let (bottom, right) = (maze.height - 1, maze.width - 1);
        let in_row = |row| open(maze, (0..=right).map(|col| Cell::new(row, col)));
        let sides = (1..bottom).flat_map(|row| (0..=right).step_by(right.max(1)).map(move |col| Cell::new(row, col)));
        Openings {
            top: in_row(0),
            sides: open(maze, sides),
            bottom: if bottom > 0 { in_row(bottom) } else { Vec::new() },
        }
    }

    pub fn is_closed(&self) -> bool {
        self.top.is_empty() && self.sides.is_empty() && self.bottom.is_empty()
    }

    /// `None` unless there are two.
    pub fn entrances(&self) -> Option<Defaults> {
        let sides: &[Cell] = if self.top.len() == 1 && self.bottom.len() == 1 { &[] } else { &self.sides };
        let [one, other] = [&self.top, sides, &self.bottom].concat()[..] else { return None };
        Some(Defaults::Entrances([one.min(other), one.max(other)]))
    }
}

/// The ends of a maze that has no marks.
pub(super) enum Defaults {
    /// The top left and the bottom right, even where they are walls.
    Corners,
    /// The same corners, but one that is a wall is no default.
    OpenCorners,
    /// In reading order.
    Entrances([Cell; 2]),
    /// From the bottom left to the four cells in the centre.
    Micromouse,
    /// One end is marked, so the other should be too.
    OtherEndMarked,
    /// Nothing in the file shows them.
    #[cfg(feature = "pictures")]
    None,
}

impl Defaults {
    /// The side of a half-size micromouse maze, whose goal may be anywhere.
    pub const HALF_SIZE: usize = 32;

    fn start(&self, maze: &Grid) -> Result<Cell, Error> {
        match self {
            Defaults::Entrances([first, _]) => Ok(*first),
            Defaults::Micromouse => Ok(Cell::new(maze.height - 1, 0)),
            Defaults::OtherEndMarked => Err(unknown("a goal is marked, but no start")),
            _ => self.corner(maze, Cell::new(0, 0), "start"),
        }
    }

    fn goals(&self, maze: &Grid) -> Result<Vec<Cell>, Error> {
        let Grid { height, width, .. } = *maze;
        match self {
            Defaults::Entrances([_, second]) => Ok(vec![*second]),
            Defaults::Micromouse
                if height % 2 == 1 || width % 2 == 1 || [height, width] == [Defaults::HALF_SIZE; 2] =>
            {
                Err(unknown(format!("a micromouse maze of {height} x {width} has no usual goal")))
            }
            Defaults::Micromouse => Ok((0..4).map(|it| Cell::new(height / 2 - it / 2, width / 2 - it % 2)).collect()),
            Defaults::OtherEndMarked => Err(unknown("a start is marked, but no goal")),
            _ => self.corner(maze, Cell::new(height - 1, width - 1), "goal").map(|goal| vec![goal]),
        }
    }

    fn corner(&self, maze: &Grid, corner: Cell, role: &str) -> Result<Cell, Error> {
        match self {
            #[cfg(feature = "pictures")]
            Defaults::None => Err(unknown(format!("neither a mark nor two entrances show the {role}"))),
            Defaults::OpenCorners if !maze.is_open(corner) => {
                Err(unknown(format!("the default {role}, the corner {corner}, is a wall")))
            }
            _ => Ok(corner),
        }
    }
}

pub(super) fn unknown(cause: impl Into<String>) -> Error {
    Error::UnknownEnd { cause: cause.into() }
}

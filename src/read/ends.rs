//! Which cells are the start and the goals, where neither options nor marks say.

use crate::{Cell, Error, Maze};

/// The gaps in a maze's border, each as the cell inside it.
#[derive(Default)]
pub(super) struct Openings {
    pub top: Vec<Cell>,
    pub sides: Vec<Cell>,
    pub bottom: Vec<Cell>,
}

impl Openings {
    /// The open cells in the border of `maze`.
    pub fn of(maze: &Maze) -> Openings {
        /// More than two are as good as any number.
        fn open(maze: &Maze, cells: impl Iterator<Item = Cell>) -> Vec<Cell> {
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
}

/// The ends of a maze that has no marks.
pub(super) enum Defaults {
    /// The top left and the bottom right, even where they are walls.
    Corners,
    /// The same corners, but one that is a wall is no default.
    OpenCorners,
    /// In reading order.
    Entrances([Cell; 2]),
    /// One end is marked, so the other should be too.
    None,
}

impl Defaults {
    /// The two entrances, else the corners.
    pub fn through(openings: Openings) -> Defaults {
        let Openings { top, mut sides, bottom } = openings;
        if top.len() == 1 && bottom.len() == 1 {
            sides.clear();
        }
        match [top, sides, bottom].concat()[..] {
            [one, other] => Defaults::Entrances([one.min(other), one.max(other)]),
            _ => Defaults::OpenCorners,
        }
    }

    pub fn start(&self, maze: &Maze) -> Result<Cell, Error> {
        match self {
            Defaults::Entrances([first, _]) => Ok(*first),
            Defaults::None => Err(unknown("a goal is marked, but no start")),
            _ => self.corner(maze, Cell::new(0, 0), "start"),
        }
    }

    pub fn goal(&self, maze: &Maze) -> Result<Cell, Error> {
        match self {
            Defaults::Entrances([_, second]) => Ok(*second),
            Defaults::None => Err(unknown("a start is marked, but no goal")),
            _ => self.corner(maze, Cell::new(maze.height - 1, maze.width - 1), "goal"),
        }
    }

    fn corner(&self, maze: &Maze, corner: Cell, role: &str) -> Result<Cell, Error> {
        if matches!(self, Defaults::OpenCorners) && !maze.is_open(corner) {
            return Err(unknown(format!("the default {role}, the corner {corner}, is a wall")));
        }
        Ok(corner)
    }
}

fn unknown(cause: impl Into<String>) -> Error {
    Error::UnknownEnd { cause: cause.into() }
}

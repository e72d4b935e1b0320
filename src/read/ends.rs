//! Which cells are the start and the goals.

use crate::{Cell, Error, Maze, ReadOptions};

/// What the text says of its start and goals.
pub(super) enum Ends {
    /// The top left and the bottom right, even where they are walls.
    Corners,
    /// The same corners, but one that is a wall is no default.
    OpenCorners,
    /// Marks or entrances. Either end may be missing.
    Given { start: Option<Cell>, goals: Vec<Cell> },
}

/// The gaps in a maze's border, each as the cell inside it.
#[derive(Default)]
pub(super) struct Openings {
    pub top: Vec<Cell>,
    pub sides: Vec<Cell>,
    pub bottom: Vec<Cell>,
}

impl Ends {
    /// The marks if there are any, else the two entrances, else the corners.
    pub fn choose(start: Option<Cell>, goals: Vec<Cell>, openings: Openings) -> Ends {
        if start.is_some() || !goals.is_empty() {
            return Ends::Given { start, goals };
        }
        let Openings { top, mut sides, bottom } = openings;
        if top.len() == 1 && bottom.len() == 1 {
            sides.clear();
        }
        match [top, sides, bottom].concat()[..] {
            [one, other] => Ends::Given { start: Some(one.min(other)), goals: vec![one.max(other)] },
            _ => Ends::OpenCorners,
        }
    }

    /// Sets the ends of `maze`, where `options` overrides the text.
    pub fn place(&self, maze: &mut Maze, options: &ReadOptions) -> Result<(), Error> {
        let start = options.start.map_or_else(|| self.start(maze), Ok)?;
        let goals = if options.goals.is_empty() { self.goals(maze)? } else { options.goals.clone() };
        maze.set_start(start)?;
        maze.set_goals(goals)
    }

    fn start(&self, maze: &Maze) -> Result<Cell, Error> {
        match self {
            Ends::Given { start, .. } => start.ok_or_else(|| unknown("a goal is marked, but no start")),
            _ => self.corner(maze, Cell::new(0, 0), "start"),
        }
    }

    fn goals(&self, maze: &Maze) -> Result<Vec<Cell>, Error> {
        match self {
            Ends::Given { goals, .. } if goals.is_empty() => Err(unknown("a start is marked, but no goal")),
            Ends::Given { goals, .. } => Ok(goals.clone()),
            _ => Ok(vec![self.corner(maze, Cell::new(maze.height - 1, maze.width - 1), "goal")?]),
        }
    }

    fn corner(&self, maze: &Maze, corner: Cell, role: &str) -> Result<Cell, Error> {
        if matches!(self, Ends::OpenCorners) && !maze.is_open(corner) {
            return Err(unknown(format!("the default {role}, the corner {corner}, is a wall")));
        }
        Ok(corner)
    }
}

fn unknown(cause: impl Into<String>) -> Error {
    Error::UnknownEnd { cause: cause.into() }
}

//! From the bytes of a file to a [`Maze`].
//!
//! `detect` picks the reader for the format. A reader of text fills a `Sheet` with symbols, and a `Legend` says which
//! of them are walls and marks. Every reader of a grid ends with a `Layout`, to which `ends` adds the start and the
//! goals. `graph` reads the files that have no cells.

mod blank_map;
mod body;
mod border;
mod cells;
mod detect;
mod drawing;
mod ends;
mod graph;
mod header;
mod heading;
mod inverse;
mod layout;
mod legend;
mod lines;
mod literal;
mod micromouse;
mod moving_ai;
mod options;
#[cfg(feature = "pictures")]
mod picture;
mod rows;
mod scale;
mod scenario;
mod sheet;
mod symbols;
mod thin_walls;
mod unsupported;

use std::str::FromStr;

use crate::{Cell, Error, Maze, Steps};
use detect::Parsed;
use layout::Layout;
pub use options::{Cells, End, Format, ReadOptions};
pub use scale::Scale;
pub use scenario::read_scenario;

/// A maze, and how it was read.
#[derive(Clone, Debug)]
pub struct Reading {
    /// The maze.
    pub maze: Maze,
    /// The format that it was read in.
    pub format: Format,
    /// The symbols that were taken as walls.
    pub walls: Vec<String>,
    /// If the wall is 0, or dark, only by default: the cells that are open either way, in order.
    open_either_way: Option<Vec<Cell>>,
}

impl Reading {
    /// The maze with 1 as its wall and the same ends, if it is a matrix whose wall was 0 only by default. In a
    /// picture with a cell to a pixel, light is 1.
    pub fn with_one_as_wall(&self) -> Option<Maze> {
        let mut maze = Maze::plain(inverse::invert(&self.maze.grid, self.open_either_way.as_ref()?).ok()?);
        maze.set_steps(self.maze.steps()).ok()?;
        maze.set_start(self.maze.start()).ok()?;
        maze.set_goals(self.maze.goals()).ok()?;
        Some(maze)
    }
}

/// Reads a maze in any [`Format`] from the bytes of a file. It takes linear time, but for sorting a graph's edges.
///
/// ```
/// use ratmaze::{Cell, Format, ReadOptions};
///
/// let options = ReadOptions { goals: vec![Cell::new(0, 2).into()], ..ReadOptions::default() };
/// let reading = ratmaze::read(b"1 0 1\n1 1 1\n", &options)?;
/// assert_eq!((reading.format, reading.maze.open_cells()), (Format::Matrix, 5));
/// # Ok::<(), ratmaze::Error>(())
/// ```
pub fn read(bytes: &[u8], options: &ReadOptions) -> Result<Reading, Error> {
    let (reading, bad_ends) = read_walls(bytes, options)?;
    bad_ends.map_or(Ok(reading), Err)
}

/// As [`read`], for looking at a map in order to choose its ends. An error that concerns only those comes beside the
/// reading, whose start and goal are then mere placeholders.
pub fn read_walls(bytes: &[u8], options: &ReadOptions) -> Result<(Reading, Option<Error>), Error> {
    let (format, parsed) = detect::parse(bytes, options)?;
    let Layout { mut maze, walls, marks, defaults, open_either_way, extras } = match parsed {
        Parsed::Grid(layout) => layout,
        Parsed::Graph(file) => {
            let (maze, bad_ends) = file.with_ends(options);
            return Ok((Reading { maze, format, walls: Vec::new(), open_either_way: None }, bad_ends));
        }
    };
    let bad_ends = ends::settle(&mut maze, marks, defaults, options).err();
    let mut maze = Maze::plain(maze);
    match extras {
        Some(cells::Extras { values, portals }) => {
            maze.set_values(values)?;
            maze.set_steps(&Steps { portals, ..Steps::default() })?;
        }
        None if options.cells.is_some() || !options.portals.is_empty() => {
            return Err(Error::unsupported(format!("a {format} file has no symbols for portals, arrows or numbers")));
        }
        None => {}
    }
    Ok((Reading { maze, format, walls, open_either_way }, bad_ends))
}

impl Cells {
    /// The kinds under which a file can be read, the likeliest first. It is for a hint when [`read`] has failed.
    pub fn fitting(bytes: &[u8], options: &ReadOptions) -> Vec<Cells> {
        let read_as =
            |cells| Some((cells, read_walls(bytes, &ReadOptions { cells: Some(cells), ..options.clone() }).ok()?.0));
        let mut fits: Vec<_> = [Cells::Arrows, Cells::Costs, Cells::Jumps].into_iter().filter_map(read_as).collect();
        // A 0 is more often a wall than a free step.
        fits.sort_by_key(|(_, reading)| reading.maze.open_cells());
        fits.into_iter().map(|(cells, _)| cells).collect()
    }
}

impl FromStr for Maze {
    type Err = Error;

    /// [`read`] with the default options.
    fn from_str(text: &str) -> Result<Maze, Error> {
        Ok(read(text.as_bytes(), &ReadOptions::default())?.maze)
    }
}

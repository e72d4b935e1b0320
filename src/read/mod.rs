//! From the bytes of a file to a [`Maze`].
//!
//! `detect` picks the reader for the format, which fills a `Sheet` with symbols. A `Legend` then says which of
//! them are walls and marks, and `ends` supplies a start and a goal where nothing names them.

mod blank_map;
mod body;
mod border;
mod detect;
mod drawing;
mod ends;
mod header;
mod heading;
mod inverse;
mod legend;
mod lines;
mod literal;
mod moving_ai;
mod options;
mod picture;
mod rows;
mod scale;
mod sheet;
mod symbols;

use std::str::FromStr;

use crate::{Cell, Error, Maze};
use border::Border;
use detect::Parsed;
use ends::{Defaults, Openings};
use legend::{Kind, Legend};
pub use options::{End, Format, ReadOptions};
pub use scale::Scale;

/// A maze, and how it was read.
#[derive(Clone, Debug)]
pub struct Reading {
    /// The maze.
    pub maze: Maze,
    /// The format that it was read in.
    pub format: Format,
    /// The symbols that were taken as walls.
    pub walls: Vec<String>,
    /// For a matrix whose wall is 0 only by default: its cells that are neither 0 nor 1, in order.
    matrix_marks: Option<Vec<Cell>>,
}

impl Reading {
    /// The maze with 1 as its wall and the same ends, if it is a matrix whose wall was 0 only by default.
    pub fn with_one_as_wall(&self) -> Option<Maze> {
        let mut maze = inverse::invert(&self.maze, self.matrix_marks.as_ref()?).ok()?;
        maze.set_start(self.maze.start()).ok()?;
        maze.set_goals(self.maze.goals()).ok()?;
        Some(maze)
    }
}

/// Reads a maze in any [`Format`] from the bytes of a file, in linear time.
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
    let Parsed { format, kind, sheet, mut thin_walls } = detect::parse(bytes, options)?;
    let (height, width) = (sheet.height, sheet.width);
    Maze::area(height, width)?;
    if !options.walls.is_empty() && options.format.is_none() && matches!(format, Format::Matrix | Format::Characters) {
        heading::check(&sheet, options)?;
    }
    let legend = Legend::new(&sheet, kind, options)?;
    let (start, goals) = (legend.start(), legend.goals());
    let mut matrix_marks = (kind == Kind::Numbers && options.walls.is_empty()).then(|| legend.marked_cells());
    matrix_marks.iter_mut().for_each(|marks| marks.sort_unstable());
    let walls = legend.walls;

    let flags = legend::open_flags(sheet, &walls);
    let (flags, height, width) = choose_scale(&flags, width, kind, options)?.shrink(flags, height, width)?;
    let mut maze = Maze::from_open_flags(height, width, flags)?;
    thin_walls.iter().try_for_each(|walls| walls.add_to(&mut maze))?;
    if matrix_marks.as_ref().is_some_and(|marks| inverse::is_plainly_inverted(&maze, marks)) {
        return Err(Error::AmbiguousWall);
    }

    let (start, mut goals) = (start?, goals?);
    let has_mark = start.is_some() && options.start.is_none() || !goals.is_empty() && options.goals.is_empty();
    let defaults = match kind {
        _ if has_mark => Defaults::None,
        Kind::Numbers => Defaults::Corners,
        Kind::Terrain => Defaults::OpenCorners,
        _ => Defaults::through(thin_walls.take().map_or_else(|| Openings::of(&maze), |walls| walls.openings)),
    };
    let start = start.map_or_else(|| defaults.start(&maze), Ok)?;
    if goals.is_empty() {
        goals.push(defaults.goal(&maze)?);
    }
    maze.set_start(start)?;
    maze.set_goals(goals)?;
    Ok(Reading { maze, format, walls, matrix_marks })
}

/// The scale that the options give. Without one, a maze that is plainly enlarged is refused.
fn choose_scale(flags: &[u8], width: usize, kind: Kind, options: &ReadOptions) -> Result<Scale, Error> {
    let is_walled =
        || Border::survey(flags.len() / width, width, |cell| flags[cell.row * width + cell.col] != 0).is_walled();
    match options.scale {
        Some(scale) if kind == Kind::Drawing && scale != Scale::ONE => {
            Err(Error::input("a wall drawing takes no scale, as its posts give the size of a cell"))
        }
        Some(scale) => Ok(scale),
        None if kind == Kind::Pixels || kind == Kind::Characters && is_walled() => match Scale::detect(flags, width) {
            Some(scale) => Err(Error::Enlarged { scale }),
            None if kind == Kind::Pixels && scale::is_unevenly_enlarged(flags, width) => Err(Error::UnevenScale),
            None => Ok(Scale::ONE),
        },
        None => Ok(Scale::ONE),
    }
}

impl FromStr for Maze {
    type Err = Error;

    /// [`read`] with the default options.
    fn from_str(text: &str) -> Result<Maze, Error> {
        Ok(read(text.as_bytes(), &ReadOptions::default())?.maze)
    }
}

//! What can go wrong.

use std::fmt;
use std::path::PathBuf;

use crate::{Cell, Maze, Scale};

/// Why a call gave no answer.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Error {
    /// The input is not a valid maze.
    Input {
        /// The line of the text that is at fault, from 1, if one is.
        line: Option<usize>,
        /// What is wrong.
        cause: String,
    },
    /// A symbol is neither wall, floor nor mark, so [`ReadOptions`](crate::ReadOptions) must name the walls.
    UnknownSymbol {
        /// The first line that has it, from 1.
        line: usize,
        /// The first cell that has it.
        cell: Cell,
        /// The symbol.
        symbol: String,
    },
    /// A matrix plainly has 1 as its wall, so [`ReadOptions`](crate::ReadOptions) must name the wall either way.
    AmbiguousWall,
    /// The maze is plainly drawn enlarged, so [`ReadOptions`](crate::ReadOptions) must give a scale.
    Enlarged {
        /// The scale that it seems to have.
        scale: Scale,
    },
    /// The text does not settle the start or the goal, so [`ReadOptions`](crate::ReadOptions) must.
    UnknownEnd {
        /// Why no default applies.
        cause: String,
    },
    /// A picture plainly has light walls, so [`ReadOptions`](crate::ReadOptions) must name the wall either way.
    LightWalls,
    /// A picture is neither lines on a lattice nor plainly a cell to a pixel. [`Scale::ONE`] takes it as the latter.
    UnclearPicture {
        /// What speaks against those readings.
        cause: String,
    },
    /// The maze has more than [`Maze::MAX_CELLS`] cells.
    TooLarge {
        /// Its rows.
        height: usize,
        /// Its columns.
        width: usize,
    },
    /// A [`Picture`](crate::Picture) would be too large in the form that was asked for.
    TooLargeToDraw {
        /// The need, the limit and the way out.
        cause: String,
    },
    /// The answer needs more memory than it may use.
    Memory {
        /// Bytes needed. A float, as the need can be astronomical.
        need: f64,
        /// Whether the true need is higher still.
        lower_bound: bool,
        /// Bytes allowed.
        limit: u64,
    },
    /// A checkpoint cannot be used or cannot be written. The file is as it was.
    Checkpoint {
        /// The file.
        file: PathBuf,
        /// What is wrong, in words that follow its name.
        cause: String,
    },
    /// The shards that were to be merged are missing some, mixed or wrong.
    Shards {
        /// What is wrong, and with which.
        cause: String,
    },
    /// An estimate has no interval that can be trusted: too few of its runs found a path, or they differ too much.
    Unreliable {
        /// The runs that ended in time.
        runs: usize,
        /// Those of them that found a path.
        living: usize,
    },
    /// The system would not start the threads that were asked for.
    Threads {
        /// The system's reason.
        cause: String,
    },
    /// The call was cancelled through its [`Monitor`](crate::Monitor).
    Cancelled,
}

impl Error {
    pub(crate) fn input(cause: impl Into<String>) -> Error {
        Error::Input { line: None, cause: cause.into() }
    }

    pub(crate) fn at_line(line: usize, cause: impl Into<String>) -> Error {
        Error::Input { line: Some(line), cause: cause.into() }
    }
}

/// As much of `text` as a message has room for.
pub(crate) fn excerpt(text: &str) -> &str {
    &text[..text.floor_char_boundary(40)]
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Error::Input { line: Some(line), cause } => write!(f, "line {line}: {cause}"),
            Error::Input { line: None, cause } | Error::UnknownEnd { cause } => f.write_str(cause),
            Error::UnknownSymbol { line, cell, symbol } => {
                write!(f, "line {line}: the cell {cell} holds the unknown symbol {:?}", excerpt(symbol))
            }
            Error::AmbiguousWall => f.write_str("this looks like a maze with 1 as its wall, but by default 1 is open"),
            Error::Enlarged { scale } => write!(f, "the maze looks enlarged, at the scale {scale}"),
            Error::LightWalls => f.write_str("this looks like a maze with light walls, but by default light is open"),
            Error::UnclearPicture { cause } => write!(f, "the picture cannot be read as a maze: {cause}"),
            Error::TooLarge { height, width } => {
                write!(f, "a maze of {height} x {width} is past the limit of {} cells", Maze::MAX_CELLS)
            }
            Error::TooLargeToDraw { cause } => f.write_str(cause),
            Error::Memory { need, lower_bound, limit } => {
                let over = if *lower_bound { "over " } else { "" };
                write!(f, "the answer needs {over}{need:.2e} bytes of memory, and the limit is {limit:.2e}")
            }
            Error::Checkpoint { file, cause } => write!(f, "{} {cause}", file.display()),
            Error::Shards { cause } => f.write_str(cause),
            Error::Unreliable { runs, living } => {
                f.write_str("there is no reliable estimate: ")?;
                match runs {
                    ..6 => write!(f, "the time allows only {runs} runs through a maze of this size"),
                    _ if 4 * living < 3 * runs => write!(f, "{} of {runs} runs died out", runs - living),
                    _ => write!(f, "its {runs} runs differ too much"),
                }
            }
            Error::Threads { cause } => write!(f, "cannot start the threads: {cause}"),
            Error::Cancelled => f.write_str("cancelled"),
        }
    }
}

impl std::error::Error for Error {}

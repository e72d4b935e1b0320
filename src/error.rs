//! What can go wrong.

use std::path::PathBuf;

use crate::{Cell, Maze, Scale};

/// Why a call gave no answer.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The input is not a valid maze.
    #[error("{}{cause}", on_line(line))]
    Input {
        /// The line of the text that is at fault, from 1, if one is.
        line: Option<usize>,
        /// What is wrong.
        cause: String,
    },
    /// A symbol is neither wall, floor nor mark, so [`ReadOptions`](crate::ReadOptions) must name the walls.
    #[error("line {line}: the cell {cell} holds the unknown symbol {:?}", excerpt(symbol))]
    UnknownSymbol {
        /// The first line that has it, from 1.
        line: usize,
        /// The first cell that has it.
        cell: Cell,
        /// The symbol.
        symbol: String,
    },
    /// The first row looks like column names or a title. If [`ReadOptions`](crate::ReadOptions) name the format, it is
    /// taken as a row.
    #[error("line {line}: this looks like a heading, not a row")]
    Heading {
        /// Its line, from 1.
        line: usize,
    },
    /// A matrix plainly has 1 as its wall, so [`ReadOptions`](crate::ReadOptions) must name the wall either way.
    #[error("this looks like a maze with 1 as its wall, but by default 1 is open")]
    AmbiguousWall,
    /// The maze is plainly drawn enlarged, so [`ReadOptions`](crate::ReadOptions) must give a scale.
    #[error("the maze looks enlarged, at the scale {scale}")]
    Enlarged {
        /// The scale that it seems to have.
        scale: Scale,
    },
    /// The text does not settle the start or the goal, so [`ReadOptions`](crate::ReadOptions) must.
    #[error("{cause}")]
    UnknownEnd {
        /// Why no default applies.
        cause: String,
    },
    /// The file of a graph does not give both ends, so [`ReadOptions`](crate::ReadOptions) must name them.
    #[error("the graph needs a start and a goal, and the file gives none")]
    GraphWithoutEnds,
    /// A picture plainly has light walls, so [`ReadOptions`](crate::ReadOptions) must name the wall either way.
    #[error("this looks like a maze with light walls, but by default light is open")]
    LightWalls,
    /// A picture is neither lines on a lattice nor plainly a cell to a pixel. [`Scale::ONE`] takes it as the latter.
    #[error("the picture cannot be read as a maze: {cause}")]
    UnclearPicture {
        /// What speaks against those readings.
        cause: String,
    },
    /// The maze has more than [`Maze::MAX_CELLS`] cells.
    #[error("a maze of {height} x {width} is past the limit of {} cells", Maze::MAX_CELLS)]
    TooLarge {
        /// Its rows.
        height: usize,
        /// Its columns.
        width: usize,
    },
    /// A [`Picture`](crate::Picture) would be too large in the form that was asked for.
    #[error("{cause}")]
    TooLargeToDraw {
        /// The need, the limit and the way out.
        cause: String,
    },
    /// The answer needs more memory than it may use.
    #[error(
        "the answer needs {}{need:.2e} bytes of memory, and the limit is {limit:.2e}",
        if *lower_bound { "over " } else { "" }
    )]
    Memory {
        /// Bytes needed. A float, as the need can be astronomical.
        need: f64,
        /// Whether the true need is higher still.
        lower_bound: bool,
        /// Bytes allowed.
        limit: u64,
    },
    /// A checkpoint cannot be used or cannot be written. The file is as it was.
    #[error("{} {cause}", file.display())]
    Checkpoint {
        /// The file.
        file: PathBuf,
        /// What is wrong, in words that follow its name.
        cause: String,
    },
    /// The maze is valid, but this question cannot be answered for it, or these options do not go together.
    #[error("{cause}")]
    Unsupported {
        /// What cannot be done, and what can.
        cause: String,
    },
    /// A shard does not exist or cannot be parsed, or those that were to be merged are missing some, mixed or wrong.
    #[error("{cause}")]
    Shards {
        /// What is wrong, and with which.
        cause: String,
    },
    /// An estimate has no interval that can be trusted: too few of its runs found a path, or they differ too much.
    #[error("there is no reliable estimate: {}", why_unreliable(*runs, *living))]
    Unreliable {
        /// The runs that ended in time.
        runs: usize,
        /// Those of them that found a path.
        living: usize,
    },
    /// The system would not start the threads that were asked for.
    #[error("cannot start the threads: {cause}")]
    Threads {
        /// The system's reason.
        cause: String,
    },
    /// The call was cancelled through its [`Monitor`](crate::Monitor).
    #[error("cancelled")]
    Cancelled,
}

impl Error {
    pub(crate) fn input(cause: impl Into<String>) -> Error {
        Error::Input { line: None, cause: cause.into() }
    }

    pub(crate) fn unsupported(cause: impl Into<String>) -> Error {
        Error::Unsupported { cause: cause.into() }
    }

    pub(crate) fn shards(cause: impl Into<String>) -> Error {
        Error::Shards { cause: cause.into() }
    }

    pub(crate) fn at_line(line: usize, cause: impl Into<String>) -> Error {
        Error::Input { line: Some(line), cause: cause.into() }
    }
}

/// As much of `text` as a message has room for.
pub(crate) fn excerpt(text: &str) -> &str {
    &text[..text.floor_char_boundary(40)]
}

fn on_line(line: &Option<usize>) -> String {
    line.map(|line| format!("line {line}: ")).unwrap_or_default()
}

fn why_unreliable(runs: usize, living: usize) -> String {
    match runs {
        ..6 => format!("the time allows only {runs} runs through a maze of this size"),
        _ if 4 * living < 3 * runs => format!("{} of {runs} runs died out", runs - living),
        _ => format!("its {runs} runs differ too much"),
    }
}

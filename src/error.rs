//! What can go wrong.

use std::fmt;

use crate::Maze;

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
    /// The text does not settle the start or the goal, so [`ReadOptions`](crate::ReadOptions) must.
    UnknownEnd {
        /// Why no default applies.
        cause: String,
    },
    /// The maze has more than [`Maze::MAX_CELLS`] cells.
    TooLarge {
        /// Its rows.
        height: usize,
        /// Its columns.
        width: usize,
    },
    /// The count needs more memory than it may use.
    Memory {
        /// Bytes needed. A float, as the need can be astronomical.
        need: f64,
        /// Whether the true need is higher still.
        lower_bound: bool,
        /// Bytes allowed.
        limit: u64,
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

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Error::Input { line: Some(line), cause } => write!(f, "line {line}: {cause}"),
            Error::Input { line: None, cause } | Error::UnknownEnd { cause } => f.write_str(cause),
            Error::TooLarge { height, width } => {
                write!(f, "a maze of {height} x {width} is past the limit of {} cells", Maze::MAX_CELLS)
            }
            Error::Memory { need, lower_bound, limit } => {
                let over = if *lower_bound { "over " } else { "" };
                write!(f, "the count needs {over}{need:.2e} bytes of memory, and the limit is {limit:.2e}")
            }
            Error::Threads { cause } => write!(f, "cannot start the threads: {cause}"),
            Error::Cancelled => f.write_str("cancelled"),
        }
    }
}

impl std::error::Error for Error {}

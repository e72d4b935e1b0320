//! Why a command failed: its message, with the way out, and its exit status.

use std::process::ExitCode;
use std::time::Duration;
use std::{fmt, io};

use ratmaze::{Cells, Error, Options};

use crate::allocator;
use crate::units::size;

const NO_PATH: u8 = 1;
const BAD_INPUT: u8 = 2;
pub const PAST_LIMIT: u8 = 3;
/// What a shell reports after Ctrl-C.
pub const INTERRUPTED: u8 = 130;
/// Bytes of memory.
const BEYOND_ANY_MACHINE: f64 = 1e14;

pub enum Failure {
    /// The bytes of the named input could not be had.
    Open(String, io::Error),
    /// The named input is no maze, or no shard.
    Read(String, Error),
    /// The same, but it can be read with each of these kinds of cells.
    Cells(String, Error, Vec<Cells>),
    /// One of those two, but the input can be read as a list of edges.
    Edges(Box<Failure>),
    /// A path was asked for, and this is why there is none.
    NoPath(String),
    Work(Error),
    Write(io::Error),
    /// The named file could not be written.
    Save(String, io::Error),
    /// The named input should hold shards, and holds nothing.
    NoShard(String),
    /// A count does not fit in memory, but an estimate is likely to work in this time.
    Count(Error, Duration),
    /// The arguments do not go together, for a reason that their parser cannot see.
    Usage(String),
}

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        Failure::Work(error)
    }
}

impl Failure {
    pub fn status(&self) -> ExitCode {
        ExitCode::from(match self {
            Failure::Read(_, Error::TooLarge { .. })
            | Failure::Cells(_, Error::TooLarge { .. }, _)
            | Failure::Work(Error::TooLarge { .. } | Error::TooLargeToDraw { .. })
            | Failure::Work(Error::Memory { .. } | Error::Threads { .. } | Error::Unreliable { .. })
            | Failure::Count(..) => PAST_LIMIT,
            Failure::NoPath(_) => NO_PATH,
            Failure::Work(Error::Cancelled) => INTERRUPTED,
            _ => BAD_INPUT,
        })
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Failure::Open(name, error) => write!(f, "cannot read {name}: {error}"),
            Failure::Read(name, error @ Error::UnknownEnd { .. }) => {
                write!(f, "{name}: {error}; name the cells with --start ROW,COL and --goal ROW,COL")
            }
            Failure::Read(name, error @ Error::GraphWithoutEnds) => {
                write!(f, "{name}: {error}; name them with --start NAME and --goal NAME")
            }
            Failure::Edges(failure) => {
                write!(f, "{failure}; if each line is an edge, give --format edges, or arcs for one-way steps")
            }
            Failure::Read(name, error @ Error::UnknownSymbol { .. }) => {
                write!(f, "{name}: {error}; if it is no typo, name the walls with --wall SYMBOLS, and all else is open")
            }
            Failure::Read(name, error @ Error::Heading { .. }) => {
                write!(f, "{name}: {error}; remove it, or if it is a row, give the format with --format")
            }
            Failure::Read(name, error @ Error::AmbiguousWall) => {
                write!(f, "{name}: {error}; say which is meant with --wall 1 or --wall 0")
            }
            Failure::Read(name, error @ Error::Enlarged { scale }) => {
                write!(f, "{name}: {error}; read it so with --scale {scale}, or as it is with --scale 1")
            }
            Failure::Read(name, error @ Error::LightWalls) => {
                write!(f, "{name}: {error}; say which is meant with --wall light or --wall dark")
            }
            Failure::Read(name, error @ Error::UnclearPicture { .. }) => write!(
                f,
                "{name}: {error}; give a clean, upright picture of the bare maze or, only if each pixel is meant as a \
                 cell, --scale 1"
            ),
            Failure::Cells(name, error, kinds) => {
                write!(f, "{name}: {error}")?;
                for kind in kinds {
                    let meaning = match kind {
                        Cells::Arrows => "the arrows are one-way cells",
                        Cells::Jumps => "each number is the longest jump from its cell",
                        _ => "each number is the cost of its cell",
                    };
                    write!(f, "; if {meaning}, give --cells {kind}")?;
                }
                let is_unknown = matches!(error, Error::UnknownSymbol { .. });
                f.write_str(if is_unknown {
                    "; naming the walls with --wall SYMBOLS would make them plain floor"
                } else {
                    ""
                })
            }
            Failure::Read(name, error) => write!(f, "{name}: {error}"),
            Failure::NoPath(reason) => write!(f, "no path: {reason}"),
            &(Failure::Work(Error::Memory { need, lower_bound, limit })
            | Failure::Count(Error::Memory { need, lower_bound, limit }, _)) => {
                let over = if lower_bound { "over " } else { "" };
                write!(
                    f,
                    "the answer needs {over}{} of memory, and the limit is {}; ",
                    size(need),
                    size(limit as f64)
                )?;
                f.write_str(match need {
                    BEYOND_ANY_MACHINE.. => "no machine has that much",
                    _ if limit < allocator::limit() => {
                        "the system gave no more; a --memory below that makes a count use less"
                    }
                    _ if need < Options::default().memory_limit() as f64 => "allow more with --memory",
                    _ => "it needs a machine or a job with more free memory, and a --memory to match",
                })?;
                match self {
                    Failure::Count(_, time) => {
                        write!(f, "; `ratmaze estimate --time {}s` gives the count with an interval", time.as_secs())
                    }
                    _ => Ok(()),
                }
            }
            Failure::Work(error @ Error::Threads { .. }) => write!(f, "{error}; ask for fewer with --threads"),
            Failure::Work(error @ Error::Unreliable { .. }) => {
                write!(
                    f,
                    "{error}; more --time or --samples may give one, unless narrow doors force most paths to \
                     leave out whole rooms"
                )
            }
            Failure::Work(error @ Error::Checkpoint { .. }) => write!(
                f,
                "{error}; if that cannot be mended, start afresh: give --checkpoint another directory that has room, \
                 or wait for any count that uses it and move it away"
            ),
            Failure::Work(Error::Cancelled) => f.write_str("stopped; the same command resumes from the last save"),
            Failure::Work(error) | Failure::Count(error, _) => error.fmt(f),
            Failure::NoShard(name) => write!(f, "{name} is empty, so its shard did not finish; run that shard again"),
            Failure::Write(error) => write!(f, "cannot write the result: {error}"),
            Failure::Save(name, error) => write!(f, "cannot write {name}: {error}"),
            Failure::Usage(cause) => f.write_str(cause),
        }
    }
}

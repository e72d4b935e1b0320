//! Counts, lists and finds the simple paths through a grid maze, exactly.
//!
//! [`read`] a [`Maze`] from text or a picture, build one with [`Maze::from_fn`] or [`generate`] one. [`Steps`] give
//! it diagonals, portals and more, [`Rules`] narrow its paths, and [`Options`] say how to work. For what no grid
//! can say, read a graph or make one with [`GraphBuilder`].
//!
//! | To | Call |
//! |---|---|
//! | Count the paths | [`count`], [`lengths`]; [`info`] for the cost; [`count_shard`] and [`merge`] on many machines |
//! | Estimate a count that is too expensive | [`estimate`] |
//! | Find one | [`first`], [`shortest`], [`longest`], [`sample`]; [`why_no_path`] if there is none |
//! | Go through all | [`paths`]; [`list`] and [`visit`] on every core; [`list_shortest_first`] |
//! | See them | [`heat`], [`Picture`] |
//!
//! ```
//! use ratmaze::{Maze, Options};
//!
//! let maze: Maze = "111\n111\n111".parse()?;
//! assert_eq!(ratmaze::count(&maze, &Options::default())?.to_string(), "12");
//! # Ok::<(), ratmaze::Error>(())
//! ```
//!
//! A path leads from the start to a goal, by default with moves down, left, right and up, and visits no cell
//! twice. It ends at the first goal that it enters.

mod answer;
mod control;
mod draw;
mod engine;
mod error;
mod generate;
mod graph;
mod maze;
mod numbers;
mod problem;
mod prune;
mod read;

pub use answer::ask::{heat, lengths, sample};
pub use answer::count::count;
pub use answer::estimate::{Effort, Estimate, estimate};
pub use answer::find::{Paths, Span, first, list, list_shortest_first, paths, visit};
pub use answer::info::{Info, info};
pub use answer::longest::longest;
pub use answer::pose::why_no_path;
pub use answer::shard::{Shard, count_shard, merge};
pub use answer::shortest::shortest;
pub use control::checkpoint::Checkpoints;
pub use control::monitor::Monitor;
pub use control::options::{Engine, Options};
#[cfg(feature = "tuning")]
#[doc(hidden)]
pub use control::tuning::{SimdLevel, Tuning};
/// The unsigned integer of any size that holds a count.
pub use dashu_int::UBig;
pub use draw::Picture;
pub use engine::solver::{Forecast, Method};
pub use error::Error;
pub use generate::{MazeKind, generate};
pub use graph::cell::Cell;
pub use graph::cost::Cost;
pub use graph::path::{Move, Path, Step};
pub use maze::Maze;
pub use maze::builder::GraphBuilder;
pub use maze::rules::Rules;
pub use maze::steps::{Moves, Steps, Wrap};
pub use prune::NoPath;
pub use read::{Cells, End, Format, ReadOptions, Reading, Scale, read, read_scenario, read_walls};

/// Runs the README's example as a test.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

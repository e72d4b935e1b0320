//! Counts, lists and finds the simple paths through a grid maze, exactly.
//!
//! [`read`] a [`Maze`] from text or a picture, build one with [`Maze::from_fn`] or [`generate`] one, then [`count`] its paths.
//! [`info`] says beforehand what the count will cost. [`first`] and [`shortest`] find one path. [`paths`]
//! iterates over all of them, and [`list`] and [`visit`] go through them on every core.
//!
//! ```
//! use ratmaze::{Maze, Options};
//!
//! let maze: Maze = "111\n111\n111".parse()?;
//! assert_eq!(ratmaze::count(&maze, &Options::default())?.to_string(), "12");
//! # Ok::<(), ratmaze::Error>(())
//! ```
//!
//! A path leads from the start to a goal by moves down, left, right and up, and visits no cell twice.
//! It ends at the first goal that it enters.

mod ask;
mod brackets;
mod ceiling;
mod cell;
mod checkpoint;
mod choose;
mod count;
mod dag;
mod draw;
mod error;
mod estimate;
mod find;
mod fingerprint;
mod frontier;
mod generate;
mod info;
mod maze;
mod memory;
mod monitor;
mod options;
mod path;
mod prune;
mod random;
mod read;
mod residue;
mod rough;
mod rules;
mod search;
mod shard;
mod solver;
mod tuning;

pub use ask::{heat, lengths, sample};
pub use cell::Cell;
pub use checkpoint::Checkpoints;
pub use count::count;
/// The unsigned integer of any size that holds a count.
pub use dashu_int::UBig;
pub use draw::Picture;
pub use error::Error;
pub use estimate::{Effort, Estimate, estimate};
pub use find::{Paths, Span, first, list, longest, paths, shortest, visit};
pub use generate::{MazeKind, generate};
pub use info::{Info, info};
pub use maze::{Maze, Move};
pub use monitor::Monitor;
pub use options::{Engine, Options};
pub use path::Path;
pub use prune::{NoPath, why_no_path};
pub use read::{End, Format, ReadOptions, Reading, Scale, read};
pub use rules::Rules;
pub use shard::{Shard, count_shard, merge};
pub use solver::Forecast;
#[doc(hidden)]
pub use tuning::{SimdLevel, Tuning};

/// Runs the README's example as a test.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

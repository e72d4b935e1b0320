//! Counts, lists and finds the paths through a grid maze, exactly.

mod error;
mod frontier;
mod maze;
mod monitor;
mod prune;
mod tuning;

pub use error::Error;
pub use maze::{Maze, Move};
pub use monitor::Monitor;
#[doc(hidden)]
pub use tuning::{SimdLevel, Tuning};

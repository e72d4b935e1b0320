//! One module for each command, with its own arguments and its output.

pub mod completions;
pub mod count;
pub mod draw;
pub mod estimate;
pub mod find;
pub mod generate;
pub mod info;
pub mod lengths;
pub mod list;
pub mod merge;
pub mod sample;
mod scenario;

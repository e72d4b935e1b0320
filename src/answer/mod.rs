//! The public questions from end to end: prepare the maze, choose an engine, and run it.

pub(crate) mod ask;
pub(crate) mod choose;
pub(crate) mod count;
pub(crate) mod estimate;
pub(crate) mod find;
pub(crate) mod info;
pub(crate) mod shard;
pub(crate) mod shares;
pub(crate) mod within;

//! The public questions from end to end: pose the problem, prune it, choose an engine, and run it.

pub(crate) mod ask;
mod by_cost;
mod choose;
pub(crate) mod count;
pub(crate) mod estimate;
pub(crate) mod find;
pub(crate) mod info;
mod label;
pub(crate) mod longest;
pub(crate) mod pose;
mod reason;
mod rivals;
pub(crate) mod shard;
mod shares;
pub(crate) mod shortest;
mod side_count;
mod solve;

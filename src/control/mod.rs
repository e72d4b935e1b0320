//! How a call is run: its options, its memory, its progress and its checkpoints.

pub(crate) mod checkpoint;
pub(crate) mod lock;
pub(crate) mod memory;
pub(crate) mod monitor;
pub(crate) mod options;
pub(crate) mod parallel;
pub(crate) mod tuning;

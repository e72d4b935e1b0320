//! What tables of any kind need. Nothing here knows of boundaries or patterns, or that a maze is planar.

pub mod anneal;
pub mod counting;
pub mod excerpt;
pub mod greedy;
pub mod shared;
pub mod storage;
pub mod tasks;
pub mod tracer;
pub mod tree;
pub mod vectors;
pub mod weights;

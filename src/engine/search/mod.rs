//! The search engine: depth-first, in path order, on a graph of either kind.
//!
//! A `walk` follows every path that begins with some prefix, on a `board` that knows which vertices are left. `grid`
//! and `digraph` have the boards for each kind of graph, and `large_board` serves both.
//! What is made of a walk's events is up to its consumer: `count`, `list`, `paths` or `solver`. The workers get
//! their prefixes from a `split` made beforehand, or from the `remainder` of an interrupted walk.
//! A count is a `tally` for each prefix. It is `resumable` with checkpoints, and can be cut into `shards`.
//! Under rules a `guide` has `residual` mazes counted, as `skip` does.

mod bits;
mod board;
mod cache;
mod count;
mod digraph;
mod grid;
mod guide;
mod large_board;
mod list;
mod paths;
mod remainder;
mod residual;
mod resumable;
mod shards;
mod skip;
mod solver;
mod split;
mod tally;
mod threads;
mod walk;

pub(crate) use board::Searchable;
pub(crate) use count::count_from;
pub(crate) use digraph::least_cost;
pub(crate) use grid::{least_length, shortest, shortest_via};
pub(crate) use list::{list, visit};
pub(crate) use paths::{BoxedPaths, each_path, first, first_within, paths};
pub(crate) use residual::{Attempt, Counter, Need};
pub(crate) use shards::{assign_branches, useful_shards};
pub(crate) use solver::Search;
pub(crate) use threads::hold_walk;

//! The search engine: depth-first, in path order.
//!
//! A `walk` follows every path that begins with some prefix, on a `board` that knows which cells are
//! left. What is made of a walk's events is up to its consumer: `count`, `list` or `paths`. The workers get
//! their prefixes from a `split` made beforehand, or from the `remainder` of an interrupted walk.
//! A count is a `tally` for each prefix. It is `resumable` with checkpoints, and can be cut into `shards`.
//! Under rules the board is `ruled`, and a `guide` has `residual` mazes counted, as `skip` does.
//! Only `shortest` and `detour` are searches of another kind.

mod bitboard;
mod bits;
mod board;
mod cache;
mod count;
mod crop;
mod detour;
mod guide;
mod large_board;
mod list;
mod memory;
mod paths;
mod remainder;
mod residual;
mod resumable;
mod ruled;
mod shards;
mod shortest;
mod skip;
mod split;
mod tally;
mod walk;

use std::sync::Arc;

use bitboard::Bitboard;
use board::Board;
pub(crate) use count::{count, count_from};
pub(crate) use detour::shortest_via;
use large_board::LargeBoard;
pub(crate) use list::{list, visit};
pub(crate) use memory::hold_walk;
pub(crate) use paths::{BoxedPaths, first, first_within, paths};
pub(crate) use residual::{Attempt, Counter, Need};
use ruled::RuledBoard;
pub(crate) use ruled::least_length;
pub(crate) use shards::{assign_branches, useful_shards};
pub(crate) use shortest::shortest;

use crate::{Maze, Options};

/// Work that can run on any board.
trait Task {
    type Output;

    /// Nothing is visited on `board`.
    fn run<B: Board + 'static>(self, board: B) -> Self::Output;
}

/// Runs `task` on the smallest board that holds `maze`, whose start is open and no goal. If it has rules,
/// it is narrowed by them.
/// The task sees the maze cropped to its open cells: the moves are the same, but not the cells' numbers.
fn run_on_board<T: Task>(maze: &Maze, options: &Options, task: T) -> T::Output {
    let maze = Arc::new(crop::to_open_cells(maze));
    let prune = options.prune;
    match maze.cells.len().div_ceil(64).max(options.tuning().dfs_min_words) {
        ..=2 if maze.has_rules() => task.run(RuledBoard::<2>::new(maze)),
        3..=16 if maze.has_rules() => task.run(RuledBoard::<16>::new(maze)),
        _ if maze.has_rules() => task.run(RuledBoard::<0>::new(maze)),
        ..=1 => task.run(Bitboard::<1>::new(maze, prune)),
        2 => task.run(Bitboard::<2>::new(maze, prune)),
        3..=4 => task.run(Bitboard::<4>::new(maze, prune)),
        5..=16 => task.run(Bitboard::<16>::new(maze, prune)),
        _ => task.run(LargeBoard::new(maze, prune)),
    }
}

//! The search engine: depth-first, in path order.
//!
//! A `walk` follows every path that begins with some prefix, on a `board` that knows which cells are
//! left. `split` cuts the search into such prefixes for the workers. What is made of a walk's events,
//! and what is kept in the `cache`, is up to its consumer, such as `count`.

mod bitboard;
mod bits;
mod board;
mod cache;
mod count;
mod crop;
mod large_board;
mod split;
mod walk;

use bitboard::Bitboard;
use board::Board;
pub(crate) use count::count;
use large_board::LargeBoard;

use crate::{Maze, Options};

/// Work that can run on any board.
trait Task {
    type Output;

    /// `board` is that of `maze`, with nothing visited.
    fn run<B: Board>(self, maze: &Maze, board: B) -> Self::Output;
}

/// Runs `task` on the smallest board that holds `maze`, which has a path and whose start is no goal.
/// The task sees the maze cropped to its open cells: the moves are the same, but not the cells' numbers.
fn run_on_board<T: Task>(maze: &Maze, options: &Options, task: T) -> T::Output {
    let maze = &*crop::to_open_cells(maze);
    let prune = options.prune;
    match maze.cells.len().div_ceil(64).max(options.tuning.dfs_min_words) {
        ..=1 => task.run(maze, Bitboard::<1>::new(maze, prune)),
        2 => task.run(maze, Bitboard::<2>::new(maze, prune)),
        3..=4 => task.run(maze, Bitboard::<4>::new(maze, prune)),
        5..=16 => task.run(maze, Bitboard::<16>::new(maze, prune)),
        _ => task.run(maze, LargeBoard::new(maze, prune)),
    }
}

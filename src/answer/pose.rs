//! The problem behind a question about all the paths that the rules allow.

use super::shortest::shortest;
use crate::control::memory::Memory;
use crate::problem::{Problem, with_graph};
use crate::{Error, Maze, NoPath, Options, prune};

/// With it comes the memory that holds all but its graph.
pub(super) fn pose<'a>(maze: &'a Maze, options: &Options) -> Result<(Problem<'a>, Memory), Error> {
    options.monitor.check()?;
    if !maze.only_shortest {
        return Problem::without_costs(maze, options.memory());
    }
    let quietly = &Options { monitor: options.monitor.quiet(), ..options.clone() };
    Problem::as_cheap_as(maze, shortest(maze, quietly)?.as_ref(), options.memory(), &options.monitor)
}

/// Why `maze` has no path, found in linear time. `None` if it has one, or only a count could tell that its
/// [rules](crate::Rules) forbid them all.
pub fn why_no_path(maze: &Maze) -> Option<NoPath> {
    let (problem, _) = Problem::without_costs(maze, Memory::UNLIMITED).ok()?;
    with_graph!(problem, graph => prune::why_no_path(graph))
}

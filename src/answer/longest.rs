//! A path of the greatest cost.

use super::find::first;
use super::shortest::shortest;
use super::solve::{extreme, one_path};
use crate::engine::frontier::MOST_CELL_COSTS;
use crate::engine::solver::Question;
use crate::graph::{Graph, OPEN};
use crate::problem::{self, Problem, with_graph};
use crate::prune::Ready;
use crate::{Error, Maze, Options, Path};

/// A path of the greatest [cost](Maze::cost), which by default is one with the most moves. It is the same on every run.
/// If there is none, [`why_no_path`](crate::why_no_path) gives the reason.
///
/// Fails with [`Error::Unsupported`] if turns cost something.
pub fn longest(maze: &Maze, options: &Options) -> Result<Option<Path>, Error> {
    options.monitor.check()?;
    if maze.only_shortest {
        return shortest(maze, options);
    } else if maze.steps.turn_cost > 0 {
        return Err(Error::unsupported("a cost for turns applies only to the shortest paths"));
    }
    // All paths that cover the maze cost the same, and a search finds one in a maze too wide to count.
    let is_cover = maze.grid.has_rules() && maze.grid.demands.required >= maze.open_cells();
    if is_cover && maze.costs.depends_only_on_cells() {
        return first(maze, options);
    }
    let memory = options.memory();
    // A table holds a cost or a count for each length, but not both.
    if let Some((grid, costs)) = problem::costed_grid(maze).filter(|(grid, _)| grid.demands.is_only_cells())
        && let open = costs.iter().zip(&grid.cells).filter(|(_, flags)| *flags & OPEN != 0)
        && open.map(|(&cost, _)| u64::from(cost)).sum::<u64>() <= MOST_CELL_COSTS
    {
        let by_cost = |ready| extreme(&Ready { cell_costs: Some(costs), ..ready }, options, Question::Longest);
        return one_path(grid, memory.with(size_of_val(costs) as f64)?, by_cost);
    }
    let (problem, memory) = Problem::with_costs(maze, memory)?;
    with_graph!(problem, graph => one_path(graph, memory, |ready| extreme(&ready, options, Question::Longest)))
}

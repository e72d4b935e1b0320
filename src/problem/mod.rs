//! From a [`Maze`] to the graph that the engines work on. This is the only place that decides which form that takes.

mod astar;
mod edges;
mod flat;

use std::borrow::Cow;

pub(crate) use astar::cheapest_path;
pub(crate) use flat::flattened;

use crate::control::memory::Memory;
use crate::graph::{Digraph, Graph, Grid};
use crate::{Error, Maze, Monitor, Path};

/// A maze's steps, ends and rules, in the form that proves the most about them.
pub(crate) enum Problem<'a> {
    Grid(Cow<'a, Grid>),
    Digraph(Box<Digraph>),
}

/// Evaluates `$work`, which is generic, with `$graph` as whichever graph a [`Problem`] has.
macro_rules! with_graph {
    ($problem:expr, $graph:ident => $work:expr) => {
        match &$problem {
            $crate::problem::Problem::Grid($graph) => {
                let $graph: &$crate::graph::Grid = $graph;
                $work
            }
            $crate::problem::Problem::Digraph($graph) => {
                let $graph: &$crate::graph::Digraph = $graph;
                $work
            }
        }
    };
}
pub(crate) use with_graph;

/// With a problem comes the memory that holds all but its graph.
type Posed<'a> = Result<(Problem<'a>, Memory), Error>;

impl Problem<'_> {
    /// For a question that does not go by cost. The rule to take only the cheapest paths is set aside.
    pub fn without_costs(maze: &Maze, memory: Memory) -> Posed<'_> {
        if maze.has_plain_steps() {
            return Ok((Problem::Grid(Cow::Borrowed(&maze.grid)), memory.with(maze.bytes() - maze.grid.bytes())?));
        }
        Problem::of_digraph(maze, memory)
    }

    /// For a question that goes by cost, with the same rule set aside.
    pub fn with_costs(maze: &Maze, memory: Memory) -> Posed<'_> {
        if let Some(grid) = unit_grid(maze) {
            return Ok((Problem::Grid(Cow::Borrowed(grid)), memory));
        }
        Problem::of_digraph(maze, memory)
    }

    fn of_digraph(maze: &Maze, memory: Memory) -> Posed<'_> {
        digraph(maze, memory).map(|(graph, memory)| (Problem::Digraph(graph.into()), memory))
    }

    /// The paths that cost no more than `cheapest`, or none if there is no such path.
    pub fn as_cheap_as<'a>(maze: &'a Maze, cheapest: Option<&Path>, memory: Memory, monitor: &Monitor) -> Posed<'a> {
        let memory = memory.with(maze.bytes())?;
        let Some(path) = cheapest.filter(|_| unit_grid(maze).is_none()) else {
            memory.with(maze.grid.bytes())?;
            let mut grid = maze.grid.clone();
            // With no path, a limit of 0 leaves none in a grid either, whatever the steps are.
            grid.demands.max_length = cheapest.map_or(0, Path::len);
            return Ok((Problem::Grid(Cow::Owned(grid)), memory));
        };
        let max_cost = maze.costs.ticks_of(maze.cost(path)?);
        let search = astar::Search::run(maze, true, memory, monitor)?;
        let mut graph = if search.least_cost() == Some(max_cost) {
            // No rule forces a detour, so only what the search has seen can be on such a path.
            let may_be_used = |from, landing| search.may_be_on_a_cheapest_path(from, landing);
            edges::digraph(maze, |cell| search.has_reached(cell), may_be_used, search.memory())?
        } else {
            edges::digraph(maze, |_| true, |_, _| true, search.memory())?
        };
        graph.max_cost = Some(max_cost);
        Ok((Problem::Digraph(graph.into()), memory))
    }
}

/// The grid of a maze whose steps are its passages, and each cost 1.
pub(crate) fn unit_grid(maze: &Maze) -> Option<&Grid> {
    (maze.has_plain_steps() && maze.costs.is_unit()).then_some(&maze.grid)
}

/// The grid of a maze whose steps are its passages, and the cost of entering each cell, which is all that they cost.
pub(crate) fn costed_grid(maze: &Maze) -> Option<(&Grid, &[u32])> {
    let costs = maze.costs.cells().filter(|_| maze.has_plain_steps() && maze.costs.depends_only_on_cells())?;
    Some((&maze.grid, &costs.numerators))
}

/// Any maze as a digraph, and `memory` with the maze held.
pub(crate) fn digraph(maze: &Maze, memory: Memory) -> Result<(Digraph, Memory), Error> {
    let memory = memory.with(maze.bytes())?;
    Ok((edges::digraph(maze, |_| true, |_, _| true, memory)?, memory))
}

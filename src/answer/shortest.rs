//! A path of the least cost, with or without rules.

use std::ops::ControlFlow;

use super::by_cost::each_by_cost;
use super::choose::{Choice, choose};
use super::solve::{extreme, one_path};
use crate::engine::search;
use crate::engine::solver::Question;
use crate::graph::{Digraph, Graph};
use crate::prune::{Prepared, Ready, prepare, settled};
use crate::{Error, Maze, Options, Path, problem, prune};

/// The work that the searches may take, for each cell and in all.
const SEARCH_WORK: (u64, u64) = (200, 1_000_000);
/// What each costs to set up, for each cell.
const SETUP_WORK: u64 = 10;
/// The most required cells for which the shortest path by way of that one alone is tried.
const MAX_DETOURS: usize = 4;

/// A path of the least [cost](Maze::cost), which by default is one with the fewest moves. It is the same on every run.
/// If there is none, [`why_no_path`](crate::why_no_path) gives the reason.
///
/// Without rules, its time is in proportion to the cells that it searches. With rules that force a long detour it may
/// cost as much as a count.
pub fn shortest(maze: &Maze, options: &Options) -> Result<Option<Path>, Error> {
    options.monitor.check()?;
    let (memory, grid) = (options.memory(), problem::unit_grid(maze));
    let unruled = match grid {
        Some(grid) => {
            settled(grid).map_or_else(|| search::shortest(&Ready::unpruned(grid, memory)?, &options.monitor), Ok)?
        }
        None => problem::cheapest_path(maze, memory, &options.monitor)?,
    };
    if !maze.grid.has_rules() || unruled.as_ref().is_none_or(|path| maze.allows(path)) {
        return Ok(unruled);
    }
    if let Some(grid) = grid {
        return one_path(grid, memory, |ready| in_grid(maze, &ready, options));
    }
    let (graph, memory) = problem::digraph(maze, memory)?;
    one_path(&graph, memory, |ready| in_digraph(&ready, options))
}

/// `ready` is what pruning leaves of `maze`.
fn in_grid(maze: &Maze, ready: &Ready, options: &Options) -> Result<Option<Path>, Error> {
    let mut least = 0;
    if !ready.maze.demands.forbids_a_move() {
        for via in prune::stops(&*ready.maze, MAX_DETOURS).into_iter().take(MAX_DETOURS) {
            options.monitor.check()?;
            match search::shortest_via(ready, via)? {
                Some(path) if !maze.allows(&path) => least = least.max(path.len()),
                path => return Ok(path),
            }
        }
    }
    by_search(ready, least, options)?.map_or_else(|| extreme(ready, options, Question::Shortest), Ok)
}

fn in_digraph(ready: &Ready<Digraph>, options: &Options) -> Result<Option<Path>, Error> {
    if !matches!(choose(ready, Question::Shortest.into(), options)?, Choice::Search) {
        return extreme(ready, options, Question::Shortest);
    }
    // The search need not go through every path for this.
    let mut cheapest = None;
    each_by_cost(ready, options, &mut |path| {
        cheapest = Some(path);
        ControlFlow::Break(())
    })?;
    Ok(cheapest)
}

/// Tries one length after another, none below `least`. `None` if the work runs out.
fn by_search(ready: &Ready, least: usize, options: &Options) -> Result<Option<Option<Path>>, Error> {
    let (maze, memory) = (&*ready.maze, ready.memory);
    search::hold_walk(ready)?;
    let cells = maze.cells.len() as u64;
    let mut work = options.tuning().shortest_search_work.unwrap_or(SEARCH_WORK.0 * cells + SEARCH_WORK.1);
    let mut limited = maze.clone();
    let is_odd = maze.colour(maze.start) != maze.colour(maze.goals[0]);
    let has_parity = maze.length_step() == 2;
    let lengths = search::least_length(maze).max(least)..=maze.demands.max_length.min(maze.open_cells());
    for length in lengths.filter(|length| !has_parity || (length % 2 == 1) == is_odd) {
        limited.demands.max_length = length;
        let found = match prepare(&limited, true, memory)? {
            Prepared::Ready(ready) => search::first_within(&ready, options, &mut work)?,
            // The start is no goal.
            Prepared::NoPath(_) | Prepared::EmptyPath => None,
        };
        work = work.saturating_sub(SETUP_WORK * cells);
        if found.is_some() {
            return Ok(Some(found));
        } else if work == 0 {
            return Ok(None);
        }
    }
    Ok(Some(None))
}

//! A shortest or a longest path, with or without rules.

use super::{first, settled};
use crate::answer::ask;
use crate::engine::search;
use crate::engine::solver::Question;
use crate::prune::{Prepared, Ready, prepare};
use crate::{Error, Maze, Options, Path, prune};

/// The work that the searches may take, for each cell and in all.
const SEARCH_WORK: (u64, u64) = (200, 1_000_000);
/// What each costs to set up, for each cell.
const SETUP_WORK: u64 = 10;
/// The most required cells for which the shortest path by way of that one alone is tried.
const MAX_DETOURS: usize = 4;

/// A path with the fewest moves, the same on every run. If there is none, [`why_no_path`](crate::why_no_path) gives
/// the reason.
///
/// It takes linear time without rules, or by way of one cell. With other rules that force a long detour it
/// may cost as much as a count.
pub fn shortest(maze: &Maze, options: &Options) -> Result<Option<Path>, Error> {
    options.monitor.check()?;
    let memory = options.memory();
    let plain =
        settled(maze).map_or_else(|| search::shortest(&Ready::unpruned(maze, memory)?, &options.monitor), Ok)?;
    if !maze.has_rules() || plain.as_ref().is_none_or(|path| maze.allows(path)) {
        return Ok(plain);
    }
    let ready = match prepare(maze, true, memory)? {
        Prepared::NoPath(_) => return Ok(None),
        Prepared::EmptyPath => return Ok(Some(Path::default())),
        Prepared::Ready(ready) => ready,
    };
    let mut least = 0;
    if !maze.demands.forbids_a_move() {
        for via in prune::stops(&ready.maze, MAX_DETOURS).into_iter().take(MAX_DETOURS) {
            options.monitor.check()?;
            match search::shortest_via(&ready, via)? {
                Some(path) if !maze.allows(&path) => least = least.max(path.len()),
                path => return Ok(path),
            }
        }
    }
    by_search(ready, least, options)?.map_or_else(|| ask::extreme(maze, options, Question::Shortest), Ok)
}

/// A path with the most moves, the same on every run. If there is none, [`why_no_path`](crate::why_no_path) gives
/// the reason.
pub fn longest(maze: &Maze, options: &Options) -> Result<Option<Path>, Error> {
    // All paths that cover the maze are as long, and a search finds one in a maze too wide to count.
    let is_cover = maze.has_rules() && maze.demands.required >= maze.open_cells();
    if is_cover { first(maze, options) } else { ask::extreme(maze, options, Question::Longest) }
}

/// Tries one length after another, none below `least`. `None` if the work runs out.
fn by_search(ready: Ready, least: usize, options: &Options) -> Result<Option<Option<Path>>, Error> {
    let (maze, memory) = (&*ready.maze, ready.memory);
    search::hold_walk(&ready)?;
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

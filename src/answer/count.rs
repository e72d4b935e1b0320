//! Counting from end to end: prune, choose an engine, run it.

use dashu_int::UBig;

use super::choose::{Answerable, choose, choose_for_count};
use super::label::Label;
use super::pose::pose;
use crate::control::checkpoint::Checkpoint;
use crate::control::memory::Memory;
use crate::engine::solver::{Question, Request};
use crate::graph::{Graph, Grid};
use crate::problem::with_graph;
use crate::prune::{Prepared, prepare};
use crate::{Error, Maze, Options};

/// The exact number of paths from the start to a goal. When it is 0, [`why_no_path`](crate::why_no_path) gives the
/// reason.
///
/// Fails with [`Error::Memory`], before the memory is taken, if the count would not fit.
pub fn count(maze: &Maze, options: &Options) -> Result<UBig, Error> {
    let (problem, memory) = pose(maze, options)?;
    with_graph!(problem, graph => count_as(graph, options, memory, &Label::of(maze, options)))
}

/// For options that keep no checkpoints. `memory` takes the place of theirs.
pub(super) fn count_in(maze: &Grid, options: &Options, memory: Memory) -> Result<UBig, Error> {
    count_as(maze, options, memory, &Label::NONE)
}

/// [`Grid::as_difference`], and `memory` with `maze` and one of the two held, as each call holds the maze it is given.
pub(super) fn difference(maze: &Grid, memory: Memory) -> Result<Option<([Grid; 2], Memory)>, Error> {
    if !maze.demands.has_min_length() || maze.demands.has_max_length() {
        return Ok(None);
    }
    memory.with(3.0 * maze.bytes())?;
    Ok(Some((maze.as_difference(), memory.with(2.0 * maze.bytes())?)))
}

pub(super) fn count_as(
    maze: &impl Answerable,
    options: &Options,
    memory: Memory,
    label: &Label,
) -> Result<UBig, Error> {
    options.monitor.check()?;
    let ready = match prepare(maze, options.prune, memory)? {
        Prepared::NoPath(_) => return Ok(UBig::ZERO),
        Prepared::EmptyPath => return Ok(UBig::ONE),
        Prepared::Ready(ready) => ready,
    };
    let choice = choose_for_count(&ready, Question::Count.into(), options)?;
    if let Some(grid) = choice.flattened(&ready, options)? {
        return count_as(&grid, options, ready.memory, label);
    }
    if let Some(grid) = choice.grid()
        && let Some(([all, short], memory)) = difference(&grid.maze, ready.memory)?
    {
        let half = &Options { monitor: options.monitor.part(0.5), ..options.clone() };
        // Either half may be past the memory. A checkpoint may hold the first already.
        if options.checkpoints.is_none() {
            refuse_if_hopeless(&all, options, memory)?;
        }
        let too_short = count_as(&short, half, memory, &label.part("short"))?;
        return Ok(count_as(&all, half, memory, &label.part("all"))? - too_short);
    }
    let checkpoint = label.part(choice.engine()).open(options)?;
    Checkpoint::remember(checkpoint.as_ref(), || {
        options.in_pool(|| {
            choice
                .resuming(checkpoint.as_ref())?
                .announced(&ready, Question::Count, options)?
                .count(checkpoint.as_ref())
        })
    })
}

/// By a first plan alone.
fn refuse_if_hopeless(maze: &Grid, options: &Options, memory: Memory) -> Result<(), Error> {
    let Prepared::Ready(ready) = prepare(maze, true, memory)? else { return Ok(()) };
    let request = Request { preparation: 1e8, ..Question::Count.into() };
    let forecast =
        options.in_pool(|| Ok(choose(&ready, request, options)?.solver(&ready, request, options)?.forecast()))?;
    if forecast.provisional || forecast.fits(ready.memory) { Ok(()) } else { Err(forecast.refusal(ready.memory)) }
}

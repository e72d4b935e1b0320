//! Counts those parts of a maze that take less than sampling them would.

use std::time::Instant;

use dashu_int::UBig;

use super::Effort;
use crate::answer::choose::{Answerable, Form};
use crate::answer::count::difference;
use crate::answer::side_count::answer_within;
use crate::control::memory::Memory;
use crate::engine::sampling::SAMPLE_COST;
use crate::engine::solver::{Question, Request};
use crate::prune::{Prepared, prepare};
use crate::{Engine, Error, Options};

/// The share of the effort that may go into counting, and into planning a count that may turn out too expensive.
const COUNTING_SHARE: f64 = 0.6;
const PLANNING_SHARE: f64 = 0.05;
/// Nanoseconds. A count that is over so soon is always made, unless the time is up.
const INSTANT: f64 = 1e7;
/// The least nanoseconds that a count by a plan takes, for each fork of the maze.
const FORK_COST: f64 = 2e3;

/// The product of the counts of the cheap parts, and the other parts.
pub fn count<G: Answerable>(
    mut parts: Vec<G>,
    can_sample: bool,
    options: &Options,
    memory: Memory,
    effort: Effort,
    deadline: Option<Instant>,
) -> Result<(UBig, Vec<G>), Error> {
    let cells = parts.iter().map(G::open_cells).sum::<usize>() as f64;
    // With a fixed number of samples, the choice must depend on neither the threads nor the memory.
    let (nanoseconds, shows_plan) = match effort {
        Effort::Time(time) => (time.as_secs_f64() * 1e9 * (options.core_count() as f64).powf(0.75), false),
        Effort::Samples(samples) => (samples as f64 * cells * SAMPLE_COST, true),
    };
    let counting =
        &Options { engine: Engine::Auto, monitor: options.monitor.quiet().until(deadline), ..options.clone() };
    let (mut left, mut counted, mut expensive, mut expensive_cells) =
        (COUNTING_SHARE * nanoseconds, UBig::ONE, Vec::new(), 0.0);
    parts.sort_by_cached_key(G::open_cells);
    for part in parts {
        let (own_cells, allowed) = (part.open_cells() as f64, left.max(INSTANT));
        // What cannot be sampled may as well spend all its time on the count.
        let planning = if can_sample { PLANNING_SHARE * nanoseconds * (own_cells / cells).sqrt() } else { allowed };
        let request = Request { preparation: planning, shows_plan, ..Question::Count.into() };
        let is_worth_trying = effort.can_guess(expensive_cells)
            && (!can_sample || FORK_COST * part.forks() as f64 <= allowed)
            && !options.tuning().never_counts;
        let found = match is_worth_trying.then(|| count_within(&part, request, counting, memory, allowed)) {
            Some(Err(Error::Cancelled)) => options.monitor.check().map(|()| None)?,
            Some(Err(Error::Memory { .. })) if !shows_plan => None,
            found => found.transpose()?.flatten(),
        };
        if let Some((paths, cost)) = found {
            (left, counted) = (left - cost, counted * paths);
        } else {
            expensive_cells += own_cells;
            expensive.push(part);
        }
    }
    Ok((counted, expensive))
}

/// The count and its forecast in nanoseconds, unless that is past `effort`.
fn count_within<G: Answerable>(
    maze: &G,
    request: Request,
    options: &Options,
    memory: Memory,
    effort: f64,
) -> Result<Option<(UBig, f64)>, Error> {
    let ready = match prepare(maze, true, memory)? {
        Prepared::NoPath(_) => return Ok(Some((UBig::ZERO, 0.0))),
        Prepared::EmptyPath => return Ok(Some((UBig::ONE, 0.0))),
        Prepared::Ready(ready) => ready,
    };
    let halves = if let Form::Grid(grid) = G::form(&ready) { difference(&grid.maze, ready.memory)? } else { None };
    let Some(([all, short], memory)) = halves else {
        return answer_within(&ready, request, options, effort, |solver| solver.count(None));
    };
    let Some((too_short, spent)) = count_within(&short, request, options, memory, effort)? else { return Ok(None) };
    Ok(count_within(&all, request, options, memory, effort - spent)?
        .map(|(paths, more)| (paths - too_short, spent + more)))
}

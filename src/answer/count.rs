//! Counting from end to end: prune, choose an engine, run it.

use std::fmt::Display;

use dashu_int::UBig;

use crate::answer::choose;
use crate::control::checkpoint::Checkpoint;
use crate::control::memory::Memory;
use crate::engine::search;
use crate::engine::solver::{Question, Request};
use crate::maze::fingerprint::fingerprint;
use crate::prune::{Prepared, Ready, prepare};
use crate::{Engine, Error, Maze, Options};

/// Up to this many open cells, a search is over before a plan could be made.
const SEARCH_CELLS: usize = 16;

/// The exact number of paths from the start to a goal. When it is 0, [`why_no_path`](crate::why_no_path) gives the reason.
///
/// Fails with [`Error::Memory`], before the memory is taken, if the count would not fit.
pub fn count(maze: &Maze, options: &Options) -> Result<UBig, Error> {
    count_in(maze, options, options.memory())
}

/// `memory` takes the place of that of the options.
pub(crate) fn count_in(maze: &Maze, options: &Options, memory: Memory) -> Result<UBig, Error> {
    count_as(maze, options, memory, &Label::of(maze, options))
}

/// [`Maze::as_difference`], and `memory` with `maze` and one of the two held, as each call holds the maze it is given.
pub(crate) fn difference(maze: &Maze, memory: Memory) -> Result<Option<([Maze; 2], Memory)>, Error> {
    if !maze.demands.has_min_length() || maze.demands.has_max_length() {
        return Ok(None);
    }
    memory.with(3.0 * maze.bytes())?;
    Ok(Some((maze.as_difference(), memory.with(2.0 * maze.bytes())?)))
}

/// Which file of the checkpoints is for which count.
#[derive(Clone)]
pub(crate) struct Label {
    name: String,
    fingerprint: u128,
}

impl Label {
    pub fn of(maze: &Maze, options: &Options) -> Label {
        Label { name: "count".to_owned(), fingerprint: options.checkpoints.as_ref().map_or(0, |_| fingerprint(maze)) }
    }

    pub fn part(&self, name: impl Display) -> Label {
        Label { name: format!("{}-{name}", self.name), ..*self }
    }

    /// `None` if no checkpoints are kept.
    pub fn open(&self, options: &Options) -> Result<Option<Checkpoint>, Error> {
        let open = |place| Checkpoint::open(place, &self.name, self.fingerprint, &options.monitor);
        options.checkpoints.as_ref().map(open).transpose()
    }
}

pub(crate) fn count_as(maze: &Maze, options: &Options, memory: Memory, label: &Label) -> Result<UBig, Error> {
    options.monitor.check()?;
    let ready = match prepare(maze, options.prune, memory)? {
        Prepared::NoPath(_) => return Ok(UBig::ZERO),
        Prepared::EmptyPath => return Ok(UBig::ONE),
        Prepared::Ready(ready) => ready,
    };
    let engine = engine(&ready, options);
    if engine != Engine::Dfs
        && let Some(([all, short], memory)) = difference(&ready.maze, ready.memory)?
    {
        let half = &Options { monitor: options.monitor.part(0.5), ..options.clone() };
        // Either half may be past the memory. A checkpoint may hold the first already.
        if options.checkpoints.is_none() {
            refuse_if_hopeless(&all, options, memory)?;
        }
        let too_short = count_as(&short, half, memory, &label.part("short"))?;
        return Ok(count_as(&all, half, memory, &label.part("all"))? - too_short);
    }
    let checkpoint = label.part(engine).open(options)?;
    Checkpoint::remember(checkpoint.as_ref(), || {
        options.in_pool(|| match engine {
            Engine::Dfs => search::count_from(&ready, options, vec![Vec::new()], checkpoint.as_ref()),
            _ => choose::announced(&ready, Question::Count, options)?.count(checkpoint.as_ref()),
        })
    })
}

/// By a first plan alone.
fn refuse_if_hopeless(maze: &Maze, options: &Options, memory: Memory) -> Result<(), Error> {
    let Prepared::Ready(ready) = prepare(maze, true, memory)? else { return Ok(()) };
    let request = Request { preparation: 1e8, ..Question::Count.into() };
    let forecast = options.in_pool(|| Ok(choose::solver(&ready, request, options)?.forecast()))?;
    if forecast.provisional || forecast.fits(ready.memory) { Ok(()) } else { Err(forecast.refusal(ready.memory)) }
}

/// A search is cheaper if the maze is tiny, or one corridor: nothing but a start, gates and a goal.
pub(crate) fn engine(Ready { maze, gates, .. }: &Ready, options: &Options) -> Engine {
    match options.engine {
        Engine::Auto if maze.open_cells() <= SEARCH_CELLS.max(gates.as_ref().map_or(0, Vec::len) + 2) => Engine::Dfs,
        Engine::Auto => Engine::Frontier,
        forced => forced,
    }
}

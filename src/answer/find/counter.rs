//! The counts that a search asks for.

use std::num::NonZeroUsize;
use std::sync::{Arc, Mutex};

use dashu_int::UBig;

use crate::answer::within::answer_within;
use crate::control::lock::lock;
use crate::control::memory::Memory;
use crate::engine::search::{self, Attempt, Counter, Need};
use crate::engine::solver::{Question, Request, Solver};
use crate::prune::{Prepared, Ready, prepare};
use crate::{Engine, Error, Maze, Options, Path};

/// Nanoseconds to prune, for each cell, and to plan, for each cell that pruning leaves.
const PRUNING: f64 = 20.0;
const PLANNING: f64 = 1e4;
/// With an allowance of so many nanoseconds a count gets every thread, so such counts take turns.
const HEAVY: f64 = 1e8;
/// A count may fill this much memory, and a byte for each nanosecond, so that none takes long to be refused.
const LEAST_BYTES: f64 = 16e6;
/// A search of so many cells is over before a plan could be made.
const SEARCH_CELLS: usize = 24;

/// `memory` is what the search leaves for each count that may be under way at once.
pub(super) fn counter(options: &Options, memory: Memory) -> Counter {
    let counts = Counts { options: options.clone(), memory, turn: Mutex::new(()) };
    Arc::new(move |maze, need, effort| counts.attempt(maze, need, effort))
}

struct Counts {
    options: Options,
    memory: Memory,
    turn: Mutex<()>,
}

impl Counts {
    fn attempt(&self, maze: &Maze, need: Need, effort: f64) -> Result<Attempt, Error> {
        self.options.monitor.check()?;
        let mut attempt = Attempt { paths: None, refusal: None, nanoseconds: PRUNING * maze.cells.len() as f64 };
        let prepared = match prepare(maze, true, self.memory) {
            Err(refusal) => return Ok(Attempt { refusal: Some(refusal), ..attempt }),
            Ok(prepared) => prepared,
        };
        let mut ready = match prepared {
            Prepared::NoPath(_) => return Ok(Attempt { paths: Some(UBig::ZERO), ..attempt }),
            Prepared::EmptyPath => return Ok(Attempt { paths: Some(UBig::ONE), ..attempt }),
            Prepared::Ready(ready) => ready,
        };
        let planning = PLANNING * ready.maze.open_cells() as f64;
        if planning > effort {
            return Ok(attempt);
        }
        attempt.nanoseconds += planning;
        let memory = ready.memory;
        ready.memory = memory.leaving_at_most(LEAST_BYTES + effort);
        let _turn = (effort >= HEAVY).then(|| lock(&self.turn));
        // Always a pool of its own: the threads of the caller's may all be waiting for this count.
        let threads = NonZeroUsize::new(if effort >= HEAVY { self.options.thread_count() } else { 1 });
        let options =
            Options { threads, checkpoints: None, monitor: self.options.monitor.quiet(), ..self.options.clone() };
        match options.in_pool(|| count_within(ready, need, &options, effort)) {
            Ok(Some((paths, nanoseconds))) => {
                attempt.paths = Some(paths);
                attempt.nanoseconds += nanoseconds;
            }
            Ok(None) => {}
            Err(Error::Memory { need, lower_bound, .. }) => {
                attempt.refusal = (!memory.allows_peak(need)).then(|| memory.refusal(need, lower_bound));
            }
            Err(error) => return Err(error),
        }
        Ok(attempt)
    }
}

/// The count and its forecast in nanoseconds, unless that is past `effort`.
fn count_within(mut ready: Ready, need: Need, options: &Options, effort: f64) -> Result<Option<(UBig, f64)>, Error> {
    let cells = ready.maze.open_cells();
    // A search has no forecast. In the open its time doubles with every third cell or so.
    let searching = (cells as f64 / 3.0).exp2();
    match options.engine {
        Engine::Dfs if searching > effort => Ok(None),
        Engine::Dfs => Ok(Some((search::count(&ready, options)?, searching))),
        Engine::Auto if cells <= SEARCH_CELLS => Ok(Some((search::count(&ready, options)?, searching))),
        _ => {
            // One longest path settles a least length, for far less than a count of every length.
            let demands = ready.maze.demands;
            let by_longest = need == Need::Existence && demands.has_min_length() && !demands.has_max_length();
            if by_longest {
                ready.maze.to_mut().demands.min_length = 0;
            }
            let question = if by_longest { Question::Longest } else { Question::Count };
            let is_long_enough = |path: Option<Path>| path.is_some_and(|path| path.len() >= demands.min_length).into();
            let count = |solver: &dyn Solver| {
                if by_longest { solver.extreme().map(is_long_enough) } else { solver.count(None) }
            };
            answer_within(&ready, Request { shows_plan: false, ..question.into() }, options, effort, count)
        }
    }
}

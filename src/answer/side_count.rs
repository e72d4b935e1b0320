//! Counts on the side, which a search or an estimate asks for, and which are made only if they are quick.

use std::num::NonZeroUsize;
use std::sync::{Arc, Mutex};

use dashu_int::UBig;

use super::choose::{Answerable, Form, choose};
use crate::control::lock::lock;
use crate::control::memory::Memory;
use crate::engine::search::{Attempt, Counter, Need};
use crate::engine::solver::{Question, Request, Solver};
use crate::prune::{Prepared, Ready, prepare};
use crate::{Error, Options, Path};

/// Nanoseconds to prune, for each cell, and to plan, for each cell that pruning leaves.
const PRUNING: f64 = 20.0;
const PLANNING: f64 = 1e4;
/// With an allowance of so many nanoseconds a count gets every thread, so such counts take turns.
const HEAVY: f64 = 1e8;
/// A count may fill this much memory, and a byte for each nanosecond, so that none takes long to be refused.
const LEAST_BYTES: f64 = 16e6;

/// `memory` is what the search leaves for each count that may be under way at once.
pub(super) fn counter<G: Answerable>(options: &Options, memory: Memory) -> Counter<G> {
    let counts = Counts { options: options.clone(), memory, turn: Mutex::new(()) };
    Arc::new(move |maze: &G, need, effort| counts.attempt(maze, need, effort))
}

struct Counts {
    options: Options,
    memory: Memory,
    turn: Mutex<()>,
}

impl Counts {
    fn attempt(&self, maze: &impl Answerable, need: Need, effort: f64) -> Result<Attempt, Error> {
        self.options.monitor.check()?;
        let mut attempt = Attempt { paths: None, refusal: None, nanoseconds: PRUNING * maze.vertices() as f64 };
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
        match options.in_pool(|| count_within(&ready, need, &options, effort)) {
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
fn count_within<G: Answerable>(
    ready: &Ready<G>,
    need: Need,
    options: &Options,
    effort: f64,
) -> Result<Option<(UBig, f64)>, Error> {
    let (demands, request) =
        (ready.maze.demands(), |question: Question| Request { shows_plan: false, ..question.into() });
    // One longest path settles a least length, for far less than a count of every length.
    let by_longest = need == Need::Existence && demands.has_min_length() && !demands.has_max_length();
    let (Form::Grid(grid), true) = (G::form(ready), by_longest) else {
        return answer_within(ready, request(Question::Count), options, effort, |solver| solver.count(None));
    };
    let mut unlimited = grid.clone();
    unlimited.maze.to_mut().demands.min_length = 0;
    let is_long_enough = |path: Option<Path>| path.is_some_and(|path| path.len() >= demands.min_length).into();
    answer_within(&unlimited, request(Question::Longest), options, effort, |solver| {
        solver.extreme().map(is_long_enough)
    })
}

/// What `answer` gets from a solver, and its forecast in nanoseconds on one core. `None` if that is past `effort`.
pub(super) fn answer_within(
    ready: &Ready<impl Answerable>,
    request: Request,
    options: &Options,
    effort: f64,
    answer: impl FnOnce(&dyn Solver) -> Result<UBig, Error>,
) -> Result<Option<(UBig, f64)>, Error> {
    let solver = choose(ready, request, options)?.solver(ready, request, options)?;
    let forecast = solver.forecast();
    let nanoseconds = 1e9 * if request.shows_plan { forecast.unhindered_seconds } else { forecast.seconds };
    if request.shows_plan && nanoseconds > effort {
        Ok(None)
    } else if !forecast.fits(ready.memory) {
        Err(forecast.refusal(ready.memory))
    } else {
        (nanoseconds <= effort && !forecast.lower_bound).then(|| Ok((answer(&*solver)?, nanoseconds))).transpose()
    }
}

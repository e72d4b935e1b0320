//! The questions that an engine answers about all the paths of a maze, and what that will cost.

use std::fmt;
use std::ops::{ControlFlow, Range};

use dashu_int::UBig;

use crate::control::checkpoint::Checkpoint;
use crate::control::memory::Memory;
use crate::graph::Graph;
use crate::{Error, Path};

/// The paths in a first batch and in the largest, and the most moves of a batch together.
const FIRST_DRAWN: u64 = 128;
const MOST_DRAWN: usize = 4096;
const MOST_DRAWN_MOVES: usize = 1 << 26;
/// What a path takes while it is drawn, besides its steps.
const DRAWN_BYTES: f64 = 1000.0;

/// The largest prime below 2 to the 63, so that a sum of two residues fits a word.
pub(crate) const VISITS_PRIME: u64 = (1 << 63) - 25;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Question {
    Count,
    Lengths,
    Shortest,
    Longest,
    Sample,
    Heat,
}

impl Question {
    /// Whether the answer takes a second pass, back from the goal over all that the first one kept.
    pub fn goes_back(self) -> bool {
        !matches!(self, Question::Count | Question::Lengths)
    }
}

/// The engine that does the work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// Depth-first search.
    Dfs,
    /// Tables over the boundaries of pieces of the maze.
    Frontier,
    /// One pass over an acyclic graph of states.
    Dag,
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Method::Dfs => "dfs",
            Method::Frontier => "frontier",
            Method::Dag => "dag",
        })
    }
}

/// A question, and how an engine is to be got ready for it.
#[derive(Clone, Copy)]
pub(crate) struct Request {
    pub question: Question,
    /// The most nanoseconds that getting ready may take, as counted work.
    pub preparation: f64,
    /// Whether what the caller sees depends on the engine and its plan, as a sampled path does. The choice of those
    /// must then not depend on the memory, which can only make it a refusal.
    pub shows_plan: bool,
    /// How many shards share the work.
    pub shards: usize,
}

impl From<Question> for Request {
    fn from(question: Question) -> Request {
        Request { question, preparation: f64::INFINITY, shows_plan: question.goes_back(), shards: 1 }
    }
}

/// The expected cost of a count.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Forecast {
    /// The size of the widest boundary in the plan. The cost is about 3 to this power. It is 0 where the rules
    /// let the paths be counted without a plan.
    pub width: usize,
    /// Roughly the time on the threads that were asked for.
    pub seconds: f64,
    /// The peak memory of the process.
    pub bytes: f64,
    /// The bits of a residue, if whole numbers do not fit in memory.
    pub residue_bits: Option<u32>,
    /// How many times the maze is gone through: once for each residue.
    pub rounds: usize,
    /// Whether the maze was too large or wide to plan, so that the true figures are higher still.
    pub lower_bound: bool,
    /// Whether planning was cut short, so that the count, which plans for longer, may find a cheaper way.
    pub provisional: bool,
    /// The time on one core, if memory were no object.
    pub(crate) unhindered_seconds: f64,
}

impl Forecast {
    /// For one round in whole numbers.
    pub(crate) fn new(width: usize, seconds: f64, bytes: f64, lower_bound: bool) -> Forecast {
        let (residue_bits, rounds, provisional) = (None, 1, false);
        Forecast { width, seconds, bytes, residue_bits, rounds, lower_bound, provisional, unhindered_seconds: seconds }
    }

    /// A solver forecasts for one core, so that no choice depends on the threads.
    pub(crate) fn on_cores(self, cores: usize) -> Forecast {
        // Only a plan runs in parallel, and the narrower its tables the less.
        let power = 0.85 * (self.width as f64 / 14.0).min(1.0);
        Forecast { seconds: self.seconds / (cores as f64).powf(power), ..self }
    }

    pub(crate) fn fits(self, memory: Memory) -> bool {
        memory.allows_peak(self.bytes)
    }

    /// The error for work that does not fit in `memory`.
    pub(crate) fn refusal(self, memory: Memory) -> Error {
        memory.refusal(self.bytes, self.lower_bound)
    }

    /// The cost of this work and then `next`.
    pub(crate) fn then(self, next: Forecast) -> Forecast {
        Forecast {
            width: self.width.max(next.width),
            seconds: self.seconds + next.seconds,
            bytes: self.bytes.max(next.bytes),
            residue_bits: self.residue_bits.or(next.residue_bits),
            rounds: self.rounds + next.rounds,
            lower_bound: self.lower_bound || next.lower_bound,
            provisional: self.provisional || next.provisional,
            unhindered_seconds: self.unhindered_seconds + next.unhindered_seconds,
        }
    }
}

pub(crate) type Sink<'a> = &'a mut dyn FnMut(Path) -> ControlFlow<()>;

/// The most that one path through `maze` takes while it is drawn.
pub(crate) fn drawn_bytes<G: Graph>(maze: &G) -> f64 {
    G::STEP_BYTES * maze.open_cells() as f64 + DRAWN_BYTES
}

/// Gives `sink` so many paths through `maze`, until it breaks. `draw` makes those with some indices. The forecast
/// allows for one at a time, and further ones share the `spare_bytes`.
pub(crate) fn draw_in_batches(
    maze: &impl Graph,
    spare_bytes: f64,
    count: u64,
    sink: Sink,
    draw: impl Fn(Range<u64>) -> Result<Vec<Path>, Error>,
) -> Result<(), Error> {
    let fitting = 1 + (spare_bytes / drawn_bytes(maze)) as u32 as usize;
    let most = (MOST_DRAWN_MOVES / maze.open_cells()).clamp(1, MOST_DRAWN).min(fitting) as u64;
    let mut done = 0;
    while done < count {
        // Whoever asks for very many may stop after a few, so those batches begin small.
        let batch = if count <= MOST_DRAWN as u64 { count } else { done.max(FIRST_DRAWN) }.min(most).min(count - done);
        if draw(done..done + batch)?.into_iter().try_for_each(&mut *sink).is_break() {
            break;
        }
        done += batch;
    }
    Ok(())
}

/// An engine that is ready for one [`Question`] about one maze, under the maze's rules, which may leave no path.
/// Each answer is refused with [`Error::Memory`] if the forecast is past the limit.
pub(crate) trait Solver: Send + Sync {
    fn method(&self) -> Method;

    fn forecast(&self) -> Forecast;

    fn count(&self, checkpoint: Option<&Checkpoint>) -> Result<UBig, Error>;

    /// Each length that occurs, ascending, with its number of paths.
    fn lengths(&self) -> Result<Vec<(usize, UBig)>, Error>;

    /// A path of the least or of the greatest cost, whichever is the question.
    fn extreme(&self) -> Result<Option<Path>, Error>;

    /// Gives `sink` so many uniformly random paths, until it breaks. Path `i` depends only on `seed` and `i`.
    fn sample(&self, count: u64, seed: u64, sink: Sink) -> Result<(), Error>;

    /// For each cell, the share of the paths that visit it, but for rounding. It is 0 only if none does.
    fn heat(&self) -> Result<Option<Vec<f64>>, Error>;

    /// For each cell, the number of paths that visit it, modulo [`VISITS_PRIME`]. The question is the heat.
    fn visits(&self) -> Result<Vec<u64>, Error>;
}

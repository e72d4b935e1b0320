//! What the engines that count without visiting paths have in common.

use std::ops::{ControlFlow, Range};

use dashu_int::UBig;

use crate::control::checkpoint::Checkpoint;
use crate::{Error, Maze, Path};

/// The paths in a first batch and in the largest, and the most moves of a batch together.
const FIRST_DRAWN: u64 = 128;
const MOST_DRAWN: usize = 4096;
const MOST_DRAWN_MOVES: usize = 1 << 26;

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

/// The expected cost of a count.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Forecast {
    /// The size of the widest boundary in the plan. The cost is about 3 to this power. It is 0 where the rules
    /// let the paths be counted without a plan.
    pub width: usize,
    /// Roughly the time on the threads that were asked for.
    pub seconds: f64,
    /// The peak of memory.
    pub bytes: f64,
    /// The bits of a residue, if whole numbers do not fit in memory.
    pub residue_bits: Option<u32>,
    /// How many times the maze is gone through: once for each residue.
    pub rounds: usize,
    /// Whether the maze was too large or wide to plan, so that the true figures are higher still.
    pub lower_bound: bool,
}

impl Forecast {
    /// For one round in whole numbers.
    pub(crate) fn new(width: usize, seconds: f64, bytes: f64, lower_bound: bool) -> Forecast {
        Forecast { width, seconds, bytes, residue_bits: None, rounds: 1, lower_bound }
    }

    /// A solver forecasts for one core, so that no choice depends on the threads.
    pub(crate) fn on_cores(self, cores: usize) -> Forecast {
        // Only a plan runs in parallel, and the narrower its tables the less.
        let power = 0.85 * (self.width as f64 / 14.0).min(1.0);
        Forecast { seconds: self.seconds / (cores as f64).powf(power), ..self }
    }

    pub(crate) fn fits(self, limit: u64) -> bool {
        self.bytes <= limit as f64
    }

    /// The error for work that does not fit in `limit`.
    pub(crate) fn refusal(self, limit: u64) -> Error {
        Error::Memory { need: self.bytes, lower_bound: self.lower_bound, limit }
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
        }
    }
}

pub(crate) type Sink<'a> = &'a mut dyn FnMut(Path) -> ControlFlow<()>;

/// Gives `sink` so many paths through `maze`, until it breaks. `draw` makes those with some indices.
pub(crate) fn draw_in_batches(
    maze: &Maze,
    count: u64,
    sink: Sink,
    draw: impl Fn(Range<u64>) -> Result<Vec<Path>, Error>,
) -> Result<(), Error> {
    let most = (MOST_DRAWN_MOVES / maze.open_cells()).clamp(1, MOST_DRAWN) as u64;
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
pub(crate) trait Solver: Sync {
    fn forecast(&self) -> Forecast;

    fn count(&self, checkpoint: Option<&Checkpoint>) -> Result<UBig, Error>;

    /// Each length that occurs, ascending, with its number of paths.
    fn lengths(&self) -> Result<Vec<(usize, UBig)>, Error>;

    /// A shortest or a longest path, whichever is the question.
    fn extreme(&self) -> Result<Option<Path>, Error>;

    /// Gives `sink` so many uniformly random paths, until it breaks. Path `i` depends only on `seed` and `i`.
    fn sample(&self, count: u64, seed: u64, sink: Sink) -> Result<(), Error>;

    /// For each cell, the share of the paths that visit it.
    fn heat(&self) -> Result<Option<Vec<f64>>, Error>;
}

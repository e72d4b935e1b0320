//! How a question is to be answered. No option changes an answer.

use std::fmt;
use std::num::NonZeroUsize;

use crate::control::memory;
use crate::{Checkpoints, Error, Monitor, Tuning};

/// The method of counting.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Engine {
    /// Whichever suits the maze.
    #[default]
    Auto,
    /// Depth-first search. Its time grows exponentially with the maze's area.
    Dfs,
    /// Tables over the boundaries of pieces of the maze. Time and memory grow exponentially with the widest.
    Frontier,
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Engine::Auto => "auto",
            Engine::Dfs => "dfs",
            Engine::Frontier => "frontier",
        })
    }
}

/// How to count or search. No option changes an answer.
///
/// ```
/// use ratmaze::{Engine, Options};
///
/// let options = Options { engine: Engine::Frontier, memory: Some(1 << 30), ..Options::default() };
/// ```
#[derive(Clone, Debug)]
pub struct Options {
    /// The method of counting.
    pub engine: Engine,
    /// Whether to drop the cells that lie on no path. On by default; without it, the wait for a listed path has
    /// no useful bound.
    pub prune: bool,
    /// Threads to work on. By default the current rayon pool's, which is one a core.
    pub threads: Option<NonZeroUsize>,
    /// Bytes that the engine may use. By default most of what is available to the process.
    pub memory: Option<u64>,
    /// Makes [`count`](crate::count) save its progress, and resume from it. A count that is cancelled saves first.
    pub checkpoints: Option<Checkpoints>,
    /// Reports progress, and cancels. Give each call its own.
    pub monitor: Monitor,
    #[doc(hidden)]
    pub tuning: Tuning,
}

impl Default for Options {
    fn default() -> Options {
        Options {
            engine: Engine::Auto,
            prune: true,
            threads: None,
            memory: None,
            checkpoints: None,
            monitor: Monitor::default(),
            tuning: Tuning::default(),
        }
    }
}

impl Options {
    pub(crate) fn memory_limit(&self) -> u64 {
        self.memory.unwrap_or_else(memory::default_limit)
    }

    pub(crate) fn thread_count(&self) -> usize {
        self.threads.map_or_else(rayon::current_num_threads, NonZeroUsize::get)
    }

    /// The threads that can run at once.
    pub(crate) fn core_count(&self) -> usize {
        std::thread::available_parallelism().map_or(1, usize::from).min(self.thread_count())
    }

    /// Runs `work` inside the rayon pool that these options select.
    pub(crate) fn in_pool<T: Send>(&self, work: impl FnOnce() -> Result<T, Error> + Send) -> Result<T, Error> {
        let Some(threads) = self.threads else { return rayon::scope(|_| work()) };
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.get()).build();
        pool.map_err(|error| Error::Threads { cause: error.to_string() })?.install(work)
    }
}

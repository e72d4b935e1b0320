//! How a question is to be answered. No option changes an answer.

use std::error::Error as _;
use std::fmt;
use std::num::NonZeroUsize;
use std::sync::LazyLock;

use rayon::{ThreadBuilder, ThreadPoolBuilder};

use crate::control::memory::{self, Memory};
use crate::control::tuning::Tuning;
use crate::{Checkpoints, Error, Monitor};

/// A thread takes up to about a third of this for its own stack, scratch table and caches.
const MEMORY_PER_THREAD: u64 = 16_000_000;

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
    /// Threads to work on. By default the current rayon pool's, which is one a core. Beyond two, there is at most
    /// one for each 16 MB of memory.
    pub threads: Option<NonZeroUsize>,
    /// Bytes that the program, the maze and the call may use together. By default most of what is available to the
    /// process. Whatever else the caller holds is not counted.
    pub memory: Option<u64>,
    /// Makes [`count`](crate::count) save its progress, and resume from it. A count that is cancelled saves first.
    pub checkpoints: Option<Checkpoints>,
    /// Reports progress, and cancels. Give each call its own.
    pub monitor: Monitor,
    #[cfg(feature = "tuning")]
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
            #[cfg(feature = "tuning")]
            tuning: Tuning::default(),
        }
    }
}

impl Options {
    /// A lower [`memory`](field@Options::memory) is as good as this, as the program itself needs some.
    pub const LEAST_MEMORY: u64 = 20_000_000;

    /// [`memory`](field@Options::memory), or else its default at this moment.
    pub fn memory_limit(&self) -> u64 {
        self.memory.unwrap_or_else(memory::default_limit)
    }

    /// Without the feature `tuning` this is a constant, so the code behind each switch is compiled out.
    #[inline(always)]
    pub(crate) fn tuning(&self) -> Tuning {
        #[cfg(feature = "tuning")]
        return self.tuning.clone();
        #[cfg(not(feature = "tuning"))]
        Tuning::default()
    }

    /// The limit, with the program held against it.
    pub(crate) fn memory(&self) -> Memory {
        Memory::new(self.memory_limit())
    }

    /// Those asked for, or fewer if they would take too much of the memory.
    pub(crate) fn thread_count(&self) -> usize {
        let in_current_pool = || start_current_pool().map_or(1, |()| rayon::current_num_threads());
        let fitting = usize::try_from(self.memory_limit() / MEMORY_PER_THREAD).unwrap_or(usize::MAX);
        self.threads.map_or_else(in_current_pool, NonZeroUsize::get).min(fitting.max(2))
    }

    /// The threads that can run at once.
    pub(crate) fn core_count(&self) -> usize {
        // Looking it up reads the cgroup's files.
        static CORES: LazyLock<usize> = LazyLock::new(|| std::thread::available_parallelism().map_or(1, usize::from));
        self.thread_count().min(*CORES)
    }

    /// Runs `work` inside the rayon pool that these options select.
    pub(crate) fn in_pool<T: Send>(&self, work: impl FnOnce() -> Result<T, Error> + Send) -> Result<T, Error> {
        // Through a trait object, so that rayon's code is compiled once.
        let (mut work, mut result) = (Some(work), None);
        self.enter_pool(&mut || result = work.take().map(|work| work()))?;
        result.expect("the work is called once")
    }

    fn enter_pool(&self, work: &mut (dyn FnMut() + Send)) -> Result<(), Error> {
        let threads = self.thread_count();
        if self.threads.is_none() && start_current_pool().map(|()| rayon::current_num_threads())? == threads {
            rayon::scope(|_| work());
            return Ok(());
        }
        let pool = ThreadPoolBuilder::new().num_threads(threads).spawn_handler(start_thread).build();
        pool.map(|pool| pool.install(work)).map_err(|error| Error::Threads { cause: error.to_string() })
    }
}

/// A thread that gets its stack, but then no room for its signal stack, aborts the process. So each starts only if
/// there is room for both, and for the signal stacks of all before it, which may not have run yet.
fn start_thread(thread: ThreadBuilder) -> std::io::Result<()> {
    drop(memmap2::MmapMut::map_anon((4 << 20) + (128 << 10) * thread.index())?);
    std::thread::Builder::new().spawn(|| thread.run()).map(drop)
}

/// Left to itself, rayon starts its global pool on first use, and panics if the system refuses a thread.
fn start_current_pool() -> Result<(), Error> {
    static GLOBAL: LazyLock<Result<(), Error>> =
        LazyLock::new(|| match ThreadPoolBuilder::new().spawn_handler(start_thread).build_global() {
            // An error with no source only says that the pool is running already.
            Err(error) if error.source().is_some() => Err(Error::Threads { cause: error.to_string() }),
            _ => Ok(()),
        });
    if rayon::current_thread_index().is_some() { Ok(()) } else { GLOBAL.clone() }
}

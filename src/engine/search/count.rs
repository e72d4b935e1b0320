//! Counts paths by search, on every core.

use std::num::NonZeroUsize;

use dashu_int::UBig;

use super::board::{Board, Searchable, Task};
use super::resumable::Unfinished;
use super::split;
use super::tally::{Counts, Tally};
use super::threads::hold_workers;
use crate::control::checkpoint::{Checkpoint, Content};
use crate::control::memory::Memory;
use crate::control::parallel;
use crate::prune::Ready;
use crate::{Error, Options};

/// Branches differ wildly in size, so each worker needs many to stay busy.
const BRANCHES_PER_THREAD: usize = 128;
const MAX_CACHE_BYTES: u64 = 256 << 20;

/// The number of paths that begin with one of `prefixes`, none of which begins with another.
pub(crate) fn count_from<G: Searchable>(
    ready: &Ready<G>,
    options: &Options,
    prefixes: Vec<Vec<G::Edge>>,
    checkpoint: Option<&Checkpoint>,
) -> Result<UBig, Error> {
    // A tally keeps a number for each fork of its path.
    let each = ready.maze.walk_bytes() + (2 * ready.maze.forks() * size_of::<UBig>()) as f64;
    let (workers, memory) = hold_workers(ready.memory, rayon::current_num_threads(), each)?;
    let count = || ready.maze.run_on_board(options, Count { options, memory, prefixes, checkpoint });
    if workers < rayon::current_num_threads() {
        Options { threads: NonZeroUsize::new(workers), ..options.clone() }.in_pool(count)
    } else {
        count()
    }
}

struct Count<'a, G: Searchable> {
    options: &'a Options,
    /// With the workers held.
    memory: Memory,
    prefixes: Vec<Vec<G::Edge>>,
    checkpoint: Option<&'a Checkpoint>,
}

impl<G: Searchable> Task<G> for Count<'_, G> {
    type Output = UBig;

    fn run<B: Board<Maze = G>>(self, board: B) -> Result<UBig, Error> {
        let Count { options, memory, prefixes, checkpoint } = self;
        let (monitor, tuning) = (&options.monitor, options.tuning());
        let wanted = tuning.dfs_branches.unwrap_or(BRANCHES_PER_THREAD * rayon::current_num_threads());
        let (branches, memory) = split::branches(&board, prefixes, wanted, memory)?;
        let cache = Counts::<B>::new(tuning.dfs_cache_slots.unwrap_or_else(|| cache_slots::<B>(board.maze(), memory)));
        if let Some(checkpoint) = checkpoint {
            let saved =
                checkpoint.load(Content::Progress)?.map(|reader| Unfinished::read(board.maze(), reader)).transpose()?;
            return saved
                .unwrap_or_else(|| Unfinished::new(board.maze(), branches))
                .finish(&board, &cache, options, checkpoint);
        }
        let share = 1.0 / branches.len() as f64;
        let paths = |branch: usize| {
            let mut tally = Tally::new(&board, &branches[branch], options);
            if !tally.run(&cache, || monitor.check().is_err())? {
                return Err(Error::Cancelled);
            }
            monitor.advance(share);
            Ok(tally.found())
        };
        Ok(parallel::map(branches.len(), paths)?.into_iter().sum())
    }
}

/// About as many slots as an open square with as many loops has positions, within the memory allowed.
fn cache_slots<B: Board>(maze: &B::Maze, memory: Memory) -> usize {
    if !B::HAS_REGIONS {
        return 0;
    }
    let positions = 1 << (3 + maze.loops() * 4 / 9).min(30);
    let bytes = MAX_CACHE_BYTES.min((memory.left() / 2.0) as u64);
    positions.min(bytes as usize / Counts::<B>::SLOT_BYTES)
}

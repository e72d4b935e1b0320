//! Counts paths by search. A fork that was met before with the same cells left is not searched again.

use dashu_int::UBig;
use rayon::prelude::*;

use super::board::Board;
use super::cache::Cache;
use super::guide::Guide;
use super::walk::{Event, Position, Walk};
use super::{Task, run_on_board, split};
use crate::maze::PASSAGES;
use crate::{Error, Maze, Move, Options};

/// Branches differ wildly in size, so each worker needs many to stay busy.
const BRANCHES_PER_THREAD: usize = 128;
const MAX_CACHE_BYTES: u64 = 256 << 20;

type Counts<B> = Cache<Position<B>, UBig>;

/// The number of paths of `maze`, whose start is no goal.
pub(crate) fn count(maze: &Maze, options: &Options) -> Result<UBig, Error> {
    run_on_board(maze, options, Count(options))
}

struct Count<'a>(&'a Options);

impl Task for Count<'_> {
    type Output = Result<UBig, Error>;

    fn run<B: Board>(self, board: B) -> Result<UBig, Error> {
        let maze = board.maze();
        let Options { monitor, tuning, .. } = self.0;
        let cache = Counts::<B>::new(tuning.dfs_cache_slots.unwrap_or_else(|| cache_slots::<B>(maze, self.0)));
        let wanted = tuning.dfs_branches.unwrap_or(BRANCHES_PER_THREAD * rayon::current_num_threads());
        let branches = split::branches(&board, wanted);
        let share = 1.0 / branches.len() as f64;
        (branches.par_iter().with_max_len(1))
            .map(|prefix| tally(&board, prefix, &cache, self.0).inspect(|_| monitor.advance(share)))
            .try_reduce(|| UBig::ZERO, |some, others| Ok(some + others))
    }
}

/// About as many slots as an open square with as many loops has positions, within the memory allowed.
fn cache_slots<B: Board>(maze: &Maze, options: &Options) -> usize {
    if !B::HAS_REGIONS {
        return 0;
    }
    let passages = maze.cells.iter().map(|flags| (flags & PASSAGES).count_ones() as usize).sum::<usize>() / 2;
    let loops = (passages + 1).saturating_sub(maze.open_cells());
    let positions = 1 << (3 + loops * 4 / 9).min(30);
    let bytes = MAX_CACHE_BYTES.min(options.memory_limit() / 2);
    positions.min(bytes as usize / Counts::<B>::SLOT_BYTES)
}

/// The number of paths that begin with `prefix`.
fn tally<B: Board>(board: &B, prefix: &[Move], cache: &Counts<B>, options: &Options) -> Result<UBig, Error> {
    let mut guide = Guide::new(board.maze(), options, None);
    let mut walk = Walk::new(board.clone());
    walk.restart(prefix);
    // Paths found since the latest unfinished fork, and the same for each fork before it.
    let mut paths = UBig::ZERO;
    let mut earlier = Vec::new();
    while let Some(event) = walk.next() {
        match event {
            Event::Goal => paths += UBig::ONE,
            Event::Fork => {
                options.monitor.check()?;
                let add = |known: &UBig| {
                    paths += known;
                    !known.is_zero()
                };
                match walk.position().and_then(|position| cache.read(&position, add)) {
                    Some(has_paths) => walk.skip_fork(has_paths),
                    None => earlier.push(std::mem::take(&mut paths)),
                }
            }
            Event::ForkDone => {
                if let Some(position) = walk.position() {
                    cache.store(position, paths.clone());
                }
                paths += earlier.pop().expect("a fork is met before it is done");
            }
        }
        guide.watch(&mut walk)?;
    }
    Ok(paths)
}

//! A count cut into parts that need no contact with each other. `docs/shard-format.md` defines them.

mod line;
mod merge;

use dashu_int::UBig;
use dashu_int::ops::BitTest;

use super::choose::{Answerable, Choice, choose_for_count};
use super::count::count_as;
use super::label::Label;
use super::pose::pose;
use crate::control::checkpoint::Checkpoint;
use crate::control::memory::Memory;
use crate::engine::frontier::{Plan, SparsePlan};
use crate::engine::search;
use crate::engine::solver::{Question, Request};
use crate::maze::fingerprint::fingerprint;
use crate::numbers::residue::{Residue, SPARE_BITS, Share};
use crate::problem::with_graph;
use crate::prune::{Prepared, Ready, ceiling, prepare};
use crate::{Engine, Error, Maze, Options};
pub use merge::merge;

/// One part of a count, from [`count_shard`], for [`merge`]. It prints as one line, and parses from that line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shard {
    fingerprint: u128,
    share: Share,
    part: Part,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Part {
    /// Of a count that is at most 2 to the `bound`. The primes are distinct, and hold the [`bits_each`].
    Residues { bound: usize, residues: Vec<Residue> },
    /// The paths that begin with its prefixes, out of the split with this hash.
    Prefixes { split: u64, paths: UBig },
}

impl Shard {
    /// The most shards to a count.
    pub const MAX_SHARDS: usize = 10_000;

    /// Which shard it is, from 1.
    pub fn index(&self) -> usize {
        self.share.index + 1
    }

    /// How many shards the count has.
    pub fn of(&self) -> usize {
        self.share.of
    }
}

/// `None` if there is no such shard.
fn share(index: usize, of: usize) -> Option<Share> {
    ((1..=of).contains(&index) && of <= Shard::MAX_SHARDS).then(|| Share { index: index - 1, of })
}

/// The primes of each shard multiply to more than 2 to this power.
fn bits_each(bound: usize, of: usize) -> usize {
    bound.saturating_add(SPARE_BITS).div_ceil(of)
}

/// Part `index`, from 1, `of` so many parts of the [`count`](crate::count). The parts must agree in the maze, its
/// rules and the engine, and in no other option. The maze is always pruned.
///
/// Fails with [`Error::Shards`] unless `1 <= index <= of <=` [`Shard::MAX_SHARDS`].
///
/// ```
/// use ratmaze::{Maze, Options};
///
/// let (maze, options) = (Maze::from_fn(5, 5, |_| true)?, Options::default());
/// let line = ratmaze::count_shard(&maze, &options, 1, 2)?.to_string();
/// let shards = [("first", line.parse()?), ("second", ratmaze::count_shard(&maze, &options, 2, 2)?)];
/// assert_eq!(ratmaze::merge(&shards)?.to_string(), "8512");
/// # Ok::<(), ratmaze::Error>(())
/// ```
pub fn count_shard(maze: &Maze, options: &Options, index: usize, of: usize) -> Result<Shard, Error> {
    let share = share(index, of).ok_or_else(|| {
        Error::shards(format!("there is no shard {index}/{of}: I/N needs 1 <= I <= N <= {}", Shard::MAX_SHARDS))
    })?;
    let options = &Options { prune: true, ..options.clone() };
    let label = Label::of(maze, options).part(format_args!("{index}-of-{of}"));
    let (problem, memory) = pose(maze, options)?;
    let part = with_graph!(problem, graph => count_part(graph, options, memory, &label, share))?;
    Ok(Shard { fingerprint: fingerprint(maze), share, part })
}

fn count_part(
    maze: &impl Answerable,
    options: &Options,
    memory: Memory,
    label: &Label,
    share: Share,
) -> Result<Part, Error> {
    // Without a bound, the count's own bits are the same for every shard.
    let from_whole = |bound: Option<usize>| {
        let count = count_as(maze, options, memory, label)?;
        let bound = bound.unwrap_or(count.bit_len());
        Ok(Part::Residues { bound, residues: share.residues_of(&count, bits_each(bound, share.of)) })
    };
    let Prepared::Ready(ready) = prepare(maze, true, memory)? else { return from_whole(Some(0)) };
    let count_bits = |grid: &Ready| options.in_pool(|| Ok(ceiling::count_bits(&grid.maze)));
    let choice = choose_for_count(&ready, Question::Count.into(), options)?;
    if let Some(grid) = choice.flattened(&ready, options)? {
        return count_part(&grid, options, ready.memory, label, share);
    }
    match choice {
        Choice::Search => {
            let (split, prefixes) = search::assign_branches(&ready, share)?;
            // A sum is of no use under another split, so each split has its own file.
            let checkpoint = label.part(format_args!("{}-{split:016x}", Engine::Dfs)).open(options)?;
            let count = || options.in_pool(|| search::count_from(&ready, options, prefixes, checkpoint.as_ref()));
            Ok(Part::Prefixes { split, paths: Checkpoint::remember(checkpoint.as_ref(), count)? })
        }
        Choice::Frontier(grid) if grid.maze.demands.is_only_cells() => {
            let (bound, checkpoint) = (count_bits(grid)?, label.part(Engine::Frontier).open(options)?);
            let residues = options.in_pool(|| {
                let plan = Plan::new(grid, Request { shards: share.of, ..Question::Count.into() }, options)?;
                plan.counter()?.residues(share, bits_each(bound, share.of), checkpoint.as_ref())
            })?;
            Ok(Part::Residues { bound, residues })
        }
        Choice::Sparse => options.in_pool(|| {
            let plan = SparsePlan::new(&ready, Question::Count.into(), options)?;
            let (bound, checkpoint) = (plan.counter().count_bits(), label.part(Engine::Frontier).open(options)?);
            let residues = plan.counter().residues(share, bits_each(bound, share.of), checkpoint.as_ref())?;
            Ok(Part::Residues { bound, residues })
        }),
        choice => {
            let bound = choice.grid().map(count_bits).transpose()?;
            drop(choice);
            drop(ready);
            from_whole(bound)
        }
    }
}

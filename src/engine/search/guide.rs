//! Leads a walk under rules out of a branch that has no path.
//!
//! When the walk has long found nothing, the guide tests ever shorter prefixes of its path, and turns it back from
//! the shortest that cannot be finished. One test prunes the residual maze, in linear time; the other counts it.
//! Each waits until the walk has done about as much work as the test will. Neither changes what is found.

use super::board::{Board, Searchable};
use super::residual::{Counter, Need, gallop};
use super::walk::Walk;
use crate::prune::why_no_path;
use crate::{Error, Options};

/// The time for a unit of [`Board::work`].
const NANOSECONDS: f64 = 15.0;
/// The work of pruning a maze, for each cell and in all.
const PRUNING_WORK: (u64, u64) = (2, 200);
/// The least work before a count.
const COUNTING_PATIENCE: u64 = 100_000;
/// A count may take so many times as long as the walk has, since most of those in one round are far cheaper.
const COUNTING_SHARE: f64 = 2.0;

#[derive(Clone)]
pub(super) struct Guide<G> {
    counter: Option<Counter<G>>,
    /// Replaces every wait.
    patience: Option<u64>,
    pruning: Wait,
    counting: Wait,
}

#[derive(Clone, Copy)]
struct Wait {
    since: u64,
    work: u64,
}

impl<G: Searchable> Guide<G> {
    /// Without a `counter` it only prunes.
    pub fn new(maze: &G, options: &Options, counter: Option<Counter<G>>) -> Guide<G> {
        let wait = |work| Wait { since: 0, work };
        let (pruning, counting) = (wait(pruning_work(maze)), wait(COUNTING_PATIENCE + 32 * pruning_work(maze)));
        Guide { counter, patience: options.tuning().search_patience, pruning, counting }
    }

    /// To be called between the events of `walk`, which is always the same one.
    #[inline(always)]
    pub fn watch<B: Board<Maze = G>>(&mut self, walk: &mut Walk<B>) -> Result<(), Error> {
        if !B::HAS_RULES {
            return Ok(());
        }
        if self.is_over(self.pruning, walk) {
            self.prune(walk)?;
        }
        if self.is_over(self.counting, walk) {
            self.count(walk)?;
        }
        Ok(())
    }

    fn is_over<B: Board<Maze = G>>(&self, wait: Wait, walk: &Walk<B>) -> bool {
        walk.barren_work().min(walk.work() - wait.since) > self.patience.unwrap_or(wait.work)
    }

    fn prune<B: Board<Maze = G>>(&mut self, walk: &mut Walk<B>) -> Result<(), Error> {
        let mut tests = 0;
        turn_back(walk, |rest| {
            tests += 1;
            Ok(why_no_path(rest).is_some())
        })?;
        self.pruning = Wait { since: walk.work(), work: tests.max(1) * pruning_work(walk.maze()) };
        Ok(())
    }

    fn count<B: Board<Maze = G>>(&mut self, walk: &mut Walk<B>) -> Result<(), Error> {
        let Some(counter) = &self.counter else { return Ok(()) };
        let effort = self.counting.work as f64 * NANOSECONDS * COUNTING_SHARE;
        let mut was_enough = true;
        turn_back(walk, |rest| {
            let paths = counter(rest, Need::Existence, effort)?.paths;
            let is_dead = paths.as_ref().is_some_and(|paths| paths.is_zero());
            was_enough = if is_dead { was_enough } else { paths.is_some() };
            Ok(is_dead)
        })?;
        let work = self.counting.work;
        let work = if was_enough { (work - work / 4).max(COUNTING_PATIENCE) } else { work.saturating_mul(2) };
        self.counting = Wait { since: walk.work(), work };
        Ok(())
    }
}

fn pruning_work(maze: &impl Searchable) -> u64 {
    PRUNING_WORK.0 * maze.vertices() as u64 + PRUNING_WORK.1
}

/// Abandons the shortest prefix whose residual maze `is_dead`. Long prefixes leave small mazes, so they come first.
fn turn_back<B: Board>(
    walk: &mut Walk<B>,
    mut is_dead: impl FnMut(&B::Maze) -> Result<bool, Error>,
) -> Result<(), Error> {
    let forks: Vec<usize> = walk.barren_forks().collect();
    let dead = gallop(forks.len(), |index| is_dead(&walk.maze().residual(&walk.moves()[..forks[index]])))?;
    if let Some(&depth) = forks[..dead].last() {
        walk.abandon(depth);
    }
    Ok(())
}
